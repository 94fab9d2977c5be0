import { HOUR, stampOf, utcDate } from '../../base/dates.js';
import { metresBetween, type Point } from '../../base/geography.js';
import type { LogRow } from '../log-rows.js';
import type { Changed } from './files.js';
import { type Match, matchOf } from './matches.js';

/** A flight on VATSIM. Its track is the positions in the log that are matched to it. */
export interface TrackedFlight {
  id: string;
  date: string;
  callsign: string;
  /** The airports of its flight plan. */
  route: string[] | null;
  flightPlan: string | null;
  connectedAt: number | null;
  firstAt: number;
  lastAt: number;
  firstNumber: number;
  lastNumber: number;
  firstPoint: Point | null;
  lastPoint: Point | null;
  hasFlown: boolean;
  isFlying: boolean;
}

const RECONNECTS_WITHIN = 2 * HOUR;
const FLYING_KNOTS = 50;
/** Faster than airliners, with the wind behind them. */
const METRES_PER_MILLISECOND = 0.4;
/** A pilot who reconnects may be put back a little. */
const SAME_PLACE_METRES = 20_000;

const pointOf = ({ latitude, longitude }: LogRow): Point | null =>
  latitude === undefined || longitude === undefined ? null : [latitude, longitude];

const metres = (from: Point | null, to: Point | null): number => (from && to ? metresBetween(from, to) : 0);

/** Members are not told apart, so a flight is its callsign, for as long as its flight plan and its places fit. */
function continues(flight: TrackedFlight, row: LogRow): boolean {
  const [point, gap] = [pointOf(row), row.observed_at - flight.lastAt];
  const [hasOtherStart, hasOtherEnd] = [0, 1].map((end) =>
    Boolean(flight.route?.[end] && row.route?.[end] && flight.route[end] !== row.route[end]),
  );
  const isOnGround = (row.speed ?? 0) < FLYING_KNOTS;
  const hasLanded = flight.hasFlown && isOnGround && !flight.isFlying;
  if ((flight.hasFlown && hasOtherStart) || (hasLanded && (hasOtherEnd || (row.route && !flight.route)))) return false;
  if (row.origin_at !== undefined && row.origin_at === flight.connectedAt) return true;
  const moved = metres(flight.lastPoint, point);
  const startsOver = isOnGround && moved > SAME_PLACE_METRES && metres(flight.firstPoint, point) < SAME_PLACE_METRES;
  const isWithinReach =
    moved <= SAME_PLACE_METRES + (flight.isFlying || !flight.hasFlown ? METRES_PER_MILLISECOND * gap : 0);
  // One that stands still has no news, so it may have been there all the while.
  const hasWaited = !flight.hasFlown && moved < SAME_PLACE_METRES && gap <= 6 * RECONNECTS_WITHIN;
  return gap >= 0 && (gap <= RECONNECTS_WITHIN || hasWaited) && isWithinReach && !startsOver && !hasOtherStart;
}

/** Sorts VATSIM's positions and flight plans into flights. */
export class Tracks {
  /** The last flight of each callsign. */
  private readonly latest: Map<string, TrackedFlight>;
  private readonly changed = new Set<TrackedFlight>();

  /** In the order of time. */
  constructor(flights: readonly TrackedFlight[]) {
    this.latest = new Map(flights.map((flight) => [flight.callsign, flight]));
  }

  private flightOf(row: LogRow): TrackedFlight {
    const { vehicle: callsign = '', observed_at: at, number } = row;
    const last = this.latest.get(callsign);
    // A flight plan comes after its position, which has decided.
    if (last && (row.kind === 'flight_plan' || continues(last, row))) return last;
    const flight = {
      ...{
        id: `${callsign}-${stampOf(at)}`,
        date: utcDate(at),
        callsign,
        route: null,
        flightPlan: null,
        connectedAt: null,
      },
      ...{
        firstAt: at,
        lastAt: at,
        firstNumber: number,
        lastNumber: number,
        firstPoint: null,
        lastPoint: null,
        hasFlown: false,
        isFlying: false,
      },
    };
    this.latest.set(callsign, flight);
    return flight;
  }

  apply(rows: readonly LogRow[]): Match[] {
    return rows.map((row) => {
      const flight = this.flightOf(row);
      Object.assign(flight, { lastAt: row.observed_at, lastNumber: row.number, connectedAt: row.origin_at ?? null });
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
