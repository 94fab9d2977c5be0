import { expect, test } from 'vitest';
import { refuseWrongPlaces } from '../../pipeline/places.js';

test("--out may not be among a workspace's own files, those of a merge's inputs included", () => {
  for (const out of ['work/source.duckdb', 'work/ledger/runs.jsonl', 'work/inputs/bus/source.duckdb'])
    expect(() => refuseWrongPlaces({ work: 'work', out }), out).toThrow('belongs to the workspace');
  expect(() => refuseWrongPlaces({ work: 'work', out: 'work/inputs.csv' })).not.toThrow();
});
