import { test } from 'vitest';
import { LIMITS, PLANNERS } from '../../formats/planners/limits.js';
import { expectGenerated } from '../support/docs.js';

const TITLES = { netex: 'Nordic', epip: 'EPIP', gtfs: 'GTFS' };

test('docs/reference/planners.md lists what each planner does not read', async () => {
  const rows = [];
  for (const what of new Set(LIMITS.map((limit) => limit.what))) {
    const alike = LIMITS.filter((limit) => limit.what === what);
    const formatsOf = (planner) =>
      alike.flatMap(({ formats }) => formats[planner] ?? []).map((format) => TITLES[format]);
    rows.push(
      `| ${[what, ...PLANNERS.map((planner) => formatsOf(planner).join(', ')), alike[0].effect].join(' | ')} |`,
    );
  }
  const head = [`| Not read | ${PLANNERS.join(' | ')} | What follows |`, `|---|${'---|'.repeat(PLANNERS.length)}---|`];
  await expectGenerated('docs/reference/planners.md', [...head, ...rows].join('\n'));
});
