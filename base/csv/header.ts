import { badInput } from '../failure.js';
import { nearMatches } from '../wording.js';

export interface Columns {
  required: string[];
  optional: string[];
  /** Set where a standard has other columns with names much like these. */
  hasLookalikes?: boolean;
}

const SEPARATORS = [',', ';', '\t', '|'];
const HEADER_WITHIN_LINES = 30;

export const columnName = (heading: string): string =>
  heading
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');

/** The line that names most of the columns, and the separator that makes it do so. */
function findHeader(text: string, known: string[]): { separator: string; line: number; names: string[] } {
  const candidates = text.split(/\r\n|\n|\r/, HEADER_WITHIN_LINES).flatMap((row, index) =>
    SEPARATORS.map((separator) => {
      const names = row.replaceAll('"', '').split(separator).map(columnName);
      return { separator, line: index + 1, names, score: known.filter((name) => names.includes(name)).length };
    }),
  );
  return candidates.reduce((best, candidate) => (candidate.score > best.score ? candidate : best));
}

function checkHeader(place: string, names: string[], { required, optional, hasLookalikes }: Columns): void {
  const missing = required.filter((name) => !names.includes(name));
  if (missing.length > 0)
    throw badInput(`${place}: the header lacks ${missing.join(', ')}. It needs the columns ${required.join(', ')}.`);
  const known = [...required, ...optional];
  const twice = known.find((name) => names.indexOf(name) !== names.lastIndexOf(name));
  if (twice) throw badInput(`${place}: the header has two columns called ${twice}.`);
  const absent = optional.filter((name) => !hasLookalikes && !names.includes(name));
  for (const name of names.filter((other) => other.length > 2 && !known.includes(other))) {
    const [meant] = nearMatches(name, absent).filter((near) => near[0] === name[0]);
    if (meant) throw badInput(`${place}: the column "${name}" looks like a misspelling of ${meant}. Rename it.`);
  }
}

export interface Table {
  separator: string;
  /** The header's line, from 1. */
  line: number;
  names: string[];
  /** From the header on, with plain line ends. */
  text: string;
}

/** Finds the table in a file as spreadsheets save it: with any usual separator, and perhaps a title above the header. */
export function findTable(place: string, text: string, columns: Columns): Table {
  if (text.startsWith('PK\x03\x04')) throw badInput(`${place} is a workbook. Save it as CSV.`);
  if (text.slice(0, 2).includes('\0'))
    throw badInput(`${place} seems to be UTF-16, and does not say so. Save it as UTF-8.`);
  const { separator, line, names } = findHeader(text, [...columns.required, ...columns.optional]);
  checkHeader(`${place}:${line}`, names, columns);
  return {
    separator,
    line,
    names,
    text: text.replace(/\r\n?/g, '\n').replace(new RegExp(`^([^\\n]*\\n){${line - 1}}`), ''),
  };
}
