// @module-tag slow
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { command } from '../support/cli.js';
import { scheduled } from '../support/feeds.js';
import { folderOf } from '../support/files.js';
import { FEED } from '../support/gtfs.js';
import { builtFrom, runOn } from '../support/pipeline.js';
import { decodeFeed, gtfsRealtime, observed, replayInto, statusAt } from '../support/realtime.js';

const planned = async (input) => (await builtFrom(input, { to: 'write' })).work;
const flights = (...codes) => scheduled(codes.map((code) => `${code} 2026-01-12 BOO 14:00 LKN 14:25`));
const said = (time, news = '14:00 LKN', code = 'WF1') => ({
  [`${time}.xml`]: statusAt(`2026-01-12T${time}`, 'BOO', `1 ${code} D 2026-01-12T${news}`),
});
const NEWS = `
  select date::varchar, position, kind, if(is_cancelled, 'cancelled', epoch(expected_at - planned_at)::integer::varchar) as news
  from observations.events where news is not null order by planned_at, kind`;
const update = (time, more, trip) => ({
  [`${time}.pb`]: gtfsRealtime(`2026-01-${time}`, [{ tripUpdate: { trip: { tripId: 'out', ...trip }, ...more } }]),
});

test('a flight that is retimed and put back has no news', async () => {
  const work = await planned(flights('WF1'));
  await replayInto(work, { ...said('07:00'), ...said('08:00', '15:00 LKN') });
  expect(await observed(work, NEWS)).toEqual(['2026-01-12 1 departure 3600', '2026-01-12 2 arrival 3600']);
  expect(await replayInto(work, { ...said('09:00'), ...said('10:00') })).toMatchObject({ changes: 1 });
  expect(await observed(work, NEWS)).toEqual([]);
});

test('an old response does not overrule a newer one that only repeated the last word', async () => {
  const work = await planned(flights('WF1'));
  for (const response of [said('07:00'), said('09:00'), said('08:00', '14:00 LKN !C')])
    await replayInto(work, response);
  expect(await observed(work, NEWS)).toEqual([]);
});

test('after a rebuild, a cancelled flight is still streamed and a new one is counted', async () => {
  const [work, out] = [await planned(flights('WF1')), folderOf()];
  await replayInto(work, said('07:00', '14:00 LKN !C'));
  await runOn(flights('WF2'), { to: 'write', work });
  await command(['watch', '--work', work, '--out', out, '--replay', folderOf(said('08:00', '14:00 LKN', 'WF2'))]);
  const { entity } = decodeFeed(readFileSync(join(out, 'trip-updates.pb')));
  expect(entity.map(({ tripUpdate: { trip } }) => trip)).toMatchObject([
    { tripId: expect.stringContaining('WF1'), scheduleRelationship: 'CANCELED' },
    { tripId: expect.stringContaining('WF2') },
  ]);
  await replayInto(work, said('14:05', '14:00 LKN', 'WF2'));
  expect((await command(['punctuality', '--work', work, '--json'])).json()).toMatchObject({
    all: { planned: 2, cancelled: 1 },
    unwatched: 0,
    unmatched: 0,
  });
});

test('the same undated words on the next day are about the next run', async () => {
  const work = await planned(FEED);
  const late = { stopTimeUpdate: [{ stopId: 'C', arrival: { delay: 300 } }] };
  await replayInto(work, { ...update('12T22:30', late), ...update('13T22:30', late) });
  expect(await observed(work, NEWS)).toEqual(['2026-01-12 3 arrival 300', '2026-01-13 3 arrival 300']);
  expect((await command(['punctuality', '--work', work, '--arrivals'])).stdout).toContain(
    'For 1 of the measured arrivals, the source gave no actual time',
  );
});

test("a trip update replaces the last, and the trip's own delay holds up to a stop without data", async () => {
  const work = await planned(FEED);
  const dated = { startDate: '20260112' };
  const first = { stopId: 'A', departure: { delay: 60 } };
  await replayInto(work, {
    ...update('12T22:00', { stopTimeUpdate: [first, { stopId: 'B', scheduleRelationship: 1 }] }, dated),
    ...update('12T22:10', { stopTimeUpdate: [first] }, dated),
  });
  const delays = async () => (await observed(work, NEWS)).map((row) => row.split(' ').at(-1));
  expect(await delays()).toEqual(['60', '60', '60', '60']);
  await replayInto(
    work,
    update(
      '12T22:20',
      {
        delay: 600,
        stopTimeUpdate: [
          { stopId: 'A', departure: { delay: 600 } },
          { stopId: 'C', scheduleRelationship: 2 },
        ],
      },
      dated,
    ),
  );
  expect(await delays()).toEqual(['600', '600', '600']);
  await replayInto(work, update('12T22:30', { delay: 120 }, dated));
  expect(await delays()).toEqual(['120', '120', '120', '120']);
});
