import { expect, test } from 'vitest';
import { WEEKDAYS } from '../../../base/dates.js';
import { weekdays } from '../../../formats/reference/weekdays.js';

const digitsOf = (cell) =>
  weekdays
    .parse(cell)
    ?.map((name) => WEEKDAYS.indexOf(name) + 1)
    .join('');

/** The ways to type each set of days, with " | " between them. */
const TYPED = {
  12345: `Mon to Fri | mon-fri | Mon – Fri | Mon—Fri | Mon..Fri | Mon…Fri | Monday through Friday | Mo to Fr | M-F | from Mon to Fri
    | Mon thru Fri | Mondays to Fridays | man-fre | man.-fre. | ma til fr | fra mandag til og med fredag | man t.o.m. fre
    | ma ti on to fr | weekdays | Weekdays only | on weekdays | every weekday | hverdager | kun hverdager | alle hverdager
    | 1..5 | 1-5 | 1 to 5 | 1 til 5 | 1.-5. | 12345 | 12345-- | 12345.. | 1234500 | 12345xx | 12,345 | 12 345 | 12345.0
    | 1111100 | 1,111,100 | 1 111 100 | 1111100,00 | 1 1 1 1 1 0 0 | '1111100 | MTWTF-- | MTOTF.. | YYYYYNN | JJJJJNN
    | 1.2345E+04 | 1.111100E+06 | Dx67 | X67 | daily except weekends | daglig unntatt lør og søn | Daily (except Sat, Sun) | ikke i helgene`,
  1234567: `daily | Daglig | D | every day | alle dager | hver dag | all | 1111111 | 1,111,111 | 1234567 | 1..7 | Mon-Sun
    | Sun-Sat | weekdays and weekends | MTWTFSS`,
  135: `Mon Wed Fri | Mon, Wed & Fri | Mon/Wed/Fri | Mon-Wed-Fri | Mon, Weds, and Fri | M W F | MWF | man., ons. og fre. | ma on fr
    | måndag, onsdag og fredag | 135 | 1,3,5 | 1 3 5 | 1.3.5 | 1.3.5.. | 1-3-5-- | 1_3_5__ | 1030500 | 1010100 | 1, 3 and 5`,
  134: 'man, ons, to | ma on to | man, ons og to',
  145: 'ma, to, fr | man tor fre | ma/to/fr',
  1234: 'ma-to | ma til to | Mon to Thu | 1-4 | MTWTh',
  1567: 'Fri-Mon | Fri to Mon | fre-man | 5-1 | 5671',
  567: 'Fr to Sun | fre + helg',
  67: 'weekends | helg | i helgene | Sa/Su | lør-søn | lor, son | laurdag og sundag | 67 | 0000011 | -----67',
  123457:
    'Sun-Fri | 12345-7 | 1-5,7 | 712345 | except Sat | daily but Sat | daily ex Sat | alle dager unntatt lørdag | Dx6 | 1-7 except 6',
  1245: 'Mon to Fri except Wed | hverdager unntatt onsdag',
  24: '204000 | Tues, Thurs | ti to | TTh | TuTh',
  15: '1...5.. | 1…5.. | 1,5',
  35: 'on fr | on fre',
  1: '1 | 1.0 | 1000000 | on Mondays | hver mandag',
  4: 'to | To. | torsdager',
};

const cellsOf = (text) => text.split(/\s+\| /);

test.each(Object.entries(TYPED))('the days %s are read from each way to type them', (days, text) => {
  expect(cellsOf(text).filter((cell) => digitsOf(cell) !== days)).toEqual([]);
});

test('a cell that is not wholly understood, or has two readings, is refused', () => {
  const cells =
    cellsOf(`ma to fr | man to fre | ti to lø | Mon to | to Fri | 1 to | Mon- | from Mon | Mon, on, Fri | lør fri
    | Mon or Tue | T | S | Mon-Mon | daily Mon-Fri | Mon-Fri except Sun | daily except daily | except | every other Monday
    | hver 2. mandag | 2 Mondays | 5 days | 24/7 | 0 | 0-6 | 8 | 11 | 111110 | 0000000 | ------- | 11111000 | 1...5 | 123-5
    | 1.1111E+06 | 46143 | 46123 | 01.05.2026 | 5-Jan | 1/5/2026 | #NAME? | -67 | Monkey | hverdag | alle ukedager | constructor
    | 1..4 | 1.3..6 | .2..5 | +1 | MF | TF | 531`);
  expect(cells.filter(digitsOf)).toEqual([]);
});

test('the advice gives both readings of "to", and says what a spreadsheet may have done', () => {
  expect(weekdays.advice('ma to fr')).toContain('Type "Mon Tue Wed Thu Fri" or "Mon Thu Fri".');
  expect(weekdays.advice('1.3..6')).toContain('a range or a mask');
  expect(weekdays.advice('11')).toContain('drops leading zeros');
  expect(weekdays.advice('01.05.2026')).toContain('for a date');
});

test('among masks of ones and zeros, 1 may be what is left of Sunday, and is refused', () => {
  expect(weekdays.given(['1111100', '1']).parse('1')).toBeUndefined();
  expect(weekdays.given(['135', '1']).parse('1')).toEqual(['Monday']);
});
