// @module-tag slow
import { test } from 'vitest';
import { offline } from '../../support/nightly-guides.js';
import { followPage } from '../../support/pages.js';

test("a reader can build from Extime's settings and compare", { timeout: 300_000 }, async () => {
  await followPage('docs/guides/from-extime.md', { env: await offline() });
});
