// Turns the trip that the search found into the rides, changes and walks of the answer.
import type { Database } from '../../base/database.js';
import { DAY, utcDate, withOffset } from '../../base/dates.js';
import type { RowOf } from '../../base/sql-files.js';
import type { BestTrip } from '../../timetable/travel/best-trip.js';
import { arrivalOf, departureOf } from '../../timetable/travel/network.js';
import type { Call } from '../../timetable/travel/schedule.js';
import type { Ride, WalkBetween } from '../../timetable/travel/search.js';
import { isAtSameQuay, type Stop } from '../../timetable/travel/walks.js';
import type { FoundTrip, TripRide, TripStop, TripWalk } from './answer.js';

type JourneyNames = RowOf<'inspect/trip/ridden_journeys.sql'>;

export const tripStop = ({ id, code, name }: Stop): TripStop => ({ id, code, name });

const tripWalk = ({ from, to, walk }: WalkBetween): TripWalk | null =>
  isAtSameQuay(from, to) ? null : { from: tripStop(from), to: tripStop(to), ...walk };

const stopAt = ({ run }: Ride, call: number): Stop => (run.route.calls[call] as Call).stop;

function ridesEndingWith(last?: Ride): Ride[] {
  const rides: Ride[] = [];
  for (let ride = last; ride; ride = 'after' in ride.approach ? ride.approach.after : undefined) rides.push(ride);
  return rides.reverse();
}

function approachOf(ride: Ride): Pick<TripRide, 'change' | 'walk'> {
  if (!('after' in ride.approach)) return { change: null, walk: tripWalk(ride.approach) };
  const { after, change, staysAboard } = ride.approach;
  // A transfer may give a change less time than its walk would otherwise get.
  const walk = { ...change.walk, seconds: Math.min(change.walk.seconds, change.seconds) };
  return {
    change: {
      staysAboard,
      seconds: departureOf(ride.run, ride.from) - arrivalOf(after.run, after.to),
      minimumSeconds: change.seconds,
      transfer: change.transfer?.id ?? null,
      isGuaranteed: change.transfer?.is_guaranteed === true,
    },
    walk: staysAboard ? null : tripWalk({ from: stopAt(after, after.to), to: stopAt(ride, ride.from), walk }),
  };
}

export async function itineraryOf(database: Database, best: BestTrip, timeZone: string): Promise<FoundTrip> {
  const rides = ridesEndingWith(best.lastRide);
  const named = await database.rowsOf('inspect/trip/ridden_journeys.sql', {
    ids: rides.map(({ run }) => run.journey.id),
  });
  const shown = (instant: number): string => withOffset(instant * 1000, timeZone);
  const tripRide = (ride: Ride): TripRide => {
    const { run, from, to } = ride;
    return {
      ...approachOf(ride),
      ...(named.find(({ journey }) => journey === run.journey.id) as JourneyNames),
      date: utcDate(run.day * DAY),
      from: tripStop(stopAt(ride, from)),
      to: tripStop(stopAt(ride, to)),
      departs: shown(departureOf(run, from)),
      arrives: shown(arrivalOf(run, to)),
      via: run.route.calls.slice(from + 1, to).map(({ stop }) => tripStop(stop)),
    };
  };
  return {
    found: true,
    departs: shown(best.departure),
    arrives: shown(best.time),
    changes: Math.max(0, best.boardings - 1),
    rides: rides.map(tripRide),
    lastWalk: tripWalk(best.lastWalk),
  };
}
