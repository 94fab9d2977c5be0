import { readSpreadsheet } from '../../base/csv/spreadsheet.js';
import { badInput } from '../../base/failure.js';
import { type Kind, matching, number, oneOf, webAddress, wholeNumber } from '../../settings/kinds.js';

type Columns = Record<string, Kind<unknown>>;
type Values<Kinds extends Columns> = { [Name in keyof Kinds]: Kinds[Name] extends Kind<infer Value> ? Value : never };

const upper = (code: string): string => code.toUpperCase();
const registerId = (type: string): Kind<string> =>
  matching(
    new RegExp(`^NSR:${type}:\\d+$`, 'i'),
    `an id such as NSR:${type}:1173`,
    (id) => `NSR:${type}:${id.split(':')[2]}`,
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
const AIRLINE = { code: matching(/^[A-Z0-9]{2,3}$/i, 'two or three letters or digits', upper), name };
const AUTHORITY = { code: matching(/^[\w-]+$/, 'ASCII letters and digits'), name, url: webAddress };
const DETAILS = { legal_name: name, company_number: companyNumber, phone: digits };

export type Airport = Values<typeof AIRPORT> & Partial<Values<typeof PLACE_IN_REGISTER>>;

/** The first column is the key. No two rows share it, or a quay. */
function readTable<Required extends Columns, Optional extends Columns>(
  path: string,
  required: Required,
  optional: Optional,
): (Values<Required> & Partial<Values<Optional>>)[] {
  const rows = readSpreadsheet(path, { required: Object.keys(required), optional: Object.keys(optional) });
  if (rows.length === 0) throw badInput(`${path} has a header and no rows.`);

  const places = new Map<unknown, string>();
  return rows.map(({ place, cells }) => {
    const values = Object.entries({ ...required, ...optional }).map(([column, kind]) => {
      const cell = cells[column];
      const value = cell === undefined ? undefined : kind.parse(cell);
      if (cell === undefined && column in required) throw badInput(`${place}: ${column} is empty.`);
      if (cell !== undefined && value === undefined)
        throw badInput(`${place}: ${column} must be ${kind.expects}, not "${cell}".`);
      return [column, value];
    });
    for (const [, key] of values.filter(([column, value], index) => index === 0 || (column === 'quay' && value))) {
      if (places.has(key))
        throw badInput(`${place}: ${key} is already listed at ${places.get(key)}. Keep it in one of the rows.`);
      places.set(key, place);
    }
    return Object.fromEntries(values);
  });
}

export const readAirports = (path: string): Airport[] => readTable(path, AIRPORT, PLACE_IN_REGISTER);
export const readAirlines = (path: string): object[] => readTable(path, AIRLINE, { ...DETAILS, url: webAddress });

export function readAuthority(path: string): object[] {
  const rows = readTable(path, AUTHORITY, DETAILS);
  if (rows.length > 1) throw badInput(`${path} lists ${rows.length} authorities. Keep one.`);
  return rows;
}
