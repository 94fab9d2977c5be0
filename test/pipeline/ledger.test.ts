import { appendFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { Ledger } from '../../pipeline/ledger.js';
import { execute } from '../support/cli.js';
import { folderOf } from '../support/files.js';

const listed = (ledger) => Object.fromEntries(ledger.list('things'));

test('in a list, the last line for a key wins', () => {
  const ledger = Ledger.open(folderOf());
  ledger.append('things', { a: 1, b: 'Bodø' });
  ledger.append('things', { a: 2 });
  expect(listed(ledger)).toEqual({ a: 2, b: 'Bodø' });
});

test.each([
  ['a short', { a: 1 }, '{"key":"b","val'],
  ['a long', { a: 1 }, `{"key":"b","value":"${'x'.repeat(10_000)}`],
  ['the only', {}, '{"key":"b","value":2}'],
])('%s line that was cut off is ignored, and does not spoil the next', (_, before, torn) => {
  const ledger = Ledger.open(folderOf());
  ledger.append('things', before);
  appendFileSync(join(ledger.folder, 'things.jsonl'), torn);
  expect(listed(ledger)).toEqual(before);
  ledger.append('things', { c: 3 });
  expect(listed(ledger)).toEqual({ ...before, c: 3 });
});

test('a whole line that cannot be read is damage', () => {
  const ledger = Ledger.open(folderOf());
  writeFileSync(join(ledger.folder, 'things.jsonl'), 'xxx\n');
  expect(() => listed(ledger)).toThrow(/is damaged \(things.jsonl/);
});

const CHURN = `
  const [module, folder, way] = process.argv.slice(1);
  const { Ledger } = await import(module);
  for (let round = 0; round < 300; round++) {
    const ledger = Ledger[way](folder);
    if (way === 'read') ledger.get('thing'), ledger.list('things');
    else ledger.exclusively(() => {
      ledger.put('thing', { count: (ledger.get('thing')?.count ?? 0) + 1 });
      ledger.append('things', { [process.pid + '/' + round]: round });
    });
  }`;

test('processes may make, write and read one ledger at the same moment', async () => {
  const folder = folderOf();
  const churning = ['open', 'open', 'read'].map((way) =>
    execute(process.execPath, ['--input-type=module', '-e', CHURN, resolve('dist/pipeline/ledger.js'), folder, way]),
  );
  expect((await Promise.all(churning)).map(({ status }) => status)).toEqual([0, 0, 0]);
  const ledger = Ledger.read(folder);
  expect([ledger.get('thing').count, ledger.list('things').size]).toEqual([600, 600]);
});
