import type { Database } from '../../base/database.js';
import { foldDates, localDate } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { readSql } from '../../base/package.js';
import { listed } from '../../base/wording.js';
import { fetchWindow } from '../../settings/combinations.js';
import type { Settings } from '../../settings/definitions.js';
import type { Refusal } from './refusals.js';

/** The holes that a delivery shows by itself, with no earlier one to compare it with. */
export async function blanks(database: Database, now: number, settings: Settings): Promise<Refusal[]> {
  const needed = now + (fetchWindow(settings).ahead * settings['publish.minReach']) / 100;
  const days = await database.rows<{ airport: string | null; date: string }>(readSql('stages/publish/blank_days.sql'), {
    today: localDate(now),
    needed: localDate(needed),
    handful: settings['publish.handful'],
  });
  return [...groupBy(days, ({ airport }) => airport)].map(([airport, blank]) => {
    const dates = listed(foldDates(blank.map(({ date }) => date)));
    const message = airport
      ? `Flights go to ${airport}, but none leave it, on ${dates}.`
      : `It has no flights at all on ${dates}.`;
    return { kind: 'blank', message };
  });
}
