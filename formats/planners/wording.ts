// How the summaries and the report tell what a journey planner will not read.
import { groupBy } from '../../base/grouping.js';
import { figure } from '../../base/wording.js';
import type { Planner } from './limits.js';

/** Something that is in the output, and that a planner passes over or misreads. */
export interface NotRead {
  planner: Planner;
  what: string;
  total: number;
  /** The first few, if it is of a kind that may strand or mislead travellers. */
  examples: string[];
}

/** For example, "lines of unknown mode (1): Funfair (7, route type 1700)". */
function phraseOf({ what, total, examples }: NotRead): string {
  const counted = `${what} (${figure(total)})`;
  if (examples.length === 0) return counted;
  return `${counted}${total > examples.length ? ', such as' : ':'} ${examples.join('; ')}`;
}

/** A heading for each planner, and under it a line for each thing. */
export const notReadLines = (notRead: NotRead[] = []): string[] =>
  [...groupBy(notRead, ({ planner }) => planner)].flatMap(([planner, things]) => [
    `${planner} will not read:`,
    ...things.map((thing) => `  ${phraseOf(thing)}`),
  ]);

/** The same as a sentence for each thing. */
export const notReadSentences = (notRead: NotRead[] = []): string[] =>
  notRead.map((thing) => `${thing.planner} will not read ${phraseOf(thing)}.`);
