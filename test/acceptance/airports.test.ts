import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { command } from '../support/cli.js';
import { fileOf, folderOf } from '../support/files.js';
import { material, testWith, XSD } from '../support/needs.js';
import { runOn } from '../support/pipeline.js';

const test = testWith('material', 'xsd');
const fault = (path) => material(`faults/flights/${path}`);

async function expectMoveFrom(setting, file) {
  const set = { xsd: XSD, [setting]: fault(`airport-moves/${file}`) };
  const run = await runOn(fault('airport-moves/dump.xml'), { set });
  expect(run).toMatchObject({ datedJourneys: 20, lines: 1, validation: { valid: true, schema: 'official' } });

  const delivered = await runOn(run.zip, { to: 'import' });
  const quays = await delivered.query(`
    select quay_id, count(*), min(date)::varchar, max(date)::varchar
    from target.dated_journeys join target.journeys on journeys.id = journey_id
    join target.pattern_stops using (pattern_id) join target.stops on stops.id = stop_id
    where code = 'BOO' group by all order by all`);
  expect(quays).toEqual(['NSR:Quay:9002 14 2030-05-01 2030-05-07', 'NSR:Quay:9003 6 2030-05-08 2030-05-10']);
}

test('a move in the airports table gives each date its own quay', () => expectMoveFrom('airports', 'airports.csv'));

test('a move in the stop register gives each date its own quay', () => expectMoveFrom('stopRegister', 'register.xml'));

test('the summary, the report and the JSON name a new airport', async () => {
  const args = ['run', fault('new-airport/dump.xml'), '--work', folderOf()];
  const note = /XRA looks like a new airport: WF has 14 flights there from 2027-02-01 .*: XRA,SHORT_NAME,/;
  expect((await command(args)).stdout).toMatch(note);
  const { newAirports, report } = (await command([...args, '--json'])).json();
  expect(newAirports).toMatchObject([{ airport: 'XRA', airlines: ['WF'], flights: 14, firstDate: '2027-02-01' }]);
  expect(readFileSync(report, 'utf8')).toMatch(note);
});

/** The real rows are departures without their arrivals, and a run needs at least one whole leg. */
const EXTRA_FLIGHT = `flight,origin,departs,destination,arrives,first_date,last_date
WF1,OSL,12:00,BGO,13:00,2026-01-01,2026-01-31`;

test("none of the airports abroad in Oslo's real departures is named as new", async () => {
  const dump = material('data/avinor/status-2026-01-OSL.xml');
  const extraFlights = fileOf(EXTRA_FLIGHT, 'extra.csv');
  const run = await runOn(dump, { set: { extraFlights }, to: 'legs' });
  expect(run.dropped.unlisted_airport).toBeGreaterThan(30);
  expect(run.newAirports).toBeUndefined();
});
