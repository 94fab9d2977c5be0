import { addDays, HOUR, utcDate } from '../../base/dates.js';
import type { Report } from '../report.js';

const ENDS_SOON_DAYS = 7;

/** A delivery need not name its time zone, so this says only what is true in every zone, from UTC-12 to UTC+14. */
export function endingOf(lastDate: string | null, now = Date.now()): string | undefined {
  const earliestToday = utcDate(now - 12 * HOUR);
  const latestToday = utcDate(now + 14 * HOUR);
  if (!lastDate || lastDate > addDays(earliestToday, ENDS_SOON_DAYS)) return undefined;
  if (lastDate < earliestToday) return 'has ended';
  return lastDate < latestToday ? 'has ended or ends today' : 'ends within a week';
}

/** Adds a note if the timetable has ended or ends soon. That depends on the clock, so a run does not store it. */
export function withEndNote(report: Report): Report {
  const ending = endingOf(report.lastDate);
  if (!ending) return report;
  return { ...report, notes: [`The timetable ${ending}: it has no date after ${report.lastDate}.`, ...report.notes] };
}
