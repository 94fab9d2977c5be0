import { expect, test } from 'vitest';
import { foldDates } from '../../base/dates.js';
import { parseDate } from '../../formats/reference/typed-dates.js';

const january = (...days) => days.map((day) => `2026-01-${String(day).padStart(2, '0')}`);

test('dates fold into runs of days, and of weekdays', () => {
  expect(foldDates(january(1, 3, 4, 5))).toEqual(['2026-01-01', '2026-01-03..2026-01-05']);
  expect(foldDates(january(5, 9, 12, 16, 19, 21))).toEqual(['2026-01-05..2026-01-19 Mon Fri', '2026-01-21']);
  expect(foldDates(january(1, 2, 3, 4, 5, 6, 7, 8, 9, 10))).toEqual(['2026-01-01..2026-01-10']);
});

test('a date is read in any spelling that can mean only one day', () => {
  expect(new Set(['2026-01-02', '2026/1/2', '20260102', '2.1.2026'].map((text) => parseDate(text, '--date')))).toEqual(
    new Set(['2026-01-02']),
  );
  for (const text of ['01/02/2026', '2026-02-30', 'today'])
    expect(() => parseDate(text, '--date')).toThrow('must be a date');
});
