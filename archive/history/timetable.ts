import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { defineSchema, readSchema } from '../../base/table-definitions.js';
import { listed } from '../../base/wording.js';
import { refreshRegister } from '../../formats/reference/register.js';
import type { Invocation } from '../../pipeline/invocation.js';
import type { Settings } from '../../settings/definitions.js';
import { timetableFromLegs } from '../../stages/from-legs.js';
import { storeReference } from '../../stages/load/reference.js';
import { type Uncovered, uncoveredIn } from './coverage.js';

export interface Known {
  /** The last dump that counts. */
  dump: string;
  uncovered: Uncovered;
  /** The first and last date that the dumps up to it cover. */
  span: { first: string; last: string };
}

interface LastDump {
  dump: string;
  position: number;
  time: string;
  settings: string | null;
  is_synthetic: boolean;
}

const LAST_DUMP = `
  select dump, position, strftime(dump_time, '%xT%XZ') as time, settings, coalesce(bool_or(is_synthetic) over (), false) as is_synthetic
  from history_dumps where timezone('Europe/Oslo', dump_time)::date <= $date::date order by position desc limit 1`;

/** A flight may start some days before the dates that are asked for, and end after them. */
const LEGS = `
  insert into target.legs
  select row_number() over (order by departs_at, flight, origin, turn) as leg_id, leg_id, airline, flight[len(airline) + 1:], suffix, origin, destination, departs_at, arrives_at
  from history_at($position)
  where status = 'scheduled' and date between $first::date - 7 and $last::date + 7`;

const UNLISTED = `
  select distinct code from (
    select unnest([origin, destination]) as code from target.legs except select iata from source.airports
    union all (select airline from target.legs except select code from source.airlines)
  ) order by all`;

async function lastDump(database: Database, asOf = '9999-12-31'): Promise<LastDump> {
  const [dump] = await database.rows<LastDump>(LAST_DUMP, { date: asOf });
  if (dump) return dump;
  const [first] = await database.texts(
    "select timezone('Europe/Oslo', min(dump_time))::date::varchar from history_dumps",
  );
  throw badInput(`Nothing was known on ${asOf}: the first dump is of ${first}.`);
}

function settingsAfter(dump: LastDump, { given }: Invocation, scratch: string): Settings {
  const { tables = {}, ...kept } = JSON.parse(dump.settings ?? '{}');
  for (const [key, content] of Object.entries<string>(tables)) {
    kept[key] = join(scratch, `${key}.csv`);
    writeFileSync(kept[key], content, 'base64');
  }
  const settings: Settings = { ...given.settings, ...kept, ...given.explicit, extraFlights: null, quays: null };
  for (const key of ['stopRegister', 'sqlFolder'] as const)
    if (kept[key] === settings[key] && settings[key] && !/^gs:/.test(kept[key]) && !existsSync(kept[key]))
      throw badInput(
        `The dump ${dump.dump} had ${kept[key]} as its ${key}, which is gone.\nSay where it is now, with --set ${key}=PATH.`,
      );
  return settings;
}

async function loadLegs(
  database: Database,
  dump: LastDump,
  settings: Settings,
  first: string,
  last: string,
): Promise<void> {
  await database.run("attach ':memory:' as source; attach ':memory:' as target");
  await storeReference(database, settings);
  for (const schema of ['schemas/dump.sql', 'schemas/legs.sql']) await defineSchema(database, readSchema(schema));
  await database.insert('source.dump_files', [
    { file: dump.dump, feed: 'scheduled', feed_time: dump.time, is_synthetic: dump.is_synthetic, row_count: 0 },
  ]);
  await database.run(LEGS, { position: dump.position, first, last });
  const unlisted = await database.texts(UNLISTED);
  if (unlisted.length > 0)
    throw badInput(
      `The history has flights of ${listed(unlisted)}, which the airports and airlines tables lack.\nGive those that the backfill had, with --airports and --airlines.`,
    );
}

/**
 * Makes the timetable that was known at the end of a day, in stores `source` and `target` that last as long as the database,
 * to which the history must be attached. The settings are those that its last dump had, unless the invocation gives others.
 */
export async function attachKnownTimetable(
  database: Database,
  invocation: Invocation,
  asOf: string | undefined,
  dates: { from?: string; to?: string },
): Promise<Known> {
  const dump = await lastDump(database, asOf);
  const settings = settingsAfter(dump, invocation, database.scratch);
  await refreshRegister(settings, invocation.observer, invocation.signal);
  await loadLegs(database, dump, settings, dates.from ?? '0001-02-01', dates.to ?? '9999-12-01');
  const span = await database.row<{ first: string; last: string }>(
    "select timezone('Europe/Oslo', min(first_departure))::date as first, timezone('Europe/Oslo', max(last_departure))::date as last from history_dumps where position <= $position",
    { position: dump.position },
  );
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
