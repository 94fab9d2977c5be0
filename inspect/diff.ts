import { existsSync } from 'node:fs';
import { uncoveredLines } from '../archive/history/coverage.js';
import { attachKnownTimetable } from '../archive/history/timetable.js';
import { attachHistory } from '../archive/history/views.js';
import type { Database } from '../base/database.js';
import { badInput } from '../base/failure.js';
import { asStage } from '../base/progress.js';
import { typedDate } from '../base/typed-dates.js';
import { DEFAULT_FORMAT, type InputFormat } from '../formats/formats.js';
import type { Invocation } from '../pipeline/invocation.js';
import { attachStore, withWorkDatabase } from '../pipeline/stores.js';
import { deliveryIn, FILES, Workspace } from '../pipeline/workspace.js';
import { attachTimetableFile, setAside } from '../stages/import/attach-file.js';
import { formatIn } from '../stages/stages.js';
import { changesOf } from '../timetable/compare/changes.js';
import { compareTimetables } from '../timetable/compare/compare.js';
import type { ChangedLine, Difference, DifferenceSummary, JourneyChange } from '../timetable/compare/difference.js';
import type { Field } from '../timetable/compare/fields.js';
import { summaryOf } from '../timetable/compare/summary.js';
import type { Filter } from '../timetable/filter.js';
import { refuseStale } from './freshness.js';
import { isFromHistory } from './past.js';
import { filterOf, type Selection } from './selection.js';

export interface DiffChoices extends Selection {
  /** Each is a NeTEx delivery, a GTFS feed, a workspace, or a date, for what the invocation's workspace knew at the end of it. */
  old: string;
  new: string;
  /** Leaves out the changes to journeys, one by one. */
  summary?: boolean;
  /** Called before the first change. */
  onSummary?(summary: DifferenceSummary): unknown;
  /** Takes the changes one at a time, line by line, in place of the result's `lines`. It is awaited. */
  onChange?(change: JourneyChange, line: ChangedLine): unknown;
}

interface Side {
  format: InputFormat;
  lacks: Field[];
  notCarried: string[];
  unusable: Record<string, number>;
}

const hasStores = (path: string): boolean => existsSync(new Workspace(path).path(FILES.source));

async function attachWorkspace(database: Database, invocation: Invocation): Promise<InputFormat> {
  await refuseStale(invocation);
  for (const store of ['source', 'target'] as const)
    await attachStore(database, store, invocation.workspace.path(FILES[store]));
  return formatIn(invocation.workspace);
}

/** A file that is named like a date is that file. */
const dateOf = (path: string): string | undefined => (existsSync(path) ? undefined : typedDate(path));

async function attachPast(
  database: Database,
  invocation: Invocation,
  asOf: string | undefined,
  filter: Filter,
): Promise<InputFormat> {
  await attachHistory(database, invocation);
  const { dump, uncovered } = await attachKnownTimetable(database, invocation, asOf, filter);
  for (const line of uncoveredLines({ ...uncovered, parts: [] })) invocation.observer?.warn?.(`As of ${dump}: ${line}`);
  return DEFAULT_FORMAT;
}

function attachTimetable(
  database: Database,
  invocation: Invocation,
  path: string,
  filter: Filter,
): Promise<InputFormat> {
  const asOf = dateOf(path);
  const own = { ...invocation, workspace: asOf ? invocation.workspace : new Workspace(path) };
  if (isFromHistory(own.workspace, asOf)) return attachPast(database, own, asOf, filter);
  return hasStores(path)
    ? attachWorkspace(database, own)
    : attachTimetableFile(database, deliveryIn(path), invocation.observer?.progress);
}

async function attachSide(
  database: Database,
  invocation: Invocation,
  name: string,
  path: string,
  filter: Filter,
): Promise<Side> {
  const format = await asStage(invocation.observer, `read ${name}`, () =>
    attachTimetable(database, invocation, path, filter),
  );
  const { fields = [], when = 'true' } = format.lacks ?? {};
  const side: Side = {
    format,
    lacks: (await database.count(`(select 1) where ${when}`)) ? fields : [],
    notCarried: [],
    unusable: {},
  };
  if (format.holds === 'timetable') {
    side.notCarried = (await database.rowsOf('stages/import/not_carried.sql')).map(({ what }) => what).sort();
    if ((await database.count('target.dated_journey_ids')) > 0) side.notCarried.push('ids of dated journeys');
    const reasons = await database.rows<{ reason: string; total: number }>(
      "select reason, count(*) as total from target.left_out_journeys where reason not in ('cancelled', 'no_dates') group by all order by all",
    );
    side.unusable = Object.fromEntries(reasons.map(({ reason, total }) => [reason, total]));
  }
  await setAside(database, name);
  return side;
}

async function compare(database: Database, invocation: Invocation, choices: DiffChoices): Promise<DifferenceSummary> {
  const filter = filterOf(choices);
  const old = await attachSide(database, invocation, 'old', choices.old, filter);
  const current = await attachSide(database, invocation, 'new', choices.new, filter);
  const ownWays =
    old.format === current.format ? [] : [old, current].flatMap(({ format }) => format.holdsItsOwnWay ?? []);
  const skipped = [...old.lacks, ...current.lacks, ...ownWays];
  const found = await asStage(invocation.observer, 'compare', async () => {
    await compareTimetables(database, filter, skipped, (text) => invocation.observer?.progress?.(text));
    return summaryOf(database);
  });
  if (found.overlaps && found.old.journeys + found.new.journeys === 0)
    throw badInput('No journey passes all the filters on either side, so there is nothing to compare.');
  const inNeither = (field: Field): boolean => old.lacks.includes(field) && current.lacks.includes(field);
  const gaps = [
    ...skipped.filter((field) => !inNeither(field)),
    ...found.notCompared,
    ...old.notCarried,
    ...current.notCarried,
  ];
  return {
    ...found,
    old: { path: choices.old, ...found.old, unusable: old.unusable },
    new: { path: choices.new, ...found.new, unusable: current.unusable },
    notCompared: [...new Set(gaps)],
  };
}

/** Compares two timetables: by dated journey, and their stops, lines and organisations. */
export function diff(invocation: Invocation, choices: DiffChoices): Promise<Difference> {
  const spillsIn = [choices.new, choices.old].find(hasStores);
  return withWorkDatabase(
    { ...invocation, workspace: spillsIn ? new Workspace(spillsIn) : invocation.workspace },
    async (database) => {
      const summary = await compare(database, invocation, choices);
      await choices.onSummary?.(summary);
      const lines: Difference['lines'] = [];
      const keep = (change: JourneyChange, line: ChangedLine): void => {
        if (lines.at(-1)?.id !== line.id) lines.push({ ...line, changes: [] });
        lines.at(-1)?.changes.push(change);
      };
      if (summary.byDate.length > 0 && !choices.summary)
        for await (const [line, change] of changesOf(database)) await (choices.onChange ?? keep)(change, line);
      return { ...summary, lines };
    },
  );
}
