import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { exportTimetable, query, run, status } from '../../index.js';
import { Workspace } from '../../pipeline/workspace.js';
import { command } from '../support/cli.js';
import { TWO_LEGS } from '../support/feeds.js';
import { fileOf, folderOf } from '../support/files.js';
import { builtFrom } from '../support/pipeline.js';

const slow = { tags: 'slow' };

const TABLES = {
  'tables/busiest.sql': 'from own.departures order by airport limit 1',
  'tables/departures.sql':
    '-- Departures\n-- by airport.\nselect origin as airport, count(*) as total from legs group by all; -- Done',
  'tables/names.sql': '/* The airlines. */ select code from source.airlines',
};
const FAILING = { 'tests/værøy-daily.sql': "-- Værøy is served.\nselect '<VRY>' as airport, total from departures" };
const WARNING = { 'tests/few.sql': '-- severity: warning\n-- No airport is quiet.\nfrom departures where total < 9' };

async function withFolder(files) {
  const [{ work }, sqlFolder] = [await builtFrom(TWO_LEGS), folderOf(files)];
  return {
    work,
    sqlFolder,
    run: (options) => run({ work, settings: { sqlFolder }, ...options }),
    edit: (file, text) => writeFileSync(join(sqlFolder, file), text),
    rows: (sql) => query({ work, sql }),
  };
}

const builtIn = ({ ownTables }) => ownTables.filter(({ built }) => built).map(({ name }) => name);
const textOf = (...path) => readFileSync(join(...path), 'utf8');

test('own tables are made in the order that their queries need, and a test that warns lets the run go on', async () => {
  const { work, run, rows } = await withFolder({ ...TABLES, ...WARNING, 'tests/fine.sql': 'from busiest limit 0' });
  const result = await run();
  expect(result).toMatchObject({ ran: ['own'], skipped: ['write', 'validate'], validation: { valid: true } });
  expect(builtIn(result)).toEqual(['own.departures', 'own.busiest', 'own.names']);
  expect(result.tests).toMatchObject([
    { name: 'few', about: 'No airport is quiet.', rows: 2, firstRows: [{ airport: 'BOO', total: '1' }, {}] },
    { name: 'fine', severity: 'error', rows: 0 },
  ]);
  expect(await rows('from own.busiest')).toEqual([{ airport: 'BOO', total: 1 }]);
  expect([await rows('from tests.few'), await rows('from tests.fine')].map(({ length }) => length)).toEqual([2, 0]);
  expect(await rows("select comment from duckdb_tables where table_name = 'departures'")).toEqual([
    { comment: 'Departures by airport.' },
  ]);
  expect(textOf(work, 'out/report.html')).toContain('The test few warns of 2 rows');
  expect((await command(['status', '--work', work])).stdout).toMatch(
    /own +current +2 tests +3 tables.*Judged by the last run's settings: sqlFolder=.*own.departures +2 rows +Departures/s,
  );
});

test('a test that fails is named in every form of the result, and its rows can be queried', async () => {
  const { work, sqlFolder } = await withFolder({ ...TABLES, ...FAILING });
  const before = new Workspace(work).digests();
  const { status, stdout, stderr } = await command(['run', '--work', work, '--sql-folder', sqlFolder]);
  const failed = join(work, 'failed');
  expect([status, stderr.split('\n').at(-2)]).toEqual([
    1,
    expect.stringContaining('The test værøy-daily (2 rows) failed'),
  ]);
  expect(stdout).toMatch(/The test værøy-daily failed with 2 rows. Værøy is served.\n +airport +total\n +<VRY> +1/);
  expect(stdout).toContain('The NeTEx itself, apart from your tests:\nValid');
  expect(stdout).toContain(`rutefly sql 'from tests."værøy-daily"' --work ${failed}`);
  expect(await query({ work: failed, sql: 'from tests."værøy-daily"' })).toHaveLength(2);
  expect(textOf(failed, 'out/report.html')).toMatch(/<h1>1 test failed.*failed with 2 rows.*&#60;VRY&#62;/s);
  expect(textOf(failed, 'out/report.junit.xml')).toMatch(/name="værøy-daily">\s*<failure[^>]*2 rows[^>]*>.*&lt;VRY/s);
  expect(JSON.parse(textOf(failed, 'out/report.json'))).toMatchObject({ passed: false, tests: [{ rows: 2 }] });
  expect(new Workspace(work).digests()).toEqual(before);
});

test('a failed test holds back the delivery that the workspace already has', slow, async () => {
  const { work, run } = await withFolder({ ...TABLES, ...FAILING });
  const out = folderOf();
  await expect(run()).rejects.toMatchObject({ kind: 'checkFailed' });
  const { status, stderr } = await command(['publish', '--force', '--work', work, '--set', `publish.folder=${out}`]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('The test værøy-daily failed with 2 rows')]);
});

test('an edit rebuilds that table, and those whose input it changes', slow, async () => {
  const { work, run, edit, rows, sqlFolder } = await withFolder({ ...TABLES, ...WARNING });
  await run();
  edit('tables/departures.sql', '-- Now by landings.\nselect destination as airport, 9 as total from target.legs');
  expect((await status({ work })).stages.filter(({ state }) => state !== 'current')).toMatchObject([
    { name: 'own', reason: 'your tables/departures.sql changed' },
  ]);
  await exportTimetable({ work, format: 'gtfs', out: join(folderOf(), 'feed.zip') });
  const edited = await run();
  expect([edited.ran, builtIn(edited), edited.tests[0].rows]).toEqual([['own'], ['own.departures', 'own.busiest'], 0]);
  expect(textOf(work, 'out/report.html')).toContain('Passed: few.');

  edit('tables/departures.sql', '-- Other words.\nselect destination as airport, 9 as total from target.legs');
  expect(builtIn(await run())).toEqual(['own.departures']);
  const airlines = fileOf('code,name\nWF,Other', 'airlines.csv');
  expect(builtIn(await run({ settings: { sqlFolder, airlines } }))).toEqual(['own.names']);

  rmSync(join(sqlFolder, 'tables/departures.sql'));
  await expect(run()).rejects.toThrow(/busiest.sql:1: Catalog Error/);
  rmSync(join(sqlFolder, 'tables/busiest.sql'));
  rmSync(join(sqlFolder, 'tests/few.sql'));
  await run();
  expect(await rows("select table_name from duckdb_tables where database_name = 'own' order by all")).toEqual([
    { table_name: 'names' },
    { table_name: 'store_format' },
  ]);
  expect((await run({ settings: {} })).ownTables).toBeUndefined();
  expect(existsSync(join(work, 'own.duckdb'))).toBe(false);
  expect((await status({ work })).stages.map(({ name }) => name)).not.toContain('own');
});

test('a table that reads a view follows the tables behind it, and one that pivots follows all', slow, async () => {
  const { run, rows, sqlFolder } = await withFolder({
    'tables/flown.sql': 'select count(*) as total from dated_journeys',
    'tables/a_pivot.sql': 'pivot own.flown on total using count(*)',
    'tables/lines.sql': 'select count(*) as total from lines',
  });
  await run();
  await run({ settings: { sqlFolder, maxLayover: '10min' } });
  expect(await rows('from own.flown, own.a_pivot')).toEqual([{ total: 2, 2: 1 }]);
  expect(await rows('from own.lines')).toEqual([{ total: 2 }]);
});

test("a name that is both the user's and rutefly's gets a note where it stands alone", slow, async () => {
  const { run, rows } = await withFolder({
    'tables/lines.sql': 'from lines',
    'tables/bare.sql': 'from lines',
    'tables/whole.sql': 'from target.lines',
  });
  await expect(rows('from own.bare')).rejects.toThrow('The workspace has no tables of yours');
  expect((await run()).warnings.map(({ message }) => message)).toEqual([
    'tables/bare.sql reads lines, which is target.lines. For your own table, write own.lines.',
  ]);
});

test('a query that reads the clock is run again on each new date', slow, async () => {
  const { run } = await withFolder({ 'tests/coming.sql': "select 1 where current_date < date '2000-01-01'" });
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse('2030-01-01T10:00Z') });
  onTestFinished(() => vi.useRealTimers());
  expect([(await run()).ran, (await run()).ran]).toEqual([['own'], []]);
  vi.setSystemTime(Date.parse('2030-01-02T10:00Z'));
  expect((await run()).ran).toEqual(['own']);
});

test.each([
  [{ 'tables/a.sql': '-- One\nselect\n  nothing\nfrom legs' }, /a.sql:3: Binder Error: Referenced column "nothing"/],
  [{ 'tests/a.sql': 'select 1\nform legs x y' }, /a.sql:2: Parser Error: syntax error/],
  [{ 'tables/a.sql': 'select\norigin::integer from legs' }, /a.sql:2: Conversion Error/],
  [{ 'tables/a.sql': 'select 1;\nselect 2' }, /a.sql:1: .*must be one query/s],
  [{ 'tables/a.sql': 'delete from target.legs' }, /must be one query/],
  [{ 'tables/a.sql': 'select 1); drop table target.legs; select (1' }, /a.sql:1: Parser Error/],
  [{ 'tables/a.sql': '-- Later' }, /a.sql has no query/],
  [{ 'tests/a.sql': ';;' }, /a.sql has no query/],
  [{ 'patterns/lines.sql': '' }, /lines.sql has no query/],
  [{ 'patterns/lines.sql': '/* Later */' }, /lines.sql has no query/],
  [{ 'tables/a.sql': "from 'seats.csv'" }, /no file \/\S+seats.csv.\nA relative path starts/],
  [
    { 'tables/a.sql': 'from own.b', 'tables/b.sql': 'from own.c', 'tables/c.sql': 'from own.B' },
    /circle: \S+b.sql reads \S+c.sql, which reads \S+b.sql\. Remove one of those reads\.$/,
  ],
  [{ 'tables/a.sql': 'select 1', 'tables/old/A.sql': 'select 2' }, /Both \S+a.sql and \S+A.sql would make own.a/],
  [{ 'tests/a.sql': '-- severity: low\nselect 1' }, /a.sql: the severity must be either warning or error/],
  [{ 'tests/missing_airport.sql': 'select 1' }, /rutefly has a test named missing_airport/],
  [{ 'tables/a.sql': 'from own.tests.b', 'tests/b.sql': 'select 1' }, /a.sql reads tests.b/],
  [{ 'tables/a.sql.txt': 'select 1' }, /ends in .txt/],
  [
    { 'chain_breaks.sql': 'from target.chain_breaks semi join target.lines on true' },
    /reads target.lines, which neither/,
  ],
])('%j is refused, and the workspace stays as it was', slow, async (files, message) => {
  const { work, run } = await withFolder(files);
  const before = new Workspace(work).digests();
  await expect(run()).rejects.toMatchObject({ kind: 'badInput', message: expect.stringMatching(message) });
  expect(new Workspace(work).digests()).toEqual(before);
});

test('a file saved as UTF-16 with Windows line ends gives the same table', slow, async () => {
  const { run, rows } = await withFolder({
    'Tables/Øy.SQL': Buffer.from("\ufeff-- Værøy\r\n-- og Røst\r\nselect 'å' as letter;\r\n", 'utf16le'),
  });
  expect((await run()).ownTables).toMatchObject([{ name: 'own.Øy', about: 'Værøy og Røst' }]);
  expect(await rows('from own.Øy')).toEqual([{ letter: 'å' }]);
});

test("rutefly's own checks are tests too, whose rows can be queried", slow, async () => {
  const twice = readFileSync('stages/patterns/lines.sql', 'utf8');
  const { work, run } = await withFolder({ 'patterns/lines.sql': `select l.* from (${twice}) as l, range(2)` });
  const { result } = await run().catch((error) => error);
  expect(result.tests).toMatchObject([{ name: 'lines_key', severity: 'error', rows: 1 }]);
  expect(await query({ work: join(work, 'failed'), sql: 'select id from tests.lines_key' })).toEqual([
    { id: 'AVI:Line:WF_BOO-SVJ' },
  ]);

  const airlines = fileOf('code,name\nWF,Widerøe', 'airlines.csv');
  const sample = await run({ sample: true, settings: { airlines } });
  expect(sample.tests).toMatchObject([{ name: 'unlisted_airline', severity: 'warning' }]);
  expect(await query({ work, sql: 'select subject, message from tests.unlisted_airline' })).toEqual(
    sample.warnings.map(({ subject, message }) => ({ subject, message })),
  );
  await run({ settings: {} });
  expect(await query({ work, sql: "from duckdb_tables where schema_name = 'tests'" })).toEqual([]);
});

test('a table that takes the first rows of another follows a change of their order', slow, async () => {
  const { run, edit, rows } = await withFolder({
    'tables/ranked.sql': 'select origin from legs order by origin',
    'tables/top.sql': 'from ranked limit 1',
  });
  await run();
  edit('tables/ranked.sql', 'select origin from legs order by origin desc');
  await run();
  expect(await rows('from own.top')).toEqual([{ origin: 'LKN' }]);
});

test('a fix that reads the clock is run again on each new date', slow, async () => {
  const { run } = await withFolder({});
  const settings = { fixes: [fileOf("delete from scheduled_rows where today() < date '2000-01-01'", 'past.sql')] };
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse('2030-01-01T10:00Z') });
  onTestFinished(() => vi.useRealTimers());
  expect([(await run({ settings })).ran, (await run({ settings })).ran]).toEqual([['legs'], []]);
  vi.setSystemTime(Date.parse('2030-01-02T10:00Z'));
  expect((await run({ settings })).ran).toEqual(['legs']);
});

test('a severity after the closing semicolon counts', slow, async () => {
  const { run } = await withFolder({ 'tests/late.sql': 'select 1; -- severity: warning' });
  expect((await run()).tests).toMatchObject([{ severity: 'warning', rows: 1 }]);
});

test('after a run with a copy of the folder, it is the copy that counts', slow, async () => {
  const { work, run } = await withFolder(TABLES);
  await run();
  const sqlFolder = folderOf(TABLES);
  expect((await run({ settings: { sqlFolder } })).ran).toEqual([]);
  writeFileSync(join(sqlFolder, 'tables/names.sql'), 'select 1');
  expect((await status({ work })).stages).toContainEqual(expect.objectContaining({ name: 'own', state: 'stale' }));
});

test('a failed test is owed until it passes, whatever other runs come between', slow, async () => {
  const { work, run, edit, sqlFolder } = await withFolder({ ...TABLES, ...FAILING });
  const refusal = async () => (await command(['publish', '--dry-run', '--work', work])).stdout;
  await expect(run()).rejects.toMatchObject({ kind: 'checkFailed' });
  expect((await status({ work })).stages).toContainEqual(expect.objectContaining({ name: 'own', state: 'not run' }));

  edit('tests/værøy-daily.sql', 'selct 1');
  await expect(run()).rejects.toMatchObject({ kind: 'badInput' });
  expect(await refusal()).toContain(
    `The stage own has not run. To bring it up to date: rutefly run --work ${work} --sql-folder ${sqlFolder}`,
  );
  await run({ only: 'write', settings: {} });
  expect(await refusal()).toContain('The stage own has not run');

  expect((await command(['run', '--work', work])).stderr).toContain(`A test in ${sqlFolder} has failed`);
  expect(await refusal()).toContain('The stage own has not run');
  await run({ force: true, settings: {} });
  expect(await refusal()).toContain('The stage own has not run');

  await run({ settings: { sqlFolder: null } });
  expect(await refusal()).not.toContain('The stage own');
});

test('after a failed run on a new dump, status and a run without one give the command to try again', slow, async () => {
  const { work, sqlFolder, edit } = await withFolder({ ...TABLES, ...FAILING });
  const dump = fileOf(TWO_LEGS.replaceAll('WF', 'SK'));
  await command(['run', dump, '--work', work, '--sql-folder', sqlFolder, '--max-layover', '2h']);
  const retry = `rutefly run ${dump} --work ${work} --sql-folder ${sqlFolder} --max-layover 2h`;
  expect((await command(['status', '--work', work])).stdout).toContain(`To try it again: ${retry}`);
  const accept = fileOf('rule,object,reason\n', 'known.csv');
  expect((await status({ work, settings: { accept } })).retry).not.toContain('accept=');
  edit('tests/værøy-daily.sql', 'from legs limit 0');
  expect((await command(['run', '--work', work, '--sql-folder', sqlFolder])).stderr).toContain(retry);
  expect((await status({ work })).retry).toBeUndefined();
});

test('a partial run that fails a test does not say that the workspace has no delivery', slow, async () => {
  const { work, sqlFolder } = await withFolder({ ...TABLES, ...FAILING });
  const { status, stdout } = await command(['run', '--only', 'own', '--work', work, '--sql-folder', sqlFolder]);
  expect([status, stdout]).toEqual([1, expect.stringContaining('The test værøy-daily failed')]);
  expect(stdout).not.toContain('No delivery');
});

test.each([{ from: 'write' }, { only: 'validate' }, { only: 'journeys' }])(
  'a run with %j reports a test as passed only while that is known',
  slow,
  async (range) => {
    const { work, run, edit } = await withFolder({ 'tests/fine.sql': 'from legs limit 0' });
    const reports = () => ['html', 'json', 'junit.xml'].map((ending) => textOf(work, `out/report.${ending}`));
    const namesIt = () => reports().map((text) => /Passed: fine\.|"fine"/.test(text));
    await run();
    expect((await run(range)).tests).toMatchObject([{ name: 'fine', rows: 0 }]);
    expect(namesIt()).toEqual([true, true, true]);

    edit('tests/fine.sql', 'from legs');
    expect((await run(range)).tests).toEqual([]);
    expect(namesIt()).toEqual([false, false, false]);
    expect(reports()[0]).toContain('Your tests have no results here, since own is stale and was not run: your tests/');

    edit('tests/fine.sql', 'from legs limit 0');
    await run();
    expect(namesIt()).toEqual([true, true, true]);
  },
);

test.each([
  ['overwritten', () => 'not a store'],
  ['cut short', (bytes) => bytes.subarray(0, 20_000)],
  ['zeroed after its header', (bytes) => bytes.fill(0, 12_288)],
])('an own store that is %s stops only the queries that read it, until a run', slow, async (_, damage) => {
  const { work, run, rows, sqlFolder } = await withFolder({ ...TABLES, ...WARNING });
  await run();
  const path = join(work, 'own.duckdb');
  writeFileSync(path, damage(readFileSync(path)));
  const message = `${path} is damaged, so your own tables and tests cannot be read.`;
  for (const words of [
    ['sql', 'from legs'],
    ['graph', 'legs'],
  ]) {
    const { status, stderr } = await command([...words, '--work', work]);
    expect([status, stderr]).toEqual([0, expect.stringContaining(message)]);
  }
  for (const sql of ['from own.busiest', 'from busiest', 'from tests.few'])
    await expect(rows(sql)).rejects.toThrow(
      `${message}\nTo rebuild it: rutefly run --work ${work} --sql-folder ${sqlFolder}`,
    );
  expect((await run()).ran).toEqual(['own']);
  expect(await rows('from own.busiest')).toEqual([{ airport: 'BOO', total: 1 }]);
});

test('a run without a dump leaves the record of a failed first run, and gives its command', slow, async () => {
  const [work, sqlFolder, dump] = [join(folderOf(), 'work'), folderOf({ ...TABLES, ...FAILING }), fileOf(TWO_LEGS)];
  await expect(run({ work, input: dump, settings: { sqlFolder } })).rejects.toMatchObject({ kind: 'checkFailed' });
  const before = await status({ work });
  expect(before.retry).toBe(`rutefly run ${dump} --work ${work} --sql-folder ${sqlFolder}`);
  await expect(run({ work })).rejects.toThrow(`its last run did not succeed.\nTo try that again: ${before.retry}`);
  expect(await status({ work })).toEqual(before);
  expect(await query({ work: join(work, 'failed'), sql: 'from tests."værøy-daily"' })).toHaveLength(2);
});
