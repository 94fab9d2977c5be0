// @module-tag slow
import { expect, test } from 'vitest';
import { FEED } from '../support/gtfs.js';
import { gtfsRealtime, observed, seconds } from '../support/realtime.js';
import { after } from '../support/stories.js';

// Each case has a trip of its own, which leaves at 24:17 on weekdays. 12 January is a Monday, and the 14th has no run.
const NOW = '2026-01-13T00:15';
const leaves = (time, delay) => ({ stopTimeUpdate: [{ stopId: 'A', departure: { time: seconds(time), delay } }] });
const late = (delay) => ({ stopTimeUpdate: [{ stopId: 'A', departure: { delay } }] });
const CANCELLED = { scheduleRelationship: 3 };

/** What is said at NOW with the date 13 January, unless the trip has another, and the day of the run that is meant. */
const CASES = {
  time: [{}, leaves('2026-01-13T00:19'), 12],
  timeOfNextRun: [{}, leaves('2026-01-14T00:19'), 13],
  dateWithoutRun: [{ startDate: '20260114' }, leaves('2026-01-14T00:19'), 13],
  dateTooEarly: [{ startDate: '20260112' }, leaves('2026-01-14T00:19'), 13],
  noRunNear: [{ startDate: '20260115' }, leaves('2026-01-15T00:19'), 'unmatched'],
  statedDelayOfADay: [{ startDate: '20260112' }, leaves('2026-01-14T00:17', 86400), 12],
  halfADayLate: [{ startDate: '20260112' }, leaves('2026-01-13T14:00'), 12],
  delay: [{}, late(120), 12],
  onTimeTomorrow: [{}, late(0), 13],
  cancelledTomorrow: [CANCELLED, {}, 13],
  cancelledByClock: [{ ...CANCELLED, startTime: '00:17:00' }, {}, 12],
  serviceDateWithClock: [{ ...CANCELLED, startDate: '20260112', startTime: '00:17:00' }, {}, 12],
};

const timetableOf = (trips) => ({
  ...FEED,
  'agency.txt': FEED['agency.txt'].replace('Europe/Oslo', 'Europe/London'),
  'trips.txt': `route_id,service_id,trip_id\n${trips.map((trip) => `1,week,${trip}\n`).join('')}`,
  'stop_times.txt': `trip_id,arrival_time,departure_time,stop_id,stop_sequence
${trips.map((trip) => `${trip},24:17:00,24:17:00,A,1\n${trip},24:37:00,24:37:00,C,2\n`).join('')}`,
});

const said = (time, ...entities) => ({ [`${time.replace(':', '')}.pb`]: gtfsRealtime(time, entities) });
const RUNS = `select coalesce(journey_ref, line_ref), coalesce(day(date)::varchar, 'unmatched') from observations.matched
  where kind in ('journey', 'position') order by number`;

test('an update goes to the run that its times, its start or its delay show, and else to that of its date', async () => {
  const updates = Object.entries(CASES).map(([tripId, [trip, news]]) => ({
    tripUpdate: { trip: { tripId, startDate: '20260113', ...trip }, ...news },
  }));
  const work = await after(timetableOf(Object.keys(CASES)), said(NOW, ...updates));
  expect(await observed(work, RUNS)).toEqual(Object.entries(CASES).map(([name, [, , day]]) => `${name} ${day}`));
});

test('a position, a line with its start, and what follows a misdated update go to the same night’s run', async () => {
  const trip = { tripId: 'night', startDate: '20260113' };
  const byLine = { routeId: '1', startDate: '20260113', startTime: '00:17:00' };
  const work = await after(
    timetableOf(['night']),
    {
      ...said('2026-01-13T00:10', { vehicle: { trip, position: { latitude: 60, longitude: 10 } } }),
      ...said('2026-01-13T00:11', { tripUpdate: { trip: byLine, ...late(0) } }),
      ...said('2026-01-13T00:12', { tripUpdate: { trip, ...late(120) } }),
    },
    {
      ...said('2026-01-13T00:13', { tripUpdate: { trip: { ...trip, ...CANCELLED } } }),
      ...said('2026-01-13T00:50'),
    },
  );
  expect(new Set(await observed(work, RUNS))).toEqual(new Set(['night 12', '1 12']));
  const known = 'select distinct day(date), is_cancelled from observations.events where source is not null';
  expect(await observed(work, known)).toEqual(['12 true']);
});
