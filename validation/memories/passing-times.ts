// Stores the passing times of a file in columns of numbers, and reads each back as a `Call`.
// `isEntur` is set under the profiles that read a delivery as Entur's validator does, mistakes included.
import { Column } from '../../base/compact/column.js';
import { SECONDS_PER_DAY } from '../../base/dates.js';
import { interned } from '../../base/xml/handler.js';
import type { DeliveryFile, Id, Spot } from '../reading/delivery.js';
import { type Element, Spots } from '../reading/element.js';
import type { PatternStop } from './patterns.js';

const ABSENT = -1;
const KINDS = ['Arrival', 'Departure', 'EarliestDeparture', 'LatestArrival'] as const;
type Kind = (typeof KINDS)[number];

/** The number that two digits in a text make. 48 is the code of the digit 0. */
const digitsAt = (text: string, at: number): number => 10 * (text.charCodeAt(at) - 48) + text.charCodeAt(at + 1) - 48;

/**
 * The milliseconds after midnight, or ABSENT. Entur reads a time with more than three decimals as absent, and 24:00:00
 * as the start of the same day.
 */
function millisecondsOf({ text, file }: Element): number {
  // Nearly all are HH:MM:SS, and there are millions.
  const usual = text.length === 8 ? digitsAt(text, 0) * 3600 + digitsAt(text, 3) * 60 + digitsAt(text, 6) : ABSENT;
  if (usual >= 0 && usual < SECONDS_PER_DAY) return 1000 * usual;
  const [, hours, minutes, seconds, decimals = ''] = /^\s*(\d\d):(\d\d):(\d\d)(?:\.(\d+))?/.exec(text) ?? [];
  const { isEntur } = file.delivery.reading;
  if (hours === undefined || (isEntur && decimals.length > 3)) return ABSENT;
  const whole = (isEntur ? Number(hours) % 24 : Number(hours)) * 3600 + Number(minutes) * 60 + Number(seconds);
  return 1000 * whole + Number(decimals.padEnd(3, '0').slice(0, 3));
}

/** The minutes by which a time says that it is ahead of UTC, if it says so. */
function zoneOf({ text }: Element): number | undefined {
  if (text.length <= 8) return undefined;
  const [zone, sign, hours = 0, minutes = 0] = /(?:Z|([+-])(\d\d):(\d\d))$/.exec(text) ?? [];
  return zone ? (sign === '-' ? -1 : 1) * (60 * Number(hours) + Number(minutes)) : undefined;
}

// A column holds 0 until it is set. So a number that may be 0 or absent is stored doubled, plus 1.
const stored = (value: number): number => 2 * value + 1;
const restored = (value: number): number | undefined => (value === 0 ? undefined : value >> 1);

/** Nearly all have the first name, which is the quicker to test for. */
const namesPoint = (name: string): boolean =>
  name === 'StopPointInJourneyPatternRef' || name.endsWith('PointInJourneyPatternRef');

/** The names of the two elements that give one kind of time, and their columns. */
interface KindOfTime {
  timeName: string;
  offsetName: string;
  /** The milliseconds plus 1, so that 0 is an absent time. */
  times: Column;
  offsets: Column;
}

/** The passing times of a file, a row each. */
export class PassingTimes {
  readonly spots: Spots;
  /** The point in a pattern that each names. For a Call, it is the stop point itself. */
  readonly stops = new Column();
  /** The zone of the last time that names one. A clock may change between an arrival and its departure. */
  readonly zones = new Column();
  readonly arrivalZones = new Column();
  private readonly kinds = KINDS.map(
    (kind): KindOfTime => ({
      timeName: interned(`${kind}Time`),
      offsetName: interned(`${kind}DayOffset`),
      times: new Column(),
      offsets: new Column(),
    }),
  );

  readonly columns = Object.fromEntries(KINDS.map((kind, index) => [kind, this.kinds[index]])) as Record<
    Kind,
    KindOfTime
  >;

  constructor(file: DeliveryFile) {
    this.spots = new Spots(file);
  }

  add(node: Element): void {
    const row = this.spots.push(node);
    for (const child of node.children) {
      if (child.target && namesPoint(child.name)) this.stops.set(row, child.target);
      else this.take(row, child.name, child);
    }
  }

  /** Adds a Call, which has what a passing time calls ArrivalTime as the Time in its Arrival. */
  addCall(node: Element): void {
    const row = this.spots.push(node);
    const naming = node.child('ScheduledStopPointView') ?? node;
    this.stops.set(row, naming.targetOf('ScheduledStopPointRef') || naming.targetOf('FareScheduledStopPointRef'));
    for (const kind of ['Arrival', 'Departure'])
      for (const child of node.all(kind, '*')) this.take(row, kind + child.name, child);
  }

  private take(row: number, name: string, node: Element): void {
    for (const { timeName, offsetName, times, offsets } of this.kinds) {
      if (name === offsetName) offsets.set(row, stored(Number(node.text) || 0));
      if (name !== timeName) continue;
      times.set(row, millisecondsOf(node) - ABSENT);
      const zone = zoneOf(node);
      if (zone !== undefined) this.zones.set(row, stored(zone));
      if (zone !== undefined && name === 'ArrivalTime') this.arrivalZones.set(row, stored(zone));
      return;
    }
  }
}

/** A passing time with its stop. */
export class Call {
  /** Seconds after midnight, day offsets included. A missing arrival is the departure, and the other way round. */
  arrival: number | undefined;
  departure: number | undefined;
  /** Set by `settleTimes` if a day offset is left out, and the times around it show what it must be. */
  lacksDayOffset = false;
  /** Set by `settleTimes` if all the journey's times name their zones, and so have been moved to UTC. */
  isInUtc = false;

  constructor(
    private readonly table: PassingTimes,
    private readonly row: number,
    /** Unset unless it is a stop of the journey's pattern. */
    readonly stop: PatternStop | undefined,
  ) {
    const arrival = this.secondsOf('Arrival');
    const departure = this.secondsOf('Departure');
    this.arrival = arrival ?? departure;
    this.departure = departure ?? arrival;
  }

  get spot(): Spot {
    return this.table.spots.at(this.row);
  }

  get stopRef(): Id {
    return this.table.stops.get(this.row);
  }

  /** Seconds after midnight, without the day offset. */
  timeOf(kind: Kind): number | undefined {
    const milliseconds = this.table.columns[kind].times.get(this.row) + ABSENT;
    return milliseconds === ABSENT ? undefined : milliseconds / 1000;
  }

  /** The day offset, if one is written. */
  writtenOffsetOf(kind: Kind): number | undefined {
    return restored(this.table.columns[kind].offsets.get(this.row));
  }

  offsetOf(kind: Kind): number {
    return this.writtenOffsetOf(kind) ?? 0;
  }

  /** The minutes by which its times say that they are ahead of UTC. */
  get zone(): number | undefined {
    return restored(this.table.zones.get(this.row));
  }

  zoneOf(kind: Kind): number | undefined {
    return (kind === 'Arrival' ? restored(this.table.arrivalZones.get(this.row)) : undefined) ?? this.zone;
  }

  secondsOf(kind: Kind): number | undefined {
    const time = this.timeOf(kind);
    return time === undefined ? undefined : time + this.offsetOf(kind) * SECONDS_PER_DAY;
  }
}
