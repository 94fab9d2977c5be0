import type { Invocation } from '../pipeline/invocation.js';
import { withObservations } from './views.js';

/** How many rows of the real-time log (`observations`) were found to be about a known journey, and how many not. */
export interface MatchSummary {
  observations: number;
  matched: number;
  unmatched: number;
  /** Vehicles that name no journey. */
  unassigned: number;
  /** Rows whose stop and sequence number disagree, or whose time does not fit the journey's other times. */
  contradictory: number;
  journeys: number;
  /** Legs, from one stop to the next, whose departure and arrival were both matched. */
  legs: number;
}

export const matchSummary = (invocation: Invocation): Promise<MatchSummary> =>
  withObservations(invocation, (database) => database.rowOf('realtime/summary.sql'));
