// @module-tag slow
import { expect } from 'vitest';
import { DAY, HOUR, MINUTE, wallClock } from '../../../base/dates.js';
import { FLIGHT_TIME_ZONE, osloDate } from '../../../formats/avinor/flights.js';
import { syntheticDay } from '../../../formats/avinor/synthetic-day.js';
import { writeLegsAsDump } from '../../../formats/avinor/synthetic-dump.js';
import { syntheticLegs } from '../../../formats/avinor/synthetic-flights.js';
import { responsesOf } from '../../../realtime/sample.js';
import { inBrowser, PHONE } from '../../support/browser.js';
import { command } from '../../support/cli.js';
import { addDays, daily } from '../../support/feeds.js';
import { folderOf } from '../../support/files.js';
import { testWith } from '../../support/needs.js';
import { runOn } from '../../support/pipeline.js';
import { rowsOn, streaming } from '../../support/streaming.js';

// The clocks change on the 31st.
const FROM = '2030-03-27';
const [ANNOUNCED, STRIKE, RESTART, OUTAGE] = [1, 2, 3, 5].map((day) => addDays(FROM, day));
const dateOf = ({ departs }) => new Date(departs).toISOString().slice(0, 10);

const usual = [...syntheticLegs({ seed: 2, from: FROM, days: 10, flights: 42 })].filter(
  ({ serviceType, stops }) => serviceType === 'J' && !/AMS|CPH/.test(stops),
);
const striking = usual.map((leg) =>
  leg.airline === 'WF' && dateOf(leg) === STRIKE ? { ...leg, isCancelled: true } : leg,
);
const days = daily(7, (date, seed) => ({ date, ...syntheticDay(striking, date, seed, date === OUTAGE) }), FROM);

/** The dump of a night has no past, and has the strike once that is announced. */
function dumpOf(date) {
  const folder = folderOf();
  writeLegsAsDump(
    folder,
    (date >= ANNOUNCED ? striking : usual).filter((leg) => dateOf(leg) >= date),
    date,
  );
  return folder;
}

/** What Bodø's board must say of today's flights that start there or strike, and are planned ten minutes or more ahead. */
function comingFromBodo({ fates }, now) {
  const clock = (instant) => wallClock(instant, FLIGHT_TIME_ZONE).slice(11, 16);
  return fates
    .filter(({ leg }) => leg.origin === 'BOO' && leg.departs >= now + 10 * MINUTE)
    .filter(({ leg }) => leg.position === 0 || leg.isCancelled)
    .map(({ leg, isCancelled, delayMinutes }) => {
      const estimated = leg.departs - 90 * MINUTE - Date.parse(OUTAGE);
      const isLost = estimated > 12 * HOUR - 3 * MINUTE && estimated <= 14 * HOUR - 3 * MINUTE;
      const isKnown = (before) => leg.departs - before <= now;
      const status =
        leg.isCancelled || (isCancelled && isKnown(4 * HOUR))
          ? ' Cancelled'
          : !isCancelled && delayMinutes >= 5 && isKnown(90 * MINUTE) && !isLost
            ? ` New time ${clock(leg.departs + delayMinutes * MINUTE)}`
            : '';
      return {
        start: `${clock(leg.departs)}${osloDate(leg.departs) > osloDate(now) ? ' tomorrow' : ''} ${leg.airline}${leg.number} `,
        status,
      };
    });
}

testWith('browser')(
  'a week with a strike, nightly rebuilds, a restart and an outage gives its known figures and boards',
  async () => {
    const work = folderOf();
    const seen = [];
    await inBrowser(async (page) => {
      let service = null;
      for (const day of days) {
        await runOn(dumpOf(day.date), { to: 'journeys', work });
        service ??= await streaming(work, day.date);
        let from = -1;
        for (const hour of [5, 7, 9, 11, 15, 17, 24]) {
          const now = Date.parse(day.date) + hour * HOUR;
          await service.hear(
            Math.min(now, Date.parse(day.date) + DAY - 1),
            responsesOf(day.polls.filter(({ at }) => at > from && at <= now)),
          );
          from = now;
          if (day.date === RESTART && hour === 11) {
            await service.stop();
            service = await streaming(work, new Date(now).toISOString());
          }
          const rows = await rowsOn(page, `${service.address}/board/BOO`);
          for (const { start, status } of comingFromBodo(day, now)) {
            const own = rows
              .filter((row) => row.startsWith(start))
              .map((row) => / (Cancelled|New time \S+|On time|Departed|Awaiting)/.exec(row)?.[0] ?? '');
            expect(own, `${start} at ${day.date} ${hour}`).toEqual([status]);
            seen.push(status);
          }
        }
      }
      await service.stop();
    }, PHONE);
    expect(new Set(seen.map((status) => status.slice(1, 4)))).toEqual(new Set(['', 'Can', 'New']));

    const found = (await command(['punctuality', '--work', work, '--json', '--dates', `..${addDays(FROM, 6)}`])).json();
    const fates = days.flatMap((day) => day.fates);
    const figuresOn = (id) => {
      const own = fates.filter(({ leg }) => osloDate(leg.departs) === id);
      // What leaves after a day's last poll is never reported.
      const delays = own.filter(
        (fate) =>
          !fate.isCancelled &&
          fate.isReported &&
          fate.leg.departs + fate.delayMinutes * MINUTE <= Date.parse(dateOf(fate.leg)) + DAY - 3 * MINUTE,
      );
      const cancelled = own.filter(({ isCancelled }) => isCancelled).length;
      return {
        id,
        planned: own.length,
        cancelled,
        measured: delays.length,
        within15: delays.filter(({ delayMinutes }) => delayMinutes <= 15).length,
      };
    };
    expect(found.day).toMatchObject(daily(7, figuresOn, FROM));
    expect(figuresOn(STRIKE).cancelled).toBeGreaterThan(10);
    expect(found).toMatchObject({ gaps: [{ minutes: 123 }], unmatched: 0 });
    expect(found.all.noData).toBeGreaterThan(0);
  },
);
