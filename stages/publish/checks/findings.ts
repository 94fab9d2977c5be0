// Finds out who is to blame when a delivery has too few flights. A subject is an airline, an airport or the network.
import type { Database } from '../../../base/database.js';
import { groupBy } from '../../../base/grouping.js';
import type { RowOf } from '../../../base/sql-files.js';
import { NETWORK } from '../refusals.js';

/**
 * A row of the `_counts.sql` files: a subject's flights on a date, against those that are expected. Its `basis` says
 * what is expected: the date as it was published, or what is usual on a day of some kind.
 */
export type Count = (RowOf<'stages/publish/checks/held_counts.sql'> | RowOf<'stages/publish/checks/usual_counts.sql'>) &
  Partial<Pick<RowOf<'stages/publish/checks/retimed_counts.sql'>, 'shift'>>;

/** A subject that has too few flights on some dates. */
export interface Finding {
  subject: string;
  /** One for each of those dates, in order. */
  low: Count[];
  /** And for all its dates. */
  all: Count[];
}

export const sumOf = (counts: Count[], field: 'expected' | 'flights'): number =>
  counts.reduce((sum, count) => sum + count[field], 0);

/** An airport's take-offs are half of its legs. At a near tie, a name says more than the whole network does. */
const WEIGHTS = { network: 1, airline: 1.25, airport: 2.5 };

/** The cause of a loss has lost much, and nearly all that it had. */
function blame({ low }: Finding): number {
  const expected = sumOf(low, 'expected');
  const lost = expected - sumOf(low, 'flights');
  return WEIGHTS[low[0]?.type ?? 'network'] * lost * (lost / expected) ** 3;
}

function byDateAndSubject(a: Count, b: Count): number {
  if (a.date !== b.date) return a.date < b.date ? -1 : 1;
  if (a.subject !== b.subject) return a.subject < b.subject ? -1 : 1;
  return a.expected - b.expected;
}

function findingsIn(counts: Count[]): Finding[] {
  return [...groupBy(counts, ({ subject }) => subject)].flatMap(([subject, all]) => {
    const low = [...new Map(all.filter(({ is_low }) => is_low).map((count) => [count.date, count])).values()];
    return low.length > 0 ? { subject, low, all } : [];
  });
}

/**
 * The fewest subjects that explain what `count` finds wanting. When an airline goes, its airports and the network lose
 * too. So the likeliest cause is taken, or one that the user has named, and the rest are judged again without it.
 */
export async function causesIn(
  database: Database,
  count: () => Promise<Count[]>,
  named: (subject: string) => boolean,
): Promise<{ causes: Finding[]; rest: Count[] }> {
  await database.run('delete from excused');
  const causes: Finding[] = [];
  for (;;) {
    const rest = (await count()).sort(byDateAndSubject);
    const rank = (finding: Finding): number =>
      finding.subject !== NETWORK && named(finding.subject) ? Number.MAX_VALUE : blame(finding);
    const [cause] = findingsIn(rest).sort((a, b) => rank(b) - rank(a));
    if (!cause) return { causes, rest };
    const { subject, low } = cause;
    const earlier = causes.find((each) => each.subject === subject);
    if (earlier) earlier.low = [...earlier.low, ...low].sort((a, b) => a.date.localeCompare(b.date));
    else causes.push(cause);
    // The next count leaves out the legs of what is excused: the subject, or for the network its low dates.
    await database.insert('memory.excused', subject === NETWORK ? low : [{ subject }]);
  }
}
