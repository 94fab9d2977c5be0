// @module-tag slow
import { test } from 'vitest';
import { followPage } from '../../support/pages.js';

test('a reader can reprocess an archive', { timeout: 300_000 }, async () => {
  await followPage('docs/guides/archive.md');
});
