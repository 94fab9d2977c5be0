import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Database } from '../../base/database.js';
import { seededRandom } from '../../formats/avinor/synthetic-flights.js';
import { addDays, daily } from '../support/feeds.js';
import { folderOf } from '../support/files.js';
import { addNights, askHistory } from '../support/history.js';
import { IS_THOROUGH } from '../support/needs.js';

const [NIGHTS, REACH] = [7, 4];
/** No loss is too large here. */
const SET = { 'publish.handful': 1000 };

const clock = (minutes) => new Date(minutes * 60_000).toISOString().slice(11, 16);

/** Nights whose window moves on, in which flights with a morning and an evening turn change at random, and all that changed. */
function generated(seed) {
  const random = seededRandom(seed);
  const legs = daily(
    NIGHTS + REACH,
    (date) => ['WF1', 'WF2'].flatMap((flight) => [1, 2].map((turn) => ({ flight, date, turn, start: 480 * turn }))),
    '2026-02-01',
  );
  const changes = [];
  const nights = daily(
    NIGHTS,
    (night) => {
      const open = legs.filter(({ date }) => date >= night && date < addDays(night, REACH));
      for (const leg of open) {
        const choices = {
          undefined: ['added'],
          scheduled: ['retimed', 'cancelled', 'withdrawn'],
          cancelled: ['reinstated', 'withdrawn'],
          withdrawn: ['reinstated'],
        }[leg.status];
        if (leg.status && random() > 0.3) continue;
        const change = choices[Math.floor(random() * choices.length)];
        leg.status = /cancelled|withdrawn/.test(change) ? change : 'scheduled';
        leg.start += change === 'retimed' ? 5 : 0;
        changes.push(`${night} ${leg.flight} ${leg.date} ${leg.turn} ${change}`);
      }
      const listed = open.filter(({ status }) => status !== 'withdrawn');
      const edges = daily(
        REACH,
        (date) => ['05:00 BGO 06:00', '21:00 BGO 22:00'].map((times) => `SK9 ${date} OSL ${times}`),
        night,
      );
      return {
        date: night,
        legs: [
          ...edges,
          ...listed.map(
            ({ flight, date, start, status }) =>
              `${flight} ${date} BOO ${clock(start)} TOS ${clock(start + 45)}${status === 'cancelled' ? ' C' : ''}`,
          ),
        ],
      };
    },
    '2026-02-01',
  );
  return {
    nights,
    changes,
    latest: legs
      .filter(({ status }) => status)
      .map(({ flight, date, turn, status }) => `${flight} ${date} ${turn} ${status}`),
  };
}

const QUERIES = [
  "select dump, flight, date, turn, change from history.changes where flight != 'SK9'",
  "select flight, date, turn, status from history.latest where flight != 'SK9'",
  "select dump, flight, date, origin, clock(departs_at), destination, clock(arrives_at), if(is_cancelled, 'C', null) from history.legs",
];

test('the history has the known changes, in any order of arrival, from any shards, and after a dump is redone', {
  tags: 'slow',
}, async () => {
  const arrivals = fc.array(fc.record({ shard: fc.nat(1), round: fc.nat(2), isRedone: fc.boolean() }), {
    minLength: NIGHTS,
    maxLength: NIGHTS,
  });
  await fc.assert(
    fc.asyncProperty(fc.nat(), arrivals, async (seed, arriving) => {
      const { nights, changes, latest } = generated(seed);
      const shards = [folderOf(), folderOf()];
      for (const [shard, work] of shards.entries())
        for (const round of [0, 1, 2]) {
          const arrives = (at) => arriving[at].shard === shard && arriving[at].round === round;
          const early = (at) =>
            arriving[at].shard === shard && arriving[at].round === round + 1 && arriving[at].isRedone;
          const some = nights.flatMap((night, at) =>
            arrives(at) ? night : early(at) ? { ...night, legs: night.legs.slice(0, -3) } : [],
          );
          if (some.length > 0) await addNights(work, some, SET);
        }
      cpSync(shards[1], shards[0], { recursive: true });
      await addNights(shards[0], [], SET);
      const listings = nights.flatMap(({ date, legs }) => legs.map((leg) => `${date} ${leg}`));
      expect((await askHistory(shards[0], ...QUERIES)).map((rows) => rows.sort())).toEqual(
        [changes, latest, listings].map((rows) => rows.sort()),
      );
    }),
    { seed: 15, numRuns: IS_THOROUGH ? 8 : 2 },
  );
});

test('a night adds one file of what changed', async () => {
  const [{ nights }, work] = [generated(1), folderOf()];
  const files = () =>
    readdirSync(join(work, 'history'), { recursive: true }).filter((name) => /^(changes|_new).*parquet$/.test(name));
  await addNights(work, nights.slice(0, 3), SET);
  const before = files();
  await addNights(
    work,
    [{ ...nights[2], date: '2026-02-03', name: 'later', feed: 'status', legs: nights[2].legs.slice(0, -1) }],
    SET,
  );
  expect(files()).toEqual(expect.arrayContaining(before));
  expect(files()).toHaveLength(4);
  expect(await askHistory(work, 'select count(*) from history_events where position = 4')).toEqual([['1']]);
});

test('a dump with a few changes among many legs is not put to the full checks, which are slow', async () => {
  const legs = (moved) =>
    daily(
      12,
      (date) =>
        Array.from({ length: 20 }, (_, number) => {
          const times = number < moved ? 'OSL 14:00 TRD 15:00' : 'OSL 12:00 TRD 13:00';
          return `DY${number + 10} ${date} ${times}`;
        }),
      '2026-02-10',
    ).flat();
  async function isFullyChecked(moved) {
    const runFile = vi.spyOn(Database.prototype, 'runFile');
    const nights = [legs(0), legs(moved)].map((each, index) => ({ date: `2026-02-0${index + 1}`, legs: each }));
    await addNights(folderOf(), nights);
    const files = runFile.mock.calls.map(([file]) => file);
    runFile.mockRestore();
    return files.includes('archive/history/fold/compared.sql');
  }
  expect(await isFullyChecked(1)).toBe(false);
  expect(await isFullyChecked(10)).toBe(true);
});
