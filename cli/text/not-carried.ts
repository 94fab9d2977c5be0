import { figure } from '../../base/wording.js';

export function notCarriedLines(counts: Record<string, number> = {}): string[] {
  const things = Object.entries(counts).map(([what, count]) => `${what} (${figure(count)})`);
  return things.length > 0 ? [`Not carried over: ${things.join(', ')}.`] : [];
}
