import type { RowOf } from '../base/sql-files.js';
import type { Invocation } from '../pipeline/invocation.js';
import { withObservations } from './views.js';

/**
 * How many rows of the real-time log (`observations`) were found to be about a known journey, and how many not. A row
 * is `contradictory` if its stop and sequence number disagree, or its time does not fit the journey's other times.
 */
export type MatchSummary = RowOf<'realtime/summary.sql'>;

export const matchSummary = (invocation: Invocation): Promise<MatchSummary> =>
  withObservations(invocation, (database) => database.rowOf('realtime/summary.sql'));
