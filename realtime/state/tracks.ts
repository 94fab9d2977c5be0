// Follows flights on VATSIM, a network for flight simulators. The log has only its positions and flight plans, so this
// file decides where one flight of a callsign ends and the next begins. A `route` is a flight plan's two airports.
import { HOUR, stampOf, utcDate } from '../../base/dates.js';
import { metresBetween, type Point } from '../../base/geography.js';
import type { RowOf } from '../../base/sql-files.js';
import type { LogRow } from '../log-rows.js';
import type { Changed } from './files.js';
import { type Match, matchOf } from './matches.js';

/** A flight on VATSIM. schemas/live-state.sql explains its fields. */
export type TrackedFlight = RowOf<'realtime/state/vatsim_flights.sql'>;

const RECONNECTS_WITHIN = 2 * HOUR;
/** A pilot who stands still at the gate gives no news, and so may have been there all the while. */
const WAITS_AT_MOST = 12 * HOUR;
const FLYING_KNOTS = 50;
/** Faster than airliners, with the wind behind them. */
const METRES_PER_MILLISECOND = 0.4;
/** A pilot who reconnects may be put back a little. */
const SAME_PLACE_METRES = 20_000;

const pointOf = ({ latitude, longitude }: LogRow): Point | null =>
  latitude === undefined || longitude === undefined ? null : [latitude, longitude];

const metres = (from: Point | null, to: Point | null): number => (from && to ? metresBetween(from, to) : 0);

/** Whether a position belongs to the last flight of its callsign. It must fit that flight's plan, place and time. */
function continues(flight: TrackedFlight, row: LogRow): boolean {
  const hasOtherAirport = (end: number): boolean =>
    Boolean(flight.route?.[end] && row.route?.[end] && flight.route[end] !== row.route[end]);
  const hasOtherStart = hasOtherAirport(0);
  if (flight.hasFlown && hasOtherStart) return false;

  const isOnGround = (row.speed ?? 0) < FLYING_KNOTS;
  const hasLanded = flight.hasFlown && isOnGround && !flight.isFlying;
  const hasNewPlan = hasOtherAirport(1) || (row.route && !flight.route);
  if (hasLanded && hasNewPlan) return false;

  const isSameConnection = row.origin_at !== undefined && row.origin_at === flight.connectedAt;
  if (isSameConnection) return true;

  const point = pointOf(row);
  const gap = row.observed_at - flight.lastAt;
  const moved = metres(flight.lastPoint, point);
  const startsOver = isOnGround && moved > SAME_PLACE_METRES && metres(flight.firstPoint, point) < SAME_PLACE_METRES;
  const couldHaveFlown = flight.isFlying || !flight.hasFlown ? METRES_PER_MILLISECOND * gap : 0;
  const isWithinReach = moved <= SAME_PLACE_METRES + couldHaveFlown;
  const hasWaited = !flight.hasFlown && moved < SAME_PLACE_METRES && gap <= WAITS_AT_MOST;
  return gap >= 0 && (gap <= RECONNECTS_WITHIN || hasWaited) && isWithinReach && !startsOver && !hasOtherStart;
}

/** Sorts VATSIM's positions and flight plans into flights. Members are never stored, so it goes by the callsign. */
export class Tracks {
  /** The last flight of each callsign. */
  private readonly latest: Map<string, TrackedFlight>;
  private readonly changed = new Set<TrackedFlight>();

  /** The flights are in the order in which they last changed. */
  constructor(flights: readonly TrackedFlight[]) {
    this.latest = new Map(flights.map((flight) => [flight.callsign, flight]));
  }

  private flightOf(row: LogRow): TrackedFlight {
    const { vehicle: callsign = '', observed_at: at, number } = row;
    const last = this.latest.get(callsign);
    // A flight plan follows its pilot's position in the log, and that has already been sorted into a flight.
    if (last && (row.kind === 'flight_plan' || continues(last, row))) return last;
    const flight: TrackedFlight = {
      id: `${callsign}-${stampOf(at)}`,
      date: utcDate(at),
      callsign,
      route: null,
      flightPlan: null,
      connectedAt: null,
      firstAt: at,
      lastAt: at,
      firstNumber: number,
      lastNumber: number,
      firstPoint: null,
      lastPoint: null,
      hasFlown: false,
      isFlying: false,
    };
    this.latest.set(callsign, flight);
    return flight;
  }

  apply(rows: readonly LogRow[]): Match[] {
    return rows.map((row) => {
      const flight = this.flightOf(row);
      flight.lastAt = row.observed_at;
      flight.lastNumber = row.number;
      flight.connectedAt = row.origin_at ?? null;
      flight.route = row.route ?? flight.route;
      flight.flightPlan = row.flight_plan ?? flight.flightPlan;
      if (row.kind === 'position') {
        flight.lastPoint = pointOf(row) ?? flight.lastPoint;
        flight.firstPoint ??= flight.lastPoint;
        flight.isFlying = (row.speed ?? 0) >= FLYING_KNOTS;
        flight.hasFlown ||= flight.isFlying;
      }
      this.changed.add(flight);
      return matchOf(row, flight);
    });
  }

  get changes(): Changed {
    return [...this.changed].map((row) => ({ id: row.id, date: row.date, row }));
  }

  saved(): void {
    this.changed.clear();
  }
}
