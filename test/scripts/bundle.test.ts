import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderOf } from '../support/files.js';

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

test.each([
  ['an edit that keeps the size of the bundle', `writeFileSync(BUNDLE, '(() => "new")')`, 'new'],
  [
    'damage to the bytecode',
    `writeFileSync(BYTECODE, readFileSync(BYTECODE, 'latin1').replace('old', 'bad'), 'latin1')`,
    'old',
  ],
  ['the loss of all the bytecode', "writeFileSync(BYTECODE, '')", 'old'],
])('the bundle runs as it is written after %s', (_, change, answer) => {
  const names = "import { BUNDLE, BYTECODE, compileBundle, runBundle, sealed } from './bundled.mjs';";
  const folder = folderOf({
    'bundled.mjs': readFileSync('dist/cli/bundled.js', 'utf8'),
    'bundle.js': '(() => "old")',
    'build.mjs': `${names}
      import { readFileSync, writeFileSync } from 'node:fs';
      const script = compileBundle();
      script.runInThisContext()();
      writeFileSync(BYTECODE, sealed(script.createCachedData()));
      ${change};`,
    'main.mjs': `${names} console.log(runBundle());`,
  });
  const run = (name) => execFileSync(process.execPath, [join(folder, name)], { encoding: 'utf8' }).trim();
  run('build.mjs');
  expect(run('main.mjs')).toBe(answer);
});
