import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { expect, test } from 'vitest';

// A package manager need not put a library's own dependencies where the bundle can find them.
test('each library that the bundle leaves outside is a dependency of the package', () => {
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const calls = readFileSync('dist/cli/main.js', 'utf8').matchAll(/require\(\s*"((?:@[^/"]+\/)?[\w-][^/"]*)/g);
  const libraries = [...new Set([...calls].map(([, name]) => name))].filter((name) => !isBuiltin(name));
  expect(libraries).toContain('yaml');
  expect(libraries.filter((name) => !(name in dependencies))).toEqual([]);
});
