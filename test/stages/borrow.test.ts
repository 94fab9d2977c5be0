// @module-tag slow
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../base/dates.js';
import { markDump } from '../../stages/fetch/dumps.js';
import { command } from '../support/cli.js';
import { airportsFile } from '../support/network.js';
import { keyOf, nightly } from '../support/nights.js';
import { runOn } from '../support/pipeline.js';
import { FAULTS } from '../support/servers.js';

const HOPS = ['OSL BGO', 'BGO OSL', 'OSL TRD', 'TRD OSL', 'BGO TRD', 'TRD BGO', 'BGO TRF', 'TRF BGO'];

/** Synthetic: two flights a day on each hop, for three weeks. */
const LEGS = Array.from({ length: 21 * 2 * HOPS.length }, (_, id) => {
  const [origin, destination] = HOPS[id % HOPS.length].split(' ');
  const number = id % (2 * HOPS.length);
  const departs = Date.parse('2026-01-08T08:00Z') + Math.floor(id / (2 * HOPS.length)) * DAY + number * 30 * MINUTE;
  return { id, airline: 'SK', number: String(number + 1), origin, destination, departs, arrives: departs + HOUR };
});
const airports = airportsFile('OSL', 'BGO', 'TRD', 'TRF');
const BUILD = { publish: false, to: 'legs', silent: ['TRF'] };

test("an airport that is down has yesterday's rows, in step with the other ends, and the dump replays to the same bytes", async () => {
  const site = await nightly('status', { airports });
  const first = await site.night('2026-01-12', LEGS, { faults: { TRF: FAULTS[500] } });
  expect(first).toMatchObject({ published: { didUpload: true }, dropped: { not_covered: 30 } });
  expect(first.warnings).toMatchObject([{ subject: 'TRF', message: expect.stringContaining('SK15, SK16, SK7, SK8') }]);

  const later = ({ departs, arrives, ...leg }) => ({
    ...leg,
    departs: departs + 2 * HOUR,
    arrives: arrives + 2 * HOUR,
  });
  const changed = LEGS.map((leg) => (leg.id === 112 ? later(leg) : { ...leg, isCancelled: leg.id === 113 }));
  const second = await site.night('2026-01-13', changed, { faults: { OSL: FAULTS[500], TRF: FAULTS[500] } });
  expect(second).toMatchObject({
    published: { didUpload: true, overruled: [] },
    borrowed: [{ airport: 'OSL', cause: 'the server answered HTTP 500', fetchedAt: '2026-01-12T02:58:00Z' }],
    lastDate: '2026-01-17',
    passedOver: [],
  });
  const flying = changed.filter(
    ({ origin, destination, isCancelled }) => ![origin, destination].includes('TRF') && !isCancelled,
  );
  const inReach = flying.filter(
    ({ departs }) => departs >= Date.now() - 36 * HOUR && departs < Date.parse('2026-01-18'),
  );
  expect(await site.timetable()).toEqual(new Set(inReach.map(keyOf)));

  const note = 'OSL&#39;s rows are borrowed from the dump of 2026-01-12 03:58';
  expect(readFileSync(join(site.work, 'out/report.html'), 'utf8')).toContain(note);
  const explain = (...args) => command(['explain', ...args, '--work', site.work]);
  expect((await explain('SK1', '--date', '2026-01-15')).stdout).toMatch(
    /OSL 11:00.*OSL.xml.*borrowed from the dump of 2026-01-12 03:58/s,
  );
  expect((await explain('DY1')).stderr).toMatch(/no flight DY1.*does not cover TRF.*OSL's rows are borrowed/s);
  expect(readFileSync((await runOn(second.dump, { to: 'write' })).zip)).toEqual(readFileSync(second.delivery));
});

test('an empty answer is borrowed for too, for two nights and never from a refused dump or at second hand', async () => {
  const site = await nightly('scheduled', { airports });
  await site.night('2026-01-11', LEGS, BUILD);
  markDump((await site.night('2026-01-12', LEGS, BUILD)).dump, true);
  const { borrowed, dump } = await site.night('2026-01-13', LEGS, { ...BUILD, silent: ['OSL', 'TRF'] });
  expect(borrowed).toMatchObject([
    { airport: 'OSL', cause: expect.stringContaining('looks missing'), fetchedAt: '2026-01-11T02:58:00Z' },
  ]);
  expect(readdirSync(dump)).toEqual(['BGO.xml', 'OSL.xml', 'OSL.xml.unused', 'TRD.xml', 'TRF.xml', 'borrowed.json']);
  expect((await site.night('2026-01-14', LEGS, { ...BUILD, faults: { OSL: FAULTS[500] } })).error).toMatch(
    /1 of 4 airports.*OSL.*No dump of the last 2d/s,
  );
  expect(
    (await site.night('2026-01-14', LEGS, { ...BUILD, faults: { BGO: FAULTS[500], TRD: FAULTS[500] } })).error,
  ).toContain('2 of 4 airports');
});

test('an airport that is taken out of the table, as the on-call guide says, has no flights either way', async () => {
  const site = await nightly('scheduled', { airports });
  await site.night('2026-01-12', LEGS);
  const settings = { ...site.settings, airports: airportsFile('OSL', 'BGO', 'TRF') };
  const { refused = [] } = await site.night('2026-01-13', LEGS, { settings, faults: { TRD: FAULTS[500] } });
  expect(refused.filter((name) => !name.startsWith('shrunk:'))).toEqual([]);
  const { night } = await site.night('2026-01-13', LEGS, { settings, at: '04:00', allow: refused });
  expect(night.outcome).toBe('published');
  expect([...(await site.timetable())].filter((leg) => leg.includes('TRD'))).toEqual([]);
});
