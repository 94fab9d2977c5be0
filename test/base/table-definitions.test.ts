import { expect, test } from 'vitest';
import { parseSchema, readSchema } from '../../base/table-definitions.js';

const tablesOf = (name, body) =>
  parseSchema(`-- Takes columns from: schemas/timetable.sql\n\n-- About *.\ncreate table ${name} (\n${body}\n);\n`)
    .tables;

test('`like` copies columns that may be null and refer to nothing, and one that is written out takes their place', () => {
  const [table] = tablesOf(
    'target.copy',
    '  like target.networks except (name),\n  id integer not null -- Its own\n  -- A remark',
  );
  expect(table).toMatchObject({
    create: 'create or replace table target.copy (authority_id varchar, id integer not null);',
    columns: [{ about: 'Its authority' }, { about: 'Its own' }],
    references: [],
  });
});

test('a * in a name makes one table for each of the other file', () => {
  const tables = tablesOf('source.old_*', '  like target.*,\n  file varchar -- Its file');
  expect(tables).toHaveLength(readSchema('schemas/timetable.sql').tables.length);
  expect(tables.find(({ name }) => name === 'source.old_networks')).toMatchObject({
    about: 'About networks.',
    columns: ['id', 'name', 'authority_id', 'file'].map((name) => ({ name })),
  });
});

test('`like` of a table that is not there is refused', () => {
  expect(() => tablesOf('target.copy', '  like target.linse')).toThrow('like target.linse');
});
