// Entur's hub removes an extra journey that is too fast between two stops, and makes no exception for flights.
import { HOUR, MINUTE } from '../base/dates.js';
import { metresBetween, type Point } from '../base/geography.js';
import { knownTime, type LiveCall, type LiveJourney, servedStop } from '../formats/live/live-journey.js';
import type { Catalog } from './plan/catalog.js';

export const HUB_MOST_KMH = 300;

function pointOf(call: LiveCall, catalog: Catalog): Point | undefined {
  const { latitude = null, longitude = null } = catalog.stop(servedStop(call).stopId) ?? {};
  return latitude === null || longitude === null ? undefined : [latitude, longitude];
}

/** The hub takes the reported times if both ends have one, and otherwise the aimed ones. A hop takes it at least a minute. */
function kmhBetween(from: LiveCall, to: LiveCall, catalog: Catalog): number {
  const start = pointOf(from, catalog);
  const end = pointOf(to, catalog);
  if (!start || !end || !from.departure || !to.arrival) return 0;
  const leaves = knownTime(from.departure);
  const arrives = knownTime(to.arrival);
  const taken = leaves !== null && arrives !== null ? arrives - leaves : to.arrival.aimed - from.departure.aimed;
  return metresBetween(start, end) / 1000 / (Math.max(taken, MINUTE) / HOUR);
}

/** How many of the journeys in SIRI-ET the hub would remove. */
export function countTooFastForHub(journeys: readonly LiveJourney[], catalog: Catalog): number {
  const isTooFast = ({ calls }: LiveJourney): boolean =>
    calls.slice(1).some((to, index) => kmhBetween(calls[index] as LiveCall, to, catalog) > HUB_MOST_KMH);
  return journeys.filter((journey) => journey.isExtra && isTooFast(journey)).length;
}
