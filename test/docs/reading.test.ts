import { test } from 'vitest';
import { isFlawInInput, LEFT_OUT_REASONS } from '../../stages/import/reasons.js';
import { expectGenerated } from '../support/docs.js';

test('docs/reference/reading.md lists every reason to leave a journey out', async () => {
  const rows = Object.entries(LEFT_OUT_REASONS).map(
    ([reason, { explanation }]) => `| \`${reason}\` | ${explanation} | ${isFlawInInput(reason) ? 'yes' : ''} |`,
  );
  await expectGenerated(
    'docs/reference/reading.md',
    ['| Reason | Left out because | A flaw |', '|---|---|---|', ...rows].join('\n'),
  );
});
