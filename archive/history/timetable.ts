// Builds a timetable from the legs that the history knew of on some day, for `export` and `diff`.
// The history records what each dump of a backfill listed. Its legs are put in two databases in memory, `source` and
// `target`, which stand in for a workspace's stores. The usual stages then make the timetable of them.
import { existsSync } from 'node:fs';
import { defineSchema } from '../../base/create-tables.js';
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import type { RowOf } from '../../base/sql-files.js';
import { readSchema } from '../../base/table-definitions.js';
import { listed } from '../../base/wording.js';
import { FLIGHT_TIME_ZONE } from '../../formats/avinor/flights.js';
import { refreshRegister } from '../../formats/reference/register.js';
import type { Invocation } from '../../pipeline/invocation.js';
import type { Settings } from '../../settings/definitions.js';
import { timetableFromLegs } from '../../stages/from-legs.js';
import { storeReference } from '../../stages/load/reference.js';
import { type Uncovered, uncoveredIn } from './coverage.js';
import { tablesKeptIn } from './kept-tables.js';

export interface Known {
  /** The last dump that counts. */
  dump: string;
  uncovered: Uncovered;
  /** The first and last date that the dumps up to it cover. */
  span: { first: string; last: string };
}

export interface KnownChoices {
  /** Without it, all dumps count. */
  asOf?: string;
  dates: { from?: string; to?: string };
  /** Whether the timetable has the legs that are in doubt. */
  withDoubted: boolean;
  /** Joins the legs into journeys by the rules of this date's dump. Two timetables can be compared only if those agree. */
  settingsAsOf?: string;
}

type LastDump = RowOf<'archive/history/known/last_dump.sql'>;

async function lastDump(database: Database, asOf = '9999-12-31'): Promise<LastDump> {
  const time_zone = FLIGHT_TIME_ZONE;
  const [dump] = await database.rowsOf('archive/history/known/last_dump.sql', { date: asOf, time_zone });
  if (dump) return dump;
  const firstDate = 'select timezone($time_zone, min(dump_time))::date::varchar from history_dumps having count(*) > 0';
  const [first] = await database.texts(firstDate, { time_zone });
  if (!first) throw badInput('The history has no dumps. Add some with: rutefly backfill ARCHIVE');
  throw badInput(`Nothing was known on ${asOf}: the first dump is dated ${first}. Give that date or a later one.`);
}

/** The settings that a dump was built with, under any that the user gives now. Its tables are written to `scratch`. */
function settingsOf(dump: LastDump, chainedAs: LastDump, { given }: Invocation, scratch: string): Settings {
  const { tables: _, ...kept } = JSON.parse(chainedAs.settings ?? '{}');
  Object.assign(kept, tablesKeptIn(dump.settings, scratch));
  const settings: Settings = {
    ...given.settings,
    ...kept,
    ...given.explicit,
    extraFlights: null,
    quays: null,
    transfers: null,
  };
  // Of these two the history has only the path.
  for (const key of ['stopRegister', 'sqlFolder'] as const) {
    const path = settings[key];
    if (path && path === kept[key] && !path.startsWith('gs:') && !existsSync(path))
      throw badInput(
        `The dump ${chainedAs.dump} had ${path} as its ${key}, which is gone.\nSay where it is now, with --set ${key}=PATH.`,
      );
  }
  return settings;
}

/** Makes the stores as the stages `load` and `legs` would leave them, with the legs from the history. */
async function loadLegs(
  database: Database,
  dump: LastDump,
  settings: Settings,
  legs: { first: string; last: string; with_doubted: boolean },
): Promise<void> {
  await database.run("attach ':memory:' as source; attach ':memory:' as target");
  await storeReference(database, settings);
  for (const schema of ['schemas/dump.sql', 'schemas/legs.sql']) await defineSchema(database, readSchema(schema));
  await database.insert('source.dump_files', [
    { file: dump.dump, feed: 'scheduled', feed_time: dump.time, is_synthetic: dump.is_synthetic, row_count: 0 },
  ]);
  await database.runFile('archive/history/known/legs.sql', { position: dump.position, ...legs });
  const unlisted = (await database.rowsOf('archive/history/known/unlisted_codes.sql')).map(({ code }) => code);
  if (unlisted.length > 0)
    throw badInput(
      `The history has flights of ${listed(unlisted)}, which the airports and airlines tables lack.\n` +
        'Give those that the backfill had, with --airports and --airlines.',
    );
}

/**
 * Makes the timetable that was known at the end of the day `asOf`, in stores `source` and `target` that last as long as
 * the database. The history must be attached.
 */
export async function attachKnownTimetable(
  database: Database,
  invocation: Invocation,
  { asOf, dates, withDoubted, settingsAsOf }: KnownChoices,
): Promise<Known> {
  const dump = await lastDump(database, asOf);
  const chainedAs = settingsAsOf ? await lastDump(database, settingsAsOf) : dump;
  const settings = settingsOf(dump, chainedAs, invocation, database.scratch);
  await refreshRegister(settings, invocation.observer, invocation.signal);
  const legs = { first: dates.from ?? '0001-02-01', last: dates.to ?? '9999-12-01', with_doubted: withDoubted };
  await loadLegs(database, dump, settings, legs);
  const span = { first: dump.first_date, last: dump.last_date };
  if ((await database.count('target.legs')) === 0)
    throw badInput(
      `No flight is known on those dates. The dumps up to ${dump.dump} run from ${span.first} to ${span.last}.`,
    );
  await timetableFromLegs(database, settings, invocation.observer?.progress);
  return {
    dump: dump.dump,
    span,
    uncovered: await uncoveredIn(database, dump.position, dates.from ?? span.first, dates.to ?? span.last),
  };
}
