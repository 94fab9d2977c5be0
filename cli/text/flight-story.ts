// The text of `explain` for a flight: one day in full, or a summary of all its days.
// A variant is one of the journeys that the flight is published as. A row is borrowed if its airport's file came from
// an earlier dump, and a fix is a SQL file of the user's that corrects rows.
import { counted, listedDates } from '../../base/wording.js';
import { osloMinute } from '../../formats/avinor/flights.js';
import type { SourceRow } from '../../inspect/explain/flight.js';
import { type DayStory, type ExplainedJourney, type FlightSummary, timeOfDay } from '../../inspect/explain/story.js';
import { explanationOf } from '../../stages/legs/reasons.js';
import { paint } from './terminal.js';

const MOST_DATES = 6;

/** Names a zone's time by its city, as in "Oslo time". */
const localTime = (timeZone: string): string => `${timeZone.split('/').at(-1)} time`;

function rowLines({ file, line, flight, listed: asWritten, borrowedFrom, fixes }: SourceRow): string[] {
  const lines = [`    ${file}:${line}  ${paint('dim', `${flight} ${asWritten}`)}`];
  if (borrowedFrom)
    lines.push(`      ${paint('yellow', 'borrowed')} from the dump of ${osloMinute(borrowedFrom)} Oslo time`);
  for (const { fix, change } of fixes) lines.push(`      ${paint('yellow', `fixed by ${fix}:`)} ${change}`);
  return lines;
}

const journeyLines = ({ id, date, file, legs, notChained }: ExplainedJourney): string[] => [
  '',
  `${paint('green', 'In the delivery')} as ${id} on ${date}, in ${file}`,
  ...legs.flatMap(({ origin, destination, departs, arrives, rows }, index) => [
    `  Leg ${index + 1}: ${origin} ${timeOfDay(departs)} → ${destination} ${timeOfDay(arrives)}`,
    ...rows.flatMap(rowLines),
  ]),
  ...(notChained ? [`  ${paint('yellow', 'Not chained:')} ${notChained}.`] : []),
];

function droppedLines(row: SourceRow): string[] {
  const reason = row.reason ?? '';
  const detail = row.detail ? ` (${row.detail})` : '';
  return ['', `${paint('red', 'Dropped')} as ${reason}: ${explanationOf(reason)}${detail}`, ...rowLines(row)];
}

export function dayLines({ flight, date, journeys, dropped, nearestDates }: DayStory, timeZone: string): string[] {
  if (journeys.length + dropped.length === 0) {
    const nearest = nearestDates.length > 0 ? ` Nearest: ${nearestDates.join(' and ')}.` : '';
    return [`The dump does not list ${flight} on ${date}.${nearest}`];
  }
  return [
    `${flight} on ${date} (legs in ${localTime(timeZone)}, source rows as written)`,
    ...journeys.flatMap(journeyLines),
    ...dropped.flatMap(droppedLines),
  ];
}

export function summaryLines({ flight, rows, variants, dropped, fixes }: FlightSummary, timeZone: string): string[] {
  const totals = `${counted(rows, 'source row')}, ${counted(variants.length, 'journey')}`;
  const lines = [`${flight}: ${totals} (${localTime(timeZone)}). Add --date for one day in full.`];
  for (const { id, calls, days, dates } of variants)
    lines.push('', calls, `  ${counted(days, 'day')}: ${listedDates(dates, MOST_DATES)}`, `  ${paint('dim', id)}`);
  for (const { reason, rows: count, dates } of dropped)
    lines.push(
      '',
      `${paint('red', 'Dropped')} as ${reason}: ${counted(count, 'row')}`,
      `  ${listedDates(dates, MOST_DATES)}`,
    );
  for (const { fix, rows: count } of fixes)
    lines.push('', `${paint('yellow', `Fixed by ${fix}:`)} ${counted(count, 'row')}`);
  return lines;
}
