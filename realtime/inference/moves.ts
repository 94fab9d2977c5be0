// What a vehicle's positions become on their way to a journey's times.
import type { Point } from '../../base/geography.js';
import type { Place } from './path.js';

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

/** One position that does not fit is a stray. With more, the vehicle may have gone round the stops. */
export const isOffPath = ({ from, to }: Move): boolean => to.sighting.index - from.sighting.index > 2;

export const movesOf = (steps: readonly Step[]): Move[] =>
  steps.slice(1).map((to, index) => ({ from: steps[index] as Step, to }));
