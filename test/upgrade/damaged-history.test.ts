// @module-tag slow
// A history of an earlier release has no list of its files, and may have lost one before the upgrade.
import { existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { command } from '../support/cli.js';
import { folderOf } from '../support/files.js';
import { STAND_IN_XSD } from '../support/schemas.js';
import { filesIn } from './answers.js';

const DUMP = '2024-02-02';

async function unpack(format) {
  const cwd = folderOf(await filesIn(join('test/upgrade', format, 'backfill.zip')));
  const call = (...args) => command(args, { cwd, env: { RUTEFLY_XSD: STAND_IN_XSD } });
  return {
    path: (file) => join(cwd, file),
    fileOf: (table) => join(cwd, `work/history/${table}/dump_date=${DUMP}/${DUMP}.parquet`),
    backfill: () => call('backfill', 'given/archive', '--jobs', '1'),
    dumps: () => call('sql', 'select dump from history.dumps order by all', '--json'),
  };
}

const cutShort = (file) => truncateSync(file, 100);

test.each([
  ['format-1', 'dumps', 'missing', rmSync, 'legs'],
  ['format-1', 'legs', 'missing', rmSync, 'dumps'],
  ['format-1', 'legs', 'damaged', cutShort, 'dumps'],
  ['format-3', 'dumps', 'missing', rmSync],
])('%s: a file in %s that is %s is named, and its dump restores it', async (format, table, fault, spoil, other) => {
  const { path, fileOf, backfill, dumps } = await unpack(format);
  const source = path(`given/archive/${DUMP}.xml`);
  const content = readFileSync(source);
  rmSync(source);
  spoil(fileOf(table));
  const stderr = expect.stringMatching(new RegExp(`${table}/.*/${DUMP}.parquet is ${fault}`));
  expect(await dumps()).toMatchObject({ status: 2, stderr });
  expect(await backfill()).toMatchObject({ status: 2, stderr });
  if (other) expect(existsSync(fileOf(other))).toBe(true);

  writeFileSync(source, content);
  expect(await backfill()).toMatchObject({ status: 0 });
  expect((await dumps()).json()).toEqual([{ dump: '2024-02-01' }, { dump: DUMP }]);
  expect(existsSync(fileOf('legs'))).toBe(false);
});

test('a history that the first release made with the user’s own airlines is not redone without them', async () => {
  const { path, backfill } = await unpack('format-1');
  const file = path(`work/deliveries/${DUMP}/result.json`);
  const result = JSON.parse(readFileSync(file, 'utf8'));
  result.fingerprint['the airlines table'] = '0'.repeat(32);
  writeFileSync(file, JSON.stringify(result));
  expect(await backfill()).toMatchObject({ status: 2, stderr: expect.stringContaining('the airlines table changed') });
});
