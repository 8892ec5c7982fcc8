import type { TaskKind } from '../../model/scenario/sites.ts';
import type { Kernel } from '../kernel.ts';
import type { Allocator, Phase } from './allocator.ts';
import type { Attempt } from './attempt.ts';
import type { Task } from './task.ts';

// The defaults of Hadoop's DefaultSpeculator, StartEndTimesBase and Task.
const FINISHED_SHARE_NEEDED = 0.05;
const SECONDS_BETWEEN_SCANS = 1;
const SECONDS_AFTER_BACKUP = 15;
const SECONDS_TO_FIRST_REPORT = 3;
const CAP = { backups: 10, ofTasks: 0.01, ofRunning: 0.1 };

/** Scans come no more than this many times per mean task, so that month-long tasks stay cheap to simulate. */
const SCANS_PER_TASK = 200;

const KINDS = ['map', 'reduce'] as const;

/** Gives a backup attempt to the task that stands to gain most from one. */
export class Speculator {
  private readonly finished = { map: { attempts: 0, seconds: 0 }, reduce: { attempts: 0, seconds: 0 } };
  private scanning = false;

  constructor(
    private readonly kernel: Kernel,
    private readonly phases: Record<TaskKind, Phase>,
    private readonly allocator: Allocator,
    private readonly backUp: (task: Task) => void,
  ) {}

  succeeded({ task, launchedAt }: Attempt): void {
    this.finished[task.kind].attempts++;
    this.finished[task.kind].seconds += this.kernel.now - launchedAt!;
  }

  /** Starts scanning if a scan could find anything. */
  wake(): void {
    if (!this.scanning) this.scanAfter(SECONDS_BETWEEN_SCANS);
  }

  private scanAfter(pause: number): void {
    const kinds = KINDS.filter((kind) => this.isOpen(kind));
    this.scanning = kinds.length > 0 || pause === SECONDS_AFTER_BACKUP;
    if (!this.scanning) return;
    const shortestMean = Math.min(...kinds.map((kind) => this.meanSeconds(kind)));
    this.kernel.ambient(Math.max(pause, kinds.length > 0 ? shortestMean / SCANS_PER_TASK : 0), () =>
      this.scan(),
    );
  }

  private scan(): void {
    const slowest = KINDS.filter((kind) => this.isOpen(kind)).flatMap((kind) => this.slowest(kind) ?? []);
    slowest.forEach(this.backUp);
    this.scanAfter(slowest.length > 0 ? SECONDS_AFTER_BACKUP : SECONDS_BETWEEN_SCANS);
  }

  private isOpen(kind: TaskKind): boolean {
    const { tasks, running, finished } = this.phases[kind];
    const enough = finished >= Math.max(1, FINISHED_SHARE_NEEDED * tasks.length);
    return enough && running.size > 0 && this.allocator.waiting(kind) === 0;
  }

  private meanSeconds(kind: TaskKind): number {
    return this.finished[kind].seconds / this.finished[kind].attempts;
  }

  private slowest(kind: TaskKind): Task | undefined {
    const { now } = this.kernel;
    const { tasks, running } = this.phases[kind];
    let latestEnd = now + this.meanSeconds(kind);
    let slowest: Task | undefined;
    let twins = 0;
    for (const attempt of running) {
      const { task, launchedAt, readAt } = attempt;
      if (task.running.length > 1) twins++;
      if (task.running.length > 1 || readAt === null || now - readAt < SECONDS_TO_FIRST_REPORT) continue;
      const end = launchedAt! + (now - launchedAt!) / Math.max(attempt.progress(), 1e-4);
      if (end > latestEnd) [latestEnd, slowest] = [end, task];
    }
    const cap = Math.max(CAP.backups, CAP.ofTasks * tasks.length, CAP.ofRunning * running.size);
    return twins / 2 < cap ? slowest : undefined;
  }
}
