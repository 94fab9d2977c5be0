// The checks that hold a delivery against those that have gone out.
import type { Database } from '../../../base/database.js';
import { foldDates } from '../../../base/dates.js';
import { readSql } from '../../../base/package.js';
import { counted, figure, listed } from '../../../base/wording.js';
import { NETWORK, type Refusal } from '../refusals.js';
import { type Count, causesIn, type Finding, sumOf } from './findings.js';

/** Whether the user has allowed a refusal by name. */
type IsNamed = (kind: Refusal['kind'], subject: string) => boolean;

/** A subject is back when it has this share of what it should. */
const BACK = 0.93;

const total = (counts: Count[], field: 'expected' | 'flights'): number => Math.round(sumOf(counts, field));
const datesOf = ({ low }: Finding): string[] => low.map(({ date }) => date);
const nameOf = (subject: string): string => (subject === NETWORK ? 'The network' : subject);
const nounOf = ({ low }: Finding): string => (low[0]?.type === 'airport' ? 'departure' : 'flight');

function shrunkOf(finding: Finding, lastDate: string): Refusal {
  const { subject, low, all } = finding;
  const bases = new Set(low.map(({ basis }) => (basis === 'published' ? 'have gone out' : 'are usual')));
  const atEnd = all.findLast(({ date }) => date <= lastDate);
  const latest = low.at(-1) as Count;
  return {
    kind: 'shrunk',
    subject,
    message: `${nameOf(subject)} has ${counted(total(low, 'flights'), nounOf(finding))} on ${listed(foldDates(datesOf(finding)))}, where ${figure(total(low, 'expected'))} ${[...bases].join(' or ')}.`,
    dates: datesOf(finding),
    share: latest.flights / latest.expected,
    level: atEnd?.is_low ? atEnd.flights / atEnd.expected : 1,
  };
}

/** On holidays and in summer a loss cannot be seen, so it is taken to last until the flights are seen to return. */
async function stillStanding(database: Database, refusal: Refusal, rest: Count[]): Promise<Refusal[]> {
  const { subject = '', dates = [], share = 0 } = refusal;
  const own = rest.filter((count) => count.subject === subject);
  const telling = own.filter(
    ({ basis, date }) => basis === 'ordinary' || (basis === 'published' && dates.includes(date)),
  );
  if (telling.length > 0 && sumOf(telling, 'flights') >= BACK * sumOf(telling, 'expected')) return [];
  const { before, after } = await database.row<{ before: number; after: number }>(
    readSql('stages/publish/checks/regained.sql'),
    { subject, date: dates[0] ?? null },
  );
  const fliesLater = own.some(({ date, flights }) => flights > 0 && dates.every((refused) => date > refused));
  const hasReturned = share === 0 ? after > before || fliesLater : before > 0 && (share * after) / before >= BACK;
  const isExplained = own.length === 0 && (await database.count('excused')) > 0;
  if (hasReturned || isExplained) return [];
  const message = refusal.message.replace(
    /^(Still refused, since nothing shows that it is back: )?/,
    'Still refused, since nothing shows that it is back: ',
  );
  return [{ ...refusal, message, share: before > 0 ? (share * after) / before : share }];
}

/** `standing` are the last refusals of this kind, which nobody has allowed. */
export async function shrunk(database: Database, standing: Refusal[], isNamed: IsNamed): Promise<Refusal[]> {
  await database.run(`create table samples as ${readSql('stages/publish/checks/samples.sql')}`);
  const query = `(${readSql('stages/publish/checks/held_counts.sql')}) union all by name (${readSql('stages/publish/checks/usual_counts.sql')})`;
  const { causes, rest } = await causesIn(database, query, (subject) => isNamed('shrunk', subject));
  const [lastDate = ''] = await database.texts('select last_date::varchar from spans where publication is null');
  const refusals = causes.map((cause) => shrunkOf(cause, lastDate));
  for (const refusal of standing.filter(({ subject }) => !causes.some((cause) => cause.subject === subject)))
    refusals.push(...(await stillStanding(database, refusal, rest)));
  return refusals;
}

export async function retimed(database: Database, isNamed: IsNamed): Promise<Refusal[]> {
  const query = readSql('stages/publish/checks/retimed_counts.sql');
  const { causes } = await causesIn(database, query, (subject) => isNamed('retimed', subject));
  return causes.map((cause) => {
    const { subject, low } = cause;
    const [moved, shift = 0] = [total(low, 'expected') - total(low, 'flights'), low[0]?.shift];
    return {
      kind: 'retimed',
      subject,
      message: `${nameOf(subject)} has other times for ${figure(moved)} of ${counted(total(low, 'expected'), nounOf(cause))} on ${listed(foldDates(datesOf(cause)))}, most often ${Math.abs(shift)} min ${shift < 0 ? 'earlier' : 'later'}.`,
      dates: datesOf(cause),
    };
  });
}
