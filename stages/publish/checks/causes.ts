// Runs the three tests of the rule, and finds the fewest subjects that explain their rows. When an airline goes, its
// airports, its routes and the network lose legs too, but the refusal should name the airline.
import type { Database } from '../../../base/database.js';
import { foldDates } from '../../../base/dates.js';
import { groupBy } from '../../../base/grouping.js';
import type { RowOf } from '../../../base/sql-files.js';
import { counted, figure, listedDates } from '../../../base/wording.js';
import { NETWORK, optionFor } from '../refusals.js';
import { countSubjects } from './tables.js';
import { RULE_TESTS } from './test-files.js';

export type Difference = keyof typeof RULE_TESTS;

/** A row of checks.subjects that a test has returned, with the number of its legs that differ. */
export type WrongRow = RowOf<(typeof RULE_TESTS)[Difference]>;

/** A subject that differs too much, with its rows in the order of their dates. */
export interface Suspect {
  kind: Difference;
  subject: string;
  rows: WrongRow[];
}

export interface Cause extends Suspect {
  /** The other subjects that differ too much because of this one, the most affected first. */
  alsoIn: Suspect[];
}

export const sumOf = (rows: readonly WrongRow[], field: 'expected' | 'legs' | 'differing'): number =>
  rows.reduce((sum, row) => sum + row[field], 0);

export const shareOf = (rows: readonly WrongRow[]): number => sumOf(rows, 'differing') / sumOf(rows, 'expected');

/** A date may be wrong both against what went out and against the usual. It then counts once. */
const onceForEachDate = (rows: readonly WrongRow[]): WrongRow[] =>
  [...groupBy(rows, ({ type, date }) => `${type} ${date}`).values()].flatMap((same) => same.slice(0, 1));

const WEIGHTS: Record<string, number> = { network: 0.8, route: 0.9 };

/** The likeliest cause has many legs that differ, and few that do not. At a tie, an airline or airport says most. */
function blame({ rows }: Suspect): number {
  const dates = onceForEachDate(rows);
  return sumOf(dates, 'differing') * Math.min(1, shareOf(dates)) ** 3 * (WEIGHTS[rows[0]?.type ?? ''] ?? 1);
}

/** The likeliest cause comes first. */
async function suspectsOf(database: Database, kind: Difference): Promise<Suspect[]> {
  const bySubject = groupBy(await database.rowsOf(RULE_TESTS[kind]), ({ subject }) => subject);
  return [...bySubject].map(([subject, rows]) => ({ kind, subject, rows })).sort((a, b) => blame(b) - blame(a));
}

/** Takes the likeliest cause, or one that is `named`, and judges the others again without its legs. */
async function causesOf(database: Database, kind: Difference, named: string[]): Promise<Cause[]> {
  const causes = new Map<string, Cause>();
  let suspects = await suspectsOf(database, kind);
  while (suspects[0]) {
    const { subject, rows } = suspects.find((each) => named.includes(optionFor(each).toLowerCase())) ?? suspects[0];
    await database.insert('memory.checks.excused', rows);
    await countSubjects(database);
    const rest = await suspectsOf(database, kind);
    const cause = causes.get(subject) ?? { kind, subject, rows: [], alsoIn: [] };
    cause.rows = [...cause.rows, ...rows].sort((a, b) => a.date.localeCompare(b.date));
    const unexplained = [subject, ...rest.map((other) => other.subject)];
    cause.alsoIn.push(...suspects.filter((other) => !unexplained.includes(other.subject)));
    causes.set(subject, cause);
    suspects = rest;
  }
  if (causes.size === 0) return [];
  await database.run('truncate checks.excused');
  await countSubjects(database);
  return [...causes.values()];
}

/** Judges `checks.subjects`, and leaves it as it was. `named` has the causes that a person has named, as `shrunk:dy`. */
export async function causesIn(database: Database, named: string[] = []): Promise<Cause[]> {
  const causes: Cause[] = [];
  for (const kind of Object.keys(RULE_TESTS) as Difference[]) causes.push(...(await causesOf(database, kind, named)));
  return causes;
}

export const datesOf = (rows: readonly WrongRow[]): string[] => [...new Set(rows.map(({ date }) => date))];

/** Such as "the airline DY", "the airport TOS" or "the network". */
export const nameOf = ({ subject, rows: [row] }: Suspect): string =>
  subject === NETWORK ? 'the network' : `the ${row?.type.replace(/origin|destination/, 'airport')} ${subject}`;

const NOUNS: Record<string, string> = { origin: 'departure', destination: 'arrival' };

function commonestShift(rows: readonly WrongRow[]): string {
  const [{ shift = null, shifted = 0 } = {}] = rows.toSorted((a, b) => b.shifted - a.shifted);
  return shift && shifted > 0 ? `, most often ${Math.abs(shift)} min ${shift < 0 ? 'earlier' : 'later'}` : '';
}

/** Such as "The airline DY has 0 flights on 2017-03-09, where 146 are expected." */
export function sentenceOn(cause: Cause, { mostDates = 8, published = 'are published' } = {}): string {
  // An airport that differs both as origin and as destination is described by its departures.
  const all = onceForEachDate(cause.rows);
  const departures = all.filter(({ type }) => type === 'origin');
  const rows = departures.length > 0 ? departures : all;
  const name = nameOf(cause).replace('the', 'The');
  const noun = NOUNS[rows[0]?.type ?? ''] ?? 'flight';
  const dates = listedDates(foldDates(datesOf(rows)), mostDates);
  const expected = sumOf(rows, 'expected');
  const differing = sumOf(rows, 'differing');
  if (cause.kind === 'retimed')
    return `${name} has other times or airports for ${figure(differing)} of ${counted(expected, noun)} on ${dates}${commonestShift(rows)}.`;
  const legs = sumOf(rows, 'legs');
  if (cause.kind === 'grown' && legs - expected < differing)
    return `${name} lists ${counted(differing, noun)} a second time on ${dates}, under other numbers.`;
  const bases = new Set(rows.map(({ basis }) => (basis === 'published' ? published : 'are expected')));
  const inAll = datesOf(rows).length > 1 ? ' in all' : '';
  return `${name} has ${counted(legs, noun)}${inAll} on ${dates}, where ${figure(expected)} ${[...bases].join(' or ')}.`;
}
