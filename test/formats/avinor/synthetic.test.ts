import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SAMPLE, writeSyntheticDump } from '../../../formats/avinor/synthetic-dump.js';
import { folderOf } from '../../support/files.js';

function generated(plan) {
  const folder = folderOf();
  writeSyntheticDump(folder, plan, 'sample.xml');
  return readFileSync(`${folder}/sample.xml`, 'utf8');
}

test('the sample is what the generator makes from its seed', () => {
  const sample = readFileSync('data/sample.xml', 'utf8').replaceAll('\r', '');
  expect(generated(SAMPLE)).toBe(sample);
  expect(generated({ ...SAMPLE, seed: 2 })).not.toBe(sample);
});
