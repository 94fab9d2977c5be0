import { badInput } from '../../base/failure.js';
import { nearMatches } from '../../base/wording.js';
import { osloDate } from '../../formats/avinor/flights.js';
import { type AcceptedRow, ANY_OBJECT, readAcceptedTable } from './accepted-table.js';
import type { Finding } from './finding.js';

const keyOf = (rule: string, object: string): string => `${rule} ${object}`;
const noteOn = ({ place, rule, object }: AcceptedRow, state: string): string =>
  `${place}: the row for ${rule} in ${object} ${state}.`;

/** The findings that the user knows of, and lets pass until a date. It also keeps track of which rows were of use. */
export class AcceptedFindings {
  readonly rows: AcceptedRow[];
  /** The rows that have not expired, by rule and object. */
  readonly current: Map<string, AcceptedRow>;
  private readonly notesOnTable: string[];
  private readonly used = new Set<AcceptedRow>();
  /** The rows that matched a finding which cannot be accepted. */
  private readonly overruled = new Set<AcceptedRow>();

  constructor(path: string) {
    const { rows, notes } = readAcceptedTable(path);
    const today = osloDate(Date.now());
    const current = rows.filter(({ expiry }) => expiry >= today);
    this.rows = rows;
    this.notesOnTable = notes;
    this.current = new Map(current.map((row) => [keyOf(row.rule, row.object), row]));
  }

  /** `codes` are those of all the rules. */
  refuseUnknownRules(codes: string[]): void {
    const row = this.rows.find(({ rule }) => !codes.includes(rule));
    if (!row) return;
    const [near] = nearMatches(row.rule, codes);
    const advice = near ? `Did you mean ${near}?` : 'They are listed in docs/reference/rules.md.';
    throw badInput(`${row.place}: there is no rule ${row.rule}. ${advice}`);
  }

  /**
   * The user's reason to accept a finding, if there is one. `isUnread` marks a finding that says that a file could not
   * be read. That is never accepted, since everything in the file would pass unchecked.
   */
  reasonFor({ code, objectId, file }: Finding, isUnread = false): string | undefined {
    const rowFor = (object: string | null): AcceptedRow | undefined =>
      object ? this.current.get(keyOf(code, object)) : undefined;
    const row = rowFor(objectId) ?? rowFor(file) ?? rowFor(ANY_OBJECT);
    if (!row) return undefined;
    if (isUnread) {
      this.overruled.add(row);
      return undefined;
    }
    this.used.add(row);
    return row.reason;
  }

  /** Starts afresh for the next delivery. */
  forgetUse(): void {
    this.used.clear();
    this.overruled.clear();
  }

  /** Notes on the columns that were not read, and on each row that accepted nothing. */
  get notes(): string[] {
    const overruled = [...this.overruled].filter((row) => !this.used.has(row));
    return [
      ...this.tableNotes,
      ...overruled.map((row) => noteOn(row, 'has no effect, since a failure to read the delivery cannot be accepted')),
    ];
  }

  /** Those of the notes that say nothing of the delivery itself. Another delivery may have use for these rows. */
  get tableNotes(): string[] {
    const onRows = this.rows.flatMap((row) => {
      // Where several rows have the same rule and object, one stands for them all.
      const current = this.current.get(keyOf(row.rule, row.object));
      if (!current) return noteOn(row, `expired on ${row.expiry}`);
      return this.used.has(current) || this.overruled.has(current) ? [] : noteOn(row, 'matches no finding');
    });
    return [...this.notesOnTable, ...onRows];
  }
}
