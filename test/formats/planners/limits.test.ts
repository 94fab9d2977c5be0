// @module-tag slow
// Each limit in formats/planners/limits.ts is counted, and the summaries tell of it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LIMITS } from '../../../formats/planners/limits.js';
import { notReadLines } from '../../../formats/planners/wording.js';
import { command } from '../../support/cli.js';
import { folderOf } from '../../support/files.js';
import { FEED } from '../../support/gtfs.js';
import { written } from '../../support/planners.js';

const linesFor = async (format, edit) => notReadLines((await written(format, edit)).notRead).map((line) => line.trim());

const AWKWARD = `
  update lines set mode = 'selfDrive' where name = 'Hill line';
  update journeys set mode = 'unknown', submode = null, public_code = '1/2' where public_code = '102';
  update stops set stop_place_id = 'TST:StopPlace:town', stop_place_name = 'Town' where name = 'Stop b';
  update transfers set kind = 'forbidden' where id = 't1';
  update transfers set kind = 'stay_seated', is_guaranteed = false, minimum_seconds = 60, from_quay_id = 'TST:Quay:at-b'
  where id = 't4';
  update day_type_dates set date = '2026-03-29';
  update passing_times set arrival = arrival - 7 * 3600, departure = departure - 7 * 3600 where journey_id like '%out';`;

const EXPECTED = {
  netex: [
    'OpenTripPlanner will not read:',
    'lines of unknown mode (1): Hill line (2)',
    'journeys of unknown mode (1): back',
    'stops without a position (1): Stop c (c)',
    'bans on changing that are not between two journeys (1): Stop b (b) to Town',
    'transfers that are not between two journeys (2)',
    'minimum times of transfers between two journeys (1)',
    'longest waits of transfers that are not guaranteed (1)',
    'blocks (1)',
    'tariff zones of stops whose station has others too (1)',
    "names of stops that are not their station's (2)",
  ],
  epip: [
    'OpenTripPlanner will not read:',
    'lines of unknown mode (1): Hill line (2)',
    'journeys of unknown mode (1): back',
    'transfers between places (1)',
    'minimum times of transfers between two journeys (1)',
    'tariff zones of stops whose station has others too (1)',
    "names of stops that are not their station's (2)",
    'numbers of journeys (2)',
    'directions of patterns (2)',
    'shapes between stops (2)',
    'signs with vias (1)',
    'notices (1)',
    'MOTIS will not read:',
    'the right times of journeys at a clock change (1): 101 on 2026-03-29',
    'the stops of transfers in one vehicle in mid-journey (1): Stop b (b) to Stop c (c)',
    'transfers between places (1)',
    'minimum times of transfers between two journeys (1)',
    'numbers of journeys that give no integer (1)',
    'shapes between stops (2)',
    'signs with vias (1)',
    'notices of lines and journeys (1)',
  ],
  gtfs: ['OpenTripPlanner will not read:', 'the mode of miscellaneous routes (2): Coast line (1); Hill line (2)'],
};

test.each(Object.keys(EXPECTED))('%s: each limit is counted', async (format) => {
  // The other formats refuse a stop without a position.
  const unplaced = format === 'netex' ? "update stops set latitude = null, longitude = null where name = 'Stop c'" : '';
  expect(await linesFor(format, AWKWARD + unplaced)).toEqual(EXPECTED[format]);
  const ofFormat = LIMITS.filter(({ formats }) => Object.values(formats).flat().includes(format));
  expect(ofFormat.filter(({ what }) => !EXPECTED[format].some((line) => line.startsWith(`${what} (`)))).toEqual([]);
});

test('nothing is said of what is read: a nearest mode, a submode alone, a national quay, a zone on a part', async () => {
  const edit = `
    delete from transfers where id != 't4';
    delete from blocks;
    update journeys set block_id = null, mode = null, submode = null;
    update lines set mode = if(name = 'Hill line', 'urbanRail', 'unknown');
    update stops set name = 'Town', stop_place_id = 'TST:StopPlace:town', stop_place_name = 'Town' where name != 'Stop b';
    update stops set quay_id = 'NSR:Quay:1', latitude = null, longitude = null where name = 'Stop b'`;
  expect(await linesFor('netex', edit)).toEqual([]);
});

test('only the journeys that the clock change reaches are named, also from the day before', async () => {
  const lines = await linesFor(
    'epip',
    `insert into day_type_dates select 'TST:DayType:monday', unnest(['2026-10-23', '2026-10-24', '2026-10-25']::date[]);
     update passing_times set arrival = 28 * 3600 where journey_id like '%out' and position = 3`,
  );
  expect(lines).toContain('the right times of journeys at a clock change (1): 101 on 2026-10-24');
});

test('a run, its report and an export say so, and count only what the filters keep', async () => {
  const routes = 'route_id,route_long_name,route_type\n1,Funfair,1700\n2,Bus,3\n';
  const feed = { ...FEED, 'routes.txt': routes, 'trips.txt': FEED['trips.txt'].replace('1,week,back', '2,week,back') };
  const work = folderOf();
  const said = 'lines of unknown mode (1): Funfair (1, route type 1700)';
  const run = await command(['run', folderOf(feed), '--work', work]);
  expect(run.stdout).toContain(`OpenTripPlanner will not read:\n  ${said}\n`);
  expect(readFileSync(join(work, 'out/report.html'), 'utf8')).toContain(`OpenTripPlanner will not read ${said}.`);
  expect((await command(['run', '--work', work, '--json'])).json().notRead[0]).toEqual({
    planner: 'OpenTripPlanner',
    what: 'lines of unknown mode',
    total: 1,
    examples: ['Funfair (1, route type 1700)'],
  });

  const toEpip = ['export', '--work', work, '--format', 'epip', '--out', join(folderOf(), 'epip.zip')];
  expect((await command(toEpip)).stdout).toContain(said);
  expect((await command([...toEpip, '--line', 'Bus'])).stdout).not.toContain('unknown mode');
});

test("an input's own TripNr counts if it is no integer, and an example stays on one line", async () => {
  const lines = await linesFor(
    'epip',
    `update journeys set key_values = '[{"key": "TripNr", "value": "abc"}]' where public_code = '102';
    update lines set mode = 'unknown', submode = null, name = e'Hill\\n line' where name = 'Hill line'`,
  );
  expect(lines).toContain('numbers of journeys that give no integer (1)');
  expect(lines).toContain('lines of unknown mode (1): Hill line (2)');
});
