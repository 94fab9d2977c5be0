import { mkdirSync, utimesSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { Ledger } from '../../pipeline/ledger.js';
import { execute } from '../support/cli.js';
import { folderOf } from '../support/files.js';

const CHURN = `
  const [module, folder, way] = process.argv.slice(1);
  const { Ledger } = await import(module);
  for (let turn = 0; turn < 1500; turn++) await Ledger[way](folder).close();`;

test('processes may open and close one ledger at the same moment, also after one was killed at it', async () => {
  const folder = folderOf();
  await Ledger.open(folder).close();
  mkdirSync(join(folder, 'turn'));
  utimesSync(join(folder, 'turn'), 0, 0);
  const churning = ['open', 'read', 'read'].map((way) =>
    execute(process.execPath, [
      '--input-type=module',
      '--eval',
      CHURN,
      resolve('dist/pipeline/ledger.js'),
      folder,
      way,
    ]),
  );
  expect((await Promise.all(churning)).map(({ status }) => status)).toEqual([0, 0, 0]);
});
