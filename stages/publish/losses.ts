import type { Database } from '../../base/database.js';
import { foldDates, wallClock } from '../../base/dates.js';
import { readSql } from '../../base/package.js';
import { figure, listed } from '../../base/wording.js';
import type { Settings } from '../../settings/definitions.js';
import type { Refusal } from './refusals.js';

interface Loss {
  date: string | null;
  airport: string | null;
  before: number;
  lost: number;
}

/** What has shrunk since the last delivery, after `now`. */
export async function losses(database: Database, now: number, settings: Settings): Promise<Refusal[]> {
  const found = await database.rows<Loss>(readSql('stages/publish/losses.sql'), {
    now: wallClock(now),
    handful: settings['publish.handful'],
    percent: settings['publish.maxLoss'],
  });
  const [days, places] = [found.filter(({ date }) => date), found.filter(({ airport }) => airport)];
  const total = (field: 'lost' | 'before'): string => figure(days.reduce((sum, day) => sum + day[field], 0));
  const messages = [
    days.length > 0 &&
      `Since the last delivery, ${total('lost')} of ${total('before')} flights are gone on ${listed(foldDates(days.flatMap(({ date }) => date ?? [])))}.`,
    places.length > 0 &&
      `Since the last delivery, future departures are gone from ${listed(places.map(({ airport, lost, before }) => `${airport} (${figure(lost)} of ${figure(before)})`))}.`,
  ];
  return messages.flatMap((message) => (message ? [{ kind: 'shrunk', message }] : []));
}
