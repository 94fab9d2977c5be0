import type { Invocation } from '../pipeline/invocation.js';
import { withObservations } from './views.js';

/** How the whole log matches the plan. */
export interface MatchSummary {
  observations: number;
  matched: number;
  unmatched: number;
  /** Vehicles that name no journey. */
  unassigned: number;
  contradictory: number;
  journeys: number;
  /** Legs, from one stop to the next, whose departure and arrival were both matched. */
  legs: number;
}

export const matchSummary = (invocation: Invocation): Promise<MatchSummary> =>
  withObservations(invocation, (database) => database.rowOf('realtime/summary.sql'));
