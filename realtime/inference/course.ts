// A course is a journey's path with its planned times, which tells when a vehicle should be at any place.
import { MINUTE } from '../../base/dates.js';
import { NOISE_METRES, type Path } from './path.js';

/** The highest speed that is possible on a road: 126 km/h, in metres per millisecond. */
const ROAD_SPEED_LIMIT = 0.035;

/** A fast journey, such as a train's, may instead reach this many times the mean speed of its timetable. */
const TIMES_MEAN_SPEED = 3;

/** A vehicle that starts its run more than this early is taken to be running another journey. */
export const MOST_EARLY = 15 * MINUTE;

export class Course {
  private readonly arrivals: number[] = [];
  private readonly departures: number[] = [];
  /** In metres per millisecond, as all speeds here are. */
  readonly meanSpeed: number;
  readonly topSpeed: number;

  constructor(
    readonly path: Path,
    /** The planned arrival and departure of each call. */
    times: readonly (number | null)[][],
  ) {
    for (const [arrival, departure] of times) {
      this.arrivals.push(arrival ?? this.end);
      this.departures.push(departure ?? this.end);
    }
    this.meanSpeed = path.length / Math.max(MINUTE, this.end - this.start);
    this.topSpeed = Math.max(ROAD_SPEED_LIMIT, TIMES_MEAN_SPEED * this.meanSpeed);
  }

  get start(): number {
    return this.departures[0] ?? 0;
  }

  get end(): number {
    return this.departures.at(-1) ?? 0;
  }

  /** How long the timetable has the vehicle stand at a call, which is counted from 0. */
  plannedWait(call: number): number {
    return (this.departures[call] as number) - (this.arrivals[call] as number);
  }

  /** When the vehicle should pass a place. At a stop, that is when it should leave. */
  plannedAt(along: number): number {
    const { stops } = this.path;
    const next = stops.findIndex((stop) => stop > along);
    if (next < 1) return next < 0 ? this.end : this.start;
    const from = stops[next - 1] as number;
    const share = (along - from) / ((stops[next] as number) - from);
    return (this.departures[next - 1] as number) * (1 - share) + (this.arrivals[next] as number) * share;
  }

  /** How late a vehicle is that is at a place at an instant. One that waits at a stop for its time is not early. */
  delayAt(along: number, at: number): number {
    const call = this.path.stops.findIndex((stop) => Math.abs(stop - along) <= NOISE_METRES);
    if (call < 0) return at - this.plannedAt(along);
    const early = call === 0 ? 0 : Math.min(0, at - (this.arrivals[call] as number));
    return early + Math.max(0, at - (this.departures[call] as number));
  }
}
