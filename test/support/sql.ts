import { describe, expect, test } from 'vitest';
import { Database, sqlString } from '../../base/database.js';
import { readSql } from '../../base/package.js';
import { readSchema } from '../../base/table-definitions.js';

// Rows are written as a table with bars between its cells, and with only the columns that matter:
//
//   leg_id | suffix | departs_at       | stops
//   1      | ''     | 07:00            | [BOO, RET]
//   2      |        | 2026-03-29 01:00 | []
//
// An empty cell is null, and '' is empty text. A timestamp without a date is on DAY, and all are in UTC.
// In a column of integers, 25:30 stands for that many hours and minutes in seconds. One row may be given as an object.

/** A Monday in winter, when Oslo is an hour ahead of UTC. */
export const DAY = '2026-01-12';

const SCHEMAS =
  'reference dump timetable-source merged gtfs netex legs chains patterns journeys import gtfs-import netex-import merged-import timetable';
const schemas = SCHEMAS.split(' ').map((name) => readSchema(`schemas/${name}.sql`));
const FULL_NAMES = new Map(schemas.flatMap(({ tables }) => tables.map(({ name }) => [name.split('.')[1], name])));

const definitionOf = ({ tables, rest }) =>
  `${tables.map(({ create }) => create.replaceAll(' not null', '')).join('\n')} ${rest.replace(/^comment on [^']*'(?:[^']|'')*';/gm, '')}`;

/** SQL that makes the timetable's tables in another store than `target`. None of their columns is required. */
export const timetableIn = (store) => definitionOf(schemas.at(-1)).replaceAll('target.', `${store}.`);

let opening = null;

/** The stores are schemas here, since a transaction may write to only one attached database. */
async function open() {
  const database = await Database.open({ cores: 1 });
  await database.run(`
    begin; create schema source; create schema target; create schema published;
    ${schemas.map(definitionOf).join('\n')} ${timetableIn('published')} commit`);
  return database;
}

export const closeDatabase = async () => (await opening)?.close();

/** The rows of a table that is written as above, as objects. */
export function parseRows(table) {
  if (typeof table !== 'string') return [table].flat();
  const [names, ...lines] = table
    .trim()
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.trim()));
  const read = (cell) => (cell === "''" ? '' : cell || null);
  return lines.map((cells) => {
    if (cells.length !== names.length) throw new Error(`Expected ${names.length} cells in: ${cells.join(' | ')}`);
    return Object.fromEntries(names.map((name, index) => [name, read(cells[index])]));
  });
}

/** A cell as text, with its shorthand written out. */
function spelt(cell, type) {
  if (cell === null) return null;
  const clock = /^(\d+):(\d\d)(?::(\d\d))?$/.exec(cell);
  if (type.startsWith('TIMESTAMP')) return (clock ? `${DAY} ${cell}` : cell).replace(/ \d\d:\d\d$/, '$&:00');
  if (clock && /^(INTEGER|BIGINT)$/.test(type)) return String(3600 * clock[1] + 60 * clock[2] + Number(clock[3] ?? 0));
  return String(cell);
}

/** A value of a result as text, in the form that `spelt` gives. */
function shown(value) {
  if (value?.items) return `[${value.items.map((item) => shown(item) ?? 'null').join(', ')}]`;
  if (!value?.entries) return value === null ? null : String(value).replace(/(?<=:\d\d)\+00$/, '');
  const fields = Object.entries(value.entries).map(([name, field]) => `${name}: ${shown(field)}`);
  return `{${fields.join(', ')}}`;
}

const typesOf = (result) => new Map(result.columnNames().map((name, at) => [name, String(result.columnType(at))]));

/** SQL that inserts rows. `types` remembers the columns of the tables that it has met. */
export async function insertsOf(database, given, defaults = {}, types = new Map()) {
  const inserts = [];
  for (const [name, table] of Object.entries(given)) {
    const rows = parseRows(table).map((row) => ({ ...defaults[name], ...row }));
    if (rows.length === 0) continue;
    const fullName = FULL_NAMES.get(name) ?? name;
    if (!types.has(name)) types.set(name, typesOf(await database.connection.run(`from ${fullName} limit 0`)));
    const columns = [...new Set(rows.flatMap(Object.keys))];
    const literal = (row, column) => {
      const text = spelt(row[column] ?? null, types.get(name).get(column) ?? '');
      return text === null ? 'null' : sqlString(text);
    };
    const values = rows.map((row) => `(${columns.map((column) => literal(row, column))})`);
    inserts.push(`insert into ${fullName} (${columns.map((column) => `"${column}"`)}) values ${values};`);
  }
  return inserts.join('\n');
}

/** Holds a result to all its expected rows, in the columns that they name. */
export function expectRows(result, table, isOrdered = false) {
  const types = typesOf(result);
  const expected = parseRows(table);
  const columns = expected.length > 0 ? Object.keys(expected[0]) : [...types.keys()];
  expect([...types.keys()]).toEqual(expect.arrayContaining(columns));
  const listed = (rows, text) => {
    const objects = rows.map((row) =>
      Object.fromEntries(columns.map((name) => [name, text(row[name], types.get(name))])),
    );
    return isOrdered ? objects : objects.sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
  };
  const rows = Array.from({ length: result.chunkCount }, (_, at) =>
    result.getChunk(at).getRowObjects([...types.keys()]),
  );
  expect(listed(rows.flat(), shown)).toEqual(listed(expected, spelt));
}

/** The SQL files that have a test. */
export const tested = new Set();

/** Groups the tests of a SQL file, which are given as an object by their names. */
export function describeFile(path, cases, run, options = {}) {
  describe(path, options, () => {
    for (const [name, each] of Object.entries(cases)) {
      tested.add(path);
      test(name, () => run(each));
    }
  });
}

/** Runs a file as the product does: a step of a stage fills the table that it is named after. */
function statementOf(path, query) {
  const sql = readSql(path);
  if (query?.includes('from own_rows')) return `with own_rows as (${sql}\n) ${query}`;
  if (!/^(stages\/(?!publish)|formats\/\w+\/import)/.test(path)) return query ? `${sql}\n;${query}` : sql;
  const table = `target.${path.split('/').at(-1).split('.')[0]}`;
  return `insert into ${table} by name (${sql}\n); ${query ?? `from ${table}`}`;
}

/**
 * Tests a SQL file, each case in a transaction that is rolled back. A case has these, or takes them from `shared`:
 * - `given`: rows by table. A table of schemas/ goes by its bare name, and any other by its full name.
 * - `defaults`: by table, the values of the columns that the given rows leave out.
 * - `setup`: SQL that makes the other tables and views that the file reads.
 * - `after`: files of the same stage that run first, on the given rows.
 * - `store`: where the file's bare names are looked for.
 * - `parameters`: the values of its `$names`.
 * - `query`: what to read afterwards, if not the file's own rows. A query that is only read can be named in it as `own_rows`.
 * - `rows`: all the rows that are expected, in any order unless `isOrdered`. Or `fails`: a part of the error's message.
 */
export function sqlFile(path, shared, cases) {
  const types = new Map();
  describeFile(path, cases, async (own) => {
    const { after = [], setup = '', store = 'main', defaults, query, rows, fails, isOrdered } = { ...shared, ...own };
    const parameters = shared.parameters && { ...shared.parameters, ...own.parameters };
    opening ??= open();
    const database = await opening;
    try {
      await database.run('begin');
      await database.run(`use memory.${store}; ${setup}`);
      const inserts = await insertsOf(database, { ...shared.given, ...own.given }, defaults, types);
      if (inserts) await database.run(inserts);
      for (const earlier of after) await database.run(statementOf(earlier, 'select 1'));
      // DuckDB gives parameters only to the last of several statements, and a file's own may come before `query`.
      const result = database.execute(statementOf(path, query), parameters);
      if (fails) await expect(result).rejects.toThrow(fails);
      else expectRows(await result, rows, isOrdered);
    } finally {
      await database.run('rollback');
    }
  });
}
