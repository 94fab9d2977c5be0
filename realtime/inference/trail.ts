// A trail is the positions that vehicles have reported for one dated journey. This file decides which of them really
// ran that journey, since a vehicle may report the wrong trip, and several may report the same.
import { HOUR, MINUTE } from '../../base/dates.js';
import { metresBetween } from '../../base/geography.js';
import type { TableRow } from '../../base/sql-files.js';
import type { Key } from '../state/journeys.js';
import { type Course, MOST_EARLY } from './course.js';
import { type Move, metresOf, movesOf, movesOnPath, type Sighting, type Step } from './moves.js';
import { type Passing, passingsOf } from './passings.js';
import { NOISE_METRES } from './path.js';
import { Positions, type Reported } from './positions.js';
import { bestSeries, runsIn, sightingsOf } from './runs.js';

/** What a trail shows. schemas/live-state.sql explains its fields. */
export type Finding = Pick<TableRow<'trail_rows'>, 'outcome' | 'vehicles' | 'delay'> & { passings: Passing[] };

/** Positions count from this long before a journey's planned start, until this long after its planned end. */
const COUNTS = { before: 30 * MINUTE, after: 2 * HOUR };

/** The share of a path, or of a vehicle's moves, that counts as most of it. */
const MOST = 0.75;

/** A run over only a part of the path must pass this many stops. Other lines often share the first one or two. */
const FEWEST_STOPS = 3;

/** A vehicle may report a trip for this long while it is still on its way to the first stop. */
const LONGEST_APPROACH = HOUR;

/** If two runs pass the same stops, one of them counts only if it is this much nearer to the timetable. */
const CLEARLY_NEARER = 10 * MINUTE;

/** One vehicle is taken to have replaced another on the way only if their delays differ by no more than this. */
const HANDOVER = 15 * MINUTE;

/** A vehicle's current delay is worked out from this many of its latest positions. */
const LATEST_POSITIONS = 5;

interface Run {
  vehicle: string;
  steps: Step[];
  sightings: Sighting[];
  /** The last step before the vehicle starts to move. */
  first: Step;
  /** The first step at the place where the run ends. */
  last: Step;
  /** The moves in which it drove along the path, and did not cut across. */
  onPath: Move[];
  /** How late it was when it was first seen to move. */
  delay: number;
}

const lengthOf = ({ first, last }: Run): number => last.along - first.along;

const coversMost = (run: Run, { path }: Course): boolean => lengthOf(run) >= MOST * path.length;

/** Whether two runs cover much of the same part of the path. */
const overlap = (a: Run, b: Run): boolean =>
  Math.min(a.last.along, b.last.along) - Math.max(a.first.along, b.first.along) >
  Math.min(lengthOf(a), lengthOf(b)) / 4;

function runOf(vehicle: string, steps: Step[], sightings: Sighting[], course: Course): Run {
  const start = (steps[0] as Step).along;
  const end = (steps.at(-1) as Step).along;
  const leaving = steps.findLastIndex(({ along }) => along <= start + NOISE_METRES);
  const moving = steps[leaving + 1] as Step;
  const last = steps.find(({ along }) => along >= end - NOISE_METRES) as Step;
  const delay = moving.sighting.at - course.plannedAt(moving.along);
  return { vehicle, steps, sightings, first: steps[leaving] as Step, last, onPath: movesOnPath(movesOf(steps)), delay };
}

/** Whether the vehicle drove along most of the path from the start of its run to the end, and did not cut across. */
function hasFewShortcuts(run: Run): boolean {
  const metresOnPath = run.onPath.reduce((sum, move) => sum + metresOf(move), 0);
  return metresOnPath >= MOST * lengthOf(run);
}

/**
 * Whether most of the vehicle's moves are in the run. A vehicle on another line may share some streets with the journey,
 * but is elsewhere for the rest of its time. If a run has most of the path and most of its stops, it does not matter
 * where the vehicle went just before it or afterwards, such as to its depot.
 */
function keepsToPath(run: Run, course: Course): boolean {
  const { steps, sightings, first, last, onPath } = run;
  const { stops } = course.path;
  const passed = stops.filter((stop) =>
    onPath.some(({ from, to }) => stop >= from.along - NOISE_METRES && stop <= to.along + NOISE_METRES),
  );
  if (!coversMost(run, course) && passed.length < FEWEST_STOPS) return false;
  const isWhole = coversMost(run, course) && passed.length >= MOST * stops.length;
  const isExcused = ({ at }: Sighting): boolean =>
    isWhole && (at > last.sighting.at || (at < first.sighting.at && at >= first.sighting.at - LONGEST_APPROACH));
  const hasMoved = ({ index, point }: Sighting): boolean =>
    metresBetween(sightings[index - 1]?.point ?? point, point) > NOISE_METRES;
  const moves = sightings.filter((each) => hasMoved(each) && !isExcused(each));
  const inRun = new Set(steps.map(({ sighting }) => sighting));
  return moves.filter((each) => inRun.has(each)).length >= MOST * moves.length;
}

/** Of the longest run and its rivals on the same stops, the one that is clearly nearest to the timetable, if any. */
function mainRun(longestFirst: readonly Run[]): Run | undefined {
  const longest = longestFirst[0] as Run;
  const [nearest, ...others] = longestFirst
    .filter((run) => overlap(run, longest) && lengthOf(run) >= lengthOf(longest) / 2)
    .sort((a, b) => Math.abs(a.delay) - Math.abs(b.delay));
  const isClear = (other: Run): boolean => Math.abs(other.delay) - Math.abs(nearest?.delay ?? 0) >= CLEARLY_NEARER;
  return others.every(isClear) ? nearest : undefined;
}

/** The main run, and the runs of any vehicles that drove other parts of the journey, in the order of travel. */
function withHandovers(main: Run, runs: readonly Run[]): Run[] {
  const chosen = [main];
  const fits = (run: Run, other: Run): boolean => !overlap(run, other) && Math.abs(run.delay - other.delay) <= HANDOVER;
  for (const run of runs) if (chosen.every((other) => fits(run, other))) chosen.push(run);
  return chosen.sort((a, b) => a.first.along - b.first.along);
}

/** Joins the times of several runs, so that no event has two and none runs backwards. */
function joined(runs: readonly Run[], course: Course): Passing[] {
  const rank = ({ position, kind }: Passing): number => 2 * position + Number(kind === 'departure');
  const passings: Passing[] = [];
  for (const passing of runs.flatMap(({ steps }) => passingsOf(steps, course))) {
    const last = passings.at(-1);
    if (!last || (rank(passing) > rank(last) && passing.passedAt >= last.passedAt)) passings.push(passing);
  }
  return passings;
}

export class Trail {
  /** The positions of each vehicle, by its id. */
  private readonly positions = new Map<string, Positions>();

  constructor(
    readonly journey: Key,
    private readonly course: Course,
  ) {}

  /** A position that is taken after this instant does not count. */
  get closesAt(): number {
    return this.course.end + COUNTS.after;
  }

  get opensAt(): number {
    return this.course.start - COUNTS.before;
  }

  /** The positions may come in any order. */
  add(vehicle: string, position: Reported): void {
    if (position.at < this.opensAt || position.at > this.closesAt) return;
    const own = this.positions.get(vehicle) ?? new Positions();
    this.positions.set(vehicle, own);
    own.add(position);
  }

  private positionsOf(vehicle: string): Reported[] {
    return this.positions.get(vehicle)?.inOrder() ?? [];
  }

  /** Whether the vehicle changed to another trip early in the run, as when a driver corrects a wrong trip number. */
  private wasTakenBack(run: Run): boolean {
    const { at, isOnNextJourney = false } = this.positionsOf(run.vehicle).at(-1) as Reported;
    const isDuringRun = at - run.last.sighting.at <= 2 * MINUTE;
    return isOnNextJourney && isDuringRun && run.last.along < this.course.path.length * MOST;
  }

  find(): Finding {
    const { course } = this;
    const all = [...this.positions.keys()].sort().flatMap((vehicle) => {
      const sightings = sightingsOf(this.positionsOf(vehicle), course);
      return runsIn(sightings, course).map((steps) => runOf(vehicle, steps, sightings, course));
    });
    const runs = all
      .filter((run) => run.delay >= -MOST_EARLY && !this.wasTakenBack(run))
      .filter((run) => keepsToPath(run, course) && hasFewShortcuts(run))
      .sort((a, b) => lengthOf(b) - lengthOf(a));
    const main = runs.length > 0 ? mainRun(runs) : undefined;
    if (!main) {
      const outcome = runs.length > 0 ? 'several_vehicles' : 'not_followed';
      return { outcome, vehicles: [...this.positions.keys()].sort(), delay: null, passings: [] };
    }
    const chosen = withHandovers(main, runs);
    const vehicles = [...new Set(chosen.map(({ vehicle }) => vehicle))];
    return { outcome: 'followed', vehicles, delay: Math.round(main.delay / 1000), passings: joined(chosen, course) };
  }

  /** How many seconds late a vehicle was at its latest position. Nothing if that does not fit the journey. */
  delayOf(vehicle: string): number | undefined {
    const { course } = this;
    const sightings = sightingsOf(this.positionsOf(vehicle).slice(-LATEST_POSITIONS), course);
    const steps = bestSeries(sightings, course);
    const last = steps.at(-1);
    if (!last || last.sighting !== sightings.at(-1) || steps.length <= sightings.length / 2) return undefined;
    // A vehicle that stands at its last stop gets no later.
    const hasArrived = ({ along }: Step): boolean => along >= course.path.length - NOISE_METRES;
    const arrival = steps.findIndex(hasArrived);
    if (arrival === 0) return undefined;
    const { along, sighting } = steps[arrival] ?? last;
    const delay = course.delayAt(along, sighting.at);
    return delay < -MOST_EARLY ? undefined : Math.round(delay / 1000);
  }
}
