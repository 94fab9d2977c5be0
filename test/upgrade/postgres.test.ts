// A schema in PostgreSQL that an earlier release filled must take today's export, under the user's views and grants.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { withDatabase } from '../../base/database.js';
import { load } from '../../formats/postgres/load.js';
import { exportTimetable } from '../../index.js';
import { folderOf } from '../support/files.js';
import { testWith } from '../support/needs.js';
import { ownPostgres, psql } from '../support/postgres.js';
import { filesIn } from './answers.js';

const connect = ownPostgres();

const unpacked = async (name) => join(folderOf(await filesIn(`test/upgrade/format-1/${name}.zip`)), 'work');

/** Each table and view of a schema, with its columns and its rows. The order of neither counts. */
async function contentOf({ sql, schema }) {
  const content = {};
  const ours = `table_schema = '${schema}' and table_name not in ('mine', 'rutefly_last_export')`;
  for (const name of await sql(`select table_name from information_schema.tables where ${ours}`))
    content[name] = {
      columns: await sql(
        `select column_name, udt_name from information_schema.columns where ${ours} and table_name = '${name}' order by 1`,
      ),
      rows: await sql(`select to_jsonb(whole)::text from ${name} as whole order by 1`),
    };
  return content;
}

testWith('postgis')('a schema that 0.1.0 filled ends up as a new one does', async () => {
  const [old, fresh] = [await connect(), await connect()];
  const dump = readFileSync('test/upgrade/postgres-0.1.0.dump', 'utf8').replaceAll('released', old.schema);
  await old.sql('create extension if not exists postgis schema public');
  const restored = await psql([old.address, '-v', 'ON_ERROR_STOP=1', '-f', join(folderOf({ dump }), 'dump')]);
  expect(restored).toMatchObject({ status: 0, stderr: '' });
  await old.sql('create view mine as select count(*) from history_latest, history_changes, departures');

  const work = await unpacked('backfill');
  cpSync(join(await unpacked('observations'), 'observations'), join(work, 'observations'), { recursive: true });
  const exporting = ({ address, schema }) => exportTimetable({ format: 'postgres', out: address, schema, work });
  expect((await exporting(old)).sent.observations).toBe(0);
  const { sent } = await exporting(fresh);
  expect(Math.min(sent.observations, sent.history_events, sent.journeys)).toBeGreaterThan(0);
  expect(await contentOf(old)).toEqual(await contentOf(fresh));
  expect(await old.sql('select count > 0 from mine')).toEqual(['t']);
});

/** Adds a row to the growing table `events`, and defines the view `latest` of it. */
function loadEvent({ address, schema }, columns, row, viewColumns, signal) {
  const table = {
    name: 'events',
    about: '',
    key: ['id'],
    columns: Object.entries(columns).map(([name, type]) => ({ name, type, about: '' })),
  };
  const all = {
    replaced: [],
    growing: [{ table, news: async () => ({ chunks: [`select ${row}`] }) }],
    views: [{ name: 'latest', about: '', query: `select ${viewColumns} from events` }],
  };
  const progress = (text) => text === 'checking the references' && signal?.abort();
  return withDatabase({ cores: 1 }, (database) => load(database, { address, schema }, all, progress, signal?.signal));
}

const BEFORE = { id: 'integer not null', flight: 'varchar not null', note: 'varchar not null' };
const AFTER = { id: 'integer not null', seats: 'integer not null', flight: 'varchar' };

testWith('postgis')(
  'a growing table and its view gain columns, with rows that an earlier export left waiting',
  async () => {
    const database = await connect();
    const { sql } = database;
    await loadEvent(database, BEFORE, "1 as id, 'WF1' as flight, 'a' as note", 'id, flight');
    const cutOff = loadEvent(
      database,
      BEFORE,
      "2 as id, 'WF2' as flight, 'b' as note",
      'id, flight',
      new AbortController(),
    );
    await expect(cutOff).rejects.toThrow();
    await sql('create view mine as select flight from latest');

    await loadEvent(database, AFTER, '3 as id, 39 as seats, null::varchar as flight', 'id, seats, flight');
    expect(await sql('select * from latest order by id')).toEqual(['1 WF1', '2 WF2', '3 39']);
    expect(await sql('select note from events where id = 1')).toEqual(['a']);
    expect(await sql('select count(*) from mine')).toEqual(['3']);
  },
);

testWith('postgis')("a view that loses a column keeps its grants, and is not dropped under a user's view", async () => {
  const database = await connect();
  const { sql } = database;
  await loadEvent(database, BEFORE, "1 as id, 'WF1' as flight, 'a' as note", 'id, flight');
  await sql('create role "A reader"; grant select on latest to "A reader"; create view mine as select * from latest');
  const upgrade = (id) => loadEvent(database, AFTER, `${id} as id, 39 as seats, 'WF2' as flight`, 'id, seats');
  await expect(upgrade(2)).rejects.toThrow(
    'The view latest has other columns now, but PostgreSQL cannot drop it: view mine',
  );
  expect(await sql('select * from mine')).toEqual(['1 WF1']);

  await sql('drop view mine');
  await upgrade(3);
  expect(await sql('select * from latest order by id')).toEqual(['1', '2 39', '3 39']);
  expect(await sql("select has_table_privilege('A reader', 'latest', 'select')")).toEqual(['t']);
});
