// Runs the three tests of the rule, and finds the fewest subjects that explain their rows. When an airline goes, its
// airports, its routes and the network lose legs too, but the refusal should name the airline.
import type { Database } from '../../../base/database.js';
import { foldDates } from '../../../base/dates.js';
import { groupBy } from '../../../base/grouping.js';
import type { RowOf } from '../../../base/sql-files.js';
import { counted, figure, listed } from '../../../base/wording.js';
import { NETWORK } from '../refusals.js';
import { countSubjects } from './tables.js';
import { RULE_TESTS } from './test-files.js';

export type Difference = keyof typeof RULE_TESTS;

/** A row of checks.subjects that a test has returned, with the number of its legs that differ. */
export type WrongRow = RowOf<(typeof RULE_TESTS)[Difference]>;

export interface Cause {
  kind: Difference;
  subject: string;
  /** In the order of their dates. */
  rows: WrongRow[];
  /** The other subjects that differ too much because of this one, the most affected first. */
  alsoIn: string[];
}

export const sumOf = (rows: readonly WrongRow[], field: 'expected' | 'legs' | 'differing'): number =>
  rows.reduce((sum, row) => sum + row[field], 0);

/** A date may be wrong both against what went out and against the usual. It then counts once. */
const onceForEachDate = (rows: readonly WrongRow[]): WrongRow[] =>
  [...groupBy(rows, ({ type, date }) => `${type} ${date}`).values()].flatMap((same) => same.slice(0, 1));

const WEIGHTS: Record<string, number> = { network: 0.8, route: 0.9 };

/** The likeliest cause has many legs that differ, and few that do not. At a tie, an airline or airport says most. */
function blame(rows: readonly WrongRow[]): number {
  const dates = onceForEachDate(rows);
  const differing = sumOf(dates, 'differing');
  const share = Math.min(1, differing / sumOf(dates, 'expected'));
  return differing * share ** 3 * (WEIGHTS[rows[0]?.type ?? ''] ?? 1);
}

/** The rows of a test by subject, with the likeliest cause first. */
async function suspectsOf(database: Database, kind: Difference): Promise<[string, WrongRow[]][]> {
  const bySubject = groupBy(await database.rowsOf(RULE_TESTS[kind]), ({ subject }) => subject);
  return [...bySubject].sort(([, a], [, b]) => blame(b) - blame(a));
}

/** Takes the likeliest cause, or one that `isNamed` picks, and judges the others again without its legs. */
async function causesOf(database: Database, kind: Difference, isNamed: (subject: string) => boolean): Promise<Cause[]> {
  const causes = new Map<string, Cause>();
  let suspects = await suspectsOf(database, kind);
  while (suspects[0]) {
    const [subject, rows] = suspects.find(([name]) => isNamed(name)) ?? suspects[0];
    await database.insert('memory.checks.excused', rows);
    await countSubjects(database);
    const rest = await suspectsOf(database, kind);
    const explained = suspects.map(([name]) => name).filter((name) => !rest.some(([other]) => other === name));
    const earlier = causes.get(subject);
    causes.set(subject, {
      kind,
      subject,
      rows: [...(earlier?.rows ?? []), ...rows].sort((a, b) => a.date.localeCompare(b.date)),
      alsoIn: earlier?.alsoIn ?? explained.filter((name) => name !== subject),
    });
    suspects = rest;
  }
  if (causes.size === 0) return [];
  await database.run('truncate checks.excused');
  await countSubjects(database);
  return [...causes.values()];
}

/** Judges `checks.subjects`, and leaves it as it was. `isNamed` picks the causes that a person has named. */
export async function causesIn(
  database: Database,
  isNamed: (kind: Difference, subject: string) => boolean = () => false,
): Promise<Cause[]> {
  const causes: Cause[] = [];
  for (const kind of Object.keys(RULE_TESTS) as Difference[])
    causes.push(...(await causesOf(database, kind, (subject) => isNamed(kind, subject))));
  return causes;
}

export const datesOf = ({ rows }: Cause): string[] => [...new Set(rows.map(({ date }) => date))];

const NOUNS: Record<string, string> = { origin: 'departure', destination: 'arrival' };

function commonestShift(rows: readonly WrongRow[]): string {
  const [{ shift = null, shifted = 0 } = {}] = rows.toSorted((a, b) => b.shifted - a.shifted);
  return shift && shifted > 0 ? `, most often ${Math.abs(shift)} min ${shift < 0 ? 'earlier' : 'later'}` : '';
}

/** Such as "DY has 0 flights on 2017-03-09, where 146 are expected." */
export function sentenceOn(cause: Cause, { mostDates = 8, published = 'are published' } = {}): string {
  const { kind, subject } = cause;
  // An airport that differs both as origin and as destination is described by its departures.
  const all = onceForEachDate(cause.rows);
  const departures = all.filter(({ type }) => type === 'origin');
  const rows = departures.length > 0 ? departures : all;
  const name = subject === NETWORK ? 'The network' : subject;
  const noun = NOUNS[rows[0]?.type ?? ''] ?? 'flight';
  const dates = listed(foldDates(datesOf({ ...cause, rows })), mostDates);
  const expected = sumOf(rows, 'expected');
  const differing = sumOf(rows, 'differing');
  if (kind === 'retimed')
    return `${name} has other times or airports for ${figure(differing)} of ${counted(expected, noun)} on ${dates}${commonestShift(rows)}.`;
  const legs = sumOf(rows, 'legs');
  if (kind === 'grown' && legs - expected < differing)
    return `${name} lists ${counted(differing, noun)} a second time on ${dates}, under other numbers.`;
  const bases = new Set(rows.map(({ basis }) => (basis === 'published' ? published : 'are expected')));
  return `${name} has ${counted(legs, noun)} on ${dates}, where ${figure(expected)} ${[...bases].join(' or ')}.`;
}
