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
import { attachSide, hasStores } from './diff-sides.js';
import { filterOf, type Selection } from './selection.js';

export interface DiffChoices extends Selection {
  /**
   * Each side is a NeTEx delivery, a GTFS feed, a workspace or a date.
   * A date stands for what the backfill in the invocation's workspace knew at the end of that day.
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

async function compare(database: Database, invocation: Invocation, choices: DiffChoices): Promise<DifferenceSummary> {
  const filter = filterOf(choices);
  const oldSide = await attachSide(database, invocation, 'old', choices.old, filter);
  const newSide = await attachSide(database, invocation, 'new', choices.new, filter);
  const uncompared = await uncomparedBetween(database, oldSide, newSide);
  const found = await asStage(invocation.observer, 'compare', async () => {
    await compareTimetables(database, filter, uncompared.skipped, (text) => invocation.observer?.progress?.(text));
    return summaryOf(database);
  });
  if (found.overlaps && found.old.journeys + found.new.journeys === 0)
    throw badInput('No journey passes all the filters on either side, so there is nothing to compare.');
  return {
    ...found,
    old: { path: choices.old, ...found.old, unusable: oldSide.unusable },
    new: { path: choices.new, ...found.new, unusable: newSide.unusable },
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

/** Compares two timetables: by dated journey, and their stops, lines and organisations. */
export function diff(invocation: Invocation, choices: DiffChoices): Promise<Difference> {
  // What does not fit in memory goes to a side's workspace, if either side is one.
  const folder = [choices.new, choices.old].find(hasStores);
  const workspace = folder ? new Workspace(folder) : invocation.workspace;
  return withWorkDatabase({ ...invocation, workspace }, async (database) => {
    const summary = await compare(database, invocation, choices);
    await choices.onSummary?.(summary);
    if (choices.summary || summary.byDate.length === 0) return { ...summary, lines: [] };
    if (!choices.onChange) return { ...summary, lines: await changesByLine(database) };
    for await (const [line, change] of changesOf(database)) await choices.onChange(change, line);
    return { ...summary, lines: [] };
  });
}
