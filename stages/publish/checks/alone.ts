// The checks before publishing that need no earlier delivery. Each gives refusals, which are reasons not to publish.
import type { Database } from '../../../base/database.js';
import { DAY, foldDates, HOUR, localDate } from '../../../base/dates.js';
import { groupBy } from '../../../base/grouping.js';
import { counted, listedDates } from '../../../base/wording.js';
import type { StageRecords } from '../../../pipeline/stage.js';
import type { Settings } from '../../../settings/definitions.js';
import type { Refusal } from '../refusals.js';
import { BLANK_TEST } from './test-files.js';

const ahead = (span: number): string =>
  span >= 3 * DAY ? counted(Math.floor(span / DAY), 'day') : counted(Math.floor(span / HOUR), 'hour');

/** The instant of the last departure in a query of legs, whose times are on the clocks of `timeZone`. */
export async function lastDepartureIn(database: Database, legs: string, timeZone: string): Promise<number> {
  const query = `select epoch_ms(timezone($timeZone, max(departs_at)))::varchar ${legs}`;
  const [instant] = await database.texts(query, { timeZone });
  return Number(instant);
}

export function alreadyPast(lastDeparture: number, now: number, timeZone: string): Refusal[] {
  const lastDate = localDate(lastDeparture, timeZone);
  if (lastDate >= localDate(now, timeZone)) return [];
  return [{ kind: 'past', message: `All its dates are in the past: the last is ${lastDate}.` }];
}

/**
 * Refuses a delivery that reaches less than `share` per cent of the `asked` milliseconds ahead. `lastDeparture` counts
 * cancelled flights too: the data reaches that far, even if nothing flies.
 */
export function tooShort(
  lastDeparture: number,
  now: number,
  timeZone: string,
  asked: number,
  share: number,
): Refusal[] {
  const reach = Math.max(0, lastDeparture - now);
  if (reach * 100 >= asked * share) return [];
  const lastDate = localDate(lastDeparture, timeZone);
  const message = `It reaches ${ahead(reach)} ahead, to ${lastDate}, which is less than ${share}% of the ${ahead(asked)} that the settings ask for.`;
  return [{ kind: 'short', message, level: reach / asked }];
}

export const missingAirports = (records: StageRecords): Refusal[] =>
  (records.legs?.warnings ?? [])
    .filter(({ kind }) => kind === 'missing_airport')
    .map(({ subject, message }) => ({ kind: 'missing_airport', subject, message }));

export async function blanks(database: Database): Promise<Refusal[]> {
  const days = await database.rowsOf(BLANK_TEST);
  return [...groupBy(days, ({ subject }) => subject)].map(([subject, blank]) => {
    const sentences = [...groupBy(blank, ({ fault }) => fault)].map(
      ([fault, same]) => `${fault} on ${listedDates(foldDates(same.map(({ date }) => date)))}.`,
    );
    return { kind: 'blank', subject, message: sentences.join(' '), dates: blank.map(({ date }) => date) };
  });
}

/** Refuses each file of the dump that is much older than the dump's own time, `feedTime`. */
export async function oldFiles(database: Database, feedTime: string, settings: Settings): Promise<Refusal[]> {
  const seconds = settings['publish.maxFileAge'] / 1000;
  const files = await database.rowsOf('stages/publish/checks/tests/old_file.sql', { time: feedTime, seconds });
  return [...groupBy(files, ({ file, airport }) => airport ?? file)].map(([subject, [first]]) => ({
    kind: 'old_file',
    subject,
    message: `${first?.file} is dated ${first?.time} UTC, long before its dump, which is dated ${feedTime.slice(0, 16)} UTC.`,
  }));
}
