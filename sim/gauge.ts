import type { Kernel } from './kernel.ts';

/** A level that changes in steps, and its integral over time. */
export class Gauge {
  level = 0;
  private since = 0;
  private area = 0;

  constructor(private readonly kernel: Kernel) {}

  set(level: number): void {
    this.area = this.integral();
    this.since = this.kernel.now;
    this.level = level;
  }

  add(change: number): void {
    this.set(this.level + change);
  }

  integral(): number {
    return this.area + this.level * (this.kernel.now - this.since);
  }

  /** `amount` as a share of the integral. */
  shareOf(amount: number): number {
    return amount > 0 ? Math.min(1, amount / this.integral()) : 0;
  }
}
