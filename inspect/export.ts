import { type Database, sqlString } from '../base/database.js';
import { badInput } from '../base/failure.js';
import { placeWhole } from '../base/files/whole-file.js';
import { readSql } from '../base/package.js';
import { asStage } from '../base/progress.js';
import { OUTPUT_FORMATS, type OutputFormat, type OutputFormatName } from '../formats/formats.js';
import { lossesIn } from '../formats/losses.js';
import { refreshRegister } from '../formats/reference/register.js';
import { readStopRegister, registerRows } from '../formats/reference/stop-register.js';
import { writeTimetable } from '../formats/write.js';
import type { Call } from '../pipeline/call.js';
import { refuseWrongPlaces } from '../pipeline/places.js';
import { withStores } from '../pipeline/stores.js';
import { registerPath } from '../settings/paths.js';
import { requireCoordinates } from '../timetable/checks.js';
import { takeExcerpt } from '../timetable/excerpt.js';
import { dateFacts } from '../timetable/facts.js';
import { type Filter, isChosenJourney } from '../timetable/filter.js';
import { inTimetable } from '../timetable/timetable.js';
import { refuseStale } from './freshness.js';
import { filterOf, type Selection } from './selection.js';

export interface ExportChoices extends Selection {
  format: OutputFormatName;
  /** The zip to write. */
  out: string;
  /** Adds `_stops.xml` to NeTEx. */
  withStops?: boolean;
}

export interface Exported {
  out: string;
  format: OutputFormatName;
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

async function choose(database: Database, filter: Filter): Promise<void> {
  await takeExcerpt(database, 'target', await isChosenJourney(database, filter, ['target']), filter);
  if ((await database.count('journeys')) > 0) return;
  // On this connection the excerpt hides the whole.
  const { firstDate, lastDate } = await inTimetable(database, 'target', dateFacts);
  throw badInput(`No journey passes all the filters. The timetable runs from ${firstDate} to ${lastDate}.`);
}

/** Fills in what the input lacked and the settings give: coordinates, and the authority's address. */
async function supply(database: Database, { given: { settings }, observer, signal }: Call): Promise<void> {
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

async function write(
  database: Database,
  call: Call,
  { format, out, withStops, ...selection }: ExportChoices,
): Promise<Exported> {
  const { simplifies = 'false', ...output }: OutputFormat = OUTPUT_FORMATS[format];
  await choose(database, filterOf(selection));
  await supply(database, call);
  if (withStops) {
    await requireCoordinates(database, '--with-stops');
    await database.run('update dataset set has_own_stops = true');
  }
  const { datedJourneys, firstDate, lastDate } = await dateFacts(database);
  const counts = await database.row<Pick<Exported, 'lines' | 'journeys' | 'stops' | 'simplified'>>(`
    select (select count(*) from lines) as lines, (select count(*) from stops) as stops, count(*) as journeys, count(*) filter (${simplifies}) as simplified
    from journeys`);
  const files = await placeWhole(out, (path) =>
    writeTimetable(database, output, path, (text) => call.observer?.progress?.(text)),
  );
  return {
    out,
    format,
    files,
    ...counts,
    datedJourneys,
    firstDate,
    lastDate,
    notCarried: await lossesIn(database, output),
  };
}

/** Writes a workspace's timetable, or the part that is selected, as a zip. */
export async function exportTimetable(call: Call, choices: ExportChoices): Promise<Exported> {
  const { format, out } = choices;
  if (!Object.hasOwn(OUTPUT_FORMATS, format))
    throw badInput(`There is no format "${format}". The formats are ${Object.keys(OUTPUT_FORMATS).join(', ')}.`);
  if (/\.(xml|txt)$/i.test(out)) throw badInput(`An export is a zip, so ${out} would mislead. End the name in .zip.`);
  refuseWrongPlaces({ work: call.workspace.folder, out });
  await refuseStale(call);
  return asStage(call.observer, 'export', () =>
    withStores(call, (database) => inTimetable(database, 'target', (own) => write(own, call, choices))),
  );
}
