import { expect, test } from 'vitest';
import { dayStory, flightSummary } from '../../inspect/explain/story.js';

test('a date that no calendar has is not given as a date of the flight', () => {
  const rows = ['2026-02-27', '2026-02-30', 'soon', '2026-03-03'].map((date) => ({
    date,
    reason: 'unreadable',
    fixes: [],
  }));
  const flight = { flight: 'WF1', rows, legs: [], breaks: [] };
  expect(dayStory(flight, '2026-02-28').nearestDates).toEqual(['2026-02-27', '2026-03-03']);
  expect(flightSummary(flight).dropped).toEqual([
    { reason: 'unreadable', rows: 4, dates: ['2026-02-27', '2026-03-03'] },
  ]);
});
