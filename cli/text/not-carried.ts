import { figure } from '../../base/wording.js';

/** The line of a run's or an export's text that tells its `notCarried`. There is none if nothing is lost. */
export function notCarriedLines(counts: Record<string, number> = {}): string[] {
  const things = Object.entries(counts).map(([what, count]) => `${what} (${figure(count)})`);
  return things.length > 0 ? [`Not carried over: ${things.join(', ')}.`] : [];
}
