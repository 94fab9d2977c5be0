// Reads the tables of airports, airlines and the authority: those in data/, or a user's copies.
import { badInput } from '../../base/failure.js';
import { packagePath } from '../../base/package.js';
import { matching, number, oneOf, webAddress, wholeNumber, yesOrNo } from '../../settings/kinds.js';
import { type Column, type Columns, mostly, mostlyMatching, type Values } from './column.js';
import { NATIONAL_CODESPACE } from './national-register.js';
import { isInNorway } from './norway.js';
import { readTypedTable, type TableForm } from './typed-table.js';
import type { OnNote } from './unknown-columns.js';

const upper = (code: string): string => code.toUpperCase();

/** An id of the National Stop Register. `type` is Quay or StopPlace. */
function registerId(type: string, otherHeadings: RegExp): Column<string> {
  const prefix = `${NATIONAL_CODESPACE}:${type}`;
  const pattern = new RegExp(`^${prefix}:\\d+$`, 'i');
  return {
    ...matching(pattern, `an id such as ${prefix}:1173`, (id) => `${prefix}:${id.split(':')[2]}`),
    otherHeadings,
    looksLike: mostlyMatching(pattern),
  };
}

/** This refuses "Ã¸" and its like, which is an "ø" that was saved in one encoding and read in another. */
const name = matching(
  /^(?!.*Ã\P{ASCII})[^\p{Cc}\ufffd]+$/u,
  'plain text (if its letters look wrong, save the file as CSV UTF-8)',
);

/** This refuses a long number that a spreadsheet has rounded, such as 9,17E+08. */
const longNumber = matching(
  /^(?!.*\dE\+\d)[^\p{Cc}]+$/iu,
  'written in full; format the column as text in the spreadsheet',
);

/** A spreadsheet may have grouped a company number in thousands, or given it decimals. */
const NINE_DIGITS = /^(\d{3})[ .,]?(\d{3})[ .,]?(\d{3})([.,]0+)?$/;

const COMPANY_DETAILS = {
  legal_name: {
    ...name,
    otherHeadings: /^(legal|juridisk|(company|registered|official)name|(firma|foretaks|selskaps)navn)$/,
    looksLike: mostlyMatching(/\S (AS|ASA|AB|A\/S|Oyj?|Ltd\.?|GmbH)$/),
  },
  company_number: {
    ...longNumber,
    parse: (cell) => longNumber.parse(cell)?.replace(NINE_DIGITS, '$1$2$3'),
    otherHeadings: /^(org|organi[sz]ation|organisasjons|company|foretaks)(nr|no|id|number|nummer)$/,
    looksLike: mostlyMatching(NINE_DIGITS),
  },
  phone: {
    ...longNumber,
    otherHeadings: /^(tel|tlf|(tele)?phone(number)?|telefon(nr|nummer)?)$/,
    looksLike: mostlyMatching(/^((\+|00)\d[\d ]{7,}|\d\d \d\d \d\d \d\d|\d{3} \d\d \d{3})$/),
  },
} satisfies Columns;

const url: Column<string> = {
  ...webAddress,
  otherHeadings: /^(url|www|web|website|webpage|homepage|hjemmeside|nettside|nettsted|nettadresse)$/,
  looksLike: mostlyMatching(/^(https?:\/\/|www\.)\S+$/i),
};

const country: Column<string> = {
  ...matching(/^[A-Z]{2}$/i, 'two letters, such as NO', upper),
  otherHeadings: /^(country(code)?|land(kode)?|nation)$/,
  looksLike: (cells) => cells.includes('NO') && !cells.includes('YES') && mostly(cells, (cell) => cell.length === 2),
};

const AIRPORTS = {
  required: {
    iata: matching(/^[A-Z]{3}$/i, 'three letters', upper),
    short_name: name,
    name,
    kind: oneOf('airport', 'heliport'),
    hub_rank: wholeNumber(0, 1000),
    latitude: number(-90, 90),
    longitude: number(-180, 180),
  },
  optional: {
    quay: registerId('Quay', /^(quay(s|id|ref)?|kai)$/),
    stop_place: registerId('StopPlace', /^(nsr)?(stopplace|stoppested)(id|ref)?$/),
    country,
    // Any column may hold yes and no, so this one is recognised by its heading only.
    covered: { ...yesOrNo, otherHeadings: /^((is)?covered|coverage|dekket|dekning)$/ },
  },
};

const AIRLINES = {
  required: { code: matching(/^[A-Z0-9]{2,3}$/i, 'two or three letters or digits', upper), name },
  optional: { ...COMPANY_DETAILS, url },
};

const AUTHORITY = {
  required: { code: matching(/^[\w-]+$/, 'ASCII letters and digits'), name, url },
  optional: COMPANY_DETAILS,
};

type RowOfForm<Form extends TableForm<Columns, Columns>> = Values<Form['required']> & Partial<Values<Form['optional']>>;

export type Airport = Omit<RowOfForm<typeof AIRPORTS>, 'country' | 'covered'> & {
  is_abroad: boolean;
  /** Whether Avinor's feeds can be relied on to answer for it. */
  is_covered: boolean;
};

/** Refuses a table without rows, and one in which two rows have the same value in one of the `keys`. */
function readKeyedTable<Required extends Columns, Optional extends Columns>(
  path: string,
  form: TableForm<Required, Optional>,
  keys: string[],
  onNote?: OnNote,
): (Values<Required> & Partial<Values<Optional>>)[] {
  const rows = readTypedTable(path, form, onNote);
  if (rows.length === 0) throw badInput(`${path} has a header and no rows.`);
  const placeOfValue = new Map<unknown, string>();
  for (const { place, row } of rows) {
    for (const key of keys) {
      const value: unknown = row[key];
      if (value === undefined) continue;
      const earlier = placeOfValue.get(value);
      if (earlier) throw badInput(`${place}: ${value} is already listed at ${earlier}. Keep it in one of the rows.`);
      placeOfValue.set(value, place);
    }
  }
  return rows.map(({ row }) => row);
}

/** The airports that data/airports.csv marks as covered. It has all of Avinor's, so no other airport is. */
function coveredByDefault(): string[] {
  const airports = readTypedTable(packagePath('data/airports.csv'), AIRPORTS).map(({ row }) => row);
  return airports.filter(({ covered }) => covered).map(({ iata }) => iata);
}

/** Where a row has no `country`, its coordinates decide. Where it has no `covered`, our own table does. */
export function readAirports(path: string, onNote?: OnNote): Airport[] {
  const airports = readKeyedTable(path, AIRPORTS, ['iata', 'quay'], onNote);
  const defaults = airports.some(({ covered }) => covered === undefined) ? coveredByDefault() : [];
  return airports.map(({ country, covered, ...airport }) => ({
    ...airport,
    is_abroad: country ? country !== 'NO' : !isInNorway(airport.latitude, airport.longitude),
    is_covered: covered ?? defaults.includes(airport.iata),
  }));
}

export const readAirlines = (path: string, onNote?: OnNote): RowOfForm<typeof AIRLINES>[] =>
  readKeyedTable(path, AIRLINES, ['code'], onNote);

/** Gives exactly one row. */
export function readAuthority(path: string, onNote?: OnNote): RowOfForm<typeof AUTHORITY>[] {
  const rows = readKeyedTable(path, AUTHORITY, ['code'], onNote);
  if (rows.length > 1) throw badInput(`${path} lists ${rows.length} authorities. Keep one.`);
  return rows;
}
