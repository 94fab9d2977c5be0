// Attaches the timetables that `diff` compares. Each is a file, a workspace, or a date in a backfill's history.
import { existsSync } from 'node:fs';
import { type Uncovered, uncoveredLines } from '../archive/history/coverage.js';
import { attachKnownTimetable } from '../archive/history/timetable.js';
import { attachHistory } from '../archive/history/views.js';
import type { Database } from '../base/database.js';
import { asStage } from '../base/progress.js';
import { DATED_IDS } from '../formats/carried/columns.js';
import { DEFAULT_FORMAT, type InputFormat, type OutputFormatName } from '../formats/formats.js';
import { typedDate } from '../formats/reference/typed-dates.js';
import type { Invocation } from '../pipeline/invocation.js';
import { attachStore } from '../pipeline/stores.js';
import { deliveryIn, FILES, Workspace } from '../pipeline/workspace.js';
import { attachTimetableFile, setAside } from '../stages/import/attach-file.js';
import { wasMeantToRun } from '../stages/import/reasons.js';
import { formatIn } from '../stages/stages.js';
import type { Filter } from '../timetable/filter.js';
import { refuseStale } from './freshness.js';
import { isFromHistory } from './past.js';

export interface Side {
  /** The format that it was read from. Flights and merges have none, since they can fill every column. */
  format?: OutputFormatName;
  /** Whether it is a workspace, whose settings may have filled columns that its format has no place for. */
  isWorkspace: boolean;
  /** What its input has and the comparison never sees. */
  unseen: string[];
  /** The journeys of its input that were meant to run and could not be used, by reason. */
  unusable: Record<string, number>;
  inDoubt?: Uncovered['inDoubt'];
}

interface SideChoices {
  /** What the user calls it. */
  path: string;
  filter: Filter;
  /** For a date: the other side's, if that is later. */
  settingsAsOf?: string;
}

type Attached = Pick<Side, 'inDoubt'> & { format: InputFormat };

export const hasStores = (path: string): boolean => existsSync(new Workspace(path).path(FILES.source));

async function attachWorkspace(database: Database, invocation: Invocation): Promise<InputFormat> {
  await refuseStale(invocation);
  for (const store of ['source', 'target'] as const)
    await attachStore(database, store, invocation.workspace.path(FILES[store]));
  return formatIn(invocation.workspace);
}

/** The date that an argument names. If a file has that name, the argument means the file. */
const dateOf = (path: string): string | undefined => (existsSync(path) ? undefined : typedDate(path));

/** The later of two dates in one history. Its dump's settings then make both timetables, so that only legs differ. */
export function laterDateOf(...paths: string[]): string | undefined {
  const dates = paths.map(dateOf);
  return dates.includes(undefined) ? undefined : dates.sort().at(-1);
}

/** A leg in doubt is left out, so that it shows as a difference from a side that has it. */
async function attachPast(
  database: Database,
  invocation: Invocation,
  asOf: string | undefined,
  { filter, settingsAsOf }: SideChoices,
): Promise<Attached> {
  await attachHistory(database, invocation);
  const choices = { asOf, dates: filter, withDoubted: false, settingsAsOf };
  const { dump, uncovered } = await attachKnownTimetable(database, invocation, choices);
  for (const line of uncoveredLines({ ...uncovered, parts: [] })) invocation.observer?.warn?.(`As of ${dump}: ${line}`);
  return { format: DEFAULT_FORMAT, inDoubt: uncovered.inDoubt };
}

/** Attaches the stores `source` and `target`, and gives the format of their input. */
async function attachTimetable(database: Database, invocation: Invocation, choices: SideChoices): Promise<Attached> {
  const { path } = choices;
  const asOf = dateOf(path);
  const own = { ...invocation, workspace: asOf ? invocation.workspace : new Workspace(path) };
  if (isFromHistory(own.workspace, asOf)) return attachPast(database, own, asOf, choices);
  if (hasStores(path)) return { format: await attachWorkspace(database, own) };
  return { format: await attachTimetableFile(database, deliveryIn(path), invocation.observer?.progress) };
}

async function describeImport(database: Database, format: InputFormat): Promise<Omit<Side, 'isWorkspace'>> {
  const notCarried = await database.rowsOf('stages/import/not_carried.sql');
  const unseen = notCarried.map(({ what }) => what).sort();
  if ((await database.count('target.dated_journey_ids')) > 0) unseen.push(DATED_IDS);
  const leftOut = await database.rowsOf('inspect/left_out_reasons.sql');
  const unusable = leftOut.filter(({ reason }) => wasMeantToRun(reason));
  return {
    format: await format.asOutputFormat?.(database),
    unseen,
    unusable: Object.fromEntries(unusable.map(({ reason, total }) => [reason, total])),
  };
}

/** Attaches a timetable as the store `name`. */
export async function attachSide(
  database: Database,
  invocation: Invocation,
  name: 'old' | 'new',
  choices: SideChoices,
): Promise<Side> {
  const { format, inDoubt } = await asStage(invocation.observer, `read ${name}`, () =>
    attachTimetable(database, invocation, choices),
  );
  const isFlights = (await database.count('target.dataset where is_flights')) > 0;
  const side = isFlights ? { unseen: [], unusable: {} } : await describeImport(database, format);
  await setAside(database, name);
  return { ...side, inDoubt, isWorkspace: hasStores(choices.path) };
}
