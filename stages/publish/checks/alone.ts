// The checks that need no earlier delivery.

import type { Database } from '../../../base/database.js';
import { DAY, foldDates, HOUR } from '../../../base/dates.js';
import { groupBy } from '../../../base/grouping.js';
import { readSql } from '../../../base/package.js';
import { counted, listed } from '../../../base/wording.js';
import { osloDate } from '../../../formats/avinor/flights.js';
import type { StageRecords } from '../../../pipeline/stage.js';
import type { Settings } from '../../../settings/definitions.js';
import { NETWORK, type Refusal } from '../refusals.js';

const ahead = (span: number): string =>
  span >= 3 * DAY ? counted(Math.floor(span / DAY), 'day') : counted(Math.floor(span / HOUR), 'hour');

/** The instant of the last departure in a query of legs. */
export const lastDepartureIn = async (database: Database, legs: string): Promise<number> =>
  Number((await database.texts(`select epoch_ms(timezone('Europe/Oslo', max(departs_at)))::varchar ${legs}`))[0]);

/** `lastDeparture` counts cancelled flights too: the data reaches that far, even if nothing flies. */
export function tooShort(lastDeparture: number, now: number, asked: number, share: number): Refusal[] {
  const lastDate = osloDate(lastDeparture);
  const refusals: Refusal[] = [];
  if (lastDate < osloDate(now))
    refusals.push({ kind: 'past', message: `All its dates are past: the last is ${lastDate}.` });
  const reach = Math.max(0, lastDeparture - now);
  if (reach * 100 < asked * share) {
    refusals.push({
      kind: 'short',
      message: `It reaches ${ahead(reach)} ahead, to ${lastDate}, which is less than ${share}% of the ${ahead(asked)} that the settings ask for.`,
      level: reach / asked,
    });
  }
  return refusals;
}

export const missingAirports = (records: StageRecords): Refusal[] =>
  (records.legs?.warnings ?? [])
    .filter(({ kind }) => kind === 'missing_airport')
    .map(({ subject, message }) => ({ kind: 'missing_airport', subject, message }));

export async function blanks(database: Database): Promise<Refusal[]> {
  const days = await database.rows<{ airport: string | null; date: string }>(
    readSql('stages/publish/checks/blank_days.sql'),
  );
  return [...groupBy(days, ({ airport }) => airport)].map(([airport, blank]) => {
    const dates = blank.map(({ date }) => date);
    const message = airport
      ? `Flights go to ${airport}, but none leave it, on ${listed(foldDates(dates))}.`
      : `It has no flights at all on ${listed(foldDates(dates))}.`;
    return { kind: 'blank', subject: airport ?? NETWORK, message, dates };
  });
}

export async function oldFiles(database: Database, feedTime: string, settings: Settings): Promise<Refusal[]> {
  const files = await database.rows<{ file: string; airport: string | null; time: string }>(
    readSql('stages/publish/checks/old_files.sql'),
    { time: feedTime, seconds: settings['publish.maxFileAge'] / 1000 },
  );
  return [...groupBy(files, ({ file, airport }) => airport ?? file)].map(([subject, [first]]) => ({
    kind: 'old_file',
    subject,
    message: `${first?.file} is of ${first?.time} UTC, and the dump of ${feedTime.slice(0, 16)} UTC.`,
  }));
}
