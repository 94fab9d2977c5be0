// Puts the fleet's positions together with the timetable, which gives each vehicle its journey, line and delay.
import { metresBetween } from '../../base/geography.js';
import { groupBy } from '../../base/grouping.js';
import { isSkipped, type LiveCall, type LiveJourney, type LiveStop, signAt } from '../../formats/live/live-journey.js';
import type { LiveVehicle } from '../../formats/live/live-vehicle.js';
import { asRow } from '../log-rows.js';
import type { Catalog } from '../plan/catalog.js';
import type { Placement } from '../state/trips.js';
import type { Window } from '../state/window.js';
import { delayOf } from './delay.js';
import type { Fleet, Sighting } from './fleet.js';

const METRES_A_SECOND_PER_KNOT = 1852 / 3600;

/** Two positions under one name that are nearer than this are of one vehicle. */
const SAME_VEHICLE_METRES = 1000;

/** The sign at the vehicle's call or, if it names none, at the first that is served. */
function destinationOn(journey: LiveJourney, call?: LiveCall): string | undefined {
  const signed = call ?? journey.calls.find((each) => !isSkipped(each)) ?? journey.calls[0];
  return signed && signAt(journey, signed);
}

/** A flight on VATSIM is known by its callsign and its flight plan's airports, and by nothing of its pilot. */
function simulatedFlight({ report }: Sighting): Partial<LiveVehicle> {
  return {
    lineName: report.vehicle,
    destination: report.route?.[1] || undefined,
    bearing: report.heading,
    speed: report.speed === undefined ? undefined : report.speed * METRES_A_SECOND_PER_KNOT,
  };
}

/** The stop of a vehicle that may be at either of two visits. There is none if a visit is moved, added or elsewhere. */
function plannedStopOf({ journey, visits = [] }: Placement): LiveStop | undefined {
  const [first] = visits;
  const isThere = (call: LiveCall): boolean => call.stopId === first?.stopId && !call.isAdded && !call.assignedStop;
  return !journey?.isExtra && visits.every(isThere) ? first : undefined;
}

function onItsJourney({ report }: Sighting, placement: Placement, catalog: Catalog): Partial<LiveVehicle> {
  const { journey, call } = placement;
  const line = journey ?? catalog.line(report.line_ref);
  const flightNumber = journey?.mode === 'air' ? journey.code : undefined;
  return {
    journey,
    call,
    revisitedStop: plannedStopOf(placement),
    line,
    lineName: flightNumber ?? line?.lineCode ?? line?.lineName ?? report.line_name,
    destination: journey ? destinationOn(journey, call) : report.destination,
    bearing: report.bearing,
    speed: report.velocity,
  };
}

function areOneVehicle(a: LiveVehicle, b: LiveVehicle): boolean {
  const isSameTrip = a.report.journey_ref !== undefined && a.report.journey_ref === b.report.journey_ref;
  if (isSameTrip || (a.journey && a.journey === b.journey)) return true;
  const metres = metresBetween([a.report.latitude, a.report.longitude], [b.report.latitude, b.report.longitude]);
  return metres < SAME_VEHICLE_METRES;
}

/**
 * Of the positions under one name, the newest of each vehicle. Two feeds may follow the same bus, or may each have a
 * bus 12 of its own. The second is then called `12-2`. `taken` has every id that is in use.
 */
function toldApart(namesakes: LiveVehicle[], taken: Set<string>): LiveVehicle[] {
  const startOf = ({ report }: LiveVehicle): number => report.origin_at ?? 0;
  const newest: LiveVehicle[] = [];
  // A vehicle that is also listed with its next journey is still on the earlier one.
  for (const vehicle of namesakes.toSorted((a, b) => b.at - a.at || startOf(a) - startOf(b)))
    if (!newest.some((other) => areOneVehicle(other, vehicle))) newest.push(vehicle);
  // Numbers are given in the order of the feeds, so that two vehicles do not swap ids from poll to poll.
  const distinct = namesakes.filter((vehicle) => newest.includes(vehicle));
  let number = 2;
  return distinct.map((vehicle, index) => {
    if (index === 0) return vehicle;
    while (taken.has(`${vehicle.id}-${number}`)) number += 1;
    const id = `${vehicle.id}-${number}`;
    taken.add(id);
    return { ...vehicle, id };
  });
}

/** The vehicles whose positions are not too old at the instant `now`. */
export async function currentVehicles(window: Window, fleet: Fleet, now: number): Promise<LiveVehicle[]> {
  const sightings = fleet.current(now);
  const placements = await window.trips.place(sightings.map(({ report, source, at }) => asRow(report, source, at)));
  const vehicles = sightings.map((sighting, index): LiveVehicle => {
    const { name, source, report, at, validUntil } = sighting;
    const placement = placements[index] ?? {};
    const details =
      source === 'vatsim' ? simulatedFlight(sighting) : onItsJourney(sighting, placement, window.plan.catalog);
    const delay = delayOf(sighting, placement, window.trails, fleet.maxAge);
    return { id: name, source, report, at, validUntil, ...details, ...delay };
  });
  const byName = groupBy(vehicles, ({ id }) => id);
  const taken = new Set(byName.keys());
  return [...byName.values()].flatMap((namesakes) => (namesakes.length > 1 ? toldApart(namesakes, taken) : namesakes));
}
