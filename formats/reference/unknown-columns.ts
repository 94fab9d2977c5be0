// Decides what to do about the filled columns of a typed table that we do not know. One that seems to stand for a
// column that the table lacks refuses the table: to ignore a column headed "days" would make each flight daily. Others
// get a note.
import { columnLetters } from '../../base/csv/header.js';
import type { Sheet } from '../../base/csv/spreadsheet.js';
import { badInput } from '../../base/failure.js';
import { listed, nearMatches } from '../../base/wording.js';
import type { Columns } from './column.js';

export const UNKNOWN_COLUMN = 'unknown_column';

/** What the summary should say about a table that is read all the same. */
export interface TableNote {
  kind: string;
  subject: string;
  message: string;
}

export type OnNote = (note: TableNote) => void;

interface FilledColumn {
  /** Empty if the column has no heading. */
  name: string;
  /** How a message names it. */
  label: string;
  cells: string[];
}

/** A heading such as "quay comment" speaks of another column, and does not stand for it. */
const COMMENT_HEADING = /comment|remark|(^|_)notes?($|_)|description|kommentar|merknad|notat|beskrivelse/;

/** English and Norwegian words in the headings of counts and measures. */
const QUANTITY_WORDS = [
  ...'seats capacity pax passengers price fare distance km duration minutes'.split(' '),
  ...'seter plasser kapasitet passasjerer pris avstand varighet minutter'.split(' '),
];

/** Whether both heading and values say that a column holds amounts. Under "seats", 156 is not a list of weekdays. */
const holdsAmounts = (words: string[], cells: string[]): boolean =>
  words.some((word) => QUANTITY_WORDS.includes(word)) && cells.every((cell) => /^\d{1,4}([.,]\d\d?)?$/.test(cell));

function filledColumns({ header, rows }: Sheet): FilledColumn[] {
  const cellsByColumn = new Map<number, string[]>();
  for (const { values } of rows) {
    for (const [column, value] of values) {
      const cells = cellsByColumn.get(column) ?? [];
      cells.push(value);
      cellsByColumn.set(column, cells);
    }
  }
  return [...cellsByColumn]
    .sort(([a], [b]) => a - b)
    .map(([column, cells]) => {
      const heading = header.headings[column]?.replace(/\s+/g, ' ');
      const label = heading ? `"${heading}"` : `${columnLetters(column)} (no heading)`;
      return { name: header.names[column] ?? '', label, cells };
    });
}

/** Which of the `candidates` an unknown column seems to be, and what suggests it. */
function guess(unknown: FilledColumn, candidates: Columns): { meant: string; sign: string } | undefined {
  const names = Object.keys(candidates);
  const misspelt = nearMatches(unknown.name, names).find((name) => name[0] === unknown.name[0]);
  if (misspelt && unknown.name.length > 2) return { meant: misspelt, sign: 'looks like a misspelling of' };

  const words = unknown.name.split(/[^\p{L}]+/u);
  const byValues =
    !holdsAmounts(words, unknown.cells) && names.find((name) => candidates[name]?.looksLike?.(unknown.cells));
  if (byValues) return { meant: byValues, sign: `has values such as "${unknown.cells[0]}", so it seems to be` };
  if (COMMENT_HEADING.test(unknown.name)) return undefined;

  const spellings = [...words, words.join('')];
  const byHeading = names.find((name) => spellings.some((word) => candidates[name]?.otherHeadings?.test(word)));
  return byHeading ? { meant: byHeading, sign: 'seems to stand for' } : undefined;
}

/** Refuses a table that has several columns in place of one, such as a column for each weekday. */
function refuseGrid({ path, header }: Sheet, unknown: FilledColumn[], absent: Columns): void {
  for (const [meant, { isHeadingOfPart }] of Object.entries(absent)) {
    const filledPart = isHeadingOfPart && unknown.find(({ name }) => isHeadingOfPart(name));
    if (!filledPart || header.names.filter(isHeadingOfPart).length < 2) continue;
    throw badInput(
      `${path}:${header.line}: the column ${filledPart.label} and those like it seem to stand for ${meant}. ` +
        `Put them in one column. Name it ${meant}, or remove them if they are something else.`,
    );
  }
}

/** Refuses a row in which a value goes on in the unknown column to its right. */
function refuseSpill({ path, header, rows }: Sheet, known: string[], optional: Columns): void {
  for (const [name, { continuesIn }] of Object.entries(optional)) {
    const position = header.names.indexOf(name);
    if (!continuesIn || position < 0 || known.includes(header.names[position + 1] ?? '')) continue;
    for (const { line, values } of rows) {
      const cell = values.get(position);
      const next = values.get(position + 1);
      if (!cell || !next || !continuesIn(cell, next)) continue;
      throw badInput(
        `${path}:${line}: ${name} is "${cell}", and seems to go on with "${next}" in the next column. ` +
          `Type them with a space between, as "${cell} ${next}", or move that column if it is something else.`,
      );
    }
  }
}

/** `known` names each column that needs no note. `optional` has those that a table could lack without being refused. */
export function checkUnknownColumns(sheet: Sheet, known: string[], optional: Columns, onNote?: OnNote): void {
  const { path, header } = sheet;
  const place = `${path}:${header.line}`;
  const filled = filledColumns(sheet);
  const unknown = filled.filter(({ name }) => !known.includes(name));
  // A column with a heading and no values is as good as absent.
  const absent = Object.fromEntries(
    Object.entries(optional).filter(([name]) => !filled.some((column) => column.name === name)),
  );
  for (const column of unknown) {
    // Values without a heading may have spilled from a column that is there, as Mon,Wed does without quotes.
    const found = guess(column, column.name ? absent : optional);
    if (!found) continue;
    const { meant, sign } = found;
    const remedy = header.names.includes(meant) ? `Move its values to the column ${meant}` : `Name it ${meant}`;
    throw badInput(
      `${place}: the column ${column.label} ${sign} ${meant}. ${remedy}, or remove it if it is something else.`,
    );
  }
  if (unknown.length === 0) return;
  refuseGrid(sheet, unknown, absent);
  refuseSpill(sheet, known, optional);
  const labels = listed(
    unknown.map(({ label }) => label),
    100,
  );
  const what = unknown.length === 1 ? `the column ${labels} is` : `the columns ${labels} are`;
  onNote?.({ kind: UNKNOWN_COLUMN, subject: path, message: `${place}: ${what} unknown, and not read.` });
}
