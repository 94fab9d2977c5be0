import { dirname, join, relative, resolve } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

const root = import.meta.dirname;

/** Tests name the source, and Node runs its compiled form as it would for a user. So build before you test. */
const compiledCode = {
  name: 'compiled-code',
  enforce: 'pre',
  resolveId(name, importer) {
    if (!importer || !/^\..*\.js$/.test(name)) return undefined;
    const path = relative(root, resolve(dirname(importer), name));
    return /^(test|dist|node_modules|\.\.)\b/.test(path) ? undefined : join(root, 'dist', path);
  },
};

/**
 * On a first run Vitest starts the largest files first. sql.test.ts is small, but it loads all of test/sql and takes the
 * longest by far. Started late, it would end long after the others.
 */
class SqlFirst extends BaseSequencer {
  async sort(files) {
    const isSql = ({ moduleId }) => moduleId.endsWith('/sql/sql.test.ts');
    return (await super.sort(files)).toSorted((a, b) => isSql(b) - isSql(a));
  }
}

export default defineConfig({
  plugins: [compiledCode],
  test: {
    include: ['test/**/*.test.ts'],
    tags: [{ name: 'slow', description: 'Run by `npm run test:slow`. All other tests are run by `npm test`.' }],
    reporters: ['./test/support/reporter.ts'],
    sequence: { sequencer: SqlFirst },
    globalSetup: ['test/support/global-setup.ts'],
    setupFiles: ['test/support/setup.ts'],
    server: { deps: { external: [/\/dist\//] } },
    // A worker loads the code once, and keeps it warm for all its files.
    isolate: false,
    // One more than two cores can keep busy, since some tests mostly wait.
    maxWorkers: 3,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    env: { METADATA_SERVER_DETECTION: 'none' },
  },
});
