import { readSpreadsheet } from '../../base/csv/spreadsheet.js';
import { badInput } from '../../base/failure.js';
import { parseDate } from '../../base/typed-dates.js';
import { nearMatches } from '../../base/wording.js';
import { osloDate } from '../../formats/avinor/flights.js';
import type { Finding } from './finding.js';

const COLUMNS = ['rule', 'object', 'reason', 'expiry'];
const ANY = '*';

interface Row {
  place: string;
  rule: string;
  object: string;
  reason: string;
  expiry: string;
}

/** A table of findings that are known, and may pass until a date. */
export class AcceptedFindings {
  readonly rows: Row[];
  /** The rows that hold today, by rule and object. */
  readonly current: Map<string, Row>;
  private readonly used = new Set<Row>();
  private readonly overruled = new Set<Row>();

  constructor(path: string) {
    this.rows = readSpreadsheet(path, { required: COLUMNS, optional: [] }).map(({ place, cells }) => {
      const missing = COLUMNS.find((column) => !cells[column]);
      if (missing)
        throw badInput(`${place}: the ${missing} is missing.${missing === 'object' ? ` Write ${ANY} for any.` : ''}`);
      const { rule = '', object = '', reason = '', expiry = '' } = cells;
      return { place, rule: rule.toUpperCase(), object, reason, expiry: parseDate(expiry, `${place}: the expiry`) };
    });
    const current = this.rows.filter(({ expiry }) => expiry >= osloDate(Date.now()));
    this.current = new Map(current.map((row) => [`${row.rule} ${row.object}`, row]));
  }

  refuseUnknownRules(codes: string[]): void {
    const row = this.rows.find(({ rule }) => !codes.includes(rule));
    const [near] = row ? nearMatches(row.rule, codes) : [];
    if (row)
      throw badInput(
        `${row.place}: there is no rule ${row.rule}. ${near ? `Did you mean ${near}?` : 'They are listed in docs/rules.md.'}`,
      );
  }

  /** To accept that something cannot be read would be to pass all that is in it unseen. */
  reasonFor({ code, objectId, file }: Finding, isUnread = false): string | undefined {
    const rowOf = (object: string | null): Row | undefined => this.current.get(`${code} ${object}`);
    const row = (objectId && rowOf(objectId)) || (file && rowOf(file)) || rowOf(ANY);
    if (row) (isUnread ? this.overruled : this.used).add(row);
    return isUnread ? undefined : row?.reason;
  }

  /** On the rows that did nothing. */
  get notes(): string[] {
    return this.rows.flatMap((row) => {
      const holding = this.current.get(`${row.rule} ${row.object}`);
      if (holding && this.used.has(holding)) return [];
      const idle = this.overruled.has(row) ? 'cannot let pass what could not be read' : 'matches no finding';
      const what = holding ? idle : `expired on ${row.expiry}`;
      return [`${row.place}: the row for ${row.rule} in ${row.object} ${what}.`];
    });
  }
}
