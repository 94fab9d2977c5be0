// @module-tag slow
// A file that is large enough to be read in several parts.
import { expect, test } from 'vitest';
import { defineSchema } from '../../../base/create-tables.js';
import { withDatabase } from '../../../base/database.js';
import { withBundle } from '../../../base/files/bundle.js';
import { readSchema } from '../../../base/table-definitions.js';
import { loadTable } from '../../../formats/gtfs/load-table.js';
import { fileOf } from '../../support/files.js';

const ROWS = 20_000;
const STOPS = { name: 'stops', required: ['stop_id'], key: ['stop_id'] };

/** Each stop's id is its number. Empty rows stand between them. */
const stopsWith = (nameOf) =>
  `stop_id,stop_name,mine\n${Array.from({ length: ROWS }, (_, index) => `${index + 1},${nameOf(index + 1)},x\n,,\n`).join('')}`;

const load = (text) =>
  withDatabase({ cores: 2 }, async (database) => {
    await database.run("attach ':memory:' as source (row_group_size 2048)");
    await defineSchema(database, readSchema('schemas/gtfs.sql'));
    const loaded = await withBundle(fileOf(text, 'stops.txt'), ({ members }) =>
      loadTable(database, members[0], STOPS, () => {}),
    );
    const misplaced = await database.count('source.gtfs_stops where row_number is distinct from stop_id::integer');
    return { ...loaded, misplaced, names: await database.texts('select distinct stop_name from source.gtfs_stops') };
  });

test.each([
  ['plain values', 'a'.repeat(900)],
  ['values of many lines, where the file is cut', `${'1,a\n'.repeat(225)}b`],
])('rows with %s keep their values and numbers', async (_, name) => {
  expect(await load(stopsWith(() => `"${name}"`))).toEqual({
    rows: ROWS,
    repeats: 0,
    unreadColumns: new Map([['mine', ROWS]]),
    misplaced: 0,
    names: [name],
  });
});

test('the first fault is told with its line in the file', async () => {
  const text = stopsWith((id) => (id >= 15_000 ? '"a"b'.repeat(200) : 'a'.repeat(900)));
  await expect(load(text)).rejects.toThrow(/stops\.txt:30000: a quote is not closed/);
});
