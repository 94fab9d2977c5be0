import { badInput } from '../../base/failure.js';
import { packagePath } from '../../base/package.js';
import { type Kind, matching, number, oneOf, webAddress, wholeNumber, yesOrNo } from '../../settings/kinds.js';
import { NATIONAL_CODESPACE } from './national-register.js';
import { isInNorway } from './norway.js';
import { type Columns, readTypedTable, type Values } from './typed-table.js';

const upper = (code: string): string => code.toUpperCase();
const registerId = (type: string): Kind<string> =>
  matching(
    new RegExp(`^${NATIONAL_CODESPACE}:${type}:\\d+$`, 'i'),
    `an id such as ${NATIONAL_CODESPACE}:${type}:1173`,
    (id) => `${NATIONAL_CODESPACE}:${type}:${id.split(':')[2]}`,
  );
// "Ã¸" is an "ø" that was saved in one encoding and read in another.
const name = matching(
  /^(?!.*Ã\P{ASCII})[^\p{Cc}\ufffd]+$/u,
  'plain text (if its letters look wrong, save the file as CSV UTF-8)',
);
const digits = matching(/^(?!.*\dE\+\d)[^\p{Cc}]+$/iu, 'written in full; format the column as text in the spreadsheet');
const companyNumber: Kind<string> = {
  ...digits,
  // A spreadsheet may have grouped it in thousands, or given it decimals.
  parse: (text) => digits.parse(text)?.replace(/^(\d{3})[ .,]?(\d{3})[ .,]?(\d{3})([.,]0+)?$/, '$1$2$3'),
};

const AIRPORT = {
  iata: matching(/^[A-Z]{3}$/i, 'three letters', upper),
  short_name: name,
  name,
  kind: oneOf('airport', 'heliport'),
  hub_rank: wholeNumber(0, 1000),
  latitude: number(-90, 90),
  longitude: number(-180, 180),
};
const PLACE_IN_REGISTER = { quay: registerId('Quay'), stop_place: registerId('StopPlace') };
const MARKS = { country: matching(/^[A-Z]{2}$/i, 'two letters, such as NO', upper), covered: yesOrNo };
const AIRLINE = { code: matching(/^[A-Z0-9]{2,3}$/i, 'two or three letters or digits', upper), name };
const AUTHORITY = { code: matching(/^[\w-]+$/, 'ASCII letters and digits'), name, url: webAddress };
const DETAILS = { legal_name: name, company_number: companyNumber, phone: digits };

export type Airport = Values<typeof AIRPORT> &
  Partial<Values<typeof PLACE_IN_REGISTER>> & { is_abroad: boolean; is_covered: boolean };

/** The first column is the key. No two rows share it, or a quay. */
function readTable<Required extends Columns, Optional extends Columns>(
  path: string,
  required: Required,
  optional: Optional,
): (Values<Required> & Partial<Values<Optional>>)[] {
  const rows = readTypedTable(path, required, optional);
  if (rows.length === 0) throw badInput(`${path} has a header and no rows.`);
  const places = new Map<unknown, string>();
  for (const { place, row } of rows) {
    for (const key of [Object.values(row)[0], row.quay].filter(Boolean)) {
      if (places.has(key))
        throw badInput(`${place}: ${key} is already listed at ${places.get(key)}. Keep it in one of the rows.`);
      places.set(key, place);
    }
  }
  return rows.map(({ row }) => row);
}

/** A mark that a user's copy lacks is as in our own table. That has all of Avinor's airports, so no other is covered. */
export function readAirports(path: string): Airport[] {
  const read = (table: string): (Omit<Airport, 'is_abroad' | 'is_covered'> & Partial<Values<typeof MARKS>>)[] =>
    readTable(table, AIRPORT, { ...PLACE_IN_REGISTER, ...MARKS });
  const airports = read(path);
  const ours = airports.every(({ covered }) => covered !== undefined) ? [] : read(packagePath('data/airports.csv'));
  return airports.map(({ country, covered, ...airport }) => ({
    ...airport,
    is_abroad: country ? country !== 'NO' : !isInNorway(airport.latitude, airport.longitude),
    is_covered: covered ?? ours.some(({ iata, covered }) => iata === airport.iata && covered),
  }));
}

export const readAirlines = (path: string): Values<typeof AIRLINE>[] =>
  readTable(path, AIRLINE, { ...DETAILS, url: webAddress });

export function readAuthority(path: string): object[] {
  const rows = readTable(path, AUTHORITY, DETAILS);
  if (rows.length > 1) throw badInput(`${path} lists ${rows.length} authorities. Keep one.`);
  return rows;
}
