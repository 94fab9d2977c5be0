import { expect, test } from 'vitest';
import { readExtraFlights } from '../../../formats/reference/extra-flights.js';
import { readQuays } from '../../../formats/reference/quays.js';
import { readAirlines, readAirports, readAuthority } from '../../../formats/reference/tables.js';
import { fileOf } from '../../support/files.js';

const TABLES = {
  flights: [
    (path, onNote) => readExtraFlights(path, ['TRF', 'BGO'], ['WF'], onNote),
    'flight,origin,departs,destination,arrives,first_date,last_date',
    'WF412,TRF,07:00,BGO,07:50,2026-01-05,2026-03-27',
  ],
  airports: [
    readAirports,
    'iata,short_name,name,kind,hub_rank,latitude,longitude',
    'BOO,Bodø,Bodø,airport,2,67.2,14.3',
  ],
  airlines: [readAirlines, 'code,name', 'WF,Widerøe'],
  authority: [readAuthority, 'code,name,url', 'A,Avinor,https://example.org'],
  quays: [(path, onNote) => readQuays(path, undefined, onNote), 'stop_id,quay_id', 'B,NSR:Quay:1'],
};

/** The notes on a table of one row, to which these headings and cells are added. */
function notesOn(table, headings, cells) {
  const [read, header, row] = TABLES[table];
  const notes = [];
  read(fileOf(`${header},${headings}\n${row},${cells}\n`, 'table.csv'), ({ message }) => notes.push(message));
  return notes;
}

test.each([
  ['flights', 'days', '1', 'Name it weekdays'],
  ['flights', 'Ukedager', 'se rutetabell', 'Name it weekdays'],
  ['flights', 'Days of operation', '7', 'Name it weekdays'],
  ['flights', 'Mon,Tue', 'x,', 'Name it weekdays'],
  ['flights', 'Ma,Ti,On,To,Fr,Lø,Sø', 'x,,x,,x,,', 'Name it weekdays'],
  ['flights', 'M,T,W,T,F,S,S', ',,,,,x,', 'Name it weekdays'],
  ['flights', '1,2,3,4,5,6,7', 'x,,,,,,', 'Name it weekdays'],
  ['flights', 'D1,D2,D3', ',1,', 'Name it weekdays'],
  ['flights', 'går', '67', 'Name it weekdays'],
  ['flights', 'gjelder', 'virkedager', 'Name it weekdays'],
  ['flights', 'weekdays,comment', 'Mon,Wed', 'table.csv:2: weekdays is "Mon", and seems to go on with "Wed"'],
  ['flights', 'weekdays,', '1,3', 'Type them with a space between, as "1 3"'],
  ['flights', 'når', 'man-fre', 'Name it weekdays'],
  ['flights', 'comment', 'ma to fr', 'Name it weekdays'],
  ['flights', '', '135', 'H (no heading) has values such as "135"'],
  ['flights', 'nr', '156', 'Name it weekdays'],
  ['flights', 'seats', 'Mon-Fri', 'Name it weekdays'],
  ['flights', 'seats', '1111100', 'Name it weekdays'],
  ['flights', 'fare days', '156', 'Name it weekdays'],
  ['flights', 'weekdays,seats', '1,35', 'seems to go on with "35"'],
  ['flights', 'weekdays,days', ',Mon', 'Move its values to the column weekdays'],
  ['flights', 'weekdays,,', 'Mon,Wed,Fri', 'Move its values to the column weekdays'],
  ['airports', 'id', 'NSR:Quay:1188', 'Name it quay,'],
  ['airports', 'quay_id', 'NSR:StopPlace:1', 'Name it stop_place'],
  ['airports', 'Land', 'Norge', 'Name it country'],
  ['airports', 'dekket', 'ja', 'Name it covered'],
  ['airlines', 'info', 'https://example.org', 'Name it url'],
  ['airlines', 'Org.nr.', '1', 'Name it company_number'],
  ['authority', 'kontakt', '+47 815 30 550', 'Name it phone'],
  ['quays', 'feed', 'north', 'Name it input'],
])('%s with the column "%s" holding "%s" is refused', (table, headings, cells, advice) => {
  expect(() => notesOn(table, headings, cells)).toThrow(advice);
});

test.each([
  ['flights', 'comment,seats,nr', 'Not on Mondays in Easter,39,1', 'columns "comment", "seats", "nr" are'],
  ['flights', 'seats,Antall seter,Price (NOK)', '156,135,1245', 'columns "seats", "Antall seter", "Price (NOK)" are'],
  ['flights', 'weekdays,days', 'Mon,Mon', 'column "days" is'],
  ['flights', 'weekdays,gate,holiday', 'Mon,3,no', 'columns "gate", "holiday" are'],
  ['flights', 'holiday,to', 'no,Bergen', 'columns "holiday", "to" are'],
  ['flights', ',', ',ask Kari', 'column I (no heading) is'],
  ['airports', 'quay comment,checked', 'moves in May,yes', 'columns "quay comment", "checked" are'],
  ['airlines', 'Merknad', 'ny', 'column "Merknad" is'],
  ['authority', 'updated', '2026-01-01', 'column "updated" is'],
  ['quays', 'remark,checked by', 'Either,Kari', 'column "checked by" is'],
])('%s with the columns "%s" is read with a note', (table, headings, cells, named) => {
  expect(notesOn(table, headings, cells)).toEqual([expect.stringContaining(`table.csv:1: the ${named} unknown`)]);
});

test('an empty column, and the columns of our own proposal of quays, get no note', () => {
  expect(notesOn('flights', 'days,,', ',,')).toEqual([]);
  expect(notesOn('quays', 'stop_name,quay_name,metres,remark,input', 'Brua,Brua,89,Either,')).toEqual([]);
});
