// @module-tag slow
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { command } from '../support/cli.js';
import { row, scheduled, status } from '../support/feeds.js';
import { fileOf } from '../support/files.js';
import { runOn } from '../support/pipeline.js';

const DUMP = scheduled(
  'VF800 2026-01-12 BOO 25:00 LKN 07:25',
  'WF802 2026-01-12 BOO 09:00 LKN 09:25',
  'WF804 2026-01-12 BOO 11:00 LKN 11:25',
);
const fix = (sql, name = 'fix.sql') => fileOf(sql, name);

test('fixes apply in order, the raw rows stay, and explain shows each', async () => {
  const fixes = [
    fix("update source.scheduled_rows set airline = 'WF' where airline = 'VF'", 'rename.sql'),
    fix(
      "update scheduled_rows set std = '07:00' where airline = 'WF' and std like '25%';\ndelete from scheduled_rows where flight_number = '804';",
      'times.sql',
    ),
    fix('-- Nothing yet', 'idle.sql'),
  ];
  const run = await runOn(DUMP, { to: 'journeys', set: { fixes } });
  expect(run).toMatchObject({ rows: 3, legs: 2, dropped: { deleted_by_fix: 1 } });
  expect(run.warnings.map(({ message }) => message)).toEqual([
    expect.stringMatching(
      /^The fix rename.sql changed 1 row \(the column airline in 1\): VF800 on 2026-01-12 \(.*:2\).$/,
    ),
    expect.stringContaining('times.sql changed 2 rows (deleted 1, the column std in 1)'),
    'The fix idle.sql changed no row.',
  ]);
  expect(await run.query('select airline, std from source.scheduled_rows limit 1')).toEqual(['VF 25:00:00Z']);
  const explained = async (flight) =>
    (await command(['explain', flight, '--date', '2026-01-12', '--work', run.work])).stdout;
  expect(await explained('VF800')).toMatch(
    /WF800-08.*fixed by rename.sql: airline VF → WF.*fixed by times.sql: std 25:00:00Z → 07:00/s,
  );
  expect(await explained('WF804')).toContain('a fix deleted it (times.sql)');
});

test('a fix that revives a cancelled flight is told of, and the report lists its rows', async () => {
  const dump = scheduled(
    row('WF802 2026-01-12 BOO 09:00 LKN 09:25', { cancelled: 'C' }),
    'WF804 2026-01-12 BOO 11:00 LKN 11:25',
  );
  const { warnings, report } = await runOn(dump, { set: { fixes: fix('update scheduled_rows set cancelled = null') } });
  expect(warnings[0].message).toMatch(
    /fix.sql changed 1 row.*WF802.*It revives 1 row that the feed marks as cancelled/,
  );
  expect(readFileSync(report, 'utf8')).toMatch(/<h2>fix.sql changed 1 row.*WF802.*cancelled C → nothing/s);
});

test('an edited fix reruns legs, and not load', async () => {
  const fixes = fix("delete from scheduled_rows where airline = 'VF'");
  const { work } = await runOn(DUMP, { to: 'legs', set: { fixes } });
  writeFileSync(fixes, "delete from scheduled_rows where flight_number != '802'");
  expect(await runOn(undefined, { work, to: 'legs', set: { fixes } })).toMatchObject({ ran: ['legs'], legs: 1 });
});

test('a fix can mend the status feed, so that two rows pair', async () => {
  const dump = {
    'BOO.xml': status('BOO', '1 WF800 D 2026-01-12T07:00 LKN'),
    'LKN.xml': status('LKN', '2 WF800 A 2026-01-12T07:25 BOO'),
  };
  expect((await runOn(dump, { to: 'legs', set: { fixes: fix("update status_rows set unique_id = '1'") } })).legs).toBe(
    1,
  );
});

test.each([
  ['select 1;\nupdate scheduled_rows set sdt = 1', /fix.sql.*sdt/],
  ['insert into scheduled_rows from scheduled_rows', /not add any/],
  ["update airlines set name = 'x'", /fix.sql: a fix may read airlines, but may change only scheduled_rows/],
  ['update scheduled_rows set line = 0', /nor change row_id, file or line/],
  ['alter table scheduled_rows drop std', /fix.sql: .*not change the table itself/],
  ['begin; delete from scheduled_rows', /fix.sql: the fix begins a transaction, and does not commit it/],
  ['delete from as_loaded.scheduled_rows', /as_loaded.* does not exist/],
  ["copy scheduled_rows to 'leak.csv'", /disabled/],
])('%s is refused', async (sql, message) => {
  expect((await runOn(DUMP, { set: { fixes: fix(sql) } })).failure).toMatchObject({
    status: 2,
    message: expect.stringMatching(message),
  });
});

test('a fix may read the other tables, and write the rows anew', async () => {
  const fixes = fix(`
    create or replace table scheduled_rows as
    from scheduled_rows where airline in (select code from airlines) order by row_id desc`);
  const run = await runOn(DUMP, { to: 'legs', set: { fixes } });
  expect(await run.query('select row_id, change from target.row_fixes')).toEqual(['1 deleted']);
});
