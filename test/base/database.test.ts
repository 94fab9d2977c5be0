import { expect, test } from 'vitest';
import { withDatabase } from '../../base/database.js';

test('each statement gets the parameters that it names, and a list stays a list of texts', () =>
  withDatabase({}, async (database) => {
    const sql = `
      create table names as select unnest($names) as name;
      delete from names where name = $unwanted;
      select name from names where name not in $none order by name`;
    expect(await database.texts(sql, { names: ["it's", 'b', 'a'], unwanted: 'b', none: [] })).toEqual(['a', "it's"]);
    await expect(database.run('select $a, $b', { a: 1 })).rejects.toThrow('No value was given for $b.');
  }));
