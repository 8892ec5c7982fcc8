/** A step of a task that moves data, and so takes a time that is not known in advance. */
export interface Activity {
  /** May report its end before it returns, if all the data is at hand. */
  start(): void;
  cancel(): void;
  /** From 0 to 1. */
  progress(): number;
}
