// Through pgbouncer in transaction mode, each transaction may run on another connection, which other clients share.
import { expect, vi } from 'vitest';
import { withDatabase } from '../../../base/database.js';
import { load } from '../../../formats/postgres/load.js';
import { exportTimetable } from '../../../index.js';
import { daily } from '../../support/feeds.js';
import { folderOf } from '../../support/files.js';
import { addNights } from '../../support/history.js';
import { testWith } from '../../support/needs.js';
import { connectedTo, ownPostgres, pgbouncer } from '../../support/postgres.js';

const connect = ownPostgres();
const testWithPooler = testWith('postgis', 'pgbouncer');

const POOL_SIZE = 3;

async function historyOf(...dates) {
  const work = folderOf();
  const nights = dates.map((date) => ({ date, legs: daily(3, (day) => `WF1 ${day} BOO 07:00 LKN 07:45`, date) }));
  await addNights(work, nights);
  return work;
}

/** Runs a statement once on each of the pooler's connections to the server, and gives all the rows. */
async function onEachConnection(pooled, statement) {
  const clients = await Promise.all(Array.from({ length: POOL_SIZE }, () => connectedTo(pooled)));
  for (const sql of clients) await sql('begin');
  const rows = await Promise.all(clients.map((sql) => sql(statement)));
  for (const sql of clients) await sql('commit');
  return rows.flat();
}

const SESSION = "select current_setting('search_path'), (select count(*) from pg_locks where locktype = 'advisory')";

testWithPooler('through a busy pooler, each table lands in its schema and no other client sees a change', async () => {
  const { address, schema, sql } = await connect();
  const pooled = await pgbouncer(address, { settings: { default_pool_size: POOL_SIZE } });
  const work = await historyOf('2026-02-01', '2026-02-03');

  let isBusy = true;
  const paths = new Set();
  const others = Array.from({ length: 2 * POOL_SIZE }, async () => {
    const other = await connectedTo(pooled);
    while (isBusy) paths.add(...(await other("select current_setting('search_path') from pg_sleep(0.005)")));
  });
  const schemas = [schema, `${schema}_too`];
  try {
    for (let round = 0; round < 2; round++)
      await Promise.all(
        schemas.map((each) => exportTimetable({ format: 'postgres', out: pooled, schema: each, work })),
      );
  } finally {
    isBusy = false;
    await Promise.all(others);
  }

  expect(await sql("select tablename from pg_tables where schemaname = 'public'")).toEqual(['spatial_ref_sys']);
  for (const each of schemas)
    expect(await sql(`select count(*), (select count(*) from ${each}.departures) from ${each}.history_events`)).toEqual(
      ['7 5'],
    );
  expect([...paths]).toEqual(['"$user", public']);
  expect(await onEachConnection(pooled, SESSION)).toEqual(Array(POOL_SIZE).fill('"$user", public 0'));
});

testWithPooler('what other clients have left in the sessions does not lead an export astray', async () => {
  const { address, schema, sql } = await connect();
  const pooled = await pgbouncer(address, { settings: { default_pool_size: POOL_SIZE } });
  await sql('create schema theirs');
  await onEachConnection(pooled, "set search_path = theirs; create temp table stops as select 'theirs' as id");
  await exportTimetable({ format: 'postgres', out: pooled, schema, work: await historyOf('2026-02-01') });
  expect(await sql('select code from stops order by 1')).toEqual(['BOO', 'LKN']);
  expect(await onEachConnection(pooled, "select id, current_setting('search_path') from stops")).toEqual(
    Array(POOL_SIZE).fill('theirs theirs'),
  );
});

testWithPooler('a pool of one is enough, and an export that is stopped leaves no lock in it', async () => {
  const { address, schema, sql } = await connect();
  const out = await pgbouncer(address, { settings: { default_pool_size: 1 } });
  const options = { format: 'postgres', out, schema, work: await historyOf('2026-02-01') };
  const stopping = new AbortController();
  const onProgress = ({ message }) => message === 'checking the references' && stopping.abort('killed');
  await expect(exportTimetable({ ...options, onProgress, signal: stopping.signal })).rejects.toBe('killed');
  await vi.waitUntil(async () => (await sql(SESSION))[0].endsWith(' 0'), 10_000);
  expect((await exportTimetable(options)).sent).toMatchObject({ history_events: 0, stops: 2 });
  expect(await sql('select count(*) from history_events')).toEqual(['3']);
});

const NUMBERS = { name: 'numbers', about: '', columns: [{ name: 'number', type: 'integer', about: '' }] };

/** Loads the numbers below 20 that the server lacks, each in a chunk of its own. */
function loadNumbers(destination, meanwhile = async () => {}) {
  async function news(server, real, waiting) {
    const had = await server.rows(`select number from ${real} union all select number from ${waiting}`);
    await meanwhile();
    const missing = [...Array(20).keys()].filter((number) => !had.some((row) => row.number === number));
    return { chunks: missing.map((number) => `select ${number} as number`) };
  }
  const all = { replaced: [], growing: [{ table: NUMBERS, news }], views: [] };
  return withDatabase({ cores: 1 }, (database) => load(database, destination, all, () => {}));
}

testWithPooler('an export is refused while another has the lock', async () => {
  const { address, schema } = await connect();
  const destination = { address: await pgbouncer(address), schema };
  const second = () =>
    expect(loadNumbers(destination)).rejects.toThrow(`Another export is loading the schema ${schema}.`);
  expect(await loadNumbers(destination, second)).toEqual({ numbers: 20 });
});

testWithPooler('of two exports whose transactions take turns, one stops and no row comes twice', async () => {
  const { address, schema, sql } = await connect();
  // With one connection, the pooler runs the second export's first transaction between two of the first's.
  const destination = { address: await pgbouncer(address, { settings: { default_pool_size: 1 } }), schema };
  const outcomes = await Promise.allSettled([loadNumbers(destination), loadNumbers(destination)]);
  expect(outcomes.flatMap(({ reason }) => reason?.message ?? [])).toEqual([expect.stringContaining('has taken over')]);
  expect(await sql('select count(*), count(distinct number) from numbers')).toEqual(['20 20']);
});
