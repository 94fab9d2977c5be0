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
  /** Hops whose departure and arrival were both matched. */
  legs: number;
}

const SUMMARY = `
  with matched as not materialized (from match_rows)
  select
    count(*) as observations,
    count(*) filter (is_matched) as matched,
    count(*) filter (not is_assigned) as unassigned,
    count(*) filter (is_contradictory) as contradictory,
    observations - matched - unassigned as unmatched,
    count(distinct (journey_id, date)) filter (is_matched) as journeys,
    (select count(*) from (
      select journey_id, date, position from matched where is_matched and kind = 'departure'
      intersect
      select journey_id, date, position - 1 from matched where is_matched and kind = 'arrival'
    )) as legs
  from matched as rows`;

export const matchSummary = (invocation: Invocation): Promise<MatchSummary> =>
  withObservations(invocation, (database) => database.row(SUMMARY));
