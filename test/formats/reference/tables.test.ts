import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readAirlines, readAirports } from '../../../formats/reference/tables.js';
import { fileOf } from '../../support/files.js';

const CLEAN =
  'iata,short_name,name,kind,hub_rank,latitude,longitude,quay\nBOO,Bodø,Bodø lufthavn,airport,2,67.27,14.36,NSR:Quay:1188\n';
const NORWEGIAN = CLEAN.replaceAll(',', ';').replaceAll('.', ',');
const read = (content) => readAirports(fileOf(content, 'airports.csv'));

test.each([
  ['semicolons and decimal commas in Windows-1252', Buffer.from(NORWEGIAN, 'latin1')],
  ['exponents', CLEAN.replace('67.27', '6.727E+01').replace('14.36', '1436e-2')],
  ['exponents and decimal commas', NORWEGIAN.replace('67,27', '6,7270000E+01')],
  ['a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['tabs in UTF-16', Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le')],
  [
    'a title, a separator hint and empty rows',
    `sep=;\n"Flyplasser, 2026;;\n;;;\n${NORWEGIAN.replace('\n', '\n;;;\n\n')};;;\n`,
  ],
  ['a million empty rows', CLEAN + ',,,,,,,\n'.repeat(1_000_000)],
  [
    '16,384 columns and empty rows above the header',
    `${'\n'.repeat(50)}${CLEAN}`.replaceAll('\n', `${','.repeat(16_384)}\n`),
  ],
  ['empty columns first, and quotes around empty cells', CLEAN.replace(/(.*)\n/g, '"",,$1,""\n"",""\n')],
  [
    'other letter case and padding',
    CLEAN.replace('iata,short_name', ' IATA , Short Name')
      .replace('BOO,', ' boo , ')
      .replace('airport,', 'Airport,')
      .replace('NSR:Q', 'nsr:q'),
  ],
  [
    'quotes and extra columns',
    CLEAN.replace('quay\n', 'quay,remark,\n').replace('67.27', '"67,27"').replace('1188', '1188,"new, moved",'),
  ],
])('a table with %s reads as the clean one', (_, content) => {
  expect(read(content)).toEqual([
    {
      iata: 'BOO',
      short_name: 'Bodø',
      kind: 'airport',
      hub_rank: 2,
      periods: [{ name: 'Bodø lufthavn', latitude: 67.27, longitude: 14.36, quay: 'NSR:Quay:1188' }],
      is_abroad: false,
      is_covered: true,
    },
  ]);
});

test.each([
  [CLEAN.replace('latitude', 'lat'), /csv:1: the header lacks latitude/],
  [CLEAN.replace(',quay', ',quey'), /csv:1: the column "quey" looks like a misspelling of quay/],
  [`Title\n${CLEAN.replace('67.27', '167')}`, /csv:3: latitude must be a number from -90 to 90, not "167"/],
  [CLEAN.replace('67.27', '6.7E+02'), /csv:2: latitude must be a number from -90 to 90/],
  [CLEAN.replace('67.27', '67,27'), /csv:2: the row has more cells than the header/],
  [CLEAN.replace('Bodø,', ','), /csv:2: short_name is empty/],
  [CLEAN + CLEAN, /csv:4: BOO is already listed at .*csv:2/],
  [`${CLEAN.replace('Bodø,', '"Bodø,')}OSL,"Oslo"`, /csv:2: a quote is not closed/],
  [CLEAN.replace('Bodø,', '"Bodø,'), /csv:2: a quote is not closed/],
  ['PK\x03\x04', /is a workbook. Save it as CSV/],
  ['', /the header lacks iata/],
])('a faulty table is refused with its line (%#)', (content, message) => expect(() => read(content)).toThrow(message));

test('a number that a spreadsheet has rounded is refused', () => {
  expect(() => readAirlines(fileOf('code;name;company_number\nWF;Widerøe;9,17E+08', 'airlines.csv'))).toThrow(
    /format the column as text/,
  );
});

test.each(['912 084 949', '912,084,949', '912084949.0'])('the company number %s is its nine digits', (number) => {
  expect(readAirlines(fileOf(`code;name;company_number\nDY;Norwegian;${number}\n`, 'a.csv'))).toMatchObject([
    { company_number: '912084949' },
  ]);
});

test("an older copy of the airports table gets the marks of ours, and an airport's coordinates say whether it is abroad", () => {
  const ours = readFileSync('data/airports.csv', 'utf8');
  expect(read(ours.replace(/(,[^,\n]*){2}$/gm, ''))).toEqual(read(ours));
  expect(read(ours).filter(({ is_covered }) => is_covered)).toHaveLength(43);
  const near = {
    RYG: '59.38,10.79',
    CPH: '55.62,12.65',
    KRN: '67.82,20.34',
    SCR: '61.16,12.83',
    TYF: '60.16,12.99',
    HMV: '65.81,15.08',
    ENF: '68.36,23.42',
    IVL: '68.61,27.41',
    MMK: '68.78,32.75',
    AAL: '57.09,9.85',
    LSI: '59.88,-1.3',
  };
  const rows = Object.entries(near).map(([code, place]) => `${code},a,a,airport,1,${place},\n`);
  const marked = read(CLEAN + rows.join('')).filter(({ is_abroad, is_covered }) => is_covered || !is_abroad);
  expect(marked).toMatchObject([
    { iata: 'BOO', is_covered: true },
    { iata: 'RYG', is_covered: false },
  ]);
});
