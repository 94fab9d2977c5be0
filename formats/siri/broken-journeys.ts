// Writes and reads a journey that has a cancelled leg in the middle. A journey planner would let a traveller stay on
// board across that leg, so the calls after it are closed, and go out again as an extra journey.
import { groupBy } from '../../base/grouping.js';
import { type LiveCall, type LiveJourney, stretchesOf, withOwnEnds } from '../live/live-journey.js';
import type { Observation } from '../live/observation.js';
import { RESUMED, resumedAt } from '../live/resumed.js';

function resumedJourney(whole: LiveJourney, stretch: LiveCall[]): LiveJourney {
  const start = stretch[0]?.position ?? 1;
  const own = whole.calls.slice(start - 1, stretch.at(-1)?.position);
  const calls = withOwnEnds(own).map((call) => ({
    ...call,
    isAdded: null,
    sign: stretch.at(-1) === whole.calls.at(-1) ? call.sign : null,
  }));
  return { ...whole, id: whole.id + resumedAt(start), isExtra: true, calls };
}

/** The journeys as SIRI-ET has them. The closed calls are not cancelled, since the vehicle does call there. */
export function withBreaksClosed(journeys: readonly LiveJourney[]): LiveJourney[] {
  return journeys.flatMap((journey) => {
    const later = stretchesOf(journey)
      .slice(1)
      .filter((stretch) => stretch.length > 1);
    if (later.length === 0) return journey;
    const closed = new Set(later.flat());
    const calls = journey.calls.map(
      (call): LiveCall => (closed.has(call) ? { ...call, boarding: 'closed', alighting: 'closed' } : call),
    );
    return [{ ...journey, calls }, ...later.map((stretch) => resumedJourney(journey, stretch))];
  });
}

/** The observations of a response, with each journey that resumes another put back into that one. */
export function withBreaksRejoined(observations: Observation[]): Observation[] {
  const resumes = ({ journey_ref = '' }: Observation): RegExpExecArray | null => RESUMED.exec(journey_ref);
  if (!observations.some(resumes)) return observations;
  const callKey = (id?: string, date?: string, order?: number): string => `${id} ${date} ${order}`;
  const byCall = groupBy(observations, (each) => callKey(each.journey_ref, each.service_date, each.stop_sequence));
  return observations.filter((observation) => {
    const [, id, start] = resumes(observation) ?? [];
    if (!id) return true;
    const { service_date, stop_sequence, boarding, alighting, is_cancelled } = observation;
    const order = stop_sequence === undefined ? undefined : Number(start) - 1 + stop_sequence;
    // A whole journey that has the date in its id has none beside it.
    const ofWhole = byCall.get(callKey(id, service_date, order)) ?? byCall.get(callKey(id, undefined, order));
    // One that is taken back is cancelled, and says nothing of the whole.
    if (!is_cancelled) for (const each of ofWhole ?? []) Object.assign(each, { boarding, alighting });
    return !ofWhole;
  });
}
