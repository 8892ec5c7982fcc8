import { Queue } from 'js-sdsl';
import type { Splits } from '../../model/workload/splits.ts';
import { otherSite, type Site, SITES, type Vm } from '../cluster/vm.ts';
import type { Dataset } from '../hdfs/dataset.ts';
import { type Distance, NODE, REMOTE, SITE } from '../scheduler/locality.ts';
import type { Task } from './task.ts';

/** Where a split was when its job was submitted. Replicas that arrive later are not known to the job. */
interface Location {
  hosts: readonly Vm[];
  /** The sites that held the whole split. */
  sites: readonly Site[];
}

/** Shared between locations, of which there can be millions. */
const ONLY = SITES.map((site) => [site]);

/** The maps that ask for a container, by where their splits are. Queues drop a granted map when it surfaces. */
export class WaitingMaps {
  size = 0;
  /** Undefined for a map that reads nothing. */
  private readonly locations: (Location | undefined)[];
  private readonly byHost = new Map<Vm, Queue<Task>>();
  private readonly bySite = SITES.map(() => new Queue<Task>());
  private readonly located = new Queue<Task>();
  private readonly anywhere = new Queue<Task>();
  private readonly retries = new Set<Task>();
  private readonly localTo = SITES.map(() => 0);

  constructor(splits: Splits, input: Dataset) {
    this.locations = splits.bytes.map((_, split) => locate(splits, split, input));
  }

  /** How many hosts and sites the maps ask for. */
  get places(): number {
    return this.byHost.size + SITES.filter((site) => this.localTo[site] > 0).length;
  }

  /** How many could run at the site, within the limit. */
  countFor(site: Site, limit: Distance): number {
    return limit === REMOTE ? this.size : this.localTo[site];
  }

  add(task: Task): void {
    this.count(task, +1);
    if (task.failures > 0) this.retries.add(task);
    const location = this.locations[task.index];
    if (location === undefined) return void this.anywhere.push(task);
    this.located.push(task);
    for (const site of location.sites) this.bySite[site].push(task);
    for (const vm of location.hosts) {
      if (!this.byHost.has(vm)) this.byHost.set(vm, new Queue());
      this.byHost.get(vm)!.push(task);
    }
  }

  remove(task: Task): void {
    this.count(task, -1);
    if (task.failures > 0) this.retries.delete(task);
  }

  /** A map that has failed takes the first container that the locality policy allows. */
  retryFor(vm: Vm, limit: Distance): Task | undefined {
    for (const task of this.retries) if ((this.distance(task, vm) ?? NODE) <= limit) return task;
    return undefined;
  }

  /** The nearest map within reach of the VM; the oldest of equals. */
  nearest(vm: Vm, reach: Distance): Task | undefined {
    const onHost = this.byHost.get(vm);
    const local = onHost && firstWaiting(onHost);
    if (onHost && !local) this.byHost.delete(vm);
    return (
      local ??
      firstWaiting(this.anywhere) ??
      (reach >= SITE ? firstWaiting(this.bySite[vm.site]) : undefined) ??
      (reach === REMOTE ? firstWaiting(this.located) : undefined)
    );
  }

  distance(task: Task, vm: Vm): Distance | undefined {
    const location = this.locations[task.index];
    if (location === undefined) return undefined;
    if (location.hosts.includes(vm)) return NODE;
    return location.sites.includes(vm.site) ? SITE : REMOTE;
  }

  private count(task: Task, change: number): void {
    task.waiting = change > 0;
    this.size += change;
    for (const site of this.locations[task.index]?.sites ?? SITES) this.localTo[site] += change;
  }
}

export function firstWaiting(queue: Queue<Task>): Task | undefined {
  while (queue.front()?.waiting === false) queue.pop();
  return queue.front();
}

/** A split that spans blocks takes the hosts of the block that holds most of it. */
function locate({ firstPiece, pieceBlock, pieceBytes }: Splits, split: number, { blocks }: Dataset) {
  const first = firstPiece[split];
  const end = firstPiece[split + 1];
  if (first === end) return undefined;
  let sites: readonly Site[] = SITES;
  let largest = first;
  for (let piece = first; piece < end; piece++) {
    const block = blocks[pieceBlock[piece]];
    for (const site of sites) if (!block.isAt(site)) sites = sites === SITES ? ONLY[otherSite(site)] : [];
    if (pieceBytes[piece] > pieceBytes[largest]) largest = piece;
  }
  const { replicas } = blocks[pieceBlock[largest]];
  // A block's list of replicas is replaced, never edited, so it can be shared.
  const hosts = end - first === 1 ? replicas : replicas.filter((vm) => sites.includes(vm.site));
  return { hosts, sites } satisfies Location;
}
