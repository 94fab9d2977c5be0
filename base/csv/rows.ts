// Splits CSV text into rows, and keeps only the cells that are filled. A spreadsheet may save 16,384 cells for each of
// a million rows, nearly all empty. A CSV library would make a string of each, so runs of them are skipped here
// instead.
import { badInput, type Failure } from '../failure.js';
import { matchAt } from '../match-at.js';

export interface Row {
  /** The line that it starts on, from 1. */
  line: number;
  /** How many cells it has, with the empty ones. */
  width: number;
  /** The filled cells as they are written, with any quotes, by their column from 0. */
  cells: Map<number, string>;
}

export const BAD_QUOTE =
  'a quote is not closed where its value ends, or stray quotes stand inside it. Close it, and double any quote inside the value';

/** A quote that is still open after this many characters is taken to be a mistake. DuckDB has the same limit. */
const LONGEST_ROW = 2_000_000;

const QUOTED = / *"[^"]*(?:""[^"]*)*"(?!")/y;

/** The value of a cell: `"a ""b"""` is `a "b"`. Quotes that do not enclose the whole cell are part of the value. */
export function unquoted(cell: string): string {
  const trimmed = cell.trim();
  const isQuoted = trimmed.length > 1 && trimmed.startsWith('"') && trimmed.endsWith('"');
  return isQuoted ? trimmed.slice(1, -1).replaceAll('""', '"').trim() : trimmed;
}

/** Reads the rows of one file, which may come in several pieces. */
export class RowReader {
  private readonly separators: RegExp;
  private readonly restOfCell: RegExp;
  /** The start of a row whose quoted value goes on in the next piece. */
  private unfinished = '';

  /** `line` is the number of the first line that will be read. */
  constructor(
    private readonly place: string,
    separator: string,
    private line: number,
  ) {
    this.separators = new RegExp(`[${separator}]*`, 'y');
    this.restOfCell = new RegExp(`[^${separator}\n]*`, 'y');
  }

  /**
   * The rows that have a filled cell. A piece is whole lines, each ended by a line feed, except perhaps the file's
   * last.
   */
  *read(piece: string): Generator<Row> {
    const text = this.unfinished + piece;
    let position = 0;
    while (position < text.length) {
      // Most empty rows are only separators, and need no closer look.
      const afterSeparators = position + matchAt(this.separators, text, position).length;
      if (text[afterSeparators] === '\n') {
        this.line += 1;
        position = afterSeparators + 1;
        continue;
      }
      const found = this.rowAt(text, position);
      if (!found) break;
      position = found.end;
      if (found.row.cells.size > 0) yield found.row;
    }
    this.unfinished = text.slice(position);
    if (this.unfinished.length > LONGEST_ROW) throw this.badQuote();
  }

  /** Call this after the last piece. */
  finish(): void {
    if (this.unfinished) throw this.badQuote();
  }

  /** Gives undefined if the text ends inside a quoted value. */
  private rowAt(text: string, start: number): { row: Row; end: number } | undefined {
    const cells = new Map<number, string>();
    let position = start;
    let column = 0;
    let lines = 1;
    while (position < text.length && text[position] !== '\n') {
      const quoted = matchAt(QUOTED, text, position);
      const rest = matchAt(this.restOfCell, text, position + quoted.length);
      if (!quoted && /^ *"/.test(rest)) return undefined;
      if (quoted.includes('\n')) {
        // The quote was left open, and has swallowed the rows up to the next quoted value.
        if (rest.trim()) throw this.badQuote();
        lines += quoted.split('\n').length - 1;
      }
      const cell = quoted + rest;
      if (unquoted(cell)) cells.set(column, cell);
      const separators = matchAt(this.separators, text, position + cell.length).length;
      column += separators;
      position += cell.length + separators;
    }
    const row = { line: this.line, width: column + 1, cells };
    this.line += lines;
    return { row, end: position + 1 };
  }

  private badQuote(): Failure {
    return badInput(`${this.place}:${this.line}: ${BAD_QUOTE}.`);
  }
}
