import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withDatabase } from '../../base/database.js';
import { digestFile } from '../../base/digest.js';
import { query, run, status } from '../../index.js';
import { attachAnyStores } from '../../pipeline/stores.js';
import { Workspace } from '../../pipeline/workspace.js';
import { STAGES } from '../../stages/stages.js';
import { command } from '../support/cli.js';
import { TWO_LEGS } from '../support/feeds.js';
import { copyOf, fileOf, folderOf } from '../support/files.js';
import { IS_THOROUGH } from '../support/needs.js';
import { builtFrom, runOn } from '../support/pipeline.js';

const slow = { tags: 'slow' };

test('a setting that changes no chain runs chains, and stops there', async () => {
  const { work } = await builtFrom(TWO_LEGS);
  const { stdout } = await command(['run', '--max-layover', '179min', '--work', work]);
  expect(stdout).toContain('Ran the stage chains. Nothing changed for patterns, journeys, write, validate');
  expect((await status({ work })).stages.filter(({ state }) => state !== 'current')).toEqual([]);
  expect(
    await query({ work, sql: 'select stages, legs, is_valid from ledger.runs order by started_at desc limit 1' }),
  ).toEqual([{ stages: ['chains'], legs: null, is_valid: true }]);
});

test('an experiment that is taken back leaves the later stages current', slow, async () => {
  const { work } = await builtFrom(TWO_LEGS);
  expect((await run({ work, only: 'chains', settings: { maxLayover: '10min' } })).stale).toHaveLength(4);
  expect(await run({ work })).toMatchObject({ ran: ['chains'], validation: { valid: true } });
  expect(readFileSync(join(work, 'out/report.html'), 'utf8')).not.toContain('stale.');
});

test('a table that no stage had read is watched from when one first reads it', slow, async () => {
  const { work } = await builtFrom(TWO_LEGS);
  const settings = { sqlFolder: folderOf({ 'tables/breaks.sql': 'from target.chain_breaks' }) };
  const stale = async () => (await status({ work })).stages.filter(({ state }) => state !== 'current');
  expect([(await run({ work, settings })).ran, await stale()]).toEqual([['own'], []]);
  expect((await run({ work, only: 'chains' })).stale).toEqual([]);
  expect((await run({ work, only: 'chains', settings: { maxLayover: '10min' } })).stale).toContain('own');
});

test('an upgrade reruns only the stages whose code it changes', slow, async () => {
  const { work } = await builtFrom(TWO_LEGS);
  const stages = STAGES.map((stage) =>
    ['legs', 'write'].includes(stage.name) ? { ...stage, alsoReads: ['data/sample.xml'] } : stage,
  );
  expect((await runOn(undefined, { work, stages })).ran).toEqual(['legs', 'write']);
});

test('the report tells of a new note, though the delivery is as it was', slow, async () => {
  const { work } = await builtFrom(TWO_LEGS);
  const fixes = [fileOf("delete from scheduled_rows where airline = 'none'", 'idle.sql')];
  expect((await run({ work, settings: { fixes } })).ran).toEqual(['legs']);
  expect(readFileSync(join(work, 'out/report.html'), 'utf8')).toContain('The fix idle.sql changed no row');
});

test('stages whose tables were lost with the store are not taken for current', slow, async () => {
  const { work } = await builtFrom(TWO_LEGS);
  rmSync(join(work, 'target.duckdb'));
  await run({ work, to: 'legs' });
  expect((await run({ work })).ran).toEqual(['chains', 'patterns', 'journeys']);
});

const ours = (file) => readFileSync(file, 'utf8');
const SAMPLE = ours('data/sample.xml');
const setting = (key, ...values) => values.map((value) => ({ key, value }));
const file = (path, ...texts) => texts.map((text) => ({ path, text }));

/** Each edit gives a setting or a file a value. Some change no row, some only a note, and some the delivery. */
const EDITS = [
  ...setting('maxLayover', '179min', '20min', undefined),
  ...setting('missingAirportRows', 1, undefined),
  ...setting('profile', 'nordic', undefined),
  ...file('dump.xml', SAMPLE, `${SAMPLE}\n<!-- Saved again -->`, SAMPLE.replace(/<flight .*?<\/flight>/s, '')),
  ...file('airlines.csv', ours('data/airlines.csv'), `${ours('data/airlines.csv')}\n`, 'code,name\nWF,Other'),
  ...file(
    'fix.sql',
    '-- Nothing',
    "delete from scheduled_rows where origin = 'VRY'",
    "delete from scheduled_rows where destination = 'CPH'",
  ),
  ...file('sql/chains.sql', `${ours('stages/chains/chains.sql')}\n-- A comment`, undefined),
  ...file(
    'sql/patterns/lines.sql',
    `select * replace (upper(name) as name) from (${ours('stages/patterns/lines.sql')})`,
    undefined,
  ),
  ...file('sql/tables/a.sql', 'select count(*) as n from dated_journeys', '-- Legs\nselect count(*) as n from legs'),
  ...file('sql/tables/b.sql', 'select n, name from a, target.lines', 'from source.airlines', undefined),
  ...file('sql/tests/t.sql', '-- severity: warning\nfrom own.a where n > 100', 'from own.a limit 0', undefined),
];
const PARTS = [undefined, undefined, { to: 'legs' }, { to: 'chains' }, { to: 'own' }, { to: 'write' }];

/** Every table's rows, and the digest of every file but the stores. */
async function contentsOf(work) {
  const workspace = new Workspace(work);
  const tables = await withDatabase({}, async (database) => {
    await attachAnyStores(database, workspace, ['source', 'target', 'own']);
    const found = {};
    for (const name of await database.texts(
      "select concat_ws('.', database_name, schema_name, table_name) from duckdb_tables",
    ))
      [found[name]] = await database.texts(`select md5(string_agg(t::varchar order by t::varchar)) from ${name} as t`);
    return found;
  });
  const files = ['netex.zip', 'report.html', 'report.json', 'report.junit.xml', 'findings.csv'];
  return {
    tables,
    files: Object.fromEntries(
      files.map((name) => [
        name,
        name.endsWith('.zip') ? digestFile(join(work, 'out', name)) : readFileSync(join(work, 'out', name), 'utf8'),
      ]),
    ),
  };
}

test('after random edits, a run that stops early gives the bytes and tables of a forced one', {
  ...slow,
  timeout: 600_000,
}, async () => {
  const step = fc.tuple(fc.array(fc.constantFrom(...EDITS), { minLength: 1, maxLength: 2 }), fc.constantFrom(...PARTS));
  const home = folderOf();
  const [input, work] = [join(home, 'dump.xml'), join(home, 'work')];
  const settings = {
    airlines: join(home, 'airlines.csv'),
    fixes: [join(home, 'fix.sql')],
    sqlFolder: join(home, 'sql'),
  };
  function apply({ key, value, path, text }) {
    if (key) return Object.assign(settings, { [key]: value });
    mkdirSync(dirname(join(home, path)), { recursive: true });
    return text === undefined ? rmSync(join(home, path), { force: true }) : writeFileSync(join(home, path), text);
  }
  for (const path of ['dump.xml', 'airlines.csv', 'fix.sql', 'sql/tables/a.sql'])
    apply(EDITS.find((edit) => edit.path === path));

  let earlyStops = 0;
  for (const [edits, part] of fc.sample(step, { seed: 2027, numRuns: IS_THOROUGH ? 40 : 8 })) {
    edits.forEach(apply);
    if (part) await run({ work, input, settings, ...part });
    const { skipped } = await run({ work, input, settings });
    earlyStops += Number(skipped.length > 0);
    const forced = copyOf(work);
    await run({ work: forced, input, settings, force: true });
    expect(await contentsOf(work), JSON.stringify([edits.map(({ key, path }) => key ?? path), part])).toEqual(
      await contentsOf(forced),
    );
  }
  expect(earlyStops).toBeGreaterThan(2);
});
