// The types that the inference works with. A position becomes a sighting once the places near it on the path are known,
// and a step once one of those places is chosen. A move goes from one step to the next.
import { metresBetween, type Point } from '../../base/geography.js';
import { NOISE_METRES, type Place } from './path.js';

export interface Position {
  at: number;
  point: Point;
  /** False if the source did not say when the vehicle was there, so that `at` is only when it was reported. */
  hasOwnTime: boolean;
}

/** A position, with each place on the path where the vehicle may have been. */
export interface Sighting extends Position {
  /** Its index among the vehicle's positions, in the order of time. */
  index: number;
  places: Place[];
}

/** A position of a run, with the place that was chosen for it. */
export interface Step {
  sighting: Sighting;
  along: number;
  /** How many metres `along` may be wrong by. */
  leeway: number;
}

/** The way from one position of a run to the next. */
export interface Move {
  from: Step;
  to: Step;
}

export const timeOf = ({ from, to }: Move): number => to.sighting.at - from.sighting.at;
export const metresOf = ({ from, to }: Move): number => to.along - from.along;

const straightMetresOf = ({ from, to }: Move): number => metresBetween(from.sighting.point, to.sighting.point);

/** How many positions between a move's two ends were left out, because they did not fit the path. */
export const leftOutOf = ({ from, to }: Move): number => to.sighting.index - from.sighting.index - 1;

/** One position that does not fit may be a GPS error. Two in a row mean that the vehicle left the path. */
export const isOffPath = (move: Move): boolean => leftOutOf(move) > 1;

export const movesOf = (steps: readonly Step[]): Move[] =>
  steps.slice(1).map((to, index) => ({ from: steps[index] as Step, to }));

/** A road may be this many times as long as the straight line between two positions on it, and still be no loop. */
const USUAL_BENDS = 1.5;

/** Whether some metres of a path are more than the bends of a road would add to a direct way. */
export const isRoundabout = (metres: number, direct: number): boolean =>
  metres > USUAL_BENDS * direct + 2 * NOISE_METRES;

/**
 * The moves in which the vehicle can be trusted to have driven along the path. Where the path makes a loop, a vehicle on
 * another line may go straight on, and be on the path both before and after. So a move is not trusted if
 * - its part of the path is much longer than the vehicle drove in that time anywhere in the run, or
 * - that part makes a loop, and the one position that could have shown the vehicle in it was somewhere else.
 */
export function movesOnPath(moves: readonly Move[]): Move[] {
  const topSpeed = Math.max(...moves.map((move) => straightMetresOf(move) / timeOf(move)));
  const isShortcut = (move: Move): boolean =>
    isRoundabout(metresOf(move), leftOutOf(move) > 0 ? straightMetresOf(move) : topSpeed * timeOf(move));
  return moves.filter((move) => !isOffPath(move) && !isShortcut(move));
}
