// SIRI's Stop Monitoring and Vehicle Monitoring name a call by its stop, and often by nothing else. But a call can move to
// another quay, and a loop has two calls at one stop. Only the journey can tell those cases apart. So before a monitored
// call is compared with its last value, it is named after the journey's call that the state would apply it to.
import { atCall, type Observation, type TimedResponse, visitCounter } from '../formats/live/observation.js';
import { asRow, type LogRow, observedAt } from './log-rows.js';
import type { Tracker } from './state/tracker.js';
import type { Trips } from './state/trips.js';

const isMonitored = ({ is_monitored }: Observation): boolean => is_monitored === true;

const monitoredRows = (response: TimedResponse): LogRow[] =>
  response.observations.filter(isMonitored).map((each) => asRow(each, response.source, observedAt(response)));

async function nameCalls(response: TimedResponse, trips: Trips): Promise<TimedResponse> {
  const placements = (await trips.place(monitoredRows(response))).values();
  const stopsBySubject = new Map<string, string | undefined>();
  const counted = visitCounter();
  const observations = response.observations.map((observation) => {
    if (!isMonitored(observation)) return observation;
    const call = placements.next().value?.call;
    if (!call) return counted(observation);
    // An added call changes the positions of those after it, but not their planned stops and times.
    const subject = atCall(observation.subject, `${call.stopId} ${(call.departure ?? call.arrival)?.aimed}`);
    // A response may have a moved call at both its quays, and then neither may hide the other.
    if ((stopsBySubject.get(subject) ?? observation.stop_ref) !== observation.stop_ref) return observation;
    stopsBySubject.set(subject, observation.stop_ref);
    return { ...observation, subject };
  });
  return { ...response, observations };
}

/** The responses must be in time order, and of one day. A call that the state lacks keeps the name of its stop. */
export async function withCallsNamed(
  responses: readonly TimedResponse[],
  tracker: Tracker,
): Promise<readonly TimedResponse[]> {
  const [first] = responses;
  if (!first || !responses.some(({ observations }) => observations.some(isMonitored))) return responses;
  const { trips } = await tracker.follow(first.receivedAt ?? first.at);
  // The journeys of all the responses are read from disk at once, which is faster than for each in turn.
  if (responses.length > 1) await trips.place(responses.flatMap(monitoredRows));
  const named: TimedResponse[] = [];
  for (const response of responses) named.push(await nameCalls(response, trips));
  return named;
}

/** The journeys that a response may add, or add calls to. Their calls can be named only once it has been applied. */
export function journeysReshapedBy({ observations, source }: TimedResponse): string[] {
  const isReshaping = ({ is_monitored, relationship, is_extra_call, is_complete }: Observation): boolean =>
    !is_monitored && Boolean(relationship || is_extra_call || (is_complete && source === 'gtfs-rt'));
  return observations.filter(isReshaping).flatMap(({ journey_ref }) => journey_ref ?? []);
}

export const monitorsAnyOf = ({ observations }: TimedResponse, journeys: ReadonlySet<string>): boolean =>
  observations.some((each) => isMonitored(each) && journeys.has(each.journey_ref ?? ''));
