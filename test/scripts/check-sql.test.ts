import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { folderOf } from '../support/files.js';

const SCRIPT = resolve('scripts/check-sql.js');

function check(files, ...named) {
  const { status, stderr } = spawnSync(process.execPath, [SCRIPT, ...named], {
    cwd: folderOf(files),
    encoding: 'utf8',
  });
  return { status, faults: stderr.split('\n').filter(Boolean) };
}

const crowded = (place, keyword = 'select') => `${place}: Put each expression of this ${keyword} on a line of its own.`;

test('a line may have 120 characters, and no more', () => {
  const comment = (length) => '-- '.padEnd(length, 'ø');
  expect(check({ 'a.sql': `${comment(120)}\r\n${comment(121)}\r\nselect 1` })).toEqual({
    status: 1,
    faults: ['a.sql:2: The line has 121 characters, and the limit is 120.'],
  });
});

test('two expressions of a select or a set on one line are refused, once for each line', () => {
  const { status, faults } = check({
    'after-bracket.sql': 'select\n    f(\n        a\n    ), b\nfrom t',
    'after-string.sql': "select\n    'one\ntwo', b",
    'distinct-from.sql': 'select\n    a is not distinct from b, c',
    'distinct-on.sql': 'select distinct on (a) a, b from t',
    'from-first.sql': 'FROM t\nSELECT a, b, c',
    'keywords-as-names.sql': 'select t.from, b;\nselect a as limit, b;\nselect $order, b',
    'subquery.sql': 'select a\nfrom (select a, b from t)',
    'update.sql': 'update t\nset a = 1, b = 2',
    'within-group.sql': 'select mode() within group (order by a), b',
  });
  expect(status).toBe(1);
  expect(faults.sort()).toEqual([
    crowded('after-bracket.sql:4'),
    crowded('after-string.sql:3'),
    crowded('distinct-from.sql:2'),
    crowded('distinct-on.sql:1'),
    crowded('from-first.sql:2'),
    crowded('keywords-as-names.sql:1'),
    crowded('keywords-as-names.sql:2'),
    crowded('keywords-as-names.sql:3'),
    crowded('subquery.sql:2'),
    crowded('update.sql:2', 'set'),
    crowded('within-group.sql:1'),
  ]);
});

test('commas in brackets, other clauses, strings and comments are allowed', () => {
  const sql = `
    -- Don't select a, b
    /* select a,
       b, c */
    with one as (select 1), two as (select 2,)
    select distinct on (a, b)
        coalesce(a, b), -- this, and that
        [1, 2],
        {a: 1, b: 2},
        'it''s a, b',
        e'it\\'s a, b',
        $$a, b$$,
        "a, b",
        (select max(a) from one, two),
    from one, two
    group by a, b
    order by a, b;
    select a order by a, b;
    update t
    set
        a = 1,
        b = 2
    from one, two`;
  expect(check({ 'a.sql': sql })).toEqual({ status: 0, faults: [] });
});

test('it checks the files that are named, or else all but the migrations and what is not ours', () => {
  const paths = [
    'schemas/a.sql',
    'schemas/migrations/2/a.sql',
    'node_modules/a.sql',
    'dist/a.sql',
    'xsd/a.sql',
    'a.md',
  ];
  const files = Object.fromEntries(paths.map((path) => [path, 'select a, b']));
  expect(check(files).faults).toEqual([crowded('schemas/a.sql:1')]);
  expect(check(files, 'dist/a.sql').faults).toEqual([crowded('dist/a.sql:1')]);
});
