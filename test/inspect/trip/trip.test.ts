import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { backfill, trip } from '../../../index.js';
import { command } from '../../support/cli.js';
import { scheduled } from '../../support/feeds.js';
import { folderOf } from '../../support/files.js';
import { FEED } from '../../support/gtfs.js';
import { runOn } from '../../support/pipeline.js';

// The feed's times are UTC, and 2026-01-12 is a Monday.
const FLIGHTS = scheduled(
  'WF1 2026-01-12 LKN 05:00 BOO 05:25',
  'WF3 2026-01-12 LKN 06:00 BOO 06:30',
  'SK2 2026-01-12 BOO 06:59 OSL 08:20',
  'SK4 2026-01-12 BOO 07:00 TRD 08:00',
  'SK4 2026-01-12 TRD 08:10 OSL 09:00',
  'SK6 2026-01-15 OSL 21:00 BOO 22:30',
  'DY8 2026-01-12 BGO 07:00 SVG 07:40',
);

let work = '';
beforeAll(async () => {
  ({ work } = await runOn(FLIGHTS));
});
const ask = (...args) => command(['trip', ...args, '--work', work]);

test('a change between flights takes 30 minutes, and staying aboard takes none', async () => {
  const { status, stdout } = await ask('lkn', 'Oslo lufthavn', '--date', '12.01.2026', '--time', '6.30');
  expect(status).toBe(0);
  expect(stdout).toBe(`Leave at 07:00 on Monday 2026-01-12, and arrive at 10:00: 3 h, 1 change.
Times are in Europe/Oslo.

07:00  Leknes lufthavn (LKN): flight WF3
07:30  Bodø lufthavn (BOO)
       Change, 30 min (it needs 30 min)
08:00  Bodø lufthavn (BOO): flight SK4, via Trondheim lufthavn (TRD)
10:00  Oslo lufthavn (OSL)
`);
});

test('the library gives what the JSON has, and a setting changes the time of a change', async () => {
  const question = { from: 'LKN', to: 'OSL', date: '2026-01-12' };
  const answer = await trip({ work, ...question, settings: { flightChangeTime: '29min' } });
  // WF1 would do as well, but leaves earlier.
  expect(answer).toMatchObject({
    found: true,
    departs: '2026-01-12T07:00:00+01:00',
    arrives: '2026-01-12T09:20:00+01:00',
    changes: 1,
    rides: [
      { publicCode: 'WF3', from: { code: 'LKN' }, change: null },
      { publicCode: 'SK2', date: '2026-01-12', change: { seconds: 1740, minimumSeconds: 1740 } },
    ],
  });
  const printed = await ask('LKN', 'OSL', '--date', '2026-01-12', '--set', 'flightChangeTime=29min', '--json');
  expect(printed.json()).toEqual(answer);
});

test('the search goes on for three days after its date, and tells why it finds nothing', async () => {
  expect((await trip({ work, from: 'OSL', to: 'BOO', date: '2026-01-12' })).arrives).toBe('2026-01-15T23:30:00+01:00');
  const early = await ask('OSL', 'BOO', '--date', '2026-01-11');
  expect(early.status).toBe(1);
  expect(early.stdout).toContain('and arrives before Thursday 2026-01-15.');
  expect(early.stdout).toContain(
    'No journey picks up travellers at Oslo lufthavn on these dates; the next one runs on 2026-01-15.',
  );
  const notes = async (from, to, date) => (await trip({ work, from, to, date })).notes;
  expect(await notes('OSL', 'BOO', '2027-01-01')).toEqual([
    'The timetable runs from 2026-01-12 to 2026-01-15. Choose one of those days with --date.',
  ]);
  expect(await notes('BGO', 'OSL', '2026-01-12')).toEqual([expect.stringMatching(/lead there, on any date/)]);
  expect(await notes('OSL', 'TRD', '2026-01-12')).toEqual([expect.stringMatching(/do not connect in that time/)]);
});

test.each([
  [['Leknes', 'OSL'], 'The timetable has no stop "Leknes". Did you mean Leknes lufthavn?'],
  [['OSL', 'Oslo lufthavn'], '"OSL" and "Oslo lufthavn" both name Oslo lufthavn'],
  [['LKN', 'OSL', '--time', '06:00Z'], '--time must be a time of day such as 07:05, without a zone, not "06:00Z".'],
  [['LKN', 'OSL', '--date', '2026-02-30'], '--date must be a date'],
  [['LKN', 'OSL', '--set', 'maxWalk=1,000m'], 'maxWalk must be a distance with its unit'],
])('%j is refused', async (args, message) => {
  expect(await ask(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test('the report names the stops that cannot be reached or left', () => {
  const { cutOff } = JSON.parse(readFileSync(join(work, 'out/report.json'), 'utf8'));
  expect(cutOff.hub.name).toBe('Bodø lufthavn');
  expect(cutOff.stops.map(({ id, canBeReached, canBeLeft }) => [id.slice(-3), canBeReached, canBeLeft])).toEqual([
    ['BGO', false, false],
    ['LKN', false, true],
    ['SVG', false, false],
  ]);
  expect(readFileSync(join(work, 'out/report.html'), 'utf8')).toMatch(
    /3 stops cut off.*Leknes lufthavn.*Cannot be reached</s,
  );
});

test('a trip may start with a walk, and end on the next day', { tags: 'slow' }, async () => {
  const feed = {
    ...FEED,
    'stops.txt': `${FEED['stops.txt']}D,Torget,60.002,10.0,,\n`,
    'trips.txt': `${FEED['trips.txt']}1,week,loop,Torget,1\n`,
    'stop_times.txt': `${FEED['stop_times.txt']}loop,9:00:00,9:00:00,C,1\nloop,9:20:00,9:20:00,D,2\n`,
  };
  const { work } = await runOn(feed, { to: 'import' });
  const { stdout } = await command(['trip', 'Torget', 'C', '--date', '2026-01-05', '--work', work]);
  expect(stdout).toContain(`
Mon 23:46  Walk 222 m from Torget to Sentrum A, 4 min
Mon 23:50  Sentrum A: bus 1, via Brua
Tue 00:05  Sjøen
`);
  expect((await trip({ work, from: 'D', to: 'C', date: '2026-01-05', settings: { maxWalk: '0.2km' } })).found).toBe(
    false,
  );
});

test('a station is known by its own name, which its platforms need not have', { tags: 'slow' }, async () => {
  const { work } = await runOn(FEED, { to: 'import' });
  expect(await trip({ work, from: 'Sjøen', to: 'Sentrum', date: '2026-01-05' })).toMatchObject({
    destinations: [{ name: 'Sentrum A' }],
    arrives: '2026-01-05T07:15:00+01:00',
  });
});

test('a backfill’s workspace answers from its history, and says what that lacks', { tags: 'slow' }, async () => {
  const work = folderOf();
  await backfill({ archive: folderOf({ '2026-01-10.xml': FLIGHTS }), work, jobs: 1 });
  const answer = await trip({ work, from: 'LKN', to: 'OSL', date: '2026-01-12' });
  expect(answer).toMatchObject({
    arrives: '2026-01-12T09:20:00+01:00',
    notes: [expect.stringMatching(/No dump covers/)],
  });
});

test('a workspace without a timetable is refused', { tags: 'slow' }, async () => {
  const { work } = await runOn(FLIGHTS, { to: 'legs' });
  await expect(trip({ work, from: 'LKN', to: 'OSL' })).rejects.toMatchObject({ kind: 'badInput' });
});
