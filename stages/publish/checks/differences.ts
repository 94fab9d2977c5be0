// Turns what the rule finds into refusals, and remembers from night to night: a difference that a person has allowed
// stays allowed while it lasts, and one that was refused stays refused through days that could hide it.
import type { Database } from '../../../base/database.js';
import type { RowOf } from '../../../base/sql-files.js';
import { listed } from '../../../base/wording.js';
import { optionFor, type Refusal } from '../refusals.js';
import { type Cause, causesIn, datesOf, nameOf, type Suspect, sentenceOn, shareOf, sumOf } from './causes.js';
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

/** Whether a subject is worse than the person saw it. One that was sound then is worse as soon as it is wrong. */
function isWorse({ subject, rows }: Suspect, { seen }: Refusal, handful: number): boolean {
  const then = seen?.[subject];
  if (!then || rows.some(({ basis }) => basis === 'published')) return true;
  const worse = rows.filter((row) => row.date > then.until && shareOf([row]) > then.share + LEEWAY);
  return sumOf(worse, 'differing') - then.share * sumOf(worse, 'expected') > handful;
}

async function refusalFor(database: Database, cause: Cause, memory: Memory): Promise<Refusal> {
  const { kind, subject, rows } = cause;
  const dates = datesOf(rows);
  const left = 1 - shareOf(rows);
  const { has_sound_dates, is_back } = await sequelOf(database, { kind, subject, dates, level: left });
  const level = has_sound_dates || is_back ? 1 : left;
  const allowed = memory.allowed.find((earlier) => optionFor(earlier) === optionFor(cause));
  const all = [cause, ...cause.alsoIn];
  const seen = level < 1 ? { ...allowed?.seen } : {};
  for (const each of all)
    seen[each.subject] = { until: each.rows.at(-1)?.date ?? '', share: level < 1 ? shareOf(each.rows) : 0 };
  const others = all.length > 1 ? ` This also affects ${listed(cause.alsoIn.map(nameOf), 4)}.` : '';
  const alsoIn = cause.alsoIn.map((other) => other.subject);
  const refusal = { kind, subject, message: sentenceOn(cause) + others, dates, level, alsoIn, seen };
  if (!allowed) return refusal;
  // If all its legs were allowed to differ, no airport or route of it has more to lose.
  const worse = (allowed.level === 0 ? [cause] : all).filter((each) => isWorse(each, allowed, memory.handful));
  const beyond = ` This goes beyond what was allowed for ${listed(worse.map(nameOf))}.`;
  if (worse.length > 0) return { ...refusal, message: refusal.message + beyond };
  // Until it ends, it keeps what was first allowed, so that it cannot get a little worse each night.
  const hasJustEnded = level === 1 && allowed.level !== 1;
  return { ...refusal, isCarried: true, ...(!hasJustEnded && { level: allowed.level, seen: allowed.seen }) };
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
  const named = [...allowedNow, ...allowed.map((earlier) => optionFor(earlier).toLowerCase())];
  const refusals: Refusal[] = [];
  for (const cause of await causesIn(database, named)) refusals.push(await refusalFor(database, cause, memory));

  // Holidays and new seasons have such wide limits that the rule may not see a difference which goes on.
  const isShown = ({ kind, subject }: Refusal): boolean =>
    refusals.some((each) => each.kind === kind && [each.subject, ...(each.alsoIn ?? [])].includes(subject));
  const isUnseen = (earlier: Refusal): boolean => isOpenEnded(earlier) && !isShown(earlier);
  for (const earlier of refused.filter(({ isCarried }) => !isCarried).filter(isUnseen))
    refusals.push(...(await stillStanding(database, earlier, handful)));
  for (const earlier of allowed.filter(isUnseen)) {
    const { ends_quiet, is_back } = await sequelOf(database, earlier);
    if (ends_quiet && !is_back) refusals.push({ ...earlier, isCarried: true });
  }
  return refusals;
}
