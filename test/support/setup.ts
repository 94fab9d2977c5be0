import { syncBuiltinESMExports } from 'node:module';
import os from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll } from 'vitest';
// While this thread holds libxml2, the thread that each validation starts need not compile it again.
import '../../validation/xsd/libxml.js';
import './declared-nulls.js';
import { removeFolders } from './files.js';
import { IS_THOROUGH } from './needs.js';

// The settings of whoever runs the tests must not reach them. Tests that want the official schema ask for it.
for (const name of Object.keys(process.env)) if (/^RUTEFLY_|^PG|_proxy$/i.test(name)) delete process.env[name];
process.env.XDG_CACHE_HOME = join(os.tmpdir(), 'rutefly-test-cache');

if (!IS_THOROUGH) {
  // On a few rows, DuckDB's second thread only takes time from the other workers. Processes that tests start have all cores.
  os.availableParallelism = () => 1;
  syncBuiltinESMExports();
  const preload = `--require ${JSON.stringify(resolve('test/support/short-lived.cjs'))}`;
  process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS?.replace(preload, '') ?? ''} ${preload}`.trim();
}

afterAll(removeFolders);
