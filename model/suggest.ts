import { least } from 'd3-array';
import { distance } from 'fastest-levenshtein';

/** The candidate that the word was most likely meant to be, if any is near enough. */
export function closest(word: string, candidates: readonly string[]): string | undefined {
  const typed = simplified(word);
  if (typed.length === 0 || typed.length > 64) return undefined;
  const slips = (candidate: string): number => slipsBetween(typed, simplified(candidate));
  const best = least(candidates, slips);
  return best !== undefined && slips(best) <= Math.max(1, typed.length / 3) ? best : undefined;
}

function simplified(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, '');
}

/** Letters in the wrong order count as one slip, and so does a longer or shorter form of the word. */
function slipsBetween(typed: string, meant: string): number {
  const letters = (word: string): string => [...word].sort().join('');
  const [short, long] = typed.length < meant.length ? [typed, meant] : [meant, typed];
  const alike = letters(typed) === letters(meant) || (short.length >= 3 && long.startsWith(short));
  return Math.min(distance(typed, meant), alike ? 1 : Infinity);
}
