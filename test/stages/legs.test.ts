// @module-tag slow
import { describe, expect, test } from 'vitest';
import { daily, row, scheduled, status } from '../support/feeds.js';
import { runOn } from '../support/pipeline.js';

const GOOD = 'WF800 2026-01-12 BOO 07:00 LKN 07:25';
const LEGS =
  "select airline || flight_number || suffix, origin, destination, strftime(departs_at, '%d %H:%M'), strftime(arrives_at, '%d %H:%M') from target.legs order by all";
const DROPPED =
  'select line, reason, detail from target.dropped_rows join source.row_places using (row_id) order by row_id';
const legsOf = (input, set) => runOn(input, { to: 'legs', set });
const missingAirports = ({ warnings }) =>
  warnings.filter(({ kind }) => kind === 'missing_airport').map(({ subject }) => subject);

describe('the scheduled feed', () => {
  test('each row that is in no leg has one reason, and its line', async () => {
    const run = await legsOf(
      scheduled(
        GOOD,
        'KL1144 2026-01-12 OSL 10:00 AMS 12:00',
        'WF960 2026-01-12 TOS 05:00 TOS 05:25',
        row('SK7001 2026-01-12 OSL 10:00 BOO 11:30', { 'service.type': 'C' }),
        'VF101 2026-01-12 TOS 10:00 HFT 10:40',
        row('SK1 2026-01-12 OSL 10:00 BOO 11:30', { cancelled: 'C' }),
        'SK2 2026-01-12 OSL 10:00 BOO 10:00',
        'SK3 2026-01-12 OSL 10:00 BOO 22:01',
        'SK4 2026-01-12 OSL 10:00 KKN 10:20',
        GOOD,
        'SK5 2026-01-12 OSL 25:00 BOO 11:30',
      ),
      { maxUnreadable: '10%' },
    );
    expect(await run.query(DROPPED)).toEqual([
      '3 unlisted_airport AMS',
      '4 same_airport TOS',
      '5 not_scheduled C',
      '6 unlisted_airline VF',
      '7 cancelled',
      '8 no_duration 0 min',
      '9 too_long 721 min',
      '10 too_fast 1368 km in 20 min',
      '11 duplicate row 1',
      '12 unreadable std "25:00:00Z" is not a time of day',
    ]);
    expect(await run.query(LEGS)).toEqual(['WF800 BOO LKN 12 07:00 12 07:25']);
    expect(run.warnings.map(({ kind }) => kind)).toEqual(['unlisted_airline', 'unreadable_rows']);
  });

  test('twelve hours, and 1,000 km/h with two minutes allowed, are still published', async () => {
    const run = await legsOf(
      scheduled(
        'SK3 2026-01-12 OSL 10:00 BOO 22:00',
        'SK4 2026-01-12 OSL 10:00 KKN 11:21',
        'SK5 2026-01-12 OSL 10:00 KKN 11:20',
      ),
    );
    expect(await run.query(DROPPED)).toEqual(['4 too_fast 1368 km in 80 min']);
  });

  test('a leg is cancelled if either of its listings says so', async () => {
    const other = 'WF802 2026-01-12 BOO 09:00 LKN 09:25';
    const run = await legsOf(scheduled(GOOD, other, row(other, { cancelled: 'C' })));
    expect(await run.query(DROPPED)).toEqual(['3 cancelled', '4 cancelled']);
  });

  test('variations count days from the date of operation, and an early arrival time is the next day', async () => {
    const run = await legsOf(
      scheduled(
        'SK1 2026-01-12 OSL 23:30 BOO 01:00',
        row('SK2 2026-01-12 OSL 23:30 BOO 01:00', { 'variation.std': 'M1', 'variation.sta': '0' }),
        row('SK3 2026-01-12 OSL 00:30 BOO 02:00', { 'variation.std': '1' }),
      ),
    );
    expect(await run.query(LEGS)).toEqual([
      'SK1 OSL BOO 12 23:30 13 01:00',
      'SK2 OSL BOO 11 23:30 12 01:00',
      'SK3 OSL BOO 13 00:30 13 02:00',
    ]);
  });

  test('values as people type them give the same leg', async () => {
    const spellings = [
      { std: '07:00', sta: '7:25' },
      { std: '08:00:00+01:00', sta: '06:25:00.000-0100' },
      {
        'date.of.operation': ' 2026-01-12 ',
        'airline.designator': 'wf',
        'departure.station': ' boo',
        'service.type': 'j',
      },
      { 'date.of.operation': '2026-01-12+01:00', cancelled: 'false' },
    ];
    const run = await legsOf(scheduled(spellings.map((spelling) => row(GOOD, spelling))));
    expect(await run.query(LEGS)).toEqual(['WF800 BOO LKN 12 07:00 12 07:25']);
    expect(run.dropped).toEqual({ duplicate: 3 });
  });

  test('a time whose offset puts it on another day than its UTC date is not guessed at', async () => {
    const local = { std: '00:30+01:00', sta: '00:55+01:00' };
    const run = await legsOf(
      scheduled(row(GOOD, local), row(GOOD, { ...local, 'date.of.operation': '2026-01-12+01:00' })),
      { maxUnreadable: '50%' },
    );
    expect(await run.query(DROPPED)).toEqual([expect.stringMatching(/^2 unreadable .*another day/)]);
    expect(await run.query(LEGS)).toEqual(['WF800 BOO LKN 11 23:30 11 23:55']);
  });

  test('1% of unreadable rows pass, and more stop the run', async () => {
    const good = daily(99, (date) => `WF800 ${date} BOO 07:00 LKN 07:25`);
    const bad = row(GOOD, { 'date.of.operation': '2026-02-30' });
    expect((await legsOf(scheduled(good, bad))).dropped).toEqual({ unreadable: 1 });
    const { failure } = await legsOf(scheduled(good, bad, bad));
    expect(failure).toMatchObject({
      status: 2,
      message: expect.stringMatching(/2 of 101 rows.*\n.*dump.xml:101: date.of.operation "2026-02-30"/),
    });
  });

  test('a dump with nothing to publish says where its rows went', async () => {
    const { failure } = await legsOf(scheduled('KL1144 2026-01-12 OSL 10:00 AMS 12:00'));
    expect(failure).toMatchObject({
      status: 2,
      message: expect.stringContaining('every row was dropped (1 unlisted_airport)'),
    });
  });

  test('legs of one flight that overlap are both kept, and reported', async () => {
    const run = await legsOf(scheduled(GOOD, 'WF800 2026-01-12 BOO 07:10 LKN 07:35'));
    expect(run).toMatchObject({ legs: 2, warnings: [{ kind: 'overlapping_legs', subject: 'WF800 on 2026-01-12' }] });
  });

  test('an airport looks missing if its departures are absent or end early, but not if they are cancelled', async () => {
    const inbound = daily(20, (date) => `SK1 ${date} OSL 07:00 BGO 07:55`);
    const outbound = (days, more) => daily(days, (date) => row(`SK2 ${date} BGO 09:00 OSL 09:55`, more));
    expect(missingAirports(await legsOf(scheduled(inbound)))).toEqual(['BGO']);
    expect(missingAirports(await legsOf(scheduled(inbound, outbound(1))))).toEqual(['BGO']);
    expect(missingAirports(await legsOf(scheduled(inbound, outbound(20, { cancelled: 'C' }))))).toEqual([]);
  });
});

describe('the status feed', () => {
  test("a leg's ends are the airports of its two rows, whatever their airport fields say", async () => {
    const run = await legsOf({
      'BOO.xml': status('BOO', '1 WF892 D 2026-01-12T06:10 BOO RET', '2 WF892 A 2026-01-12T07:15 BOO RET'),
      'RET.xml': status('RET', '1 WF892 A 2026-01-12T06:35 BOO', '2 WF892 D 2026-01-12T06:50 BOO'),
    });
    expect(await run.query(LEGS)).toEqual(['WF892 BOO RET 12 06:10 12 06:35', 'WF892 RET BOO 12 06:50 12 07:15']);
  });

  test('rows pair by id and flight, and each row that does not has a reason', async () => {
    const run = await legsOf({
      'BOO.xml': status(
        'BOO',
        '1 WF800Z D 2026-01-12T07:00 LKN',
        '1 WF802 D 2026-01-12T07:05 SVJ LKN',
        '3 SK9 D 2026-01-12T07:00 CPH',
        '4 WF804 D 2026-01-12T09:00 LKN',
      ),
      'LKN.xml': status(
        'LKN',
        '1 WF800Z A 2026-01-12T07:25 BOO',
        '1 WF800Z A 2026-01-12T07:25 BOO',
        '4 WF804 A 2026-01-12T09:25 BOO !C',
      ),
    });
    expect(await run.query(LEGS)).toEqual(['WF800Z BOO LKN 12 07:00 12 07:25']);
    expect(await run.query(DROPPED)).toEqual([
      '3 no_partner LKN',
      '4 unlisted_airport CPH',
      '5 cancelled',
      '3 duplicate row 5',
      '4 cancelled',
    ]);
  });

  test('a flight that leaves an airport twice under one id gives two legs, also when the window cuts one off', async () => {
    const departures = ['1 WF8 D 2026-01-12T07:00 LKN', '1 WF8 D 2026-01-12T09:00 LKN'];
    const arrivals = ['1 WF8 A 2026-01-12T07:25 BOO', '1 WF8 A 2026-01-12T09:25 BOO'];
    const legs = async (leaving, landing) =>
      (await legsOf({ 'BOO.xml': status('BOO', leaving), 'LKN.xml': status('LKN', landing) })).query(LEGS);
    const [first, second] = ['WF8 BOO LKN 12 07:00 12 07:25', 'WF8 BOO LKN 12 09:00 12 09:25'];
    expect(await legs(departures, arrivals)).toEqual([first, second]);
    expect(await legs([departures[0], departures[0]], arrivals)).toEqual([first, 'WF8 BOO LKN 12 07:00 12 09:25']);
    expect(await legs(departures, arrivals[1])).toEqual([second]);
    expect(await legs(departures, [arrivals[0], '1 WF8 A 2026-01-12T05:25 BOO'])).toEqual([first]);
  });

  test('an airport that many rows without a partner point at looks missing', async () => {
    const run = await legsOf({
      'BOO.xml': status(
        'BOO',
        daily(12, (date, id) => [`${id} WF800 D ${date}T07:00 LKN`, `${id} SK1 D ${date}T09:00 OSL`]),
      ),
      'LKN.xml': status(
        'LKN',
        daily(12, (date, id) => `${id} WF800 A ${date}T07:25 BOO`),
      ),
      'OSL.xml': status('OSL'),
    });
    expect(missingAirports(run)).toEqual(['OSL']);
  });
});

test('legs that overlap after midnight in Oslo are named by that date, which is the one that explain takes', async () => {
  const rows = ['WF1 2026-01-12 BOO 23:05 LKN 23:35', 'WF1 2026-01-12 BOO 23:15 SVJ 23:45'];
  const { warnings } = await runOn(scheduled(...rows), { to: 'legs' });
  expect(warnings.map(({ message }) => message).join()).toContain('WF1 on 2026-01-13');
});
