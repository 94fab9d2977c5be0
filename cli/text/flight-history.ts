// What `explain` prints of a flight in a backfill's history: on one date, or over all its dates.
// The history records how each dump (one night's download) changed the flight's legs. A leg is cancelled if the feed
// marks it so, withdrawn if the dumps have stopped listing it, and in doubt if only doubted dumps have.
import { counted, listedDates } from '../../base/wording.js';
import type { FlightHistory, LegChange } from '../../inspect/explain/flight-history.js';
import { columns, paint } from './terminal.js';

/** Without a date, only so many of the flight's last changes are shown. */
const MOST_CHANGES = 30;

type Leg = FlightHistory['latest'][number];

/** A change or a status, in the colour of how bad it is. */
function coloured(word: string): string {
  if (word === 'cancelled' || word === 'withdrawn') return paint('red', word);
  const isGood = ['added', 'reinstated', 'confirmed', 'scheduled'].includes(word);
  return paint(isGood ? 'green' : 'yellow', word.replace('_', ' '));
}

const legText = ({ origin, departs, destination, arrives }: Leg | LegChange): string =>
  `${origin} ${departs} → ${destination} ${arrives}`;

const indented = (rows: string[][]): string[] => columns(rows, 'lll').map((line) => `  ${line}`);

const aircraftText = (type: string | null, seats: number | null): string =>
  [type, seats !== null && `(${counted(seats, 'seat')})`].filter(Boolean).join(' ');

function aircraftChange({ aircraftType, seats, oldAircraftType, oldSeats }: LegChange): string {
  const now = aircraftText(aircraftType, seats);
  const before = aircraftText(oldAircraftType, oldSeats);
  return now && before && now !== before ? `, by ${now} in place of ${before}` : '';
}

function changeRow(change: LegChange): string[] {
  const { departs, arrives, oldDeparts, oldArrives } = change;
  const hasMoved = oldDeparts && (oldDeparts !== departs || oldArrives !== arrives);
  const before = hasMoved ? `, was ${oldDeparts} → ${oldArrives}` : '';
  return [change.dump, coloured(change.change), legText(change) + before + aircraftChange(change)];
}

function latestRow(leg: Leg): string[] {
  const journey = leg.status === 'scheduled' ? `  ${paint('dim', leg.journeyId ?? '')}` : '';
  return [leg.dump, coloured(leg.status), legText(leg) + journey];
}

function dayLines({ flight, date, changes, latest }: FlightHistory): string[] {
  if (changes.length === 0) return [`No dump lists ${flight} on ${date}.`];
  return [
    `${flight} on ${date}, dump by dump`,
    ...indented(changes.map(changeRow)),
    '',
    'As last known',
    ...indented(latest.map(latestRow)),
  ];
}

function changeLines({ byDump }: FlightHistory): string[] {
  if (byDump.length === 0) return [];
  const isCut = byDump.length > MOST_CHANGES;
  const heading = isCut ? `The last ${MOST_CHANGES} of ${counted(byDump.length, 'change')}` : 'Changes';
  const rows = byDump
    .slice(-MOST_CHANGES)
    .map(({ dump, change, dates }) => [dump, coloured(change), listedDates(dates, 4)]);
  return ['', heading, ...indented(rows)];
}

function summaryLines(story: FlightHistory): string[] {
  const rows = story.statuses.map(({ status, days, dates }) => [
    coloured(status),
    counted(days, 'day'),
    listedDates(dates, 4),
  ]);
  return [`${story.flight}, as last known`, ...indented(rows), ...changeLines(story)];
}

export const flightHistoryLines = (story: FlightHistory): string[] => [
  ...(story.date ? dayLines(story) : summaryLines(story)),
  ...story.notes.flatMap((note) => ['', `${paint('yellow', 'Note:')} ${note}`]),
];
