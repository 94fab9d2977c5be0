// Drives synthetic buses through a timetable's day, a second at a time, and notes when each truly reached and left its
// stops. They speed up and brake, stand at red lights, pass half their stops, and wait where they are early.
// All times here are seconds since 1970.
import bindings from 'gtfs-realtime-bindings';
import { METRES_PER_DEGREE, metresBetween, narrowingAt, type Point } from '../base/geography.js';
import { groupBy } from '../base/grouping.js';
import type { RowOf } from '../base/sql-files.js';
import { seededRandom } from '../formats/avinor/synthetic-flights.js';
import type { Position } from '../realtime/inference/moves.js';
import type { SavedResponse } from '../realtime/replay.js';

export type Call = RowOf<'bench/ways_of_day.sql'>;
type Random = () => number;

export interface Drive {
  journey: string;
  date: string;
  vehicle: number;
  /** When the vehicle starts to report this journey, and where it is in each second from then on. */
  from: number;
  points: Point[];
  /** The true time of each event, by a name such as "3 arrival". */
  truth: Map<string, number>;
}

/** In metres a second, each second. */
const ACCELERATION = 1;
const METRES_PER_RED_LIGHT = 1500;
const NOISE_METRES = 10;
/** This share of the positions is wrong by up to so many metres, and this share is never sent. */
const STRAYS = { share: 0.01, metres: 500 };
const LOST_SHARE = 0.02;

const normal = (random: Random): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
const exponential = (mean: number, random: Random): number => -mean * Math.log(1 - random());

const lengthOf = (way: Point[]): number =>
  way.reduce((sum, point, index) => sum + metresBetween(way[index - 1] ?? point, point), 0);

/** Gives the point at some metres along a way, for metres that never go down. */
function walker(way: Point[]): (metres: number) => Point {
  let index = 0;
  let passed = 0;
  return (metres) => {
    for (; index + 1 < way.length; index++) {
      const from = way[index] as Point;
      const to = way[index + 1] as Point;
      const length = metresBetween(from, to);
      const share = (metres - passed) / length;
      if (share < 1) return [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
      passed += length;
    }
    return way.at(-1) as Point;
  };
}

class Bus {
  readonly points: Point[] = [];
  private speed = 0;

  constructor(private readonly from: number) {}

  get now(): number {
    return this.from + this.points.length;
  }

  stand(point: Point, seconds: number): void {
    for (let second = 0; second < seconds; second++) this.points.push(point);
    if (seconds > 0) this.speed = 0;
  }

  drive(pointAt: (metres: number) => Point, from: number, to: number, cruise: number, willStop: boolean): void {
    for (let metres = from; metres < to; ) {
      const braking = willStop ? Math.sqrt(2 * ACCELERATION * (to - metres)) : Infinity;
      this.speed = Math.max(1, Math.min(cruise, this.speed + ACCELERATION, braking));
      metres += this.speed;
      this.points.push(pointAt(Math.min(metres, to)));
    }
  }
}

function driveJourney(calls: Call[], from: number, random: Random): Pick<Drive, 'points' | 'truth'> {
  const ways = calls
    .slice(0, -1)
    .map(({ point, points }, index) => points ?? [point, calls[index + 1]?.point ?? point]);
  const lengths = ways.map(lengthOf);
  const bus = new Bus(from);
  const truth = new Map<string, number>();
  const lateness = random() < 0.05 ? 300 + 900 * random() : exponential(90, random);
  bus.stand(ways[0]?.[0] as Point, Math.max(30, (calls[0] as Call).departs + lateness - bus.now));
  for (const [index, way] of ways.entries()) {
    truth.set(`${index + 1} departure`, bus.now);
    // Timetables are rounded to minutes, so the planned speed is taken over several links.
    const first = Math.max(0, index - 2);
    const last = Math.min(ways.length, index + 3);
    const seconds = Math.max(60, (calls[last] as Call).arrives - (calls[first] as Call).departs);
    const planned = lengths.slice(first, last).reduce((sum, length) => sum + length) / seconds;
    const cruise = Math.min(28, Math.max(5, 1.6 * planned * Math.exp(0.2 * normal(random))));
    const pointAt = walker(way);
    const length = lengths[index] as number;
    let metres = 0;
    for (let light = exponential(METRES_PER_RED_LIGHT, random); light < length; ) {
      bus.drive(pointAt, metres, light, cruise, true);
      bus.stand(pointAt(light), 5 + 40 * random());
      metres = light;
      light += exponential(METRES_PER_RED_LIGHT, random);
    }
    const call = calls[index + 1] as Call;
    const isLast = index === ways.length - 1;
    const isTimed = call.departs > call.arrives || index % 5 === 4;
    const willStop = isLast || isTimed || random() < 0.5;
    bus.drive(pointAt, metres, length, cruise, willStop);
    truth.set(`${index + 2} arrival`, bus.now);
    const dwell = Math.max(8 + exponential(10, random), isTimed && !isLast ? call.departs - bus.now : 0);
    if (willStop) bus.stand(pointAt(length), isLast ? 20 + 160 * random() : dwell);
  }
  return { points: bus.points, truth };
}

/** A bus comes to its first stop up to ten minutes early, and reports its journey until a little after its end. */
export function driveDay(calls: Call[], date: string, seed: number): Drive[] {
  const random = seededRandom(seed);
  return [...groupBy(calls, ({ journey }) => journey)].map(([journey, own], vehicle) => {
    const from = (own[0] as Call).departs - Math.floor(600 * random());
    return { journey, date, vehicle, from, ...driveJourney(own, from, random) };
  });
}

function withNoise([latitude, longitude]: Point, random: Random): { latitude: number; longitude: number } {
  const isStray = random() < STRAYS.share;
  const error = (): number => (isStray ? STRAYS.metres * (2 * random() - 1) : NOISE_METRES * normal(random));
  return {
    latitude: latitude + error() / METRES_PER_DEGREE,
    longitude: longitude + error() / METRES_PER_DEGREE / narrowingAt(latitude),
  };
}

/** The positions that a bus sends during a drive, one a minute. */
export function positionsOf({ from, points }: Drive, random: Random): Position[] {
  const positions: Position[] = [];
  for (let second = Math.floor(60 * random()); second < points.length; second += 60) {
    if (random() < LOST_SHARE) continue;
    const { latitude, longitude } = withNoise(points[second] as Point, random);
    positions.push({ at: 1000 * (from + second), point: [latitude, longitude], hasOwnTime: true });
  }
  return positions;
}

/** The GTFS-realtime response at an instant. Each bus takes its position once a minute, at a second of its own. */
function responseAt(now: number, drives: readonly Drive[]): SavedResponse {
  async function read(): Promise<Buffer> {
    const random = seededRandom(now);
    const entity = drives.flatMap(({ journey, date, vehicle, from, points }) => {
      const timestamp = now - ((vehicle * 37) % 60);
      const point = points[timestamp - from];
      if (!point || random() < LOST_SHARE) return [];
      const id = `${vehicle}`;
      const trip = { tripId: journey, startDate: date.replaceAll('-', '') };
      return { id, vehicle: { vehicle: { id }, trip, timestamp, position: withNoise(point, random) } };
    });
    const header = { gtfsRealtimeVersion: '2.0', timestamp: now };
    return Buffer.from(bindings.transit_realtime.FeedMessage.encode({ header, entity }).finish());
  }
  return { name: 'vehicle-positions.pb', read };
}

/** A response for each minute from the first drive's start to the last one's end. */
export function responsesOf(drives: readonly Drive[]): SavedResponse[] {
  const first = Math.min(...drives.map(({ from }) => from));
  const end = Math.max(...drives.map(({ from, points }) => from + points.length)) + 120;
  return Array.from({ length: Math.ceil((end - first) / 60) }, (_, minute) => responseAt(first + 60 * minute, drives));
}
