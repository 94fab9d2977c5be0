import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readExtraFlights } from '../../formats/reference/extra-flights.js';
import { command } from '../support/cli.js';
import { status } from '../support/feeds.js';
import { fileOf } from '../support/files.js';
import { FEED } from '../support/gtfs.js';
import { runOn } from '../support/pipeline.js';

const HEADER = 'flight,origin,departs,destination,arrives,first_date,last_date,weekdays\n';
const CLEAN = 'WF412,TRF,07:00,BGO,07:50,2026-01-05,2026-03-27,Mon Wed Fri';
const read = (text) => readExtraFlights(fileOf(text, 'extra.csv'), ['TRF', 'BGO'], ['WF', 'W']);

test.each([
  ['Norwegian spellings', `${HEADER}wf 412,trf,7.00,bgo,7.50,5.1.2026,27.03.2026,"man, ons, fredag"`],
  [
    'semicolons, seconds and midnights',
    `${HEADER}WF412,TRF,07:00:00,BGO,07:50:00,2026-01-05 00:00:00,2026-03-27 00:00,135`.replaceAll(',', ';'),
  ],
  ["an airline's spellings", `${HEADER}WF-412,TRF,0700,BGO,7:50 AM,05JAN2026,27. mars 2026,1-3-5--`],
])('a table with %s is read as a clean one', (_, text) => expect(read(text)).toEqual(read(HEADER + CLEAN)));

test('weekdays may be ranges, also over the weekend', () => {
  expect(read(HEADER + CLEAN.replace('Mon Wed Fri', 'Sat - Mon 3'))[0].weekdays).toEqual([
    'Monday',
    'Wednesday',
    'Saturday',
    'Sunday',
  ]);
});

test.each([
  ['WF412', 'XX412', 'the airline of XX412 is not in'],
  ['TRF', 'CPH', 'CPH is not in the airports table'],
  ['2026-03-27', '03/04/2026', 'last_date must be a date'],
  ['2026-03-27', '2025-03-27', 'last_date is before first_date'],
  ['07:00', '24:10', 'departs must be a time'],
  ['07:50', '07:50+1', 'arrives is marked as the next day, so the leg takes 24 hours or more'],
  ['Wed', 'Wde', 'weekdays must be days'],
])('%s as %s is refused with its line', (from, to, message) => {
  expect(() => read(HEADER + CLEAN.replace(from, to))).toThrow(`extra.csv:2: ${message}`);
});

test('an extra flight completes the end that the feed has, and one that the feed has whole is one leg', async () => {
  const dump = {
    'BGO.xml': status(
      'BGO',
      '1 SK1 A 2026-01-12T05:50 OSL',
      '2 WF412 A 2026-01-12T07:20 TRF',
      '3 SK2 D 2026-01-14T20:00 OSL',
    ),
    'OSL.xml': status('OSL', '1 SK1 D 2026-01-12T05:00 BGO', '3 SK2 A 2026-01-14T20:50 BGO'),
  };
  const rows = [
    CLEAN,
    'SK1,OSL,06:10,BGO,07:00,2026-01-12,2026-01-12,',
    'WF9,TRF,09:00,TOS,09:05,2026-01-12,2026-01-13,',
  ];
  const run = await runOn(dump, {
    to: 'journeys',
    set: { extraFlights: fileOf(HEADER + rows.join('\n'), 'extra.csv') },
  });
  expect(run).toMatchObject({ rows: 5, legs: 4, extraLegs: 2, warnings: [{ subject: 'extra.csv:4' }] });
  expect(run.dropped).toEqual({ duplicate: 1 });
  expect(await run.query('select flight_number, departs_at from target.legs order by departs_at')).toEqual([
    '1 2026-01-12 05:00:00',
    '412 2026-01-12 06:30:00',
    '412 2026-01-14 06:00:00',
    '2 2026-01-14 20:00:00',
  ]);
  expect((await command(['explain', 'WF412', '--date', '2026-01-14', '--work', run.work])).stdout).toMatch(
    /In the delivery.*extra.csv:2/s,
  );
});

test('a row that gives no flight gets a note that says why', async () => {
  const dump = {
    'BGO.xml': status(
      'BGO',
      '1 SK1 A 2026-01-12T05:50 OSL',
      '3 SK2 D 2026-01-14T20:00 OSL',
      '4 SK3 A 2026-01-13T09:50 OSL !C',
    ),
    'OSL.xml': status(
      'OSL',
      '1 SK1 D 2026-01-12T05:00 BGO',
      '3 SK2 A 2026-01-14T20:50 BGO',
      '4 SK3 D 2026-01-13T09:00 BGO !C',
    ),
  };
  const rows = [
    CLEAN,
    'WF2,TRF,07:00,BGO,07:50,2026-01-12,2026-01-14,Sat-Sun',
    'WF3,TRF,07:00,BGO,07:50,2025-01-12,2025-03-01,',
    'WF4,TRF,07:00,BGO,07:50,2026-01-01,2026-03-01,Sun',
    'SK3,OSL,10:00,BGO,10:50,2026-01-13,2026-01-13,',
  ];
  const extraFlights = fileOf(HEADER + rows.join('\n'), 'extra.csv');
  const run = await runOn(dump, { to: 'legs', set: { extraFlights } });
  expect(run.warnings.map(({ message }) => message)).toEqual([
    'The row for WF2 at extra.csv:3 gives no flight: there is no Saturday or Sunday from 2026-01-12 to 2026-01-14.',
    expect.stringMatching(/WF3 at extra.csv:4 gives no flight: .* within the time that the dump covers/),
    expect.stringMatching(/WF4 at extra.csv:5 gives no flight: .* within the time that the dump covers/),
    expect.stringMatching(/SK3 at extra.csv:6 gives no flight: .*the feed marks it as cancelled/),
  ]);
});

test('a leg that leaves after the midnight that ends its date is stored under the next day', () => {
  expect(read(`${HEADER}WF412,TRF,24:00,BGO,00:50+1,2026-01-05,2026-03-31,Fri to Sun`)).toMatchObject([
    {
      departs: '00:00:00',
      arrives: '00:50:00',
      first_date: '2026-01-06',
      last_date: '2026-04-01',
      weekdays: ['Monday', 'Saturday', 'Sunday'],
    },
  ]);
});

test('the note on an unknown column is in the summary, and goes when the column does', async () => {
  const dump = {
    'BGO.xml': status('BGO', '1 SK1 A 2026-01-12T05:50 OSL'),
    'OSL.xml': status('OSL', '1 SK1 D 2026-01-12T05:00 BGO'),
  };
  const airlines = fileOf('code,name,alliance\nSK,SAS,SkyTeam\n', 'airlines.csv');
  const run = await runOn(dump, { to: 'legs', set: { airlines } });
  expect(run.warnings).toMatchObject([{ kind: 'unknown_column', subject: airlines }]);
  const again = await command(['run', '--to', 'legs', '--airlines', airlines, '--work', run.work, '--json']);
  expect(again.json().warnings).toHaveLength(1);
  writeFileSync(airlines, 'code,name\nSK,SAS\n');
  expect(
    (await command(['run', '--to', 'legs', '--airlines', airlines, '--work', run.work, '--json'])).json().warnings,
  ).toEqual([]);
});

test('extra flights beside an input that is not flights get a note', async () => {
  const run = await runOn(FEED, { to: 'load', set: { extraFlights: fileOf(HEADER + CLEAN, 'extra.csv') } });
  expect(run.warnings).toMatchObject([{ kind: 'unused_table', message: expect.stringContaining('extra.csv') }]);
});
