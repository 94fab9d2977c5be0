// Two checks that compare a delivery with those that were published before. `shrunk` finds lost flights, and `retimed`
// finds flights at other times. Each gives refusals, which are reasons not to publish.
// A subject is an airline, an airport or the whole network. A `Count` has a subject's flights on one date, and how many
// were expected. Its `basis` is `published` if that date has gone out before. Otherwise the usual number is expected,
// and the basis is the kind of day: ordinary, season, holiday or closed.
// A `Finding` has `all` the counts of a subject, and the `low` ones among them.
import type { Database } from '../../../base/database.js';
import { foldDates } from '../../../base/dates.js';
import { counted, figure, listed } from '../../../base/wording.js';
import { NETWORK, type Refusal } from '../refusals.js';
import { type Count, causesIn, type Finding, sumOf } from './findings.js';

/** Whether the user has allowed a refusal by name. */
type IsNamed = (kind: Refusal['kind'], subject: string) => boolean;

/** A subject is back when it has this share of what it should. */
const BACK = 0.93;

/** So few flights, as on a date that the window has only just reached, show nothing. */
const FEW = 5;

const total = (counts: Count[], field: 'expected' | 'flights'): number => Math.round(sumOf(counts, field));
const datesOf = ({ low }: Finding): string[] => low.map(({ date }) => date);
const nameOf = (subject: string): string => (subject === NETWORK ? 'The network' : subject);
const nounOf = ({ low }: Finding): string => (low[0]?.type === 'airport' ? 'departure' : 'flight');

const isBack = (counts: Count[], share = BACK): boolean =>
  sumOf(counts, 'expected') > FEW && sumOf(counts, 'flights') >= share * sumOf(counts, 'expected');

/** The share of its expected flights that a subject has on the delivery's last dates, or 1 if it is not low there. */
function levelOf({ low, all }: Finding, lastDate: string): number {
  // What has gone out of the last date may be more hours than the delivery reaches.
  const [last, before] = all.filter(({ basis, date }) => basis !== 'published' || date < lastDate).reverse();
  const isLow = last?.is_low || (last?.basis === 'ordinary' && before && low.includes(before));
  return last && isLow ? Math.min(1, last.flights / last.expected) : 1;
}

function shrunkOf(finding: Finding, lastDate: string): Refusal {
  const { subject, low, all } = finding;
  const bases = new Set(low.map(({ basis }) => (basis === 'published' ? 'have gone out' : 'are usual')));
  const latest = low.at(-1) as Count;
  const later = all.filter(({ basis, date }) => date > latest.date && (basis === 'published' || basis === 'ordinary'));
  return {
    kind: 'shrunk',
    subject,
    message: `${nameOf(subject)} has ${counted(total(low, 'flights'), nounOf(finding))} on ${listed(foldDates(datesOf(finding)))}, where ${figure(total(low, 'expected'))} ${[...bases].join(' or ')}.`,
    dates: datesOf(finding),
    share:
      isBack(later) && 4 * sumOf(later, 'expected') >= latest.expected ? undefined : latest.flights / latest.expected,
    level: levelOf(finding, lastDate),
  };
}

/** The share of its flights that a subject has now, as far as anything shows. It had `share` when it was refused. */
async function shareNow(
  database: Database,
  { subject = '', dates = [], share = 0 }: Refusal,
  own: Count[],
): Promise<number> {
  // The dates before the loss began say nothing of it.
  const on = (test: (count: Count) => boolean): Count[] =>
    own.filter((count) => count.date >= (dates[0] ?? '') && test(count));
  const telling = on(({ basis, date }) => basis === 'ordinary' || (basis === 'published' && dates.includes(date)));
  if (isBack(telling)) return 1;
  // In summer an airline or airport can be held to the others, roughly.
  const inSeason = on(({ basis, type }) => basis === 'season' && type !== 'network');
  if (isBack(inSeason, share === 0 ? 0.7 : BACK)) return 1;
  if (share === 0) {
    const measured = [...telling, ...inSeason].filter(({ expected }) => expected > 0);
    const expected = sumOf(measured, 'expected');
    if (expected > 0) return sumOf(measured, 'flights') / expected;
    return Number(own.some(({ date, flights }) => flights > 0 && date >= (dates.at(-1) ?? '')));
  }
  const { before, after } = await database.rowOf('stages/publish/checks/regained.sql', {
    subject,
    date: dates[0] ?? null,
  });
  return before > 0 ? (share * after) / before : share;
}

const STILL = 'Still refused, since nothing shows that it is back: ';

/** A loss may be hidden on holidays and in summer, so one that lasted to the last date stands until flights return. */
async function stillStanding(database: Database, refusal: Refusal, rest: Count[]): Promise<Refusal[]> {
  const own = rest.filter(({ subject }) => subject === refusal.subject);
  // `rest` leaves out the legs of subjects that are refused now. If this one has none left, those explain its loss.
  const isExplained = own.length === 0 && (await database.count('excused')) > 0;
  if (refusal.share === undefined || isExplained) return [];
  const share = await shareNow(database, refusal, own);
  return share >= BACK ? [] : [{ ...refusal, message: STILL + refusal.message.replace(STILL, ''), share }];
}

/** `standing` are the last refusals of this kind, which nobody has allowed. */
export async function shrunk(database: Database, standing: Refusal[], isNamed: IsNamed): Promise<Refusal[]> {
  await database.fillTemporary('stages/publish/checks/whole_dates.sql');
  await database.fillTemporary('stages/publish/checks/levels.sql');
  await database.fillTemporary('stages/publish/checks/samples.sql');
  const counts = async (): Promise<Count[]> => [
    ...(await database.rowsOf('stages/publish/checks/held_counts.sql')),
    ...(await database.rowsOf('stages/publish/checks/usual_counts.sql')),
  ];
  const { causes, rest } = await causesIn(database, counts, (subject) => isNamed('shrunk', subject));
  const [lastDate = ''] = await database.texts('select last_date::varchar from spans where publication is null');
  const refusals = causes.map((cause) => shrunkOf(cause, lastDate));
  // A loss that starts after the delivery ends, as one with borrowed rows may, is judged when its dates come.
  const isOpen = ({ subject, dates = [] }: Refusal): boolean =>
    !causes.some((cause) => cause.subject === subject) && dates.some((date) => date <= lastDate);
  for (const refusal of standing.filter(isOpen)) refusals.push(...(await stillStanding(database, refusal, rest)));
  return refusals;
}

export async function retimed(database: Database, standing: Refusal[], isNamed: IsNamed): Promise<Refusal[]> {
  await database.insert('memory.doubted', standing);
  const counts = (): Promise<Count[]> => database.rowsOf('stages/publish/checks/retimed_counts.sql');
  const { causes } = await causesIn(database, counts, (subject) => isNamed('retimed', subject));
  return causes.map((cause) => {
    const { subject, low } = cause;
    const moved = total(low, 'expected') - total(low, 'flights');
    const shift = low[0]?.shift ?? 0;
    return {
      kind: 'retimed',
      subject,
      message: `${nameOf(subject)} has other times for ${figure(moved)} of ${counted(total(low, 'expected'), nounOf(cause))} on ${listed(foldDates(datesOf(cause)))}, most often ${Math.abs(shift)} min ${shift < 0 ? 'earlier' : 'later'}.`,
      dates: datesOf(cause),
    };
  });
}
