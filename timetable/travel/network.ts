// Arranges a schedule for the search: where each course can be boarded and left, and where travellers may stay aboard.
import { SECONDS_PER_DAY } from '../../base/dates.js';
import { Changes, type ChangeTimes, type End } from './changes.js';
import type { Call, Course, Journey, Schedule, Transfer } from './schedule.js';
import type { Stop, Walks } from './walks.js';

/**
 * A stop, for those of its journeys that have the same rules for changing. Most stops have one gate. The first arrival
 * at a gate is as good as any later one. That does not hold for a stop, since a transfer may name a line or a journey.
 */
export interface Gate extends End {
  index: number;
  /** The courses that can be boarded here. */
  routes: Route[];
}

/** A course, with the gate of each of its calls. */
export interface Route {
  index: number;
  calls: Call[];
  gates: Gate[];
  runs: Run[];
}

/** A journey on one day. */
export interface Run {
  index: number;
  route: Route;
  journey: Journey;
  day: number;
  /** The instant from which the journey's times count. */
  start: number;
  continuations?: Continuation[];
}

/** Travellers who are aboard at the call `at` may stay in their seats, and go on with `run` from its call `from`. */
export interface Continuation {
  at: number;
  run: Run;
  from: number;
  transfer: Transfer;
}

export const arrivalOf = (run: Run, call: number): number => run.start + (run.journey.arrivals[call] as number);
export const departureOf = (run: Run, call: number): number => run.start + (run.journey.departures[call] as number);

export class Network {
  readonly changes: Changes;
  readonly isTimeless: boolean;
  gateCount = 0;
  routeCount = 0;
  runCount = 0;
  /** By the index of a stop. */
  private readonly gatesOfStop: Gate[][];
  private readonly gatesByRules = new Map<string | number, Gate>();

  constructor(schedule: Schedule, walks: Walks, times: ChangeTimes) {
    this.changes = new Changes(schedule.transfers, walks, times);
    this.isTimeless = schedule.isTimeless;
    this.gatesOfStop = schedule.stops.map(() => []);
    const namedRoutes = new Map<string | null, Route>();
    for (const course of schedule.courses) {
      const route = this.routeFor(course);
      if (course.namedJourneyId !== null) namedRoutes.set(course.namedJourneyId, route);
    }
    for (const transfer of schedule.transfers) {
      const feeder = namedRoutes.get(transfer.from_journey_id);
      const onward = namedRoutes.get(transfer.to_journey_id);
      if (transfer.kind === 'stay_seated' && feeder && onward) addContinuations(transfer, feeder, onward);
    }
  }

  gatesAt(stop: Stop): readonly Gate[] {
    return this.gatesOfStop[stop.index] as Gate[];
  }

  private gateFor(stop: Stop, course: Course): Gate {
    const { isFlight } = course;
    const transferEnds = this.changes.transferEndsAt(stop, course);
    // A number is much quicker to look up than a text, and will do where no transfer fits.
    const plain = 2 * stop.index + Number(isFlight);
    const rules = transferEnds.length === 0 ? plain : `${plain} ${transferEnds.map(({ number }) => number)}`;
    let gate = this.gatesByRules.get(rules);
    if (!gate) {
      gate = { stop, isFlight, transferEnds, index: this.gateCount++, routes: [] };
      this.gatesByRules.set(rules, gate);
      this.gatesOfStop[stop.index]?.push(gate);
    }
    return gate;
  }

  private routeFor(course: Course): Route {
    const route: Route = { index: this.routeCount++, calls: course.calls, gates: [], runs: [] };
    for (const { stop, canBoard } of course.calls) {
      const gate = this.gateFor(stop, course);
      route.gates.push(gate);
      if (canBoard) gate.routes.push(route);
    }
    for (const journey of course.journeys)
      for (const { day, start } of journey.days)
        route.runs.push({ index: this.runCount++, route, journey, day, start, continuations: undefined });
    return route;
  }
}

/**
 * Joins each run of the feeder to the onward journey's run that leaves within a day. Where a journey calls twice at the
 * transfer's quay, the feeder's last call and the onward journey's first are meant.
 */
function addContinuations(transfer: Transfer, feeder: Route, onward: Route): void {
  const at = feeder.calls.findLastIndex(({ stop }) => stop.quay_id === transfer.from_quay_id);
  const from = onward.calls.findIndex(({ stop }) => stop.quay_id === transfer.to_quay_id);
  if (at < 0 || from < 0) return;
  for (const run of feeder.runs) {
    for (const next of onward.runs) {
      const daysApart = next.day - run.day;
      const wait =
        daysApart * SECONDS_PER_DAY + (departureOf(next, from) - next.start) - (arrivalOf(run, at) - run.start);
      // The first test leaves clock changes out, and the second takes them in.
      if (wait < 0 || wait >= SECONDS_PER_DAY || departureOf(next, from) < arrivalOf(run, at)) continue;
      run.continuations ??= [];
      run.continuations.push({ at, run: next, from, transfer });
    }
  }
}
