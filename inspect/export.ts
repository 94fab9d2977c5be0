import { existsSync } from 'node:fs';
import { hasHistory } from '../archive/history/folder.js';
import { attachKnownTimetable, type Known } from '../archive/history/timetable.js';
import { attachHistory } from '../archive/history/views.js';
import { type Database, sqlString } from '../base/database.js';
import { badInput } from '../base/failure.js';
import { placeWhole } from '../base/files/whole-file.js';
import { readSql } from '../base/package.js';
import { asStage } from '../base/progress.js';
import { shownAddress } from '../base/secrets.js';
import { optionalDate } from '../base/typed-dates.js';
import { OWN_OPERATORS } from '../formats/carried/columns.js';
import { lossesIn } from '../formats/carried/losses.js';
import { EXPORT_FORMATS, OUTPUT_FORMATS } from '../formats/formats.js';
import { writeGeoJson } from '../formats/geojson/write.js';
import { refreshRegister } from '../formats/reference/register.js';
import { readStopRegister, registerRows } from '../formats/reference/stop-register.js';
import { writeTimetable } from '../formats/write.js';
import type { Invocation } from '../pipeline/invocation.js';
import { refuseWrongPlaces } from '../pipeline/places.js';
import { attachStore, withWorkDatabase } from '../pipeline/stores.js';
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
}

async function choose(database: Database, filter: Filter, known?: Known): Promise<void> {
  await takeExcerpt(database, 'target', await isChosenJourney(database, filter, ['target']), filter);
  if ((await database.count('journeys')) > 0) return;
  // On this connection the excerpt hides the whole.
  const { firstDate, lastDate } = await inTimetable(database, 'target', dateFacts);
  const { first, last } = known?.span ?? { first: firstDate, last: lastDate };
  throw badInput(`No journey passes all the filters. The timetable runs from ${first} to ${last}.`);
}

/** Fills in what the input lacked and the settings give: coordinates, and the authority's address. */
async function supply(database: Database, { given: { settings }, observer, signal }: Invocation): Promise<void> {
  if (settings.authorityUrl)
    await database.run(`update authorities set url = ${sqlString(settings.authorityUrl)} where url is null`);
  const path = registerPath(settings);
  if (!path || (await database.count('stops where latitude is null')) === 0) return;
  await refreshRegister(settings, observer, signal);
  await database.run(
    'create table memory.register (id varchar, name varchar, latitude double, longitude double, stop_place_id varchar, public_code varchar, wheelchair_access varchar)',
  );
  await database.insert('memory.register', registerRows([...(await readStopRegister(path)).values()]));
  await database.run(readSql('inspect/from_register.sql'));
}

type Written = Pick<Exported, 'files' | 'sent' | 'simplified' | 'notCarried'>;

const WHOLE = { simplified: 0, notCarried: {} };

async function toPostgres(
  database: Database,
  invocation: Invocation,
  { out, schema }: ExportChoices,
  hasTimetable: boolean,
): Promise<Written> {
  const { destinationOf, loadPostgres } = await import('./export-postgres.js');
  return {
    ...WHOLE,
    files: 0,
    sent: await loadPostgres(database, invocation, destinationOf(out, schema), hasTimetable),
  };
}

async function written(database: Database, invocation: Invocation, choices: ExportChoices): Promise<Written> {
  const { format, out } = choices;
  if (format === 'postgres') return toPostgres(database, invocation, choices, true);
  if (format === 'geojson') {
    await placeWhole(out, (path) => writeGeoJson(database, path));
    return { ...WHOLE, files: 1 };
  }
  const files = await placeWhole(out, (path) =>
    writeTimetable(database, OUTPUT_FORMATS[format], path, (text) => invocation.observer?.progress?.(text)),
  );
  const notCarried = await lossesIn(database, format);
  return { simplified: notCarried[OWN_OPERATORS] ?? 0, files, notCarried };
}

type Counts = Omit<Exported, keyof Written | keyof Known | 'out' | 'format'>;

async function write(
  database: Database,
  invocation: Invocation,
  choices: ExportChoices,
  known?: Known,
): Promise<Counts & Written> {
  await choose(database, filterOf(choices), known);
  await supply(database, invocation);
  if (choices.withStops) {
    await requireCoordinates(database, '--with-stops');
    await database.run('update dataset set has_own_stops = true');
  }
  const { datedJourneys, firstDate, lastDate } = await dateFacts(database);
  const counts = await database.row<Pick<Exported, 'lines' | 'journeys' | 'stops'>>(
    'select (select count(*) from lines) as lines, (select count(*) from stops) as stops, count(*) as journeys from journeys',
  );
  return { ...counts, datedJourneys, firstDate, lastDate, ...(await written(database, invocation, choices)) };
}

async function checkChoices({ workspace }: Invocation, { format, out, schema }: ExportChoices): Promise<void> {
  if (!EXPORT_FORMATS.includes(format))
    throw badInput(`There is no format "${format}". The formats are ${EXPORT_FORMATS.join(', ')}.`);
  if (format === 'postgres') return void (await import('./export-postgres.js')).destinationOf(out, schema);
  if (schema !== undefined || /^postgres(ql)?:/i.test(out))
    throw badInput('A database and its schema are for --format postgres.');
  const [kind, ending, others] =
    format === 'geojson' ? ['one file', 'geojson', /\.(xml|txt|zip)$/i] : ['a zip', 'zip', /\.(xml|txt|(geo)?json)$/i];
  if (others.test(out)) throw badInput(`This export is ${kind}, so ${out} would mislead. End the name in .${ending}.`);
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
  const [isPast, isAll] = [isFromHistory(workspace, asOf), choices.format === 'postgres'];
  if (isPast || (isAll && hasHistory(workspace.folder))) await attachHistory(database, invocation);
  const hasLog = isAll && (await (await import('../realtime/views.js')).attachObservations(database, invocation));
  if (hasLog && !isPast && !existsSync(workspace.path(FILES.source)))
    return { ...NO_TIMETABLE, ...(await toPostgres(database, invocation, choices, false)) };
  const known = isPast ? await attachKnownTimetable(database, invocation, asOf, filterOf(choices)) : undefined;
  if (!known)
    for (const store of ['source', 'target'] as const) await attachStore(database, store, workspace.path(FILES[store]));
  return { ...(await inTimetable(database, 'target', (own) => write(own, invocation, choices, known))), ...known };
}

/** Writes a workspace's timetable, or the part that is selected, to a file or a database. */
export async function exportTimetable(invocation: Invocation, choices: ExportChoices): Promise<Exported> {
  const asOf = optionalDate(choices.asOf, '--as-of');
  await checkChoices(invocation, choices);
  if (!isFromHistory(invocation.workspace, asOf)) await refuseStale(invocation);
  const exported = await asStage(invocation.observer, 'export', () =>
    withWorkDatabase(invocation, (database) => exportFrom(database, invocation, choices, asOf)),
  );
  return {
    out: choices.format === 'postgres' ? shownAddress(choices.out) : choices.out,
    format: choices.format,
    ...exported,
  };
}
