import type { Command } from './command.ts';

type Entry = [usage: string, summary: string, load: () => Promise<{ default: Command<unknown> }>];

/**
 * In the order of --help: making a scenario, simulating it, the closed forms, and the rest.
 * A command's file, with all that it imports, loads only when it is chosen.
 */
export const COMMANDS: Entry[] = [
  ['init [file]', 'Write a commented starter scenario', () => import('./commands/init.ts')],
  ['profile <history..>', 'Turn job histories into a scenario', () => import('./commands/profile.ts')],
  ['fit <table>', 'Fit a scenario or a formula to measured runtimes', () => import('./commands/fit.ts')],
  ['run <scenario>', 'Simulate a scenario once', () => import('./commands/run.ts')],
  ['sweep <scenario>', 'Simulate many times over a grid of values', () => import('./commands/sweep.ts')],
  ['plan <scenario>', 'Find the cheapest set-up that meets a deadline', () => import('./commands/plan.ts')],
  [
    'replay <scenario> <trace>',
    'Run a trace of many jobs on a shared cluster',
    () => import('./commands/replay.ts'),
  ],
  ['bounds <scenario>', 'Bound the makespan in closed form', () => import('./commands/bounds.ts')],
  [
    'calibrate <scenario> [history..]',
    "Measure the hybrid model's system parameters",
    () => import('./commands/calibrate.ts'),
  ],
  [
    'validate <scenario>',
    'Hold the closed forms against simulated runs',
    () => import('./commands/validate.ts'),
  ],
  ['report <stored>', 'Make the HTML page of a stored trace or sweep', () => import('./commands/report.ts')],
  ['worker', 'Do the runs of sweeps and plans from a queue', () => import('./commands/worker.ts')],
];
