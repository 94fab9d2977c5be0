import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { expect, test } from 'vitest';

// A package manager need not put a library's own dependencies where the bundle can find them.
test('each library that the bundle leaves outside is a dependency of the package', () => {
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const calls = readFileSync('dist/cli/bundle.js', 'utf8').matchAll(/require\(\s*"((?:@[^/"]+\/)?[\w-][^/"]*)/g);
  const libraries = [...new Set([...calls].map(([, name]) => name))].filter((name) => !isBuiltin(name));
  expect(libraries).toContain('yaml');
  expect(libraries.filter((name) => !(name in dependencies))).toEqual([]);
});

test('V8 accepts the bytecode that the build has saved', () => {
  const script = `
    import { readFileSync } from 'node:fs';
    import { BYTECODE, compileBundle } from './dist/cli/bundled.js';
    console.log(compileBundle(readFileSync(BYTECODE)).cachedDataRejected);`;
  // The options that the tests give their processes change V8's flags.
  const env = { ...process.env, NODE_OPTIONS: '' };
  const output = execFileSync(process.execPath, ['--input-type=module', '--eval', script], { env, encoding: 'utf8' });
  expect(output.trim()).toBe('false');
});
