// Finds the stops that are cut off from the rest of the network. It is the search of `trip`, with times and dates left
// out. So a stop that it names is cut off on every date, whereas one that it does not name may be so on some.
import type { Database } from '../../base/database.js';
import { Network } from './network.js';
import { readTimelessSchedule, reversed, type Schedule } from './schedule.js';
import { Search } from './search.js';
import type { Terms } from './terms.js';
import { type Stop, Walks } from './walks.js';

export interface CutOffStop {
  id: string;
  name: string;
  canBeReached: boolean;
  canBeLeft: boolean;
}

export interface CutOff {
  /** The stop that stands for the rest of the network. It is the busiest of the largest part that hangs together. */
  hub: { id: string; name: string };
  /** The stops that cannot be reached from the hub, or from which the hub cannot be reached. */
  stops: CutOffStop[];
  /** No walk leads from such a stop to another stop place, which may be why it is cut off. */
  stopsWithoutPosition: number;
}

/** A network may be in thousands of parts, and each try is two searches. The largest part has one of the busiest stops. */
const MOST_HUBS_TRIED = 20;

export const reachedFrom = (network: Network, origins: readonly Stop[]): Set<Stop> =>
  new Search(network, { origins, destinations: [], earliest: 0, latest: 0 }).reachedStops();

/** The stops, with those first at which the most courses call. */
function busiestFirst({ stops, courses }: Schedule): Stop[] {
  const callsAt = new Map<Stop, number>();
  for (const { calls } of courses) for (const { stop } of calls) callsAt.set(stop, (callsAt.get(stop) ?? 0) + 1);
  return stops.toSorted((a, b) => (callsAt.get(b) ?? 0) - (callsAt.get(a) ?? 0));
}

interface Part {
  hub: Stop;
  reached: Set<Stop>;
  leadingThere: Set<Stop>;
  /** The stops that are in both. */
  members: Stop[];
}

function largestPart(schedule: Schedule, walks: Walks, { changeTimes }: Terms): Part | undefined {
  const forwards = new Network(schedule, walks, changeTimes);
  const backwards = new Network(reversed(schedule), walks, changeTimes);
  const untried = new Set(busiestFirst(schedule));
  let largest: Part | undefined;
  let tries = 0;
  for (const hub of untried) {
    if (++tries > MOST_HUBS_TRIED || untried.size <= (largest?.members.length ?? 0)) break;
    const reached = reachedFrom(forwards, [hub]);
    const leadingThere = reachedFrom(backwards, [hub]);
    const members = [...reached].filter((stop) => leadingThere.has(stop));
    for (const stop of members) untried.delete(stop);
    if (members.length > (largest?.members.length ?? 0)) largest = { hub, reached, leadingThere, members };
  }
  return largest;
}

/** The stops of the store `target` that are cut off. It gives nothing if there are none. */
export async function cutOffStops(database: Database, terms: Terms): Promise<CutOff | undefined> {
  const schedule = await readTimelessSchedule(database);
  const walks = new Walks(schedule.stops, terms.maxWalkMetres);
  const part = largestPart(schedule, walks, terms);
  if (!part || part.members.length === schedule.stops.length) return undefined;
  const { hub, reached, leadingThere } = part;
  const stops = schedule.stops
    .map((stop) => ({
      id: stop.id,
      name: stop.name,
      canBeReached: reached.has(stop),
      canBeLeft: leadingThere.has(stop),
    }))
    .filter(({ canBeReached, canBeLeft }) => !canBeReached || !canBeLeft);
  return { hub: { id: hub.id, name: hub.name }, stops, stopsWithoutPosition: walks.stopsWithoutPosition };
}
