// Works out when a run reached and left each stop. Each such time lies between two of the run's positions. The vehicle
// is taken to have driven between them at its usual speed, and to have spent the rest of the time at the stops.
import { MINUTE } from '../../base/dates.js';
import { metresBetween } from '../../base/geography.js';
import type { TableRow } from '../../base/sql-files.js';
import { mayHaveBypassed } from './bypasses.js';
import type { Course } from './course.js';
import { type Move, metresOf, movesOf, movesOnPath, type Step, timeOf } from './moves.js';
import { NOISE_METRES, type Path } from './path.js';

/** An inferred arrival or departure. schemas/live-state.sql explains its fields. */
export type Passing = TableRow<'passing'>;

/** A time that may be further than this from the truth is not given. */
const MOST_UNCERTAIN = 2 * MINUTE;

/** A vehicle that is this near a stop is at it. */
const AT_STOP_METRES = 25;

/** A vehicle takes about this long to drive those metres, so this is added to every uncertainty. */
const AT_STOP_TIME = 10_000;

/** A position without a time of its own is taken to be at most this old. */
const UNTIMED_AGE = 30_000;

/**
 * A vehicle that stands still for `time`, within `metres` of a stop, is waiting at that stop. At the first stop of a
 * journey it may wait in a bay that is further off.
 */
const WAIT = { time: 1.5 * MINUTE, metres: 75, metresAtFirstStop: 200 };

/** The time that a vehicle is assumed to lose at each stop, by braking, standing and speeding up. */
const USUAL_DWELL = 20_000;

/** The driving speed in a move is estimated from that move and this many on each side of it. */
const NEIGHBOURS = 4;

/**
 * A GPS receiver that has lost its fix repeats its last position, and leaps ahead when it has a fix again. Repeats that
 * are followed by such a leap are left out, since they would make the vehicle look late.
 */
function withoutFrozen(steps: readonly Step[], { meanSpeed }: Course): Step[] {
  const kept: Step[] = [];
  let repeats: Step[] = [];
  for (const step of steps) {
    const last = kept.at(-1);
    if (last?.sighting.point.every((degrees, axis) => degrees === step.sighting.point[axis])) {
      repeats.push(step);
      continue;
    }
    const move = { from: repeats.at(-1) ?? step, to: step };
    const isLeap = metresOf(move) > 2 * meanSpeed * timeOf(move) + NOISE_METRES;
    kept.push(...(isLeap ? [] : repeats), step);
    repeats = [];
  }
  return [...kept, ...repeats];
}

function nearestStop(stops: readonly number[], along: number): number {
  const next = stops.findIndex((stop) => stop >= along);
  const after = stops.at(next) as number;
  const before = stops[next - 1] ?? after;
  return along - before < after - along ? before : after;
}

/** Whether the vehicle stood at a step's place for long enough to be waiting. */
function isWaiting(steps: readonly Step[], index: number): boolean {
  const { along } = steps[index] as Step;
  const isThere = (step?: Step): boolean => step !== undefined && Math.abs(step.along - along) <= NOISE_METRES;
  let first = index;
  let last = index;
  const time = (): number => timeOf({ from: steps[first] as Step, to: steps[last] as Step });
  while (time() < WAIT.time && isThere(steps[first - 1])) first -= 1;
  while (time() < WAIT.time && isThere(steps[last + 1])) last += 1;
  return time() >= WAIT.time;
}

/** Moves each step that is at a stop to exactly that stop, with no leeway, and makes sure that none goes backwards. */
function snapped(steps: readonly Step[], stops: readonly number[]): Step[] {
  const alongs = steps.map(({ along }, index) => {
    const stop = nearestStop(stops, along);
    const metres = Math.abs(along - stop);
    const waitsWithin = stop === 0 ? WAIT.metresAtFirstStop : WAIT.metres;
    return metres <= AT_STOP_METRES || (metres <= waitsWithin && isWaiting(steps, index)) ? stop : along;
  });
  // If a vehicle is seen at a stop, its earlier steps cannot be beyond that stop.
  const atStops = new Set(stops);
  let nextStop = Infinity;
  for (let index = alongs.length - 1; index >= 0; index--) {
    const along = Math.min(alongs[index] as number, nextStop);
    if (atStops.has(along)) nextStop = along;
    alongs[index] = along;
  }
  let reached = 0;
  return steps.map(({ sighting, leeway }, index) => {
    reached = Math.max(reached, alongs[index] as number);
    return { sighting, along: reached, leeway: atStops.has(reached) ? 0 : leeway };
  });
}

/** The indexes of the calls whose stops a move starts at, passes or ends at. */
const callsIn = ({ from, to }: Move, stops: readonly number[]): number[] =>
  [...stops.keys()].filter((call) => from.along <= (stops[call] as number) && (stops[call] as number) <= to.along);

/** The vehicle's speed in the moves around `index`, not counting its time at stops. */
function drivingSpeed(moves: readonly Move[], calls: readonly number[][], index: number): number {
  let metres = 0;
  let time = 0;
  for (let other = Math.max(0, index - NEIGHBOURS); other <= index + NEIGHBOURS && other < moves.length; other++) {
    const move = moves[other] as Move;
    if (metresOf(move) < NOISE_METRES) continue;
    metres += metresOf(move);
    time += Math.max(timeOf(move) / 2, timeOf(move) - USUAL_DWELL * (calls[other] as number[]).length);
  }
  return time > 0 ? metres / time : Infinity;
}

/** A position that is off to one side of the path is further from the move's stops than its place on the path is. */
function asDriven({ from, to }: Move, calls: readonly number[], path: Path): Move {
  const moved = (step: Step, call: number): Step => {
    const stop = path.stops[call] as number;
    const metres = Math.max(Math.abs(step.along - stop), metresBetween(step.sighting.point, path.pointAt(stop)));
    return { ...step, along: stop + Math.sign(step.along - stop) * metres };
  };
  return { from: moved(from, calls[0] as number), to: moved(to, calls.at(-1) as number) };
}

/** When a vehicle is thought to have arrived at a call or left it. The call is counted from 0. */
interface Estimate {
  call: number;
  kind: 'arrival' | 'departure';
  at: number;
}

/**
 * The arrivals and departures during one move. The time that the vehicle did not need for driving is shared among the
 * stops of the `calls`. A terminus, or a stop where the timetable has a wait, gets a larger share.
 */
function estimatesIn(move: Move, calls: readonly number[], speed: number, course: Course): Estimate[] {
  const { stops } = course.path;
  const { from, to } = move;
  const time = timeOf(move);
  const dwells = calls.map((call) => {
    const isEnd = call === 0 || call === stops.length - 1;
    return USUAL_DWELL + (isEnd ? time : course.plannedWait(call));
  });
  const allDwells = dwells.reduce((sum, dwell) => sum + dwell, 0);
  // If much more time is left over than the stops usually take, the rest is taken to be lost in traffic.
  const standing = Math.min(Math.max(0, time - metresOf(move) / speed), 1.5 * allDwells);
  const estimates: Estimate[] = [];
  let stood = 0;
  for (const [index, call] of calls.entries()) {
    const stop = stops[call] as number;
    const reached = from.sighting.at + ((time - standing) * (stop - from.along)) / metresOf(move);
    if (stop > from.along) estimates.push({ call, kind: 'arrival', at: reached + stood });
    stood += (standing * (dwells[index] as number)) / allDwells;
    if (stop < to.along) estimates.push({ call, kind: 'departure', at: reached + stood });
  }
  return estimates;
}

/**
 * How far from the truth an estimate in the move from `steps[index]` may be. A position that is within its leeway of the
 * stop may be on either side of it. So the truth lies between the nearest positions of which there is no such doubt.
 */
function uncertaintyOf({ call, at }: Estimate, steps: readonly Step[], index: number, { stops }: Path): number {
  const isClear = ({ along, leeway }: Step): boolean => Math.abs(along - (stops[call] as number)) >= leeway;
  const before = steps.findLast((step, other) => other <= index && isClear(step))?.sighting;
  const after = steps.find((step, other) => other > index && isClear(step))?.sighting;
  if (!before || !after) return Infinity;
  const age = before.hasOwnTime && after.hasOwnTime ? 0 : UNTIMED_AGE;
  return Math.max(at - before.at, after.at - at) + AT_STOP_TIME + age;
}

/** The times of a run, in the order of travel. */
export function passingsOf(run: readonly Step[], course: Course): Passing[] {
  const { path } = course;
  const steps = snapped(withoutFrozen(run, course), path.stops);
  const moves = movesOf(steps);
  const calls = moves.map((move) => callsIn(move, path.stops));
  const onPath = new Set(movesOnPath(moves));
  const passings: Passing[] = [];
  for (const [index, move] of moves.entries()) {
    const own = calls[index] as number[];
    if (own.length === 0 || metresOf(move) === 0 || !onPath.has(move)) continue;
    const passed = own.filter((call) => !mayHaveBypassed(call, steps, index, path));
    for (const estimate of estimatesIn(asDriven(move, own, path), own, drivingSpeed(moves, calls, index), course)) {
      const { call, kind, at } = estimate;
      const uncertainty = uncertaintyOf(estimate, steps, index, path);
      if (uncertainty > MOST_UNCERTAIN || !passed.includes(call)) continue;
      const passedAt = 1000 * Math.round(at / 1000);
      passings.push({ position: call + 1, kind, passedAt, uncertainty: Math.ceil(uncertainty / 1000) });
    }
  }
  return passings;
}
