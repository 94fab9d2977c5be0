import type { Database } from '../../pipeline/database.js';
import { foldDates, localDate } from '../../pipeline/dates.js';
import { groupBy } from '../../pipeline/grouping.js';
import { fetchWindow } from '../../pipeline/settings/combinations.js';
import type { Settings } from '../../pipeline/settings/definitions.js';
import { readSql } from '../../pipeline/sql-steps.js';
import { listed } from '../../pipeline/wording.js';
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
