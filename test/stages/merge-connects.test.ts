// @module-tag slow
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runSummary } from '../../cli/text/run-summary.js';
import { diff, trip } from '../../index.js';
import { command } from '../support/cli.js';
import { scheduled } from '../support/feeds.js';
import { folderOf } from '../support/files.js';
import { exported, FEED, tablesOf } from '../support/gtfs.js';
import { builtFrom, query, runOn } from '../support/pipeline.js';

const FLIGHTS = scheduled('WF1 2026-01-12 BOO 07:00 LKN 07:25', 'WF3 2026-01-12 BOO 09:00 LKN 09:25');

const edited = (...edits) =>
  Object.fromEntries(
    Object.entries(FEED).map(([name, text]) => [
      name,
      edits.reduce((all, [from, to]) => all.replaceAll(from, to), text),
    ]),
  );

const notesOf = ({ warnings }, kind) => warnings.filter((note) => note.kind === kind).map(({ message }) => message);

/** A folder with flights, and a bus that ends at 07:15 on weekdays 222 m from the airport that they leave at 08:00. */
async function flightsAndBus() {
  const [position] = await (await builtFrom(FLIGHTS)).query(
    "select latitude + 0.002, longitude from target.stops where code = 'BOO'",
  );
  const bus = edited(['Sentrum A,60.0,10.0', `Sentrum A,${position.replace(' ', ',')}`]);
  const files = Object.entries(bus).map(([name, text]) => [`bus/${name}`, text]);
  return folderOf({ 'flights.xml': FLIGHTS, ...Object.fromEntries(files) });
}

test('the summary and the report say where inputs meet, and the proposed transfers reach each output', async () => {
  const cwd = await flightsAndBus();
  const work = join(cwd, 'work');
  const { stdout } = await command(['run', 'flights.xml', 'bus'], { cwd });
  expect(stdout).toMatch(/flights +1 +2026-01-12 to 2026-01-12\n +bus +20 +2026-01-05 to 2026-01-30\n +in common +1 /);
  expect(stdout).toContain('flights and bus meet at 1 place:\n  Bodø lufthavn and Sentrum  222 m apart');
  expect(stdout).toContain('no transfer for 2 walks from one input to another');
  expect(stdout).not.toMatch(/share no|has too/);
  expect(readFileSync(join(work, 'out/report.html'), 'utf8')).toMatch(/where the inputs meet.*Sentrum.*222 m apart/s);
  const ask = () => trip({ work, from: 'Sjøen', to: 'LKN', date: '2026-01-12' });
  const byWalk = await ask();
  expect(byWalk.rides[1]).toMatchObject({ publicCode: 'WF1', change: { minimumSeconds: 2040, transfer: null } });

  // The table as it is proposed gives the change the time that trip gave it.
  await command(['sql', 'from target.proposed_transfers', '--out', 'transfers.csv'], { cwd });
  const again = async () => (await command(['run', '--set', 'transfers=transfers.csv', '--json'], { cwd })).json();
  const joined = await again();
  expect(joined).toMatchObject({ merge: { proposedTransfers: 0 }, validation: { errors: 0 } });
  expect((await ask()).rides[1].change).toMatchObject({ minimumSeconds: 2040, transfer: expect.any(String) });
  const { transfers } = await tablesOf(await exported(work, 'gtfs'));
  expect(transfers.map((row) => `${row.from_stop_id} ${row.to_stop_id} ${row.min_transfer_time}`).sort()).toEqual([
    'A BOO 2040',
    'BOO A 2040',
  ]);
  for (const zip of [join(work, 'out/netex.zip'), await exported(work, 'epip')]) {
    const { query } = await runOn(zip, { to: 'import' });
    expect(await query('select minimum_seconds from target.transfers')).toEqual(['2040', '2040']);
  }

  // As a Norwegian spreadsheet saves it, with stops named as in the filters.
  writeFileSync(
    join(cwd, 'transfers.csv'),
    '\ufefffrom_stop;to_stop;minutes\r\nsentrum a;BOO;45,5\r\nBOO;A;Forbidden\r\n',
  );
  await again();
  expect((await ask()).rides[1]).toMatchObject({ publicCode: 'WF3', change: { minimumSeconds: 2730 } });
  expect(await query(work, 'select kind from target.transfers order by all')).toEqual(['forbidden', 'minimum_time']);
});

test('inputs that share no date, and do not meet, are warned of', async () => {
  const run = await runOn([FLIGHTS, edited(['202601', '202701'])], { to: 'import' });
  const [flights, bus] = run.inputs.map(({ name }) => name);
  expect(run.merge).toMatchObject({ overlap: { dates: 0, firstDate: null }, meetings: [] });
  expect(notesOf(run, 'no_common_date')).toEqual([
    `The inputs share no date: ${flights} runs from 2026-01-12 to 2026-01-12, ${bus} runs from 2027-01-05 to 2027-01-29.`,
  ]);
  expect(notesOf(run, 'inputs_apart')).toEqual([expect.stringContaining(`${flights}, ${bus}.`)]);
});

test('a timetable merged with its own GTFS has its journeys twice, unless only the first are kept', async () => {
  const own = await builtFrom(FLIGHTS);
  const inputs = [FLIGHTS, await exported(own.work, 'gtfs')];
  const both = await runOn(inputs, { to: 'import' });
  expect(both.datedJourneys).toBe(4);
  expect(notesOf(both, 'duplicate_journeys')).toEqual([
    expect.stringMatching(/^gtfs has 2 journeys \(2 dated\) that \S+ has too.*Both are kept/),
  ]);

  const first = await runOn([], { work: both.work, to: 'import', set: { duplicateJourneys: 'drop' } });
  expect(first).toMatchObject({ ran: ['import'], datedJourneys: 2, leftOut: { duplicate: 2 } });
  expect(first.warnings.map(({ kind }) => kind)).not.toContain('inputs_apart');
  expect(notesOf(first, 'duplicate_journeys')).toEqual([expect.stringContaining('so gtfs adds no journeys.')]);
  expect(runSummary(first).join('\n')).toMatch(/gtfs +\d+ .*, before its duplicates were dropped/);
  expect((await diff({ old: own.work, new: first.work })).counts).toMatchObject({ added: 0, removed: 0, retimed: 0 });
});

test('a journey that an earlier input has on some dates keeps its others', async () => {
  const later = edited(['20260130', '20260206']);
  const run = await runOn([FEED, later], { set: { duplicateJourneys: 'drop' } });
  expect(run).toMatchObject({ datedJourneys: 50, journeys: 4, validation: { errors: 0 } });
  expect(run.merge.duplicates).toMatchObject([{ journeys: 2, datedJourneys: 40 }]);
  expect(await run.query('select distinct count(*) from target.dated_journeys group by date')).toEqual(['2']);
});

test.each([
  ['A,C,5', /t\.csv:2: "A" fits several stops: .* Give the id of one\./],
  ['x,y,soon', /t\.csv:2: minutes must be a number from 0 to 1440, or forbidden, not "soon"/],
  ['x,y,5\nX,y,6', /t\.csv:3: line 2 has other minutes/],
])('a table of transfers with %j is refused', async (rows, message) => {
  const transfers = join(folderOf({ 't.csv': `from_stop,to_stop,minutes\n${rows}\n` }), 't.csv');
  const { failure } = await runOn([FEED, edited(['60.0', '61.0'])], { to: 'import', set: { transfers } });
  expect(failure).toMatchObject({ kind: 'badInput', message: expect.stringMatching(message) });
});

test('a table of transfers is said to be of no use to one input alone', async () => {
  const transfers = join(folderOf({ 't.csv': 'from_stop,to_stop,minutes\nA,B,5\n' }), 't.csv');
  const run = await runOn(FEED, { to: 'load', set: { transfers } });
  expect(notesOf(run, 'unused_table')).toEqual([expect.stringContaining('only to a merge')]);
});
