import { test } from 'vitest';
import { isFlaw, LEFT_OUT_REASONS } from '../../stages/import/reasons.js';
import { expectGenerated } from '../support/docs.js';

test('docs/reading.md lists every reason to leave a journey out', async () => {
  const rows = Object.entries(LEFT_OUT_REASONS).map(
    ([reason, why]) => `| \`${reason}\` | ${why} | ${isFlaw(reason) ? 'yes' : ''} |`,
  );
  await expectGenerated(
    'docs/reading.md',
    ['| Reason | Left out because | A flaw |', '|---|---|---|', ...rows].join('\n'),
  );
});
