import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Makes the folder that holds all that the tests write, and removes it after the last. */
export function setup({ provide }) {
  const root = mkdtempSync(join(tmpdir(), 'rutefly-test-'));
  provide('root', root);
  return () => rmSync(root, { recursive: true, force: true, maxRetries: 5 });
}
