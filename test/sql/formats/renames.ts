import { createHash } from 'node:crypto';
import { sqlFile } from '../../support/sql.js';

sqlFile(
  'formats/renames.sql',
  {
    setup: `create temp table repeated_objects (
      old_id varchar, file varchar, content varchar, rank struct(rank integer, mark varchar))`,
  },
  {
    'the first file keeps an id, with those that agree with it, and others that agree share a new one': {
      given: {
        'temp.repeated_objects': `
          old_id | file | content | rank
          X      | a    | north   | {rank: 1, mark: a}
          X      | b    | south   | {rank: 2, mark: b}
          X      | c    | north   | {rank: 3, mark: c}
          X      | d    | south   | {rank: 4, mark: d}`,
      },
      rows: ['b', 'd'].map((in_file) => ({
        in_file,
        new_id: `X-in-${createHash('md5').update('b').digest('hex').slice(0, 6)}`,
      })),
    },
  },
);
