// Which stops are a short walk apart, and how long that walk takes.
// `trip`, the report's list of stops that are cut off, and the transfers that a merge proposes all ask here.
import { EARTH_RADIUS_METRES, metresBetween, narrowingAt, type Point, radians } from '../../base/geography.js';
import { append } from '../../base/grouping.js';
import type { RowOf } from '../../base/sql-files.js';

export type Stop = RowOf<'timetable/travel/stops.sql'>;

export interface Walk {
  /** In a straight line. It is null if one of the stops has no position. */
  metres: number | null;
  seconds: number;
}

export const NO_WALK: Walk = { metres: 0, seconds: 0 };

/** Along the straight line. People walk faster than this, but their way is longer. */
const METRES_PER_MINUTE = 60;

/** A distance is rounded to whole metres, so one a little over the limit may be within it. */
const ROUNDING_METRES = 1;

/** Smaller cubes than this would not fit the key of a cube. */
const SMALLEST_CUBE_METRES = 400;
const CUBES_PER_AXIS = 2 ** 16;

/**
 * No real place has this many stops in one cube. Their position is a placeholder, such as 0, 0, and to join them all
 * would take time by the square of their number.
 */
const MOST_STOPS_IN_CUBE = 1000;

/** What to add to a cube's key to get itself and each of the 26 that touch it. */
const TO_CUBES_AROUND = [-1, 0, 1].flatMap((x) =>
  [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => (x * CUBES_PER_AXIS + y) * CUBES_PER_AXIS + z)),
);

/** A stop's position, also as metres from the centre of the earth. Those need no special case at the poles or date line. */
interface Position {
  stop: Stop;
  point: Point;
  x: number;
  y: number;
  z: number;
  /** The key of the cube of space that holds it. */
  cube: number;
}

const NO_POSITIONS: readonly Position[] = [];

function positionOf(stop: Stop, cubeMetres: number): Position | undefined {
  const { latitude, longitude } = stop;
  if (latitude === null || longitude === null) return undefined;
  const x = EARTH_RADIUS_METRES * narrowingAt(latitude) * Math.cos(radians(longitude));
  const y = EARTH_RADIUS_METRES * narrowingAt(latitude) * Math.sin(radians(longitude));
  const z = EARTH_RADIUS_METRES * Math.sin(radians(latitude));
  const step = (metres: number): number => Math.floor(metres / cubeMetres);
  const cube = (step(x) * CUBES_PER_AXIS + step(y)) * CUBES_PER_AXIS + step(z);
  return { stop, point: [latitude, longitude], x, y, z, cube };
}

export const isAtSameQuay = (a: Stop, b: Stop): boolean => a === b || (a.quay_id !== null && a.quay_id === b.quay_id);

export class Walks {
  /** By the index of a stop. */
  private readonly positions: (Position | undefined)[];
  private readonly candidates: (Stop[] | undefined)[];
  private readonly inCube = new Map<number, Position[]>();
  private readonly stopsAtPlace = new Map<string, Stop[]>();

  /** `stops` are all the timetable's, in order. `maxMetres` is the longest walk between two stop places. */
  constructor(
    readonly stops: readonly Stop[],
    readonly maxMetres: number,
  ) {
    const cubeMetres = Math.max(maxMetres, SMALLEST_CUBE_METRES) + ROUNDING_METRES;
    this.positions = stops.map((stop) => positionOf(stop, cubeMetres));
    this.candidates = stops.map(() => undefined);
    for (const stop of stops)
      for (const place of [stop.quay_id, stop.stop_place_id])
        if (place !== null) append(this.stopsAtPlace, place, stop);
    for (const position of this.positions) if (position) append(this.inCube, position.cube, position);

    const most = MOST_STOPS_IN_CUBE * Math.max(1, maxMetres / SMALLEST_CUBE_METRES) ** 2;
    for (const [cube, crowd] of this.inCube) {
      if (crowd.length <= most) continue;
      this.inCube.delete(cube);
      for (const { stop } of crowd) this.positions[stop.index] = undefined;
    }
  }

  /** How many stops have no position, or only a placeholder. No walk leads from them to another stop place. */
  get stopsWithoutPosition(): number {
    return this.positions.filter((position) => !position).length;
  }

  /** The stops at a quay or in a stop place. */
  stopsAt(placeId: string | null): readonly Stop[] {
    return (placeId !== null && this.stopsAtPlace.get(placeId)) || [];
  }

  /** All the stops that `shortWalk` joins to this one, itself too, and perhaps a few more. */
  candidatesFor(stop: Stop): readonly Stop[] {
    const found = this.candidates[stop.index] ?? [
      ...new Set([stop, ...this.stopsAt(stop.quay_id), ...this.stopsAt(stop.stop_place_id), ...this.stopsAround(stop)]),
    ];
    this.candidates[stop.index] = found;
    return found;
  }

  /** It goes by the straight line through the earth, which is quick to work out and never longer than the distance. */
  private stopsAround(stop: Stop): Stop[] {
    const here = this.positions[stop.index];
    if (!here) return [];
    const limit = (this.maxMetres + ROUNDING_METRES) ** 2;
    const around: Stop[] = [];
    for (const step of TO_CUBES_AROUND) {
      for (const there of this.inCube.get(here.cube + step) ?? NO_POSITIONS)
        if ((there.x - here.x) ** 2 + (there.y - here.y) ** 2 + (there.z - here.z) ** 2 <= limit)
          around.push(there.stop);
    }
    return around;
  }

  /** The walk between any two stops, in whole minutes. One of unknown length is timed as the longest short walk. */
  anyWalk(from: Stop, to: Stop): Walk {
    if (isAtSameQuay(from, to)) return NO_WALK;
    const start = this.positions[from.index]?.point;
    const end = this.positions[to.index]?.point;
    const metres = start && end ? Math.round(metresBetween(start, end)) : null;
    return { metres, seconds: 60 * Math.ceil((metres ?? this.maxMetres) / METRES_PER_MINUTE) };
  }

  /** The walk between two stops, if they are near each other or in one stop place. */
  shortWalk(from: Stop, to: Stop): Walk | undefined {
    const walk = this.anyWalk(from, to);
    const isNear = walk.metres !== null && walk.metres <= this.maxMetres;
    const isOnePlace = from.stop_place_id !== null && from.stop_place_id === to.stop_place_id;
    return isNear || isOnePlace ? walk : undefined;
  }
}
