import { counted, figure } from '../../base/wording.js';
import { columns, printable } from './terminal.js';

const MOST_ROWS = 1000;

/** A query's result as aligned text. It is given the column names first, and keeps only the rows that it shows. */
export class QueryTable {
  private readonly shown: string[][] = [];
  /** The number of rows. It starts at -1, since the first row that is added has the names. */
  private total = -1;

  add(rows: (string | null)[][]): void {
    this.total += rows.length;
    for (const row of rows.slice(0, MOST_ROWS + 1 - this.shown.length))
      this.shown.push(row.map((cell) => cell?.replace(/\s/g, ' ') ?? ''));
  }

  get rowsShown(): number {
    return this.shown.length - 1;
  }

  get text(): string {
    const [names = [], ...rows] = this.shown;
    const alignment = names
      .map((_, index) => (rows.every((row) => /^(-?[\d.]+)?$/.test(row[index] ?? '')) ? 'r' : 'l'))
      .join('');
    const more =
      this.total > rows.length ? `, of which the first ${figure(rows.length)} are shown. --format csv gives all` : '';
    const lines = columns([names, names.map((name) => '-'.repeat(name.length)), ...rows], alignment);
    return `${printable([...lines, `(${counted(this.total, 'row')}${more})`].join('\n'))}\n`;
  }
}
