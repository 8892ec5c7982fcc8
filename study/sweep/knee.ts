import { groups, min, sort } from 'd3-array';
import { keepFields } from './grid.ts';
import type { AxisInfo, Knee, Outcome, SweepPoint } from './result.ts';

/** More bandwidth "buys little" once the mean is this close to the best. */
export const KNEE_TOLERANCE = 0.05;

interface Reading {
  bandwidth: number;
  seconds: number;
  onPremiseSeconds: number | null;
}

export function bandwidthAxis(axes: readonly AxisInfo[]): AxisInfo | undefined {
  return axes.find(({ path, unit }) => unit === 'bytesPerSecond' && path.startsWith('link.bandwidth'));
}

/** The points that differ only along one axis, line by line. */
export function linesAlong(path: string, points: readonly SweepPoint[]): SweepPoint[][] {
  const others = (point: SweepPoint): string =>
    JSON.stringify(keepFields(point, (other) => other !== path).labels);
  return groups(points, others).map(([, line]) => line);
}

export function findKnees(axes: readonly AxisInfo[], points: readonly SweepPoint[]): Knee[] {
  const path = bandwidthAxis(axes)?.path;
  if (path === undefined) return [];
  const seconds = ({ makespanSeconds }: Outcome): number => makespanSeconds.mean ?? Infinity;
  return linesAlong(path, points)
    .filter((line) => line.length > 1)
    .map((line) => {
      const unsorted = line.map((point) => ({
        bandwidth: point.values[path] as number,
        seconds: seconds(point),
        onPremiseSeconds: point.onPremise && seconds(point.onPremise),
      }));
      const readings = sort(unsorted, ({ bandwidth }) => bandwidth);
      const coordinates = keepFields(line[0], (other) => other !== path);
      return { path, ...coordinates, kneeBytesPerSecond: knee(readings), ...breakEven(readings) };
    });
}

function knee(readings: Reading[]): number | null {
  const best = min(readings, ({ seconds }) => seconds)!;
  const index = readings.findIndex(({ seconds }) => seconds <= best * (1 + KNEE_TOLERANCE));
  return best === Infinity || index === readings.length - 1 ? null : readings[index].bandwidth;
}

function breakEven(readings: Reading[]): Pick<Knee, 'burstingWins' | 'breakEvenBytesPerSecond'> {
  const verdict = (burstingWins: Knee['burstingWins']) => ({ burstingWins, breakEvenBytesPerSecond: null });
  const target = readings[0].onPremiseSeconds;
  if (target === null) return verdict(null);
  const firstWin = readings.findIndex(({ seconds }) => seconds < target);
  const lastLoss = readings.findLastIndex(({ seconds }) => seconds >= target);
  if (firstWin === -1) return verdict('never');
  if (lastLoss === -1) return verdict('always');
  if (lastLoss > firstWin) return verdict('mixed');
  // The time is close to compute + bytes / bandwidth, which is linear in 1 / bandwidth.
  const [loss, win] = [readings[lastLoss], readings[firstWin]];
  const share = loss.seconds === Infinity ? 0 : (target - win.seconds) / (loss.seconds - win.seconds);
  const breakEvenBytesPerSecond = 1 / ((1 - share) / win.bandwidth + share / loss.bandwidth);
  return { burstingWins: 'above-break-even', breakEvenBytesPerSecond };
}
