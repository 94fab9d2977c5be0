import { expect, test } from 'vitest';
import { clockTime } from '../../../formats/reference/clock-times.js';

const at = (hours, minutes, seconds = 0) => hours * 3600 + minutes * 60 + seconds;

test.each([
  [at(7, 5), ['7:05', '07.05', '7,05', '0705', '705', '07:05:00', '07.05.00', '7:05 a.m.', 'kl. 07.05', 'Kl 7:05']],
  [at(7, 5), ['07h05', '1899-12-30 07:05:00', '7:05:00 AM', "'0705"]],
  [at(7, 5, 30), ['07:05:30']],
  [at(19, 0), ['7 pm', '7:00PM', 'kl. 19', '1900']],
  [at(0, 25), ['12:25 am', '00.25', '0:25', '0025']],
  [at(12, 25), ['12:25 pm']],
  [at(24, 0), ['24:00', '2400', '00:00+1']],
  [at(24, 20), ['00:20+1', '0020 (+1)', '00:20 +1d', '12:20 am next day', '00.20 neste dag']],
])('%i seconds after midnight are read from %j', (seconds, cells) => {
  expect(cells.map(clockTime.parse)).toEqual(cells.map(() => seconds));
});

test('what a spreadsheet may have spoilt, and what is no time of day, is refused', () => {
  const cells = [
    '7',
    '20',
    '7.5',
    '0.25',
    '0.2951',
    '07.05.26',
    '7:5',
    '7:60',
    '24:10',
    '24:00+1',
    '13:00 pm',
    '0:30 pm',
  ];
  const marked = ['07:05Z', '07:05+2', '07:05+01:00', '07:05-1', '7:05-8:00', 'ca. 07:05'];
  expect([...cells, ...marked].filter((cell) => clockTime.parse(cell) !== undefined)).toEqual([]);
});
