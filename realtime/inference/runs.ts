// Finds where one vehicle's positions follow a journey's path. A run is a series of positions that goes forward along
// the path at a possible speed. Each possible series gets a score, and the best is found by dynamic programming, as in
// Viterbi's algorithm. So on a street that is driven twice, each position gets the pass that fits its neighbours, and
// a stray position is left out.
import { MINUTE } from '../../base/dates.js';
import { metresBetween } from '../../base/geography.js';
import type { Course } from './course.js';
import { isOffPath, type Move, movesOf, type Position, type Sighting, type Step, timeOf } from './moves.js';
import { NOISE_METRES, type Place } from './path.js';

/** The best series of steps that ends with this one. */
interface Series extends Step {
  /** One point for each position in the series, less the costs below. */
  score: number;
  /** The vehicle has certainly come this many metres along the path, so no later step may be further back. */
  reached: number;
  before?: Series;
}

/** A run ends where more positions than this in a row are near the path, and still do not fit. */
const MOST_LEFT_OUT = 4;

/** A series that covers less of the path than this is a vehicle standing still, and no run. */
const LEAST_METRES = 150;

/** A vehicle may drive this far along its path on the way to its layover, and then come back or start from there. */
const LAYOVER_METRES = 500;

/** In a gap of this length between two positions, the vehicle may have been to a layover and back. */
const LOST_AFTER = 4 * MINUTE;

/** The cost of a position that is only just near enough to the path. One that is on the path costs nothing. */
const MISFIT_COST = 0.8;

/** The cost of a move at the timetable's mean speed. It grows with the square of the speed, so an even speed wins. */
const HASTE_COST = 0.04;

/** The cost of a move whose way along the path exceeds the straight line by as much as is usually driven in its time. */
const WINDING_COST = 0.1;

/** A series that starts early or late has a cost, which rises to one point at this delay. */
const FAR_OFF = 15 * MINUTE;

/** The positions must be in the order of time. */
export const sightingsOf = (positions: readonly Position[], { path }: Course): Sighting[] =>
  positions.map(({ at, point, hasOwnTime }, index) => ({
    at,
    point,
    hasOwnTime,
    index,
    places: path.placesNear(point),
  }));

/** The cost of a move, which is high if it is fast or roundabout, and infinite if it goes backwards or is too fast. */
function costOfMove(from: Series, to: Sighting, place: Place, straight: number, course: Course): number {
  if (place.along + place.leeway < from.reached) return Infinity;
  const time = to.at - from.sighting.at;
  const metres = place.along - from.along;
  if (Math.max(metres, straight) - 2 * NOISE_METRES > course.topSpeed * time) return Infinity;
  const usual = course.meanSpeed * time + 2 * NOISE_METRES;
  return HASTE_COST * (metres / usual) ** 2 + (WINDING_COST * Math.abs(metres - straight)) / usual;
}

/** The best series that ends at each place of a sighting. `recent` has those of the sightings just before it. */
function seriesTo(sighting: Sighting, recent: readonly Series[][], course: Course): Series[] {
  const straights = recent.map(([first]) => metresBetween((first as Series).sighting.point, sighting.point));
  return sighting.places.map((place) => {
    const { along, misfit, leeway } = place;
    let before: Series | undefined;
    // A loop starts and ends at the same place. The timetable then decides at which end a new series starts.
    let score = -Math.min(1, Math.abs(course.delayAt(along, sighting.at)) / FAR_OFF);
    for (const [index, earlier] of recent.entries())
      for (const series of earlier) {
        if (series.score <= score) continue;
        const extended = series.score - costOfMove(series, sighting, place, straights[index] as number, course);
        if (extended <= score) continue;
        score = extended;
        before = series;
      }
    const reached = Math.max(before?.reached ?? 0, along - leeway);
    return { sighting, along, leeway, score: score + 1 - MISFIT_COST * misfit, reached, before };
  });
}

/** The steps of the series with the highest score. */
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
  for (let step = best; step; step = step.before) steps.push(step);
  return steps.reverse();
}

/**
 * Leaves out a false start, such as a drive to a layover. If the vehicle came back to its first stop, or left the path or
 * went silent near that stop, the run starts after that.
 */
function fromTrueStart(steps: readonly Step[], sightings: readonly Sighting[]): Step[] {
  const isBackAtStart = ({ from, to }: Move): boolean =>
    from.along > NOISE_METRES &&
    sightings.some(
      ({ index, places: [place] }) =>
        index > from.sighting.index && index < to.sighting.index && place && place.along <= NOISE_METRES,
    );
  const lastBreak = movesOf(steps).findLastIndex(
    (move) => move.from.along < LAYOVER_METRES && (isOffPath(move) || timeOf(move) > LOST_AFTER || isBackAtStart(move)),
  );
  return steps.slice(lastBreak + 1);
}

/** All the runs of a vehicle along the path or a part of it. A vehicle that keeps a trip's id for two laps has two. */
export function runsIn(sightings: readonly Sighting[], course: Course): Step[][] {
  const series = bestSeries(sightings, course);
  const steps = fromTrueStart(series, sightings);
  const first = steps[0];
  const last = steps.at(-1);
  if (!first || !last || series.length < 2) return [];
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
  // A wait between two laps of a loop is the end of one and the start of the next, so both get its positions.
  const leaving = steps.findLast(({ along }) => along <= first.along + NOISE_METRES) as Step;
  const arriving = steps.find(({ along }) => along >= last.along - NOISE_METRES) as Step;
  return [
    ...runsWhere((index) => index <= leaving.sighting.index && index < last.sighting.index),
    steps,
    ...runsWhere((index) => index >= arriving.sighting.index && index > first.sighting.index),
  ];
}
