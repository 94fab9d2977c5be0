// The nightly job on real flights, night after night. ALL_NIGHTS=1 replays every night, and every large airline and airport.

import { describe, expect } from 'vitest';
import { DAY, HOUR } from '../../base/dates.js';
import { osloDate } from '../../formats/avinor/flights.js';
import { addDays } from '../support/feeds.js';
import { copyOf } from '../support/files.js';
import { testWith } from '../support/needs.js';
import { datesFrom, keyOf, nightly, spring, winter } from '../support/nights.js';
import { FAULTS } from '../support/servers.js';

const IS_ALL = Boolean(process.env.ALL_NIGHTS);
const test = (name, work) => testWith('material')(name, work, 3_600_000);

const isOf = (subjects) => (leg) => [leg.airline, leg.origin, leg.destination].some((code) => subjects.includes(code));

describe.each([
  ['status', 5],
  ['scheduled', 14],
])('the %s feed', (feed, ahead) => {
  /** The nights on which these dates come into the window. */
  const bringing = (first, last) => datesFrom(addDays(first, -ahead), addDays(last, -ahead));

  for (const [period, legsOf, all, sample] of [
    [
      'the clock change and Easter of 2017',
      spring,
      datesFrom('2017-02-18', addDays('2017-05-16', -ahead)),
      ['2017-03-24', '2017-03-26', '2017-04-01', '2017-04-13', '2017-04-14', '2017-04-18'],
    ],
    [
      'Christmas 2024',
      winter,
      datesFrom('2024-11-24', '2025-01-20'),
      ['2024-12-19', '2024-12-24', '2024-12-25', '2024-12-31', '2025-01-07'],
    ],
  ])
    test(`no sound night is refused around ${period}`, async () => {
      const [site, legs] = [await nightly(feed), await legsOf()];
      const nights = IS_ALL ? all : sample.map((date) => addDays(date, -ahead));
      const unpublished = [];
      for (const date of nights) {
        const { published, refusals, error } = await site.night(date, legs);
        if (!published?.didUpload) unpublished.push([date, refusals ?? error]);
      }
      expect(unpublished).toEqual([]);
    });

  /** Two sound nights, and then nights with a fault. Gives what came of those. */
  async function afterSoundNights(farEnd) {
    const [site, legs] = [await nightly(feed), await spring()];
    const [first] = bringing(farEnd, farEnd);
    for (const back of [2, 1]) expect((await site.night(addDays(first, -back), legs)).refused).toBeUndefined();
    const sound = site.work;
    return async (days, listed, options) => {
      site.work = copyOf(sound);
      const outcomes = [];
      for (const day of days) {
        const { published, refused, error } = await site.night(addDays(first, day), listed(legs, day), options);
        if (published) expect(await site.worstDate(legs, addDays(first, day))).toBeGreaterThanOrEqual(0.85);
        outcomes.push(published ? 'published' : (refused?.join(' ') ?? error));
      }
      return { outcomes, site, legs, first };
    };
  }

  const LARGE = IS_ALL ? ['OSL', 'BGO', 'TRD', 'TOS', 'BOO', 'SVG', 'WF', 'SK', 'DY', 'SK DY'] : ['OSL', 'SK DY'];
  for (const farEnd of IS_ALL ? ['2017-03-09', '2017-03-26', '2017-04-13'] : ['2017-04-13'])
    test(`a large airline or airport that goes from ${farEnd} on is refused by name, also when nothing published is left`, async () => {
      const replay = await afterSoundNights(farEnd);
      for (const subjects of LARGE.map((names) => names.split(' '))) {
        const without = (legs) => legs.filter((leg) => !isOf(subjects)(leg) || osloDate(leg.departs) < farEnd);
        const { outcomes } = await replay([0, ahead + 1], without);
        for (const subject of subjects)
          expect(outcomes).toEqual(Array(2).fill(expect.stringContaining(`shrunk:${subject}`)));
      }
    });

  test('redirected, one-way, doubled, renumbered and fading flights are refused by name', async () => {
    const replay = await afterSoundNights('2017-03-09');
    const outcomesOf = async (change, days = [0]) => (await replay(days, (legs) => legs.flatMap(change))).outcomes;
    const renumbered = (leg) => ({ ...leg, id: -leg.id, number: `9${leg.number}` });
    const redirected = (leg) =>
      leg.destination === 'TOS' && leg.origin !== 'BDU' ? { ...leg, destination: 'BDU' } : leg;
    expect(await outcomesOf(redirected)).toEqual([expect.stringContaining('shrunk:TOS')]);
    expect(await outcomesOf((leg) => (leg.destination === 'KRS' ? [] : leg))).toEqual([
      expect.stringContaining('shrunk:KRS'),
    ]);
    expect(await outcomesOf((leg) => (leg.airline === 'DY' ? [leg, renumbered(leg)] : leg))).toEqual(['grown:DY']);
    expect(
      await outcomesOf((leg) => ({ ...renumbered(leg), departs: leg.departs + HOUR, arrives: leg.arrives + HOUR })),
    ).toEqual([expect.stringMatching(/^retimed:network/)]);
    const faded = (leg) => (isOf(['RET'])(leg) && osloDate(leg.departs) >= '2017-03-09' ? [] : leg);
    expect(await outcomesOf(faded, [0, 1, 2, 3, 4])).toEqual([
      'published',
      ...Array(3).fill(expect.any(String)),
      'shrunk:RET',
    ]);
  });

  test('a first night without a hub is refused', async () => {
    const [site, legs] = [await nightly(feed), await spring()];
    const { refused } = await site.night(
      '2017-03-01',
      legs.filter((leg) => !isOf(['TRD'])(leg)),
    );
    expect(refused).toEqual(['blank:TRD']);
  });

  test('a loss of 7% each night is stopped by the second, stays so through Easter, and ends when the data is back', async () => {
    const replay = await afterSoundNights(addDays('2017-04-02', ahead));
    const days = IS_ALL ? [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10] : [0, 1, 5, 6, 9, 10];
    const thinned = (legs, day) =>
      legs.filter(({ id }) => day === 10 || (id * 0.6180339887) % 1 < Math.max(0.6, 0.93 ** (day + 1)));
    const { outcomes } = await replay(days, thinned);
    expect(outcomes.slice(1)).toEqual([...days.slice(2).map(() => expect.stringContaining('shrunk:')), 'published']);
  });

  test('times that are an hour off and an old file are refused; a strike and a stamp in the future are not', async () => {
    const replay = await afterSoundNights('2017-03-16');
    const shifted = (legs) => legs.map((leg) => ({ ...leg, departs: leg.departs + HOUR, arrives: leg.arrives + HOUR }));
    expect((await replay([0, ahead + 2], shifted)).outcomes).toEqual(
      Array(2).fill(expect.stringMatching(/^retimed:network/)),
    );
    if (feed === 'scheduled')
      expect((await replay([0], (legs) => legs, { ages: { TOS: 60 * DAY } })).outcomes).toEqual(['old_file:TOS']);

    const { outcomes, site, legs, first } = await replay([0], (all) => all, { ages: { TOS: -60 * DAY } });
    expect(outcomes).toEqual(['published']);
    const strike = legs.map((leg) => ({ ...leg, isCancelled: leg.airline !== 'WF' && leg.departs > Date.now() + DAY }));
    for (const day of [1, 2])
      expect((await site.night(addDays(first, day), strike)).published).toMatchObject({ overruled: [] });
  });

  test('with Oslo down, Bergen empty and Torp silent, the night is published and is right as far as it reaches', async () => {
    const [site, legs] = [await nightly(feed), await winter()];
    const silent = ['TRF'];
    const { published, refusals, error } = await site.night('2024-11-20', legs, { silent });
    expect(published ?? refusals ?? error).toMatchObject({ didUpload: true });
    const reached = Math.max(...[...(await site.timetable())].map((key) => key.split(' ')[3]));
    for (const date of ['2024-11-21', '2024-11-22']) {
      const result = await site.night(date, legs, {
        silent: [...silent, 'BGO'],
        faults: { OSL: FAULTS[500], HMR: FAULTS[403] },
      });
      expect(result).toMatchObject({
        published: { overruled: [] },
        borrowed: [{ airport: 'BGO' }, { airport: 'OSL' }],
      });
      const isKnown = (leg) => leg.origin !== 'TRF' && (feed === 'scheduled' || leg.destination !== 'TRF');
      const expected = legs.filter(
        (leg) => isKnown(leg) && !leg.isCancelled && leg.departs > Date.now() && leg.departs <= reached,
      );
      const coming = [...(await site.timetable())].filter((key) => key.split(' ')[3] > Date.now());
      expect(coming.sort()).toEqual([...new Set(expected.map(keyOf))].sort());
    }
  });
});

test('a refusal stands no longer than its fault, an allowance no longer than its loss, and a refused dump lends nothing', async () => {
  const [site, legs] = [await nightly('status'), await spring()];
  const lacking = (airline, isGone) =>
    legs.filter((leg) => leg.airline !== airline || !isGone(osloDate(leg.departs), leg.id));
  const night = async (...args) => (await site.night(...args)).refused ?? 'published';
  const dip = lacking('DY', (date) => date === '2017-04-04');
  expect(await night('2017-03-28', legs)).toBe('published');
  expect(await night('2017-03-30', dip, { allow: ['shrunk:DY'] })).toBe('published');
  expect(await night('2017-03-31', dip)).toBe('published');
  expect(
    await night(
      '2017-04-01',
      lacking('DY', (date) => date === '2017-04-04' || date >= '2017-04-06'),
    ),
  ).toEqual(['shrunk:DY']);
  const { published, borrowed } = await site.night('2017-04-02', dip, { faults: { LKN: FAULTS[500] } });
  expect([published.didUpload, borrowed[0].fetchedAt]).toEqual([true, '2017-03-31T02:58:00Z']);

  expect(await night('2017-04-07', legs)).toBe('published');
  expect(await night('2017-04-08', legs, { at: '10:00' })).toBe('published');
  expect(
    await night(
      '2017-04-09',
      lacking('SK', (date, id) => date === '2017-04-09' && id % 2),
    ),
  ).toEqual(['shrunk:SK']);
  expect(await night('2017-04-10', legs)).toBe('published');
});
