import { readdirSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { packagePath } from '../../base/package.js';
import { isTried } from '../../scripts/types/header.js';
import { closeDatabase, tested } from '../support/sql.js';

// The files beside this one mirror the source folders. They share a process and a database, since starting those takes
// longer than a folder's tests. To run some: npx vitest run test/sql -t stages/legs/dropped_rows
import.meta.glob(['./**/*.ts', '!./sql.test.ts'], { eager: true });

afterAll(closeDatabase);

test('every SQL file has a test, or is tried on empty tables when the types are generated', () => {
  const files = readdirSync(packagePath(), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !/^(\.|(node_modules|dist|test|xsd)$)/.test(entry.name))
    .flatMap(({ name }) => readdirSync(packagePath(name), { recursive: true }).map((file) => `${name}/${file}`))
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => path.endsWith('.sql') && !/^(schemas\/[^/]+|base\/macros.sql|data\/.*)$/.test(path));
  // Only PostgreSQL can run these, and the tests of the export have it do so.
  const isForPostgres = (path) => path.startsWith('formats/postgres/server/');
  expect(files.filter((path) => !tested.has(path) && !isTried(path) && !isForPostgres(path))).toEqual([]);
});
