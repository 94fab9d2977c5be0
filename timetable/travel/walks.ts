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

/** The key of the cube of space that holds a position. Cubes need no special case at the poles or the date line. */
function cubeOf([latitude, longitude]: Point, cubeMetres: number): number {
  const x = narrowingAt(latitude) * Math.cos(radians(longitude));
  const y = narrowingAt(latitude) * Math.sin(radians(longitude));
  const z = Math.sin(radians(latitude));
  const step = (axis: number): number => Math.floor((axis * EARTH_RADIUS_METRES) / cubeMetres);
  return (step(x) * CUBES_PER_AXIS + step(y)) * CUBES_PER_AXIS + step(z);
}

export const isAtSameQuay = (a: Stop, b: Stop): boolean => a === b || (a.quay_id !== null && a.quay_id === b.quay_id);

export class Walks {
  private readonly positions = new Map<Stop, { point: Point; cube: number }>();
  private readonly stopsInCube = new Map<number, Stop[]>();
  private readonly stopsAroundCube = new Map<number, Stop[]>();
  private readonly stopsAtPlace = new Map<string, Stop[]>();

  /** `maxMetres` is the longest walk between stops that are not in one stop place. */
  constructor(
    readonly stops: readonly Stop[],
    readonly maxMetres: number,
  ) {
    for (const stop of stops) {
      for (const place of [stop.quay_id, stop.stop_place_id])
        if (place !== null) append(this.stopsAtPlace, place, stop);
      if (stop.latitude === null || stop.longitude === null) continue;
      const point: Point = [stop.latitude, stop.longitude];
      // The extra metre is for a distance that is rounded down to the limit.
      const cube = cubeOf(point, Math.max(maxMetres, SMALLEST_CUBE_METRES) + 1);
      this.positions.set(stop, { point, cube });
      append(this.stopsInCube, cube, stop);
    }
    const most = MOST_STOPS_IN_CUBE * Math.max(1, maxMetres / SMALLEST_CUBE_METRES) ** 2;
    for (const [cube, crowd] of this.stopsInCube) {
      if (crowd.length <= most) continue;
      this.stopsInCube.delete(cube);
      for (const stop of crowd) this.positions.delete(stop);
    }
  }

  /** How many stops have no position, or only a placeholder. No walk leads from them to another stop place. */
  get stopsWithoutPosition(): number {
    return this.stops.length - this.positions.size;
  }

  /** The stops at a quay or in a stop place. */
  stopsAt(placeId: string | null): readonly Stop[] {
    return (placeId !== null && this.stopsAtPlace.get(placeId)) || [];
  }

  /** All the stops that `shortWalk` may join to this one, and some more. A stop may come twice. */
  candidatesFor(stop: Stop): Stop[] {
    return [stop].concat(this.stopsAt(stop.quay_id), this.stopsAt(stop.stop_place_id), this.stopsAround(stop));
  }

  private stopsAround(stop: Stop): readonly Stop[] {
    const cube = this.positions.get(stop)?.cube;
    if (cube === undefined) return [];
    let around = this.stopsAroundCube.get(cube);
    if (!around) {
      around = [];
      for (const step of TO_CUBES_AROUND) around.push(...(this.stopsInCube.get(cube + step) ?? []));
      this.stopsAroundCube.set(cube, around);
    }
    return around;
  }

  /** The walk between any two stops, in whole minutes. One of unknown length is timed as the longest short walk. */
  anyWalk(from: Stop, to: Stop): Walk {
    if (isAtSameQuay(from, to)) return NO_WALK;
    const start = this.positions.get(from)?.point;
    const end = this.positions.get(to)?.point;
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
