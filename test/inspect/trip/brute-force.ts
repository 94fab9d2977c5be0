// A second answer to what `trip` is asked, from the rules in docs/reference/trip.md. It shares no code with the product, reads the
// random timetable and not the workspace, and tries every ride after every other.
import { addDays } from '../../support/feeds.js';

const formats = new Map();
const instants = new Map();

/** The first instant, in seconds, at which the clocks show a time or a later one. It tries each ten minutes in turn. */
export function instantOf(date, time, timeZone) {
  const key = `${date} ${time} ${timeZone}`;
  if (!formats.has(timeZone))
    formats.set(timeZone, new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' }));
  if (!instants.has(key)) {
    let instant = Date.parse(`${date}T${time}Z`) - 15 * 3_600_000;
    while (formats.get(timeZone).format(instant) < `${date} ${time}`) instant += 600_000;
    instants.set(key, instant / 1000);
  }
  return instants.get(key);
}

const stopOf = (timetable, id) => timetable.stops.find((stop) => stop.id === id);

function onFoot(timetable, from, to) {
  const [a, b] = [stopOf(timetable, from), stopOf(timetable, to)];
  const metres = Math.round(Math.abs(a.latitude - b.latitude) * 111_195.1);
  return {
    seconds: Math.ceil(metres / 60) * 60,
    isShort: metres <= 400 || (a.station !== '' && a.station === b.station),
  };
}

/** The transfers that apply, without those that a more specific one outranks. `trip` is absent for one on foot. */
function rulingTransfers(timetable, from, to) {
  const fits = (end, { stop, trip }) =>
    [stop, stopOf(timetable, stop).station].includes(end.place) &&
    ['', trip?.route].includes(end.route) &&
    ['', trip?.id].includes(end.trip);
  const rank = ({ from, to }) =>
    [(end) => end.trip, (end) => end.route, (end) => end.place.startsWith('s')]
      .map((has) => [from, to].filter(has).length)
      .join('');
  const fitting = timetable.transfers.filter((transfer) => fits(transfer.from, from) && fits(transfer.to, to));
  return fitting.filter((transfer) => fitting.every((other) => rank(other) <= rank(transfer)));
}

/** Infinity if the change cannot be made. */
export function changeSeconds(timetable, from, to) {
  const walk = onFoot(timetable, from.stop, to.stop);
  const usual = walk.seconds + ([from, to].some(({ trip }) => trip?.route === 'air1') ? 1800 : 120);
  const transfers = rulingTransfers(timetable, from, to);
  if (transfers.length === 0) return walk.isShort ? usual : Infinity;
  const secondsOf = (transfer) =>
    [transfer.from.trip && transfer.to.trip ? 0 : usual, 0, transfer.seconds, Infinity, 0, 0][transfer.type];
  return Math.max(...transfers.map(secondsOf));
}

/** The walk at an end of a trip. Infinity if there is none. */
export function walkSeconds(timetable, from, to) {
  if (from === to) return 0;
  const change = changeSeconds(timetable, { stop: from }, { stop: to });
  if (change === Infinity) return Infinity;
  const walk = onFoot(timetable, from, to);
  if (walk.isShort) return walk.seconds;
  const isTimed = rulingTransfers(timetable, { stop: from }, { stop: to }).some(({ seconds }) => seconds === change);
  return isTimed ? change : walk.seconds;
}

/** Every stretch of every trip on every date. */
export function allRides({ trips, zone }) {
  const rides = [];
  for (const trip of trips) {
    for (const date of trip.dates) {
      const start = instantOf(date, '12:00', zone) - 12 * 3600;
      for (const [first, on] of trip.calls.entries())
        for (const [last, off] of trip.calls.entries())
          if (first < last)
            rides.push({
              trip,
              date,
              first,
              last,
              on,
              off,
              departs: start + on.departure,
              arrives: start + off.arrival,
            });
    }
  }
  return rides;
}

function staysAboard(timetable, ride, next, isTimeless) {
  const wait = (Date.parse(next.date) - Date.parse(ride.date)) / 1000 + next.on.departure - ride.off.arrival;
  return timetable.transfers.some(
    ({ from, to, type }) =>
      type === 4 &&
      from.trip === ride.trip.id &&
      to.trip === next.trip.id &&
      ride.last === ride.trip.calls.findLastIndex(({ stop }) => stop === from.place) &&
      next.first === next.trip.calls.findIndex(({ stop }) => stop === to.place) &&
      (isTimeless || (wait >= 0 && wait < 86_400 && next.departs >= ride.arrives)),
  );
}

/** How many changes it is to go on from one ride with another: 0, 1, or Infinity if one cannot. */
export function changesBetween(timetable, ride, next, isTimeless = false) {
  if (!isTimeless && next.departs < ride.arrives) return Infinity;
  if (staysAboard(timetable, ride, next, isTimeless)) return 0;
  if (!ride.off.alights || !next.on.boards) return Infinity;
  const seconds = changeSeconds(
    timetable,
    { stop: ride.off.stop, trip: ride.trip },
    { stop: next.on.stop, trip: next.trip },
  );
  return seconds < Infinity && (isTimeless || ride.arrives + seconds <= next.departs) ? 1 : Infinity;
}

/** Gives a function from a ride to each ride that can follow it in any number of steps, with the fewest changes. */
function followers(timetable, rides, isTimeless) {
  const steps = new Map(
    rides.map((ride) => [
      ride,
      rides
        .map((next) => [next, changesBetween(timetable, ride, next, isTimeless)])
        .filter(([, cost]) => cost < Infinity),
    ]),
  );
  return (first) => {
    const fewest = new Map([[first, 0]]);
    const visit = (ride) => {
      for (const [next, cost] of steps.get(ride)) {
        if (fewest.get(ride) + cost >= (fewest.get(next) ?? Infinity)) continue;
        fewest.set(next, fewest.get(ride) + cost);
        visit(next);
      }
    };
    visit(first);
    return fewest;
  };
}

/** Gives a function from a question to `{ departs, arrives, changes }`, or to nothing if there is no trip. */
export function bruteForce(timetable) {
  const rides = allRides(timetable);
  const after = followers(timetable, rides, false);
  return ({ from, to, date, time }) => {
    const earliest = instantOf(date, time, timetable.zone);
    const latest = instantOf(addDays(date, 4), '00:00', timetable.zone);
    const trips = [{ departs: earliest, arrives: earliest + walkSeconds(timetable, from, to), boardings: 0 }];
    for (const first of rides) {
      const departs = first.departs - walkSeconds(timetable, from, first.on.stop);
      if (!first.on.boards || departs < earliest) continue;
      for (const [last, changes] of after(first))
        if (last.off.alights)
          trips.push({
            departs,
            arrives: last.arrives + walkSeconds(timetable, last.off.stop, to),
            boardings: changes + 1,
          });
    }
    const [best] = trips
      .filter(({ arrives }) => arrives <= latest)
      .sort((a, b) => a.arrives - b.arrives || a.boardings - b.boardings || b.departs - a.departs);
    return best && { departs: best.departs, arrives: best.arrives, changes: Math.max(0, best.boardings - 1) };
  };
}

/** Gives a function that tells whether there is a way between two stops, whatever the times and dates. */
export function bruteForceWays(timetable) {
  const rides = allRides(timetable).filter(({ trip, date }) => date === trip.dates[0]);
  const after = followers(timetable, rides, true);
  const canWalk = (from, to) => walkSeconds(timetable, from, to) < Infinity;
  return (from, to) =>
    canWalk(from, to) ||
    rides
      .filter(({ on }) => on.boards && canWalk(from, on.stop))
      .some((first) => [...after(first).keys()].some(({ off }) => off.alights && canWalk(off.stop, to)));
}
