// The command `diff`: attaches two timetables, has timetable/compare compare them, and says what could not be compared.
import type { Database } from '../base/database.js';
import { badInput } from '../base/failure.js';
import { asStage } from '../base/progress.js';
import { uncomparedBetween } from '../formats/carried/uncompared.js';
import type { Invocation } from '../pipeline/invocation.js';
import { withWorkDatabase } from '../pipeline/stores.js';
import { Workspace } from '../pipeline/workspace.js';
import { changesOf } from '../timetable/compare/changes.js';
import { compareTimetables } from '../timetable/compare/compare.js';
import type { ChangedLine, Difference, DifferenceSummary, JourneyChange } from '../timetable/compare/difference.js';
import { summaryOf } from '../timetable/compare/summary.js';
import type { Filter } from '../timetable/filter.js';
import { type CompareFiles, compareBackfills, isBackfill } from './diff-backfills.js';
import { attachSide, hasStores, laterDateOf, type Side } from './diff-sides.js';
import { filterOf, type Selection } from './selection.js';

export interface DiffChoices extends Selection {
  /**
   * Each side is a NeTEx delivery, a GTFS feed, a workspace or a date.
   * A date stands for what the backfill in the invocation's workspace knew at the end of that day.
   * Two backfills' workspaces are compared dump by dump.
   */
  old: string;
  new: string;
  /** Gives only the summary, without the list of changes to journeys. */
  summary?: boolean;
  /** Called before the first change. */
  onSummary?(summary: DifferenceSummary): unknown;
  /** Takes the changes one at a time, line by line, in place of the result's `lines`. It is awaited. */
  onChange?(change: JourneyChange, line: ChangedLine): unknown;
}

type Sides = Record<'old' | 'new', Side>;

const unusableIn = ({ unusable }: Side): number => Object.values(unusable).reduce((sum, count) => sum + count, 0);

async function attachSides(database: Database, invocation: Invocation, choices: DiffChoices): Promise<Sides> {
  const both = { filter: filterOf(choices), settingsAsOf: laterDateOf(choices.old, choices.new) };
  return {
    old: await attachSide(database, invocation, 'old', { ...both, path: choices.old }),
    new: await attachSide(database, invocation, 'new', { ...both, path: choices.new }),
  };
}

async function compare(
  database: Database,
  invocation: Invocation,
  choices: DiffChoices,
  { old: oldSide, new: newSide }: Sides,
  filter: Filter = filterOf(choices),
): Promise<DifferenceSummary> {
  const uncompared = await uncomparedBetween(database, oldSide, newSide);
  const found = await asStage(invocation.observer, 'compare', async () => {
    await compareTimetables(database, filter, uncompared.skipped, (text) => invocation.observer?.progress?.(text));
    return summaryOf(database);
  });
  // A side may lack the other's first or last dates only because the journeys on them could not be used.
  const moreUnusable = unusableIn(newSide) - unusableIn(oldSide);
  const mayHideLoss = moreUnusable !== 0 && found[moreUnusable > 0 ? 'old' : 'new'].uncovered.journeys > 0;
  return {
    ...found,
    isSame: found.isSame && !mayHideLoss,
    old: { path: choices.old, ...found.old, unusable: oldSide.unusable, inDoubt: oldSide.inDoubt },
    new: { path: choices.new, ...found.new, unusable: newSide.unusable, inDoubt: newSide.inDoubt },
    notCompared: [...new Set([...uncompared.names, ...found.notCompared, ...oldSide.unseen, ...newSide.unseen])],
  };
}

async function changesByLine(database: Database): Promise<Difference['lines']> {
  const lines: Difference['lines'] = [];
  for await (const [line, change] of changesOf(database)) {
    if (lines.at(-1)?.id !== line.id) lines.push({ ...line, changes: [] });
    lines.at(-1)?.changes.push(change);
  }
  return lines;
}

const choosesNothing = (found: DifferenceSummary): boolean => found.old.journeys + found.new.journeys === 0;
const NOTHING_CHOSEN =
  'No journey passes all the filters on either side, so there is nothing to compare. Remove or widen a filter.';

/** A name may fit nothing in some dumps, as with a summer route. If it does so in all that differ, it is wrong. */
async function diffBackfills(invocation: Invocation, choices: DiffChoices): Promise<DifferenceSummary> {
  const quiet = { ...invocation, workspace: new Workspace(choices.new), observer: undefined };
  const refusals = new Map<string, Error>();
  const fitting = new Set<string>();
  const onName: Filter['onName'] = (name, refusal) => (refusal ? refusals.set(name, refusal) : fitting.add(name));
  const filter = { ...filterOf(choices), onName };
  const wereChosen: boolean[] = [];
  const compareFiles: CompareFiles = (oldPath, newPath) =>
    withWorkDatabase(quiet, async (database) => {
      const files = { ...choices, old: oldPath, new: newPath };
      const found = await compare(database, quiet, files, await attachSides(database, quiet, files), filter);
      wereChosen.push(!choosesNothing(found));
      return choosesNothing(found) ? undefined : found;
    });
  const summary = await asStage(invocation.observer, 'compare', () =>
    compareBackfills(invocation, choices, compareFiles),
  );
  for (const [name, refusal] of refusals) if (!fitting.has(name)) throw refusal;
  if (wereChosen.length > 0 && !wereChosen.includes(true)) throw badInput(NOTHING_CHOSEN);
  return summary;
}

/** Compares two timetables: by dated journey, and their stops, lines and organisations. */
export async function diff(invocation: Invocation, choices: DiffChoices): Promise<Difference> {
  if (isBackfill(choices.old) && isBackfill(choices.new)) {
    const summary = await diffBackfills(invocation, choices);
    await choices.onSummary?.(summary);
    return { ...summary, lines: [] };
  }
  // What does not fit in memory goes to a side's workspace, if either side is one.
  const folder = [choices.new, choices.old].find(hasStores);
  const workspace = folder ? new Workspace(folder) : invocation.workspace;
  return withWorkDatabase({ ...invocation, workspace }, async (database) => {
    const summary = await compare(database, invocation, choices, await attachSides(database, invocation, choices));
    if (summary.overlaps && choosesNothing(summary)) throw badInput(NOTHING_CHOSEN);
    await choices.onSummary?.(summary);
    if (choices.summary || summary.byDate.length === 0) return { ...summary, lines: [] };
    if (!choices.onChange) return { ...summary, lines: await changesByLine(database) };
    for await (const [line, change] of changesOf(database)) await choices.onChange(change, line);
    return { ...summary, lines: [] };
  });
}
