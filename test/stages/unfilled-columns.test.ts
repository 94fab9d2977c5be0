// A new column of the timetable must not stay empty by oversight. Each reader either fills it, or is named for it in a
// "Not in" line of the table that defines the column. DuckDB tells which columns each SQL file gives.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readSql } from '../../base/package.js';
import { readSchema } from '../../base/table-definitions.js';
import { DEFAULT_FORMAT, formatNamed } from '../../formats/formats.js';
import { tableOf } from '../../pipeline/sql-steps.js';
import { describeFile, openEmptyStores } from '../../scripts/types/describe.js';
import { stagesFor } from '../../stages/stages.js';

const SCHEMAS = ['schemas/timetable.sql', 'schemas/import.sql'];
const TIMETABLE = readSchema('schemas/timetable.sql').tables;
const IMPORTED = readSchema('schemas/import.sql').tables.filter(({ name }) => name.startsWith('target.imported_'));

const sqlOf = (format) => stagesFor(format).flatMap(({ sql = [] }) => sql);

/** Each reader by its name in "Not in" lines: the tables to fill, its SQL files, and any columns that TypeScript fills. */
const READERS = {
  GTFS: {
    tables: IMPORTED,
    files: formatNamed('gtfs').importSql,
    // By formats/gtfs/shapes/links.ts.
    filledByCode: {
      'target.imported_links': ['id', 'points'],
      'target.imported_paths': ['path_id', 'position', 'link_id'],
    },
  },
  NeTEx: { tables: IMPORTED, files: formatNamed('netex').importSql },
  'a merge': { tables: IMPORTED, files: formatNamed('merged').importSql },
  // This stage takes the timetable from the imported_ tables of those three.
  'any import': { tables: TIMETABLE, files: sqlOf(formatNamed('gtfs')) },
  flights: { tables: TIMETABLE, files: sqlOf(DEFAULT_FORMAT), filledByCode: { 'target.dataset': ['is_flights'] } },
};

const EVERY_COLUMN = 'the whole table';

/** One for each column that a "Not in" line names. */
const DECLARATIONS = SCHEMAS.flatMap((schema) =>
  [...readSql(schema).matchAll(/^create table (\S+) \($([\s\S]*?)^\);/gm)].flatMap(([, table, body]) =>
    [...body.matchAll(/^ {2}-- Not in (.*?): (.*)$/gm)].flatMap(([, reader, columns]) =>
      columns.split(', ').map((column) => ({ schema, table, reader, column })),
    ),
  ),
);

let database = null;
beforeAll(async () => {
  database = await openEmptyStores();
});
afterAll(() => database.close());

/** Each column of a reader's tables that none of its files gives. */
async function unfilledBy({ tables, files, filledByCode = {} }) {
  const unfilled = [];
  for (const table of tables) {
    const ownFiles = files.filter((file) => tableOf(file) === table.name);
    const given = [...(filledByCode[table.name] ?? [])];
    for (const file of ownFiles) given.push(...(await describeFile(database, file)).map(({ name }) => name));
    for (const { name } of table.columns)
      if (!given.includes(name)) unfilled.push({ table, column: name, file: ownFiles[0] });
  }
  return unfilled;
}

/** A declaration in a timetable table also holds for the imported_ table that takes its columns. */
function covers(declaration, { table, column, file }) {
  const isOfTable = [table.name, ...table.likeTables].includes(declaration.table);
  return isOfTable && (declaration.column === EVERY_COLUMN ? file === undefined : declaration.column === column);
}

function adviceFor(reader, { table, column, file }) {
  const hasColumn = ({ name, columns }) =>
    [table.name, ...table.likeTables].includes(name) && columns.some((each) => each.name === column);
  const original = TIMETABLE.find(hasColumn);
  const place = original ? `${original.name} in schemas/timetable.sql` : `${table.name} in schemas/import.sql`;
  const fault = file ? `${file} does not give ${column}` : `no file fills ${table.name}.${column}`;
  return `${reader}: ${fault}. Fill it, or add "-- Not in ${reader}: ${column}" to ${place}.`;
}

test.each(Object.keys(READERS))('%s: each column is filled, or is declared not to be in it', async (reader) => {
  const unfilled = await unfilledBy(READERS[reader]);
  const declarations = DECLARATIONS.filter((declaration) => declaration.reader === reader);
  const undeclared = unfilled.filter((each) => !declarations.some((declaration) => covers(declaration, each)));
  const untrue = declarations.filter((declaration) => !unfilled.some((each) => covers(declaration, each)));
  expect([
    ...undeclared.map((each) => adviceFor(reader, each)),
    ...untrue.map(
      ({ schema, table, column }) =>
        `${schema}: "Not in ${reader}: ${column}" of ${table} is untrue, since that is filled or does not exist.`,
    ),
  ]).toEqual([]);
});

test('each "Not in" line names a reader', () => {
  expect(Object.keys(READERS)).toEqual(expect.arrayContaining(DECLARATIONS.map(({ reader }) => reader)));
});
