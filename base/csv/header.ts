// Finds the header of a table as spreadsheets save it: with any usual separator, and perhaps below a title or empty
// rows.
import { badInput, type Failure } from '../failure.js';
import { type Row, RowReader, unquoted } from './rows.js';

export interface Columns {
  required: string[];
  optional: string[];
  /**
   * For a table that has a second form: whether a line with these names is its header, though it lacks required ones.
   */
  isAlsoHeader?(names: string[]): boolean;
}

export interface Header {
  separator: string;
  /** Its line in the file, from 1. */
  line: number;
  /** The heading of each column as it is typed, which may be empty. */
  headings: string[];
  /** The same as column names: the heading "Stop ID" is the name `stop_id`. */
  names: string[];
}

const SEPARATORS = [',', ';', '\t', '|'];

/** The header must be among this many lines that are not empty. */
const MOST_LINES = 30;

export const columnName = (heading: string): string =>
  heading
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');

export const withLineFeeds = (text: string): string => (text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text);

const hasContent = (line: string): boolean => /[^\s,;|"]/.test(line);

export function lacksColumns(place: string, missing: string[], required: string[]): Failure {
  return badInput(`${place}: the header lacks ${missing.join(', ')}. It needs the columns ${required.join(', ')}.`);
}

function refuseIfNotText(place: string, start: string): void {
  if (start.startsWith('PK\x03\x04')) throw badInput(`${place} is a workbook. Save it as CSV.`);
  if (start.slice(0, 2).includes('\0'))
    throw badInput(`${place} seems to be UTF-16 without a byte order mark. Save it as UTF-8.`);
}

/** A line that may be the header, if it is split at `separator`. */
interface Candidate {
  line: number;
  separator: string;
  /** How many of the known columns it names. */
  known: number;
  /** The required columns that it does not name. */
  missing: string[];
}

/** Looks through the start of a file for the first line that names all the required columns. */
export class HeaderSearch {
  private line = 0;
  private linesTried = 0;
  /** The line that came nearest, for the message if there is no header. */
  private nearest?: Candidate;

  constructor(
    private readonly place: string,
    private readonly columns: Columns,
  ) {}

  /** Takes the file's next whole lines. If the header is among them, gives it, and the text from its line on. */
  find(piece: string): { header: Header; text: string } | undefined {
    if (this.line === 0) refuseIfNotText(this.place, piece);
    let start = 0;
    while (start < piece.length) {
      const end = piece.indexOf('\n', start) + 1 || piece.length;
      const line = piece.slice(start, end);
      this.line += 1;
      const separator = hasContent(line) ? this.separatorIfHeader(line) : undefined;
      if (separator) {
        const text = piece.slice(start);
        return { header: this.readHeader(text, separator), text };
      }
      start = end;
    }
    return undefined;
  }

  /** What to throw if the file ends without a header. */
  get failure(): Failure {
    const { required } = this.columns;
    return lacksColumns(`${this.place}:${this.nearest?.line ?? 1}`, this.nearest?.missing ?? required, required);
  }

  private separatorIfHeader(line: string): string | undefined {
    this.linesTried += 1;
    if (this.linesTried > MOST_LINES) throw this.failure;
    const best = SEPARATORS.map((separator) => this.candidate(line, separator)).reduce((one, other) =>
      other.known > one.known ? other : one,
    );
    if (best.missing.length === 0) return best.separator;
    if (!this.nearest || best.known > this.nearest.known) this.nearest = best;
    return undefined;
  }

  private candidate(line: string, separator: string): Candidate {
    const { required, optional } = this.columns;
    // Quotes are ignored here, since those of a title need not be closed.
    const headings = line.replaceAll('"', '').split(separator).filter(Boolean);
    const names = headings.map(columnName);
    return {
      line: this.line,
      separator,
      known: [...required, ...optional].filter((name) => names.includes(name)).length,
      missing: this.missingFrom(names),
    };
  }

  private missingFrom(names: string[]): string[] {
    const { required, isAlsoHeader } = this.columns;
    return isAlsoHeader?.(names) ? [] : required.filter((name) => !names.includes(name));
  }

  private readHeader(text: string, separator: string): Header {
    const { required, optional } = this.columns;
    const place = `${this.place}:${this.line}`;
    const reader = new RowReader(this.place, separator, this.line);
    const row: Row | undefined = reader.read(text).next().value;
    if (!row) reader.finish();
    const headings = Array.from({ length: row?.width ?? 0 }, (_, column) => unquoted(row?.cells.get(column) ?? ''));
    const names = headings.map((heading) => heading && columnName(heading));
    // A required name may have stood inside a longer heading in quotes.
    const missing = this.missingFrom(names);
    if (missing.length > 0) throw lacksColumns(place, missing, required);
    const twice = [...required, ...optional].find((name) => names.indexOf(name) !== names.lastIndexOf(name));
    if (twice) throw badInput(`${place}: the header has two columns called ${twice}. Rename or remove one.`);
    return { separator, line: this.line, headings, names };
  }
}

/** Refuses a row that has a value more than `spare` columns beyond the header's last. */
export function refuseIfTooWide(place: string, header: Header, row: Row, spare = 0): void {
  if (row.width <= header.names.length + spare) return;
  if ([...row.cells.keys()].some((column) => column >= header.names.length + spare))
    throw badInput(
      `${place}:${row.line}: the row has more cells than the header. Put quotes around any value that holds "${header.separator}".`,
    );
}

/** The letters by which a spreadsheet names a column: A for 0, and AA for 26. */
export function columnLetters(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : columnLetters(Math.floor(column / 26) - 1) + last;
}
