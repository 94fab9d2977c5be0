// @module-tag slow
import { expect, test } from 'vitest';
import { delivery, journey, NETWORK, object, passingTimes, read, ref, tag } from '../../support/netex.js';

// 2 February 2026 is a Monday.
const date = (day) => `2026-02-${String(day).padStart(2, '0')}`;
const span = (first, last) => tag('FromDate', `${date(first)}T00:00:00`) + tag('ToDate', `${date(last)}T00:00:00`);
const valid = (first, last) => tag('ValidBetween', span(first, last));
const dayType = (id, ...properties) =>
  object('DayType', id, tag('properties', ...properties.map((each) => tag('PropertyOfDay', each))));
const weekdays = (names) => tag('DaysOfWeek', names);
const assign = (id, what, isAvailable = true) =>
  tag('DayTypeAssignment', what, ref('DayType', id), tag('isAvailable', isAvailable));
const on = (day) => tag('Date', date(day));
const during = (id) => ref('OperatingPeriod', id);
const dated = (day, alteration) =>
  tag(
    'DatedServiceJourney',
    tag('ServiceAlteration', alteration),
    ref('ServiceJourney', 'J'),
    ref('OperatingDay', day),
  );
const condition = (...content) => tag('validityConditions', tag('AvailabilityCondition', ...content));

const DEFINED = [
  [3, 5].map((day) => object('OperatingDay', `d${day}`, tag('CalendarDate', date(day)))),
  object('OperatingPeriod', 'week', span(2, 8)),
  object('OperatingPeriod', 'month', span(1, 28)),
  object('OperatingPeriod', 'days', ref('FromOperatingDay', 'd3'), ref('ToOperatingDay', 'd5')),
  object('UicOperatingPeriod', 'bits', span(2, 6), tag('ValidDayBits', '101')),
  object('OperatingPeriod', 'utc', tag('FromDate', '2026-02-02T23:00:00Z'), tag('ToDate', '2026-02-04T22:59:59Z')),
  object('OperatingPeriod', 'habit', tag('FromDate', '2026-02-02T00:00:00Z'), tag('ToDate', '2026-02-03T23:59:59Z')),
  object('OperatingPeriod', 'ever', tag('FromDate', '2026-01-01'), tag('ToDate', '9999-12-31')),
];
const WEEK = assign('a', during('week'));

/** Reads a journey with the day types `a` and `b`. */
const withCalendar = (calendar, { own = '', frame } = {}) =>
  read(
    delivery(
      [
        NETWORK,
        DEFINED,
        calendar,
        ['a', 'b'].filter((id) => !String(calendar).includes(`<DayType id="${id}"`)).map((id) => object('DayType', id)),
        journey(
          'J',
          own,
          tag('dayTypes', ref('DayType', 'a'), ref('DayType', 'b')),
          passingTimes('08:00', '08:10', '08:20'),
        ),
      ],
      { frame },
    ),
  );

test.each([
  ['a date counts whatever the days of the week', [dayType('a', weekdays('Monday')), assign('a', on(3))], [3], false],
  ['a period gives its named days, both ends included', [dayType('a', weekdays('monday SUNDAY')), WEEK], [2, 8], false],
  ['a period without days of the week gives every day', [assign('a', during('days'))], [3, 4, 5], true],
  [
    'an exclusion wins, whatever the order',
    [dayType('a', weekdays('Everyday')), assign('a', on(2), false), assign('a', during('days'), false), WEEK],
    [6, 7, 8],
    false,
  ],
  ["and takes another day type's date", [assign('a', on(2), false), assign('b', on(2)), assign('b', on(3))], [3], true],
  [
    'an excluded operating day is never added',
    [assign('a', ref('OperatingDay', 'd3'), false), assign('a', on(2))],
    [2],
    true,
  ],
  ['days beyond the bits do not run', [assign('a', during('bits'))], [2, 4], true],
  [
    'weeks of the month count',
    [dayType('a', weekdays('Monday') + tag('WeeksOfMonth', '1 3')), assign('a', during('month'))],
    [2, 16],
    true,
  ],
  [
    'and so does a day of the year',
    [dayType('a', tag('DayOfYear', '--02-14')), assign('a', during('month'))],
    [14],
    true,
  ],
  ['bounds in UTC are local dates', [dayType('a', weekdays('Everyday')), assign('a', during('utc'))], [3, 4], true],
  [
    'unless their clock shows the ends of a day',
    [dayType('a', weekdays('Everyday')), assign('a', during('habit'))],
    [2, 3],
    false,
  ],
  [
    'a dated cancellation takes its day',
    [assign('a', on(2)), assign('a', on(5)), dated('d3', 'planned'), dated('d5', 'cancellation')],
    [2, 3],
    true,
  ],
])('%s', async (_, calendar, days, isReadOtherwise) => {
  const found = await withCalendar(calendar);
  expect([found.days.map(Number), found.notes.includes('planner_dates')]).toEqual([days, isReadOtherwise]);
});

test.each([
  ['the day type', [object('DayType', 'a', valid(3, 4)), WEEK], {}],
  ['the journey', [WEEK], { own: valid(3, 4) }],
  ['the frame', [WEEK], { frame: valid(3, 4) }],
  ['a frame that ends an endless period', [assign('a', during('ever'))], { frame: condition(span(3, 4)) }],
  ['day bits', [WEEK], { own: condition(span(2, 8), tag('ValidDayBits', '0110000')) }],
  [
    'conditions that take dates away',
    [assign('a', during('days'))],
    { own: condition(span(5, 9), tag('IsAvailable', false)) },
  ],
])('a validity limits the dates: that of %s', async (_, calendar, where) =>
  expect((await withCalendar(calendar, where)).days).toEqual(['3', '4']),
);

test.each([
  [
    [dayType('a', weekdays('Weekdays') + tag('HolidayTypes', 'NotHoliday')), WEEK],
    {},
    'HolidayTypes NotHoliday on line',
  ],
  [[WEEK, assign('a', on(30), false)], {}, 'Date "2026-02-30" on line'],
  [[WEEK], { own: tag('validityConditions', tag('ValidityTrigger', tag('Name', 'Snow'))) }, 'ValidityTrigger on line'],
  [assign('a', during('ever')), {}, 'longer than the limit'],
])('what limits dates and is not understood leaves the journey out (%#)', async (calendar, where, detail) => {
  const { days, leftOut } = await withCalendar(calendar, where);
  expect([days, leftOut]).toEqual([[], [expect.stringMatching(new RegExp(`^J calendar_not_understood .*${detail}`))]]);
});

test('frames that are valid on none of the dates are passed over, with a note', async () => {
  const frame = tag('ValidBetween', tag('FromDate', '2020-01-01T00:00:00'), tag('ToDate', '2020-04-30T00:00:00'));
  const xml = delivery(
    [NETWORK, journey('J', tag('dayTypes', ref('DayType', 'monday')), passingTimes('08:00', '08:10', '08:20'))],
    { frame },
  );
  expect(await read(xml)).toMatchObject({ days: ['2'], notes: ['stamped_frames'] });
});
