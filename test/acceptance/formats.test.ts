import { readdirSync } from 'node:fs';
import computeStopovers from 'gtfs-utils/compute-stopovers.js';
import { expect } from 'vitest';
import { diff } from '../../index.js';
import { execute } from '../support/cli.js';
import { looseEndsInNetex } from '../support/closure.js';
import { exported, sortedReader, tablesOf } from '../support/gtfs.js';
import { material, testWith, XSD } from '../support/needs.js';
import { runOn } from '../support/pipeline.js';
import { reportOn } from '../support/validation.js';

const test = testWith('material', 'xsd', 'python');
const asEpip = (path) => reportOn(path, { profile: 'epip', set: { xsd: XSD, epipXsd: material('xsd/epip') } });

test('the GTFS and EPIP of both real dumps and of every case have the right timetable, and the EPIP passes both schemas', async () => {
  const cases = readdirSync(material('cases'))
    .filter((name) => name.endsWith('.xml'))
    .map((name) => `cases/${name}`);
  for (const dump of ['data/avinor/scheduled-2024-11', 'data/avinor/scheduled-2017-02.zip', ...cases].map((path) =>
    material(path),
  )) {
    const { work } = await runOn(dump, { to: 'journeys' });
    const zips = [await exported(work, 'gtfs'), await exported(work, 'epip')];
    for (const zip of zips)
      expect((await execute('python3', [material('tools/check-timetable'), dump, zip])).stdout, dump).toMatch(
        /: 0 missing, 0 extra/,
      );
    expect((await asEpip(zips[1])).findings).toEqual([]);
  }
}, 600_000);

test('real EPIP passes as EPIP, and Nordic NeTEx does not', async () => {
  expect((await asEpip(material('data/netex/epip-hamburg'))).valid).toBe(true);
  expect((await asEpip(material('data/netex/flb.zip'))).counts).toMatchObject({
    XML_SCHEMA_ERROR: expect.any(Number),
    EPIP_FRAME_TYPE: expect.any(Number),
  });
});

test('gtfs-utils finds the instants of the dump in our GTFS, on the nights the clocks change too', async () => {
  for (const dump of [material('cases/clock-change.xml'), 'data/sample.xml']) {
    const run = await runOn(dump, { to: 'journeys' });
    const tables = await tablesOf(await exported(run.work, 'gtfs'));
    const departures = [];
    const ends = new Set();
    for await (const stopover of computeStopovers(sortedReader(tables), 'Europe/Oslo')) {
      departures.push(`${stopover.stop_id} ${stopover.departure}`);
      ends.add(`${stopover.stop_id} ${stopover.arrival}`);
    }
    expect(departures).toEqual(
      expect.arrayContaining(await run.query('select origin, epoch(departs_at)::bigint from target.legs')),
    );
    expect([...ends]).toEqual(
      expect.arrayContaining(await run.query('select destination, epoch(arrives_at)::bigint from target.legs')),
    );
    expect(departures).toHaveLength(run.legs + run.datedJourneys);
  }
});

for (const [name, datedJourneys] of Object.entries({
  'flb.zip': 544,
  'vyg.zip': 375,
  'ruter-minimal': 49,
  'epip-hamburg': 22_136,
})) {
  test(`${name} loads its ${datedJourneys} dated journeys, and its re-export does not differ`, async () => {
    const delivery = material('data/netex', name);
    const run = await runOn(delivery, { set: { xsd: XSD } });
    expect(run).toMatchObject({ datedJourneys, validation: { valid: true } });
    const hasPlaces = (await run.query('from target.stops where latitude is null')).length === 0;
    for (const format of hasPlaces ? ['netex', 'epip'] : ['netex']) {
      const zip = await exported(run.work, format);
      expect(await diff({ old: delivery, new: zip })).toMatchObject({
        lines: [],
        old: { journeys: datedJourneys },
        new: { journeys: datedJourneys, uncovered: { journeys: 0 } },
      });
      expect(await looseEndsInNetex(zip)).toEqual([]);
      if (format === 'epip') expect((await asEpip(zip)).findings).toEqual([]);
    }
  });
}
