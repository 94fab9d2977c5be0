import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { DAY, HOUR, MINUTE, utcDate, utcTime } from '../../base/dates.js';
import { osloDate } from '../../formats/avinor/flights.js';
import { run } from '../../index.js';
import { addDays, row } from './feeds.js';
import { folderOf, unzip } from './files.js';
import { material } from './needs.js';
import { query } from './pipeline.js';
import { STAND_IN_XSD } from './schemas.js';
import { fakeAvinor } from './servers.js';

// A leg here is { id, airline, number, origin, destination, departs, arrives, isCancelled }, with times in milliseconds.

const codesIn = (table) => new Set(readFileSync(`data/${table}.csv`, 'utf8').match(/^\w+(?=,)/gm));

/** The domestic scheduled legs of a real dump of the scheduled feed. */
export async function legsIn(dump) {
  const [airports, airlines] = [codesIn('airports'), codesIn('airlines')];
  const texts = dump.endsWith('.zip')
    ? Object.values(await unzip(dump))
    : readdirSync(dump).map((name) => readFileSync(join(dump, name), 'latin1'));
  return [...texts.join('').matchAll(/<flight .*?<\/flight>/gs)].flatMap(([xml], id) => {
    const field = Object.fromEntries(
      [...xml.matchAll(/<([\w.]+)>([^<]*)<\//g)].map(([, name, value]) => [name, value]),
    );
    const at = (time) => Date.parse(`${field['date.of.operation'].slice(0, 10)}T${time}`);
    const [origin, destination, airline] = ['departure.station', 'arrival.station', 'airline.designator'].map(
      (name) => field[name],
    );
    const [departs, arrives] = [at(field.std), at(field.sta) + (field.sta < field.std ? DAY : 0)];
    const isListed = airports.has(origin) && airports.has(destination) && airlines.has(airline);
    return isListed && origin !== destination && field['service.type'] === 'J'
      ? {
          id,
          airline,
          number: field['flight.number'],
          origin,
          destination,
          departs,
          arrives,
          isCancelled: 'cancelled' in field,
        }
      : [];
  });
}

const read = new Map();
const real = (name) => read.get(name) ?? read.set(name, legsIn(material('data/avinor', name))).get(name);
export const spring = () => real('scheduled-2017-02.zip');

/** That dump lacks the departures from Oslo and Bergen, so each flight that lands there gets a synthetic way back. */
export async function winter() {
  const legs = await real('scheduled-2024-11');
  const returns = legs
    .filter(({ destination, arrives }) => ['OSL', 'BGO'].includes(destination) && new Date(arrives).getUTCHours() < 21)
    .map(({ id, origin, destination, departs, arrives, ...leg }) => ({
      ...leg,
      id: -id,
      number: `9${leg.number}`,
      origin: destination,
      destination: origin,
      departs: arrives + 40 * MINUTE,
      arrives: 2 * arrives - departs + 40 * MINUTE,
    }));
  return [...legs, ...returns];
}

export const datesFrom = (first, last) =>
  Array.from({ length: (Date.parse(last) - Date.parse(first)) / DAY + 1 }, (_, day) => addDays(first, day));

const clock = (instant) => utcTime(instant).slice(11, 16);

function scheduledResponse(airport, legs, { PeriodFrom, PeriodTo }, stamp) {
  const rows = legs
    .filter(
      ({ origin, departs }) => origin === airport && PeriodFrom <= utcDate(departs) && utcDate(departs) <= PeriodTo,
    )
    .map(({ airline, number, origin, destination, departs, arrives, isCancelled }) =>
      row([airline + number, utcDate(departs), origin, clock(departs), destination, clock(arrives)].join(' '), {
        cancelled: isCancelled ? 'C' : undefined,
      }),
    );
  return `<flights airport="${airport}" time="${stamp}">${rows.join('\n')}</flights>`;
}

function statusResponse(airport, legs, { TimeFrom, TimeTo }, stamp, now) {
  const event = ({ id, airline, number, isCancelled }, side, time, other) =>
    time < now - TimeFrom * HOUR || time > now + TimeTo * HOUR
      ? ''
      : `<flight uniqueID="${id}"><airline>${airline}</airline><flight_id>${airline}${number}</flight_id><schedule_time>${utcTime(time)}</schedule_time><arr_dep>${side}</arr_dep><airport>${other}</airport>${isCancelled ? '<status code="C"/>' : ''}</flight>\n`;
  const rows = legs.map(
    (leg) =>
      (leg.origin === airport ? event(leg, 'D', leg.departs, leg.destination) : '') +
      (leg.destination === airport ? event(leg, 'A', leg.arrives, leg.origin) : ''),
  );
  return `<airport name="${airport}"><flights lastUpdate="${stamp}">${rows.join('')}</flights></airport>`;
}

export const keyOf = ({ airline, number, origin, destination, departs, arrives }) =>
  [airline + number, origin, destination, departs, arrives].join(' ');

/** A workspace that does its nightly job against a stand-in for Avinor, with default settings, on a clock that the test moves. */
export async function nightly(feed, set = {}) {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const [avinor, folder] = [await fakeAvinor(), folderOf()];
  const settings = {
    'fetch.feed': feed,
    'fetch.url': avinor.url,
    'fetch.interval': '0ms',
    'retry.delay': '0ms',
    'publish.folder': folder,
    xsd: STAND_IN_XSD,
    ...set,
  };
  const site = { avinor, settings, folder, work: folderOf() };

  /**
   * The job of a date, at 02:58 UTC or `at`, with the feed listing these legs. `ages` puts some airports' answers that long back in
   * time, and `silent` empties them.
   */
  async function night(date, legs, { ages = {}, silent = [], faults = {}, at = '02:58', ...options } = {}) {
    const now = Date.parse(`${date}T${at}Z`);
    vi.setSystemTime(now);
    const near = legs.filter(({ departs }) => Math.abs(departs - now) < 20 * DAY);
    avinor.faults = faults;
    avinor.bodyFor = (airport, url) => {
      const respond = feed === 'status' ? statusResponse : scheduledResponse;
      const stamp = utcTime(now - (ages[airport] ?? 0));
      return respond(airport, silent.includes(airport) ? [] : near, Object.fromEntries(url.searchParams), stamp, now);
    };
    const result = await run({ work: site.work, settings, fetch: true, publish: true, ...options }).catch(
      (error) => error.result ?? { error: error.message },
    );
    return { ...result, refused: result.refusals?.map(({ kind, allow }) => allow ?? kind) };
  }

  /** The legs of the workspace's timetable, by `keyOf`. */
  const timetable = async () =>
    new Set(
      await query(
        site.work,
        'select airline || flight_number, origin, destination, epoch_ms(departs_at), epoch_ms(arrives_at) from target.legs',
      ),
    );

  /** The least share of its true flights that a coming date has, of those that lie wholly in the window asked for. */
  async function worstDate(truth, today) {
    const listed = await timetable();
    const dates = Array.from({ length: feed === 'status' ? 6 : 15 }, (_, day) => addDays(today, day));
    const near = truth.filter(({ departs }) => Math.abs(departs - Date.parse(today)) < 16 * DAY);
    const dated = near
      .filter(({ isCancelled }) => !isCancelled)
      .map((leg) => [osloDate(leg.departs), listed.has(keyOf(leg))]);
    const shares = dates.map((date) => dated.filter(([day]) => day === date)).filter((legs) => legs.length > 5);
    return Math.min(...shares.map((legs) => legs.filter(([, isListed]) => isListed).length / legs.length));
  }
  return Object.assign(site, { night, timetable, worstDate });
}
