// @module-tag slow
import { appendFileSync, cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { formatNamed } from '../../formats/formats.js';
import { codeOf } from '../../pipeline/code.js';
import { stagesFor } from '../../stages/stages.js';
import { execute } from '../support/cli.js';
import { TWO_LEGS } from '../support/feeds.js';
import { fileOf, folderOf } from '../support/files.js';
import { CLEAN } from '../validation/rules/edits.js';

const codeOfStage = ({ work, alsoRuns = [], alsoReads = [], sql = [], tests = [] }) =>
  codeOf([work, ...alsoRuns, ...alsoReads, ...sql, ...tests]);
const codeOfPipeline = (name) => [
  ...stagesFor(formatNamed(name)).flatMap(codeOfStage),
  ...codeOf([formatNamed(name).reader]),
];

test("a stage's code is what it imports and names, libraries and workers too, and no more", () => {
  const [, , chains, , , , write, validate] = stagesFor(formatNamed('avinor')).map(codeOfStage);
  expect(chains).toEqual(expect.arrayContaining(['schemas/chains.sql', 'stages/chains/leg_links.sql']));
  expect(write).toEqual(expect.arrayContaining(['dist/base/xml/builder.js', 'timetable/stations.sql', 'npm:archiver']));
  expect(validate).toEqual(expect.arrayContaining(['dist/validation/xsd/libxml.js', 'base/html/style.css']));
  expect(codeOfPipeline('avinor')).toContain('npm:@duckdb/node-api');
  expect(
    codeOfPipeline('avinor').filter((file) =>
      /siri|realtime|gtfs(?!.stop-register|.write.stop_ids)|netex\/read(?!.times)|epip\/|mqtt|dist\/cli/.test(file),
    ),
  ).toEqual([]);
});

test('a comment is no part of it', () => {
  expect(readFileSync('base/xml/builder.ts', 'utf8')).toContain('/**');
  expect(readFileSync('dist/base/xml/builder.js', 'utf8')).not.toContain('/**');
});

/** Notes each file of the package that is read while a stage runs. */
const SPY = `
  import fs from 'node:fs';
  import { syncBuiltinESMExports } from 'node:module';
  const [root, input, work] = process.argv.slice(1);
  const { run } = await import(root + '/dist/index.js');
  const [read, { readFileSync }] = [new Set(), fs];
  let isRunning = false;
  fs.readFileSync = (path, ...more) => (isRunning && read.add(String(path)), readFileSync(path, ...more));
  syncBuiltinESMExports();
  await run({ input, work, settings: { timeZone: 'UTC' }, onProgress: ({ type }) => { isRunning = type !== 'finished'; } });
  console.log(JSON.stringify([...read]));`;

test('every SQL file, style sheet and schema that a run reads is counted', async () => {
  const { json } = await execute(process.execPath, [
    '--input-type=module',
    '--eval',
    SPY,
    String(pathToFileURL('.')).replace(/\/$/, ''),
    fileOf(TWO_LEGS),
    folderOf(),
  ]);
  const read = json()
    .filter((path) => /\.(sql|css|xsd)$/.test(path))
    .map((path) => path.slice(resolve('.').length + 1));
  expect(read.length).toBeGreaterThan(25);
  // The comments of new tables are looked for in all the schemas.
  expect(
    read.filter(
      (file) =>
        !codeOfPipeline('avinor').includes(file) &&
        !/^schemas\/(gtfs|netex|merged|import|observations|timetable-source|backfill|ledger|history|live-state|published)/.test(
          file,
        ),
    ),
  ).toEqual([]);
});

test('a change to how NeTEx times are parsed makes load stale, and run reads the input again if it is still there', async () => {
  const [copy, work, input] = [folderOf(), folderOf(), folderOf(CLEAN)];
  for (const part of ['package.json', 'dist', 'data', 'schemas', 'stages', 'formats', 'timetable', 'base'])
    cpSync(part, join(copy, part), { recursive: true });
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'));
  const call = async (...args) =>
    (
      await execute(process.execPath, [
        join(copy, 'dist/cli/main.js'),
        ...args,
        '--work',
        work,
        '--json',
        '--set',
        'timeZone=UTC',
      ])
    ).json();
  const change = (file) => appendFileSync(join(copy, 'dist', file), '\n;');
  await call('run', input, '--to', 'load');

  change('formats/siri/estimated-timetable.js');
  expect((await call('status')).stages[0].state).toBe('current');
  change('formats/netex/values.js');
  expect((await call('status')).stages[0]).toMatchObject({ state: 'stale', reason: 'its reader changed' });
  expect(await call('run', '--to', 'load')).toMatchObject({ ran: ['load'], warnings: [] });

  change('formats/netex/values.js');
  appendFileSync(join(input, 'TST_1.xml'), '\n');
  expect(await call('run', '--to', 'load')).toMatchObject({ ran: ['load'], warnings: [{ kind: 'older_rows' }] });
  expect(await call('status')).toMatchObject({ warnings: [{ kind: 'older_rows' }] });
});
