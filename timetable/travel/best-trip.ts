// Chooses one trip: the earliest arrival, then the fewest changes, and then the latest departure.
import type { ChangeTimes } from './changes.js';
import { Network } from './network.js';
import { reversed, type Schedule, within } from './schedule.js';
import { type Arrival, type Question, Search } from './search.js';
import type { Walks } from './walks.js';

export interface BestTrip extends Arrival {
  /** When the traveller must set out. */
  departure: number;
}

export function bestTrip(
  schedule: Schedule,
  walks: Walks,
  times: ChangeTimes,
  question: Question,
): BestTrip | undefined {
  const network = new Network(schedule, walks, times);
  const first = new Search(network, question).best;
  if (!first) return undefined;
  if (!first.lastRide) return { ...first, departure: question.earliest };

  // That trip may leave at dawn only to wait on the way. A search back from its arrival finds how late one can leave.
  const meanwhile = within(schedule, { earliest: question.earliest, latest: first.time });
  const back = new Search(new Network(reversed(meanwhile), walks, times), {
    origins: question.destinations,
    destinations: question.origins,
    earliest: -first.time,
    latest: -question.earliest,
    mostBoardings: first.boardings,
  }).best;
  const last = back && new Search(network, { ...question, earliest: -back.time, latest: first.time }).best;
  if (!last) throw new Error('The search back in time did not find the trip.');
  return { ...last, departure: -back.time };
}
