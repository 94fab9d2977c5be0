// The text that `rutefly trip` prints: a heading, and then each ride, change and walk.
import { WEEKDAYS, weekdayOf } from '../../base/dates.js';
import { counted, figure, listed } from '../../base/wording.js';
import type { FoundTrip, Trip, TripChange, TripRide, TripStop, TripWalk } from '../../inspect/trip/answer.js';
import { columns, inParagraphs, noteLine, paint } from './terminal.js';

const dateOf = (time: string): string => time.slice(0, 10);
const offsetOf = (time: string): string => time.slice(19);
const dayOf = (time: string): string => `${WEEKDAYS[weekdayOf(dateOf(time))]} ${dateOf(time)}`;

/** 07:05, or 07:05:30 if the time has seconds. */
const clockOf = (time: string): string => time.slice(11, 19).replace(/:00$/, '');

/** "45 min", "2 h 5 min" or "1 min 30 s". */
function lasting(seconds: number): string {
  const parts = { h: Math.floor(seconds / 3600), min: Math.floor(seconds / 60) % 60, s: seconds % 60 };
  const shown = Object.entries(parts).flatMap(([unit, amount]) => (amount > 0 ? `${amount} ${unit}` : []));
  return shown.join(' ') || '0 min';
}

const stopName = ({ name, code }: TripStop): string => (code && code !== name ? `${name} (${code})` : name);

const stopNames = (stops: TripStop[]): string => listed([...new Set(stops.map(stopName))], 3);

function walkText({ from, to, metres, seconds }: TripWalk): string {
  const length = metres === null ? '' : ` ${figure(metres)} m`;
  return `Walk${length} from ${stopName(from)} to ${stopName(to)}, ${lasting(seconds)}`;
}

function changeText({ staysAboard, seconds, minimumSeconds, transfer, isGuaranteed }: TripChange): string {
  if (staysAboard) return `Stay aboard, ${lasting(seconds)}`;
  const rule = transfer ? ` by the timetable's ${isGuaranteed ? 'guaranteed ' : ''}transfer` : '';
  return `Change, ${lasting(seconds)} (it needs ${lasting(minimumSeconds)}${rule})`;
}

function rideText({ mode, publicCode, line, via }: TripRide): string {
  const stops = via.length > 3 ? counted(via.length, 'stop') : via.map(stopName).join(', ');
  const name =
    mode === 'air' ? (publicCode ?? line.name) : [line.publicCode ?? line.name, publicCode].filter(Boolean).join(', ');
  return `${mode === 'air' ? 'flight' : mode} ${name}${stops && `, via ${stops}`}`;
}

function stepLines({ departs, arrives, rides, lastWalk }: FoundTrip): string[] {
  const times = [departs, arrives, ...rides.flatMap((ride) => [ride.departs, ride.arrives])];
  const hasSeveralDays = new Set(times.map(dateOf)).size > 1;
  const hasClockChange = new Set(times.map(offsetOf)).size > 1;
  const shown = (time: string): string =>
    [hasSeveralDays && dayOf(time).slice(0, 3), clockOf(time), hasClockChange && offsetOf(time)]
      .filter(Boolean)
      .join(' ');
  const rows: string[][] = [];
  for (const ride of rides) {
    if (ride.change) rows.push(['', paint('dim', changeText(ride.change))]);
    if (ride.walk) rows.push([ride.change ? '' : shown(departs), paint('dim', walkText(ride.walk))]);
    rows.push([shown(ride.departs), `${stopName(ride.from)}: ${rideText(ride)}`]);
    rows.push([shown(ride.arrives), stopName(ride.to)]);
  }
  if (lastWalk) {
    rows.push([rides.length > 0 ? '' : shown(departs), paint('dim', walkText(lastWalk))]);
    rows.push([shown(arrives), stopName(lastWalk.to)]);
  }
  return columns(rows);
}

function heading({ departs, arrives, changes }: FoundTrip): string {
  const arrivalDay = dateOf(arrives) === dateOf(departs) ? '' : ` on ${dayOf(arrives)}`;
  const duration = lasting((Date.parse(arrives) - Date.parse(departs)) / 1000);
  return (
    `Leave at ${clockOf(departs)} on ${dayOf(departs)}, and arrive at ${clockOf(arrives)}${arrivalDay}: ` +
    `${duration}, ${changes === 0 ? 'no change' : counted(changes, 'change')}.`
  );
}

export function tripLines(trip: Trip): string[] {
  if (trip.found)
    return inParagraphs([
      [heading(trip), paint('dim', `Times are in ${trip.timeZone}.`)],
      stepLines(trip),
      trip.notes.map(noteLine),
    ]);
  const { origins, destinations, searched, notes } = trip;
  const none =
    `There is no trip from ${stopNames(origins)} to ${stopNames(destinations)} that leaves at ` +
    `${clockOf(searched.from)} on ${dayOf(searched.from)} or later, and arrives before ${dayOf(searched.until)}.`;
  return inParagraphs([[none], notes.map(noteLine)]);
}
