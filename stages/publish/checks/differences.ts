// Turns what the rule finds into refusals, and remembers from night to night: a difference that a person has allowed
// stays allowed while it lasts, and one that was refused stays refused through days that could hide it.
import type { Database } from '../../../base/database.js';
import type { RowOf } from '../../../base/sql-files.js';
import { listed } from '../../../base/wording.js';
import type { Refusal } from '../refusals.js';
import { type Cause, causesIn, datesOf, sentenceOn, sumOf } from './causes.js';
import { RULE_TESTS } from './test-files.js';

/** An allowed difference may grow by this share of the expected legs, since no two weekdays are quite alike. */
const LEEWAY = 0.15;

/** A refused subject is back when this share of its legs is as expected. */
const BACK = 0.93;

const STILL = 'Still refused, since nothing shows that it is mended: ';

export interface Memory {
  /** The values of --allow in lower case, such as `shrunk:dy`. */
  allowedNow: string[];
  /** What was allowed for the last delivery. */
  allowed: Refusal[];
  /** What was refused since then. */
  refused: Refusal[];
  handful: number;
}

const isAbout = (refusal: Refusal, { kind, subject }: Pick<Refusal, 'kind' | 'subject'>): boolean =>
  refusal.kind === kind && refusal.subject === subject;

/** Whether it is one of the rule's, and went on to the delivery's last dates. */
const isOpenEnded = ({ kind, level = 1 }: Refusal): boolean => kind in RULE_TESTS && level < 1;

const SEQUEL = 'stages/publish/checks/sequel.sql';

/** What the dates after a difference show of its subject. */
const sequelOf = (
  database: Database,
  { kind, subject = '', dates = [], level = 1 }: Omit<Refusal, 'message'>,
): Promise<RowOf<typeof SEQUEL>> =>
  database.rowOf(SEQUEL, {
    kind,
    subject,
    share: 1 - level,
    first_date: dates[0] ?? null,
    last_date: dates.at(-1) ?? null,
  });

/** Whether all that is wrong was allowed for the last delivery, or goes on from there and is no worse. */
function isWithin({ rows }: Cause, { dates = [], level = 1 }: Refusal, handful: number): boolean {
  if (rows.some(({ basis }) => basis === 'published')) return false;
  const later = rows.filter(({ date }) => date > (dates.at(-1) ?? ''));
  const share = level < 1 ? 1 - level + LEEWAY : 0;
  return sumOf(later, 'differing') <= Math.max(handful, share * sumOf(later, 'expected'));
}

async function refusalFor(database: Database, cause: Cause, memory: Memory): Promise<Refusal> {
  const { kind, subject, rows, alsoIn } = cause;
  const dates = datesOf(cause);
  const left = 1 - sumOf(rows, 'differing') / sumOf(rows, 'expected');
  const { has_sound_dates, is_back } = await sequelOf(database, { kind, subject, dates, level: left });
  const level = has_sound_dates || is_back ? 1 : left;
  const others = alsoIn.length > 0 ? ` The same flights also show in ${listed(alsoIn, 4)}.` : '';
  const refusal = { kind, subject, message: sentenceOn(cause) + others, dates, level, alsoIn };
  const allowed = memory.allowed.find((earlier) => isAbout(earlier, cause));
  if (!allowed || !isWithin(cause, allowed, memory.handful)) return refusal;
  // It keeps the level that was first allowed, so that it cannot get a little worse each night.
  return { ...refusal, isCarried: true, level: level < 1 ? allowed.level : 1 };
}

/** The refusal again, with what is left of its difference, unless tonight has mended the legs that were refused. */
async function stillStanding(database: Database, refusal: Refusal, handful: number): Promise<Refusal[]> {
  const { ends_quiet, refused_legs, legs, changed } = await sequelOf(database, refusal);
  const growth = refused_legs > 0 ? legs / refused_legs : 1;
  let { level = 1 } = refusal;
  if (refusal.kind === 'shrunk') level = refused_legs === 0 && legs > 0 ? 1 : level * growth;
  if (refusal.kind === 'grown') level = 2 - (2 - level) * growth;
  if (refusal.kind === 'retimed' && changed > handful) level += changed / refused_legs;
  if (!ends_quiet || level >= BACK) return [];
  return [{ ...refusal, level, message: STILL + refusal.message.replace(STILL, '') }];
}

/** Judges the table `checks.subjects`. */
export async function differences(database: Database, memory: Memory): Promise<Refusal[]> {
  const { allowedNow, allowed, refused, handful } = memory;
  const causes = await causesIn(
    database,
    (kind, subject) =>
      allowedNow.includes(`${kind}:${subject}`.toLowerCase()) ||
      allowed.some((each) => isAbout(each, { kind, subject })),
  );
  const refusals: Refusal[] = [];
  for (const cause of causes) refusals.push(await refusalFor(database, cause, memory));

  // Holidays and new seasons have such wide limits that the rule may not see a difference which goes on.
  const isUnseen = (earlier: Refusal): boolean =>
    isOpenEnded(earlier) &&
    !refusals.some(
      (each) => isAbout(each, earlier) || (each.kind === earlier.kind && each.alsoIn?.includes(earlier.subject ?? '')),
    );
  for (const earlier of refused.filter(({ isCarried }) => !isCarried).filter(isUnseen))
    refusals.push(...(await stillStanding(database, earlier, handful)));
  for (const earlier of allowed.filter(isUnseen)) {
    const { ends_quiet, is_back } = await sequelOf(database, earlier);
    if (ends_quiet && !is_back) refusals.push({ ...earlier, isCarried: true });
  }
  return refusals;
}
