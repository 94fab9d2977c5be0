import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withDatabase } from '../../base/database.js';
import { RowFile, rowsInFiles } from '../../base/row-file.js';

const COLUMNS = Object.entries({ text: 'varchar', list: 'varchar[]', number: 'double', flag: 'boolean' }).map(
  ([name, type]) => ({ name, type }),
);

const TEXTS = ['', ' ', 'NULL', '"', 'a,"b"\r\nc\n', '\r', '\\n\t', '\ufeffTromsø 🚌', '#', '€"'.repeat(400_000)];
const NUMBERS = [0, 9, 10, 2 ** 32 - 1, 2 ** 32, -1, 0.1 + 0.2, 1e21, 59.9, 1e-7];

test('DuckDB gets each value as it was, and the rows in their order', async () => {
  const some = TEXTS.map((text, at) => ({ text, list: TEXTS.slice(0, at), number: NUMBERS[at], flag: at % 2 === 0 }));
  const nulls = { text: null, list: null, number: null, flag: null };
  const parts = [
    [nulls, ...some],
    some.toReversed(),
    Array.from({ length: 9000 }, (_, number) => ({ ...nulls, number })),
  ];
  await withDatabase({ cores: 2 }, async (database) => {
    const files = parts.map((rows, index) => {
      const file = new RowFile(
        join(database.scratch, `[${9 - index}].csv`),
        COLUMNS.map(({ name }) => name),
      );
      for (const row of rows) file.add(row);
      return file.close();
    });
    await database.run(`create table stored (${COLUMNS.map(({ name, type }) => `${name} ${type}`)});
      insert into stored select * exclude (file_index) from (${rowsInFiles(files, COLUMNS)})`);
    expect(await database.rows('from stored')).toEqual(parts.flat());
  });
});
