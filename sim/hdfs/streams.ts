import type { Splits } from '../../model/workload/splits.ts';
import type { Activity } from '../activity.ts';
import type { Vm } from '../cluster/vm.ts';
import type { Cause } from '../result.ts';
import type { Consignor, Transfer } from '../traffic.ts';
import type { World } from '../world.ts';
import { Block, type Dataset } from './dataset.ts';

/** A task's transfers to or from HDFS, one part after another. A broken part goes on along a new path. */
abstract class BlockStream implements Activity, Consignor {
  abstract readonly cause: Cause;
  abstract readonly boundary: boolean;
  protected part = 0;
  /** What had arrived of the part when it last broke. */
  protected kept = 0;
  private transfer: Transfer | undefined = undefined;

  constructor(
    protected readonly world: World,
    readonly job: number,
    protected readonly vm: Vm,
    private readonly parts: number,
    private readonly done: () => void,
  ) {}

  protected abstract bytesOf(part: number): number;

  /** A path of one VM is its own disk. */
  protected abstract choosePath(): Vm[];

  start(): void {
    for (; this.part < this.parts; this.nextPart()) {
      const path = this.choosePath();
      const bytes = this.bytesOf(this.part) - this.kept;
      if (path.length === 1 || bytes <= 0) continue;
      this.transfer = this.world.traffic.start(this, path, bytes);
      return;
    }
    this.done();
  }

  arrived(): void {
    this.nextPart();
    this.start();
  }

  broken(sent: number): void {
    this.kept += sent;
    this.start();
  }

  cancel(): void {
    if (this.transfer) this.world.traffic.cancel(this.transfer);
  }

  progress(): number {
    let [moved, total] = [this.kept + this.world.traffic.sent(this.transfer!), 0];
    for (let part = 0; part < this.parts; part++) {
      total += this.bytesOf(part);
      if (part < this.part) moved += this.bytesOf(part);
    }
    return moved / total;
  }

  private nextPart(): void {
    this.part++;
    this.kept = 0;
  }
}

/** Reads a map's split, and then as much of the next block as finishes its last record. */
export class SplitRead extends BlockStream {
  readonly cause = 'input';
  private readonly firstPiece: number;
  private readonly pieces: number;

  constructor(
    world: World,
    job: number,
    vm: Vm,
    private readonly input: Dataset,
    private readonly splits: Splits,
    private readonly split: number,
    done: () => void,
  ) {
    const pieces = splits.firstPiece[split + 1] - splits.firstPiece[split];
    super(world, job, vm, splits.boundaryBlock[split] < 0 ? pieces : pieces + 1, done);
    this.firstPiece = splits.firstPiece[split];
    this.pieces = pieces;
  }

  get boundary(): boolean {
    return this.part === this.pieces;
  }

  protected bytesOf(part: number): number {
    if (part < this.pieces) return this.splits.pieceBytes[this.firstPiece + part];
    return Math.min(this.world.scenario.runtime.boundaryRead, this.blockOf(part).bytes);
  }

  protected choosePath(): Vm[] {
    const source = this.world.nameNode.nearestReplica(this.blockOf(this.part), this.vm);
    return source === this.vm ? [source] : [source, this.vm];
  }

  private blockOf(part: number): Block {
    const { pieceBlock, boundaryBlock } = this.splits;
    return this.input.blocks[
      part < this.pieces ? pieceBlock[this.firstPiece + part] : boundaryBlock[this.split]
    ];
  }
}

/** Writes a task's output file, each block through a pipeline of its replicas. */
export class FileWrite extends BlockStream {
  readonly cause = 'output';
  readonly boundary = false;
  readonly blocks: Block[] = [];
  private readonly firstBlock: number;

  constructor(
    world: World,
    job: number,
    vm: Vm,
    private readonly output: Dataset,
    file: number,
    done: () => void,
  ) {
    const { firstBlock } = output.layout;
    super(world, job, vm, firstBlock[file + 1] - firstBlock[file], done);
    this.firstBlock = firstBlock[file];
  }

  protected bytesOf(part: number): number {
    return this.output.layout.blockBytes[this.firstBlock + part];
  }

  /** The pipeline visits the writer's site first, so it crosses the link once at most. */
  protected choosePath(): Vm[] {
    const { vm } = this;
    const replicas = this.survivors() ?? this.startBlock();
    const near = replicas.filter((replica) => replica !== vm && replica.site === vm.site);
    return [vm, ...near, ...replicas.filter((replica) => replica.site !== vm.site)];
  }

  /** As in DataStreamer, a broken pipeline goes on without its dead. The block is repaired once it is committed. */
  private survivors(): Vm[] | undefined {
    const alive = this.blocks.at(this.part)?.replicas.filter(({ state }) => state !== 'gone');
    return alive?.length ? alive : undefined;
  }

  private startBlock(): Vm[] {
    const { vm, output, part } = this;
    const replicas = this.bytesOf(part) > 0 ? this.world.nameNode.targetsFor(output, vm) : [];
    this.blocks[part] = new Block(output, this.firstBlock + part, vm.site, replicas);
    this.kept = 0;
    return replicas;
  }
}
