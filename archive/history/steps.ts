// A step is what one dump changed, given the dumps before it. It is stored as one file of changes/, whose name says
// which step it builds on. A series of steps from the first on is enough to work out all legs of its dumps.
// A dump's listing is all of its legs, and to fold a dump is to work out and store its step.

export interface Step {
  file: string;
  /** The digest of the dump's listing. */
  listing: string;
  id: string;
  /** The id of the step before it. A file is never rewritten, so that step is still what it was. */
  base: string;
}

/** The base of a first step. */
export const NO_BASE = 'start';

export const stepsById = (steps: readonly Step[]): Map<string, Step> => new Map(steps.map((step) => [step.id, step]));

/** A step and those that it is built on, oldest first. Nothing if one of them is lost. */
export function stepsUpTo(last: Step, byId: ReadonlyMap<string, Step>): Step[] | undefined {
  const newestFirst = [last];
  let step = last;
  while (step.base !== NO_BASE) {
    const earlier = byId.get(step.base);
    if (!earlier) return undefined;
    newestFirst.push(earlier);
    step = earlier;
  }
  return newestFirst.reverse();
}

/** One step for each of these dumps, if exactly these have been folded, in this order. */
export function foldedSteps(dumps: readonly { listing: string }[], steps: readonly Step[]): Step[] | undefined {
  const byId = stepsById(steps);
  const matchesDumps = (series?: Step[]): boolean =>
    series?.length === dumps.length && series.every(({ listing }, index) => listing === dumps[index]?.listing);
  return steps
    .filter(({ listing }) => listing === dumps.at(-1)?.listing)
    .map((last) => stepsUpTo(last, byId))
    .find(matchesDumps);
}
