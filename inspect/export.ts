// The command `export`: it cuts a timetable down to what is selected, fills gaps from the settings, and writes it.
// The timetable is the workspace's own, or one of the past: what the history of a backfill's dumps knew on some date.
// `Known` describes such a timetable.
import { existsSync } from 'node:fs';
import { hasHistory } from '../archive/history/folder.js';
import { attachKnownTimetable, type Known } from '../archive/history/timetable.js';
import { attachHistory } from '../archive/history/views.js';
import type { Database } from '../base/database.js';
import { badInput } from '../base/failure.js';
import { placeWhole } from '../base/files/whole-file.js';
import { asStage } from '../base/progress.js';
import { readSchema } from '../base/table-definitions.js';
import { OWN_OPERATORS } from '../formats/carried/columns.js';
import { lossesIn } from '../formats/carried/losses.js';
import { EXPORT_FORMATS, OUTPUT_FORMATS } from '../formats/formats.js';
import { writeGeoJson } from '../formats/geojson/write.js';
import { notReadIn } from '../formats/planners/not-read.js';
import type { NotRead } from '../formats/planners/wording.js';
import { shownAddress } from '../formats/postgres/parameters.js';
import { refreshRegister } from '../formats/reference/register.js';
import { readStopRegister, registerRows } from '../formats/reference/stop-register.js';
import { optionalDate } from '../formats/reference/typed-dates.js';
import { writeTimetable } from '../formats/write.js';
import type { Invocation } from '../pipeline/invocation.js';
import { refuseWrongPlaces } from '../pipeline/places.js';
import { attachAnyStores, attachStore, withWorkDatabase } from '../pipeline/stores.js';
import { FILES } from '../pipeline/workspace.js';
import { registerPath } from '../settings/paths.js';
import { requireCoordinates } from '../timetable/checks.js';
import { takeExcerpt } from '../timetable/excerpt.js';
import { dateFacts } from '../timetable/facts.js';
import { type Filter, isChosenJourney } from '../timetable/filter.js';
import { inTimetable } from '../timetable/timetable.js';
import { refuseStale } from './freshness.js';
import { isFromHistory } from './past.js';
import { filterOf, type Selection } from './selection.js';

export interface ExportChoices extends Selection {
  format: (typeof EXPORT_FORMATS)[number];
  /** The file to write or, for `postgres`, the database's address. */
  out: string;
  /** Adds `_stops.xml` to NeTEx. */
  withStops?: boolean;
  /** In a backfill's workspace, takes what was known at the end of this day. */
  asOf?: string;
  /** For `postgres`; without it, `rutefly`. */
  schema?: string;
}

export interface Exported extends Partial<Known> {
  /** Without any password. */
  out: string;
  format: ExportChoices['format'];
  /** For `postgres`, the rows that were sent to each table. */
  sent?: Record<string, number>;
  files: number;
  lines: number;
  journeys: number;
  datedJourneys: number;
  stops: number;
  firstDate: string;
  lastDate: string;
  /** Journeys whose own operator the format has no place for. */
  simplified: number;
  /** How many there are of each thing that it has no place for. */
  notCarried: Record<string, number>;
  /** What is written and a journey planner will not read. */
  notRead: NotRead[];
}

/** Hides all that the filter does not choose from this connection. `known` is given for a timetable of the past. */
async function keepChosen(database: Database, filter: Filter, known?: Known): Promise<void> {
  await takeExcerpt(database, 'target', await isChosenJourney(database, filter, ['target']), filter);
  if ((await database.count('journeys')) > 0) return;
  // The message needs the whole timetable's dates, which only another connection can see.
  const { firstDate, lastDate } = await inTimetable(database, 'target', dateFacts);
  const { first, last } = known?.span ?? { first: firstDate, last: lastDate };
  throw badInput(`No journey passes all the filters. The timetable runs from ${first} to ${last}.`);
}

/** Makes the table `memory.register`, which has the same columns as the register that a run loads. */
async function loadRegister(database: Database, path: string): Promise<void> {
  const definition = readSchema('schemas/reference.sql').tables.find(({ name }) => name === 'source.register_places');
  const columns = definition?.columns.map(({ name, type }) => `${name} ${type}`);
  await database.run(`create table memory.register (${columns})`);
  const places = await readStopRegister(path);
  await database.insert('memory.register', registerRows([...places.values()]));
}

/** Fills in what the input lacked and the settings give: the authority's address, and the positions of stops. */
async function fillGaps(database: Database, { given: { settings }, observer, signal }: Invocation): Promise<void> {
  if (settings.authorityUrl)
    await database.run('update authorities set url = $url where with_scheme(url) is null', {
      url: settings.authorityUrl,
    });
  const path = registerPath(settings);
  if (!path || (await database.count('stops where latitude is null')) === 0) return;
  await refreshRegister(settings, observer, signal);
  await loadRegister(database, path);
  await database.runFile('inspect/from_register.sql');
}

type Written = Pick<Exported, 'files' | 'sent' | 'simplified' | 'notCarried' | 'notRead'>;

const NOTHING_LOST = { simplified: 0, notCarried: {}, notRead: [] };

async function toPostgres(
  database: Database,
  invocation: Invocation,
  { out, schema }: ExportChoices,
  hasTimetable: boolean,
): Promise<Written> {
  const { destinationOf, loadPostgres } = await import('./export-postgres.js');
  return {
    ...NOTHING_LOST,
    files: 0,
    sent: await loadPostgres(database, invocation, destinationOf(out, schema), hasTimetable),
  };
}

async function writeInFormat(database: Database, invocation: Invocation, choices: ExportChoices): Promise<Written> {
  const { format, out } = choices;
  if (format === 'postgres') return toPostgres(database, invocation, choices, true);
  if (format === 'geojson') {
    await placeWhole(out, (path) => writeGeoJson(database, path));
    return { ...NOTHING_LOST, files: 1 };
  }
  const files = await placeWhole(out, (path) =>
    writeTimetable(database, OUTPUT_FORMATS[format], path, (text) => invocation.observer?.progress?.(text)),
  );
  const notCarried = await lossesIn(database, format);
  return { simplified: notCarried[OWN_OPERATORS] ?? 0, files, notCarried, notRead: await notReadIn(database, format) };
}

type Counts = Omit<Exported, keyof Written | keyof Known | 'out' | 'format'>;

/** `database` must be a connection from `inTimetable`, on which bare table names mean those of the timetable. */
async function writeSelection(
  database: Database,
  invocation: Invocation,
  choices: ExportChoices,
  known?: Known,
): Promise<Counts & Written> {
  await keepChosen(database, filterOf(choices), known);
  await fillGaps(database, invocation);
  if (choices.withStops) {
    await requireCoordinates(database, '--with-stops');
    await database.run('update dataset set has_own_stops = true');
  }
  const { datedJourneys, firstDate, lastDate } = await dateFacts(database);
  const counts = {
    lines: await database.count('lines'),
    stops: await database.count('stops'),
    journeys: await database.count('journeys'),
  };
  return { ...counts, datedJourneys, firstDate, lastDate, ...(await writeInFormat(database, invocation, choices)) };
}

/** Refuses a name that ends as another kind of file does. */
function checkFileName(format: ExportChoices['format'], out: string): void {
  const { kind, ending, misleading } =
    format === 'geojson'
      ? { kind: 'one file', ending: 'geojson', misleading: /\.(xml|txt|zip)$/i }
      : { kind: 'a zip', ending: 'zip', misleading: /\.(xml|txt|(geo)?json)$/i };
  if (misleading.test(out))
    throw badInput(`This export is ${kind}, so ${out} would mislead. End the name in .${ending}.`);
}

async function checkChoices({ workspace }: Invocation, { format, out, schema }: ExportChoices): Promise<void> {
  if (!EXPORT_FORMATS.includes(format))
    throw badInput(`There is no format "${format}". The formats are ${EXPORT_FORMATS.join(', ')}.`);
  if (format === 'postgres') {
    const { destinationOf } = await import('./export-postgres.js');
    // This throws if the address or the schema's name is wrong.
    destinationOf(out, schema);
    return;
  }
  if (schema !== undefined || /^postgres(ql)?:/i.test(out))
    throw badInput('A database address in --out, and --schema, work only with --format postgres.');
  checkFileName(format, out);
  refuseWrongPlaces({ work: workspace.folder, out });
}

const NO_TIMETABLE: Counts = { lines: 0, journeys: 0, stops: 0, datedJourneys: 0, firstDate: '', lastDate: '' };

async function exportFrom(
  database: Database,
  invocation: Invocation,
  choices: ExportChoices,
  asOf?: string,
): Promise<Omit<Exported, 'out' | 'format'>> {
  const { workspace } = invocation;
  const isPast = isFromHistory(workspace, asOf);
  // PostgreSQL also gets the history and the log of observations, if the workspace has them.
  const isPostgres = choices.format === 'postgres';
  if (isPast || (isPostgres && hasHistory(workspace.folder))) await attachHistory(database, invocation);
  if (isPostgres) {
    const { attachObservations } = await import('../realtime/views.js');
    const hasLog = await attachObservations(database, invocation);
    const hasTimetable = isPast || existsSync(workspace.path(FILES.source));
    if (hasLog && !hasTimetable)
      return { ...NO_TIMETABLE, ...(await toPostgres(database, invocation, choices, false)) };
  }

  const known = isPast
    ? await attachKnownTimetable(database, invocation, { asOf, dates: filterOf(choices), withDoubted: true })
    : undefined;
  if (!known)
    for (const store of ['source', 'target'] as const) await attachStore(database, store, workspace.path(FILES[store]));
  if (!known && isPostgres) await attachAnyStores(database, workspace, ['own']);
  const exported = await inTimetable(database, 'target', (own) => writeSelection(own, invocation, choices, known));
  return { ...exported, ...known };
}

/** Writes a workspace's timetable, or the part that is selected, to a file or a database. */
export async function exportTimetable(invocation: Invocation, choices: ExportChoices): Promise<Exported> {
  const asOf = optionalDate(choices.asOf, '--as-of');
  await checkChoices(invocation, choices);
  if (!isFromHistory(invocation.workspace, asOf))
    await refuseStale(invocation, { withOwnTables: choices.format === 'postgres' });
  const exported = await asStage(invocation.observer, 'export', () =>
    withWorkDatabase(invocation, (database) => exportFrom(database, invocation, choices, asOf)),
  );
  return {
    out: choices.format === 'postgres' ? shownAddress(choices.out) : choices.out,
    format: choices.format,
    ...exported,
  };
}
