// @module-tag slow
import { test } from 'vitest';
import { followPage } from '../../support/pages.js';

test('the commands in docs/guides/merge.md print what it says, after those that make its feed', async () => {
  const folder = await followPage('docs/guides/convert.md');
  await followPage('docs/guides/merge.md', { folder });
});
