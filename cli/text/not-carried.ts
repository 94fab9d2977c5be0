import { figure } from '../../base/wording.js';

/**
 * One line about what a run or an export had no place for, as in "Not carried over: notices (3), blocks (2)." There is
 * none if nothing is lost.
 */
export function notCarriedLines(counts: Record<string, number> = {}, heading = 'Not carried over'): string[] {
  const things = Object.entries(counts).map(([what, count]) => `${what} (${figure(count)})`);
  return things.length > 0 ? [`${heading}: ${things.join(', ')}.`] : [];
}
