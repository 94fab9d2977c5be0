// @module-tag slow
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { query } from '../../../index.js';
import { Workspace } from '../../../pipeline/workspace.js';
import { Metrics } from '../../../service/metrics.js';
import { fileOf, folderOf } from '../../support/files.js';
import { offline } from '../../support/nightly-guides.js';
import { blocksOf, followPage } from '../../support/pages.js';

const PAGE = 'docs/guides/on-call.md';

test('a reader can practise a refusal, a rollback and a release', { timeout: 300_000 }, async () => {
  const folder = folderOf();
  const env = await offline();
  const settings = blocksOf('docs/guides/nightly-job.md').find(({ file }) => file === 'rutefly.yaml');
  writeFileSync(join(folder, 'rutefly.yaml'), settings.code);
  // The page ends with the commands that set the scene, since someone who is woken at night does not need them.
  const scene = `<!-- exits with 1 -->\n\`\`\`sh\n${blocksOf(PAGE).at(-1).code}\n\`\`\`\n`;
  await followPage(fileOf(scene, 'scene.md'), { folder, env });

  await followPage(PAGE, { folder, env });

  const nights = await query({ work: join(folder, 'work'), sql: 'select outcome from ledger.nights' });
  expect(nights.map(({ outcome }) => outcome)).toEqual(['published', 'refused', 'published', 'published', 'unchanged']);
});

test('the service has every metric that the guide alerts on', () => {
  const { registry } = new Metrics(new Workspace(folderOf()));
  const alerts = [...readFileSync(PAGE, 'utf8').matchAll(/^\| `([a-z]+_\w+)/gm)].map(([, name]) => `rutefly_${name}`);
  expect(alerts).toHaveLength(6);
  expect(alerts.filter((name) => !registry.getSingleMetric(name))).toEqual([]);
});
