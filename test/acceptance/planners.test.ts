import { readdirSync } from 'node:fs';
import { expect } from 'vitest';
import { notReadSentences } from '../../formats/planners/wording.js';
import { exported, tablesOf } from '../support/gtfs.js';
import { material, testWith, XSD } from '../support/needs.js';
import { runOn } from '../support/pipeline.js';
import { elementsIn, keyed } from '../support/planners.js';

const test = testWith('material', 'xsd');
const fault = (...parts) => material('faults/planners', ...parts);

/** What expected.txt says of each case. */
const CASES = {
  async 'interchange-terms'({ zip }) {
    const terms = (await elementsIn(zip))('ServiceJourneyInterchange').map((node) =>
      ['Priority', 'Guaranteed', 'MaximumWaitTime'].map((name) => node.value(name)),
    );
    expect(terms).toEqual([
      ['2', undefined, undefined],
      [undefined, 'false', 'PT300S'],
    ]);
  },

  async 'line-breaks'({ work }) {
    const values = Object.values(await tablesOf(await exported(work, 'gtfs')))
      .flat()
      .flatMap(Object.values);
    expect(values).toEqual(expect.arrayContaining(['Ved elva, mot sør', 'Går på hverdager. Ikke i jula.']));
    expect(values.filter((value) => /[\t\n\r]/.test(value))).toEqual([]);
  },

  async 'parent-station'({ zip, work, notRead }) {
    const places = (await elementsIn(zip))('StopPlace');
    const parents = places.filter((place) => keyed(place, 'IS_PARENT_STOP_PLACE').includes('true'));
    expect(parents.map(({ attributes }) => attributes.id)).toEqual(['TES:StopPlace:S']);

    const find = await elementsIn(await exported(work, 'epip'));
    expect(find('ServiceJourneyInterchange').map((node) => node.value('StaySeated'))).toEqual(['false', 'false']);
    const lines = find('ServiceJourneyPattern').map((node) => node.child('RouteView').ref('LineRef'));
    expect(lines).toEqual(['TES:Line:1', 'TES:Line:1', 'TES:Line:2', 'TES:Line:3']);

    const set = { quays: fault('parent-station/quays.csv') };
    const atQuays = await runOn(fault('parent-station/in'), { set, to: 'import' });
    const { transfers } = await tablesOf(await exported(atQuays.work, 'gtfs', { set }));
    const ofTrips = transfers.filter((row) => row.from_trip_id);
    expect(ofTrips.map((row) => `${row.from_trip_id} ${row.from_stop_id} ${row.to_trip_id} ${row.to_stop_id}`)).toEqual(
      ['b1 S1 b2 S1', 'b1 S1 t1 S2'],
    );

    expect(notReadSentences(notRead).slice(0, 2)).toEqual([
      expect.stringMatching(/^OpenTripPlanner will not read lines .*route type 1700/),
      expect.stringMatching(/^OpenTripPlanner will not read bans .*\(S2\) to .*\(S1\)/),
    ]);
  },
};

test('each known fault of what planners read has a case here', () =>
  expect(readdirSync(fault()).sort()).toEqual(Object.keys(CASES)));

for (const [name, check] of Object.entries(CASES))
  test(name, async () => {
    const run = await runOn(fault(name, 'in'), { set: { xsd: XSD } });
    expect(run).toMatchObject({ failure: undefined, validation: { valid: true } });
    await check(run);
  });
