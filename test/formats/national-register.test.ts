import { expect, test } from 'vitest';
import { withDatabase } from '../../base/database.js';
import { NATIONAL_CODESPACE } from '../../formats/reference/national-register.js';

test('SQL and TypeScript agree on which ids are those of the national stop register', async () => {
  const ids = [`${NATIONAL_CODESPACE}:Quay:1`, `${NATIONAL_CODESPACE}X:Quay:1`, `RUT:Quay:${NATIONAL_CODESPACE}:1`];
  const national = await withDatabase({}, (database) =>
    database.texts('from (select unnest($ids) as id) where is_national(id)', { ids }),
  );
  expect(national).toEqual(['NSR:Quay:1']);
});
