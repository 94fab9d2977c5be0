import { expect, test } from 'vitest';
import { runSummary } from '../../../cli/text/run-summary.js';

const NOTHING = { ran: [], skipped: [], stale: [], warnings: [], tests: [], ownSql: [], taken: [], next: 'NEXT' };

test.each([
  [{ ran: ['write', 'validate'] }, 'Ran the stages write, validate.'],
  [{ delivery: 'a.zip' }, 'The delivery has not been validated. To validate it: NEXT'],
  [{ delivery: 'a.zip', stale: ['validate'] }, 'validation is stale. To validate it again: NEXT'],
  [
    { warnings: [{ kind: 'missing_airport', subject: 'OSL', message: '' }] },
    'The timetable lacks flights at OSL, so publish refuses it',
  ],
])('the summary of %j says "%s"', (summary, words) => {
  expect(runSummary({ ...NOTHING, ...summary }).join('\n')).toContain(words);
});
