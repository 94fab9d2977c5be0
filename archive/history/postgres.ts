// What `export --postgres` loads of the history: its dumps, its events, and two views over them.
// An event says that a leg changed, or that a dump started or stopped listing it. A step is the id of one dump's
// events. It changes if that dump or an earlier one does, so the events of a step never need to be sent twice.
import { type Database, sqlString } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { readSql } from '../../base/package.js';
import { counted, listed } from '../../base/wording.js';
import type { Growing, Load } from '../../formats/postgres/load.js';
import type { Table, View } from '../../formats/postgres/relations.js';
import type { Server } from '../../formats/postgres/server.js';
import { storedColumns } from './columns.js';

const DUMPS_PER_CHUNK = 20;

/** The columns of a dump's record that are sent, in their order on the server. */
const SENT_OF_DUMP = [
  'dump',
  'dump_time',
  'first_departure',
  'last_departure',
  'missing_airports',
  'dump_date',
  'feed',
];

const DUMPS: Table = {
  name: 'history_dumps',
  about: 'One row per dump.',
  key: ['step'],
  columns: [
    ...SENT_OF_DUMP.flatMap((sent) => storedColumns('dumps').filter(({ name }) => name === sent)),
    { name: 'refused_for', type: 'varchar', about: 'The difference for which it is doubted' },
    { name: 'position', type: 'integer', about: 'Its place in time, from 1' },
    { name: 'step', type: 'varchar', about: 'Stands for this dump after those before it' },
  ],
};

const EVENTS: Table = {
  name: 'history_events',
  about: 'One row each time that a leg changes, or a dump starts or stops listing it.',
  key: ['step', 'flight', 'date', 'origin', 'turn'],
  indexes: ['flight, date', 'date'],
  columns: [
    { name: 'step', type: 'varchar', about: 'The dump, as in history_dumps' },
    ...storedColumns('changes').filter(({ name }) => name !== 'listing' && name !== 'dump_time'),
  ],
};

const VIEWS: View[] = [
  {
    name: 'history_changes',
    about: 'One row each time that a dump changes a leg: its status, times, destination or aircraft.',
    query: readSql('archive/history/postgres/changes_view.sql'),
  },
  {
    name: 'history_latest',
    about: 'One row per leg: its latest known version, which is scheduled, cancelled, withdrawn or in_doubt.',
    query: readSql('archive/history/postgres/latest_view.sql'),
  },
];

const isOneOf = (steps: string[]): string => `step in (${steps.map(sqlString).join(', ')})`;

/** Queries of the events of some steps, each small enough to be sent at once. */
function chunksOf(steps: string[]): string[] {
  const events = readSql('archive/history/postgres/events.sql');
  const chunks: string[] = [];
  for (let first = 0; first < steps.length; first += DUMPS_PER_CHUNK)
    chunks.push(`from (${events}) where ${isOneOf(steps.slice(first, first + DUMPS_PER_CHUNK))}`);
  return chunks;
}

/**
 * A dump that the workspace no longer has is deleted from the server too. If that would be half of the server's dumps,
 * the workspace is taken to be of another archive, or only one shard, and is refused.
 */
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

/** What to load of the attached history. Only the steps that the server lacks are sent, so one new night is quick. */
export async function historyLoad(database: Database, warn?: (text: string) => void): Promise<Load> {
  const steps = await database.texts('select step from memory.history_dumps order by position');
  // `real` is what to select the server's events from. `waiting` is the table of those that an unfinished export sent.
  const news: Growing['news'] = async (server, real, waiting) => {
    if (real === EVENTS.name) await checkSameArchive(database, server, warn);
    const rows = await server.rows<{ step: string }>(
      `select distinct step from ${real} union select step from ${waiting}`,
    );
    const had = new Set(rows.map(({ step }) => step));
    const missing = steps.filter((step) => !had.has(step));
    const obsolete = [...had].filter((step) => !steps.includes(step));
    return { chunks: chunksOf(missing), isObsolete: obsolete.length > 0 ? isOneOf(obsolete) : undefined };
  };
  return {
    replaced: [{ table: DUMPS, rows: 'from memory.history_dumps' }],
    growing: [{ table: EVENTS, news }],
    views: VIEWS,
  };
}
