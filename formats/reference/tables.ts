// Reads the tables of airports, airlines and the authority: those in data/, or a user's copies.
import { badInput } from '../../base/failure.js';
import { groupBy } from '../../base/grouping.js';
import { packagePath } from '../../base/package.js';
import { matching, number, oneOf, webAddress, wholeNumber, yesOrNo } from '../../settings/kinds.js';
import { byFirstDate, checkPeriods, type Period } from './airport-periods.js';
import { type Column, type Columns, mostly, mostlyMatching, type Values } from './column.js';
import { NATIONAL_CODESPACE } from './national-register.js';
import { isInNorway } from './norway.js';
import { dateColumn } from './typed-dates.js';
import { readTypedTable, type TableForm, type TypedRow } from './typed-table.js';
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
    // A column of dates could be either of these, or something else, so they too are recognised by their headings.
    valid_from: { ...dateColumn, otherHeadings: /^((valid|gyldig)?(from|fra)(date|dato)?|(start|first)date|opens)$/ },
    valid_to: { ...dateColumn, otherHeadings: /^((valid|gyldig)(to|til)|todate|until|tildato|(end|last)date|closes)$/ },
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

type AirportRow = RowOfForm<typeof AIRPORTS>;

export type Airport = Pick<AirportRow, 'iata' | 'short_name' | 'kind' | 'hub_rank'> & {
  /** Where it is, in the order of time. It has several if it moves. */
  periods: Period[];
  is_abroad: boolean;
  /** Whether Avinor's feeds can be relied on to answer for it. */
  is_covered: boolean;
};

/** Refuses a table without rows. */
function readFilledTable<Required extends Columns, Optional extends Columns>(
  path: string,
  form: TableForm<Required, Optional>,
  onNote?: OnNote,
): TypedRow<Required, Optional>[] {
  const rows = readTypedTable(path, form, onNote);
  if (rows.length === 0) throw badInput(`${path} has a header and no rows. Add at least one.`);
  return rows;
}

/** Also refuses a table in which two rows have the same `code`. */
function readKeyedTable<Required extends Columns, Optional extends Columns>(
  path: string,
  form: TableForm<Required, Optional>,
  onNote?: OnNote,
): (Values<Required> & Partial<Values<Optional>>)[] {
  const rows = readFilledTable(path, form, onNote);
  const placeOfCode = new Map<unknown, string>();
  for (const { place, row } of rows) {
    const earlier = placeOfCode.get(row.code);
    if (earlier) throw badInput(`${place}: ${row.code} is already listed at ${earlier}. Keep it in one of the rows.`);
    placeOfCode.set(row.code, place);
  }
  return rows.map(({ row }) => row);
}

/** The airports that data/airports.csv marks as covered. It has all of Avinor's, so no other airport is. */
function coveredByDefault(): string[] {
  const airports = readTypedTable(packagePath('data/airports.csv'), AIRPORTS).map(({ row }) => row);
  return airports.filter(({ covered }) => covered).map(({ iata }) => iata);
}

function periodOf({ name, latitude, longitude, quay, stop_place, valid_from, valid_to }: AirportRow): Period {
  return { name, latitude, longitude, quay, stop_place, valid_from, valid_to };
}

/**
 * Gives each airport once, however many rows it has. Where none of them has a `country`, its coordinates decide. Where
 * none has `covered`, our own table does.
 */
export function readAirports(path: string, onNote?: OnNote): Airport[] {
  const typed = readFilledTable(path, AIRPORTS, onNote);
  checkPeriods(typed);
  const rows = typed.map(({ row }) => row);
  const defaults = rows.some(({ covered }) => covered === undefined) ? coveredByDefault() : [];
  return [...groupBy(rows, ({ iata }) => iata).values()].map((own) => {
    const { iata, short_name, kind, hub_rank, latitude, longitude } = own[0] as AirportRow;
    const country = own.find((row) => row.country)?.country;
    const covered = own.find((row) => row.covered !== undefined)?.covered;
    return {
      iata,
      short_name,
      kind,
      hub_rank,
      periods: own.map(periodOf).sort(byFirstDate),
      is_abroad: country ? country !== 'NO' : !isInNorway(latitude, longitude),
      is_covered: covered ?? defaults.includes(iata),
    };
  });
}

export const readAirlines = (path: string, onNote?: OnNote): RowOfForm<typeof AIRLINES>[] =>
  readKeyedTable(path, AIRLINES, onNote);

/** Gives exactly one row. */
export function readAuthority(path: string, onNote?: OnNote): RowOfForm<typeof AUTHORITY>[] {
  const rows = readKeyedTable(path, AUTHORITY, onNote);
  if (rows.length > 1) throw badInput(`${path} lists ${rows.length} authorities. Keep one.`);
  return rows;
}
