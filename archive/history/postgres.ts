import { type Database, sqlString } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { counted, listed } from '../../base/wording.js';
import type { Growing, Load } from '../../formats/postgres/load.js';
import type { Table, View } from '../../formats/postgres/relations.js';
import type { Server } from '../../formats/postgres/server.js';
import { columnsOf } from '../../formats/postgres/timetable.js';

const DUMPS_PER_CHUNK = 20;

const DUMPS: Table = {
  name: 'history_dumps',
  about: 'One row per dump.',
  key: ['step'],
  columns: columnsOf(`
    dump varchar Its name
    dump_time timestamptz The timestamp of its feed
    first_departure timestamptz The start of the time that it covers
    last_departure timestamptz The end
    missing_airports varchar[] Those whose data it lacks
    dump_date date The UTC date of its feed
    feed varchar scheduled or status
    refused_for varchar The loss for which it withdraws nothing
    position integer Its place in time, from 1
    step varchar Stands for this dump after those before it`),
};

const EVENTS: Table = {
  name: 'history_events',
  about: 'One row each time that a leg changes, or a dump starts or stops listing it.',
  key: ['step', 'flight', 'date', 'origin', 'turn'],
  indexes: ['flight, date', 'date'],
  columns: columnsOf(`
    step varchar The dump, as in history_dumps
    flight varchar Airline and number
    date date The date of departure, in Oslo
    origin varchar The airport of departure
    turn integer Tells apart the flight's departures from there that day; below zero for a stray row
    change varchar added, retimed, rerouted, cancelled, withdrawn or reinstated; null if it is none of those
    status varchar scheduled, cancelled or withdrawn
    is_listed boolean Whether the dump lists it
    destination varchar The airport of arrival
    departs_at timestamptz When it leaves
    arrives_at timestamptz When it lands
    old_departs_at timestamptz When it left before
    old_arrives_at timestamptz When it landed before
    airline varchar The airline's code
    suffix varchar Empty if there is none
    journey_id varchar Its ServiceJourney in that dump's delivery`),
};

const VIEWS: View[] = [
  {
    name: 'history_changes',
    about: 'One row each time a leg is added, retimed, rerouted, cancelled, withdrawn or reinstated.',
    query: `
      select flight, date, origin, turn, dump, dump_time, change, destination, departs_at, arrives_at, old_departs_at, old_arrives_at
      from history_events join history_dumps using (step) where change is not null`,
  },
  {
    name: 'history_latest',
    about: 'One row per leg: its latest known version, which is scheduled, cancelled or withdrawn.',
    query: `
      select flight, date, origin, turn, dump, dump_time, status, destination, departs_at, arrives_at, journey_id
      from (
        select distinct on (flight, date, origin, turn) history_events.*,
          case when change = 'withdrawn' then position when is_listed then (select max(position) from history_dumps) else position - 1 end as seen_at
        from history_events join history_dumps using (step)
        where turn > 0 order by flight, date, origin, turn, position desc
      ) as last_events
      join history_dumps on position = seen_at`,
  },
];

const listOf = (steps: string[]): string => steps.map(sqlString).join(', ');

/** A dump that has been deleted goes from the server too. If that would be half of them, this is another archive, or one shard. */
async function checkSameArchive(database: Database, server: Server, warn?: (text: string) => void): Promise<void> {
  const ours = new Set(await database.texts('select epoch(dump_time)::bigint::varchar from memory.history_dumps'));
  const theirs = await server.rows<{ dump: string; time: string }>(
    'select dump, extract(epoch from dump_time)::bigint::text as time from history_dumps order by position',
  );
  const others = theirs.filter(({ time }) => !ours.has(time)).map(({ dump }) => dump);
  if (others.length === 0) return;
  const which = `${counted(others.length, 'dump')} that this workspace lacks (${listed(others, 3)})`;
  if (2 * others.length >= theirs.length)
    throw badInput(`The schema has the history of ${which}, which would be lost.\nName another schema with --schema.`);
  warn?.(`The schema had ${which}. Its history is now without them.`);
}

/** The history that is attached. The server keeps the steps that are still the same, so a new night costs a night. */
export async function historyLoad(database: Database, warn?: (text: string) => void): Promise<Load> {
  const steps = await database.texts('select step from memory.history_dumps order by position');
  const news: Growing['news'] = async (server, real, waiting) => {
    if (real === EVENTS.name) await checkSameArchive(database, server, warn);
    const rows = await server.rows<{ step: string }>(
      `select distinct step from ${real} union select step from ${waiting}`,
    );
    const had = new Set(rows.map(({ step }) => step));
    const [missing, obsolete] = [
      steps.filter((step) => !had.has(step)),
      [...had].filter((step) => !steps.includes(step)),
    ];
    const chunks = Array.from({ length: Math.ceil(missing.length / DUMPS_PER_CHUNK) }, (_, at) =>
      missing.slice(at * DUMPS_PER_CHUNK, (at + 1) * DUMPS_PER_CHUNK),
    );
    return {
      chunks: chunks.map(
        (some) =>
          `from memory.history_events join (select position, step from memory.history_dumps where step in (${listOf(some)})) using (position)`,
      ),
      isObsolete: obsolete.length > 0 ? `step in (${listOf(obsolete)})` : undefined,
    };
  };
  return {
    replaced: [{ table: DUMPS, rows: 'from memory.history_dumps' }],
    growing: [{ table: EVENTS, news }],
    views: VIEWS,
  };
}
