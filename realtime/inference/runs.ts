// Finds where one vehicle's positions follow a journey's path. A run is a series of them that goes forward along the
// path at a possible speed. Their places are chosen together, so a street that is passed twice is no trouble, and a
// stray position is left out because it does not fit between its neighbours.
import { HOUR } from '../../base/dates.js';
import { metresBetween, type Point } from '../../base/geography.js';
import type { Course } from './course.js';
import { NOISE_METRES, type Place } from './path.js';

export interface Position {
  at: number;
  point: Point;
  /** False if the source did not say when the vehicle was there, so that `at` is only when it was reported. */
  hasOwnTime: boolean;
}

/** A position with the places on the path that it may stand for. */
export interface Sighting extends Position {
  /** Counts the vehicle's positions from 0, in the order of time. */
  index: number;
  places: Place[];
}

/** A position of a run, with the place that was chosen for it. */
export interface Step {
  sighting: Sighting;
  along: number;
}

/** The best series of steps that ends with this one. */
interface Series extends Step {
  /** A point for each position, less what speaks against its place. */
  score: number;
  /** The vehicle has surely come this far, and cannot be further back later. */
  reached: number;
  before?: Series;
}

/** A run ends where more positions than this in a row are near the path, and still do not fit. */
const MOST_LEFT_OUT = 4;

/** A vehicle that has not gone this far has only stood still. */
const LEAST_METRES = 150;

/** The shares of a position's point that it loses by being far from the path, and by each hour off the timetable. */
const MISFIT_COST = 0.8;
const COST_PER_HOUR = 0.05;

/** The positions must be in the order of time. */
export const sightingsOf = (positions: readonly Position[], { path }: Course): Sighting[] =>
  positions.map(({ at, point, hasOwnTime }, index) => ({
    at,
    point,
    hasOwnTime,
    index,
    places: path.placesNear(point),
  }));

/** What speaks against a move: that it is much faster than the timetable, or far longer than the straight line. */
function costOfMove(from: Series, to: Sighting, place: Place, straight: number, course: Course): number {
  if (place.along + place.leeway < from.reached) return Infinity;
  const time = to.at - from.sighting.at;
  const metres = place.along - from.along;
  if (Math.max(metres, straight) - 2 * NOISE_METRES > course.topSpeed * time) return Infinity;
  const usual = course.meanSpeed * time + 2 * NOISE_METRES;
  const haste = Math.max(0, metres / usual - 2);
  return 0.15 * haste + (0.2 * Math.abs(metres - straight)) / usual;
}

/** The best series that ends at each place of a sighting. `recent` has those of the sightings just before it. */
function seriesTo(sighting: Sighting, recent: readonly Series[][], course: Course): Series[] {
  const straights = recent.map(([first]) => metresBetween((first as Series).sighting.point, sighting.point));
  return sighting.places.map((place) => {
    const { along, misfit, leeway } = place;
    let before: Series | undefined;
    // Where nothing else decides, as at the terminus of a loop, the timetable does.
    let score = (-COST_PER_HOUR * Math.abs(sighting.at - course.plannedAt(along))) / HOUR;
    for (const [index, earlier] of recent.entries())
      for (const series of earlier) {
        if (series.score <= score) continue;
        const extended = series.score - costOfMove(series, sighting, place, straights[index] as number, course);
        if (extended <= score) continue;
        score = extended;
        before = series;
      }
    const reached = Math.max(before?.reached ?? 0, along - leeway);
    return { sighting, along, score: score + 1 - MISFIT_COST * misfit, reached, before };
  });
}

/** The steps of the series that explains most of the sightings. */
export function bestSeries(sightings: readonly Sighting[], course: Course): Step[] {
  const recent: Series[][] = [];
  let best: Series | undefined;
  for (const sighting of sightings) {
    if (sighting.places.length === 0) continue;
    const ending = seriesTo(sighting, recent, course);
    for (const series of ending) if (!best || series.score > best.score) best = series;
    recent.push(ending);
    if (recent.length > MOST_LEFT_OUT + 1) recent.shift();
  }
  const steps: Step[] = [];
  for (let step = best; step; step = step.before) steps.push({ sighting: step.sighting, along: step.along });
  return steps.reverse();
}

/** Each time that the vehicle went along the path or a part of it, as one does that keeps a trip's id for two laps. */
export function runsIn(sightings: readonly Sighting[], course: Course): Step[][] {
  const steps = bestSeries(sightings, course);
  const first = steps[0];
  const last = steps.at(-1);
  if (!first || !last || first === last) return [];
  const runsWhere = (isWanted: (index: number) => boolean): Step[][] =>
    runsIn(
      sightings.filter(({ index }) => isWanted(index)),
      course,
    );
  if (last.along - first.along < LEAST_METRES)
    return [
      ...runsWhere((index) => index < first.sighting.index),
      ...runsWhere((index) => index > last.sighting.index),
    ];
  // The wait between two laps of a loop ends the one and starts the other, so both get its positions.
  const leaving = steps.findLast(({ along }) => along <= first.along + NOISE_METRES) as Step;
  const arriving = steps.find(({ along }) => along >= last.along - NOISE_METRES) as Step;
  return [
    ...runsWhere((index) => index <= leaving.sighting.index && index < last.sighting.index),
    steps,
    ...runsWhere((index) => index >= arriving.sighting.index && index > first.sighting.index),
  ];
}
