import { expect, test } from 'vitest';
import { withDatabase } from '../../../base/database.js';
import { attachTimetableFile } from '../../../stages/import/attach-file.js';
import { folderOf } from '../../support/files.js';
import { LINE, line, SHARED, shared, swap } from '../../validation/rules/edits.js';

// 2 February 2026 is a Monday.
const date = (day) => `2026-02-${String(day).padStart(2, '0')}`;
const span = (first, last) => `<FromDate>${date(first)}T00:00:00</FromDate><ToDate>${date(last)}T00:00:00</ToDate>`;
const dayType = (id, days) =>
  `<DayType id="${id}">${days ? `<properties><PropertyOfDay><DaysOfWeek>${days}</DaysOfWeek></PropertyOfDay></properties>` : ''}</DayType>`;
const assign = (id, what, isAvailable = true) =>
  `<DayTypeAssignment>${what}<DayTypeRef ref="${id}"/><isAvailable>${isAvailable}</isAvailable></DayTypeAssignment>`;
const on = (day) => `<Date>${date(day)}</Date>`;
const during = (id) => `<OperatingPeriodRef ref="${id}"/>`;
const DEFINED = `
  <OperatingDay id="d3"><CalendarDate>${date(3)}</CalendarDate></OperatingDay><OperatingDay id="d5"><CalendarDate>${date(5)}</CalendarDate></OperatingDay>
  <OperatingPeriod id="week">${span(2, 8)}</OperatingPeriod>
  <OperatingPeriod id="days"><FromOperatingDayRef ref="d3"/><ToOperatingDayRef ref="d5"/></OperatingPeriod>
  <UicOperatingPeriod id="bits">${span(2, 6)}<ValidDayBits>101</ValidDayBits></UicOperatingPeriod>`;

/** The days of February that a journey with the day types `a` and `b` runs on. */
async function daysOf(calendar, journey = '', dated = '') {
  const files = {
    [SHARED]: shared(
      swap(/(<ServiceCalendarFrame.*?>).*(<\/ServiceCalendarFrame>)/s, `$1<items>${DEFINED}${calendar}</items>$2`),
    )[SHARED],
    [LINE]: line(
      swap(/<dayTypes>.*?<\/dayTypes>/, `${journey}<dayTypes><DayTypeRef ref="a"/><DayTypeRef ref="b"/></dayTypes>`),
      swap('</vehicleJourneys>', `${dated}$&`),
    )[LINE],
  };
  return withDatabase({}, async (database) => {
    await attachTimetableFile(database, folderOf(files));
    const days = await database.rows('select distinct day(date) as day from target.dated_journeys order by all');
    return days.map(({ day }) => day);
  });
}

const datedJourney = (day, alteration) =>
  `<DatedServiceJourney><ServiceAlteration>${alteration}</ServiceAlteration><ServiceJourneyRef ref="TST:ServiceJourney:1"/><OperatingDayRef ref="${day}"/></DatedServiceJourney>`;

test.each([
  ['a date counts whatever the days of the week', dayType('a', 'Monday') + assign('a', on(3)), [3]],
  [
    'a period gives its named days, both ends included',
    dayType('a', 'Monday Sunday') + assign('a', during('week')),
    [2, 8],
  ],
  [
    'Weekdays and Weekend are understood',
    dayType('a', 'Weekdays') + assign('a', during('days')) + dayType('b', 'Weekend') + assign('b', during('week')),
    [3, 4, 5, 7, 8],
  ],
  ['a period without days of the week gives nothing', dayType('a') + assign('a', during('week')), []],
  [
    'a removal wins, whatever the order',
    dayType('a', 'Everyday') +
      assign('a', on(2), false) +
      assign('a', during('days'), false) +
      assign('a', during('week')),
    [6, 7, 8],
  ],
  ["but cannot take another day type's date", assign('a', on(2), false) + assign('b', on(2)), [2]],
  ['an operating day is added even if unavailable', assign('a', '<OperatingDayRef ref="d3"/>', false), [3]],
  ['days beyond the bits run', assign('a', during('bits')), [2, 4, 5, 6]],
])('%s', async (_, calendar, days) => expect(await daysOf(calendar)).toEqual(days));

test('dated journeys add their days unless cancelled or replaced, and a cancelled journey has none', async () => {
  expect(
    await daysOf(
      assign('a', on(2)),
      '',
      datedJourney('d3', 'planned') + datedJourney('d5', 'cancellation') + datedJourney('d5', 'replaced'),
    ),
  ).toEqual([2, 3]);
  expect(await daysOf(assign('a', on(2)), '<ServiceAlteration>cancellation</ServiceAlteration>')).toEqual([]);
});

test('a date that is none, or a period without a real end, is refused', async () => {
  await expect(daysOf(assign('a', on(30)))).rejects.toThrow(
    /_TST_shared_data.xml:\d+: Date "2026-02-30" is not a date/,
  );
  await expect(
    daysOf('<OperatingPeriod id="ever"><FromDate>2026-01-01</FromDate><ToDate>9999-12-31</ToDate></OperatingPeriod>'),
  ).rejects.toThrow(/ever is longer than the limit/);
});
