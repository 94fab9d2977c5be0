// The search for the earliest arrival. It goes in rounds, and round n finds all that can be reached by boarding n times.
// So the first round that gives an arrival gives it with the fewest changes. No call of a run is ridden twice, and
// nothing is assumed about the order of runs, so one may overtake another.
import type { Change } from './changes.js';
import { arrivalOf, departureOf, type Gate, type Network, type Route, type Run } from './network.js';
import type { Period } from './schedule.js';
import { NO_WALK, type Stop, type Walk } from './walks.js';

/** A walk at the start or the end of a trip. It is of no length if the stops are the same. */
export interface WalkBetween {
  from: Stop;
  to: Stop;
  walk: Walk;
}

/** How the traveller came to board: from the start, or by a change after a ride. */
export type Approach = WalkBetween | { after: Ride; change: Change; staysAboard: boolean };

/** `from` and `to` are indexes among the calls of the run. */
export interface Ride {
  run: Run;
  from: number;
  to: number;
  approach: Approach;
}

export interface Arrival {
  time: number;
  /** How many times the traveller boards. */
  boardings: number;
  /** It is absent if the whole trip is a walk. */
  lastRide?: Ride;
  lastWalk: WalkBetween;
}

export interface Question extends Period {
  origins: readonly Stop[];
  /** Without any, the search goes as far as it can. */
  destinations: readonly Stop[];
  mostBoardings?: number;
}

const walkOf = (approach: Approach): Walk => ('walk' in approach ? approach.walk : approach.change.walk);

export class Search {
  /** The earliest arrival at any destination. */
  best?: Arrival;
  /** Arrivals at this instant or later are of no use. */
  private tooLate: number;
  /** By gate: the first instant at which one can board there, and how. */
  private readonly ready: Float64Array;
  private readonly approaches: (Approach | undefined)[];
  /** By gate, and by route: the last round in which one could board there earlier than before. */
  private readonly gateRounds: Int32Array;
  private readonly routeRounds: Int32Array;
  private round = 1;
  /** The routes that have such a gate in this round. */
  private openRoutes: Route[] = [];
  /** By gate: the first instant at which one can alight there. */
  private readonly arrivals: Float64Array;
  /** By run: the first call from which it has been ridden. */
  private readonly riddenFrom: Float64Array;
  private readonly firstWalks: Map<Stop, WalkBetween>;
  private readonly lastWalks: Map<Stop, WalkBetween>;
  private readonly alightedAt = new Set<Stop>();

  constructor(
    private readonly network: Network,
    { origins, destinations, earliest, latest, mostBoardings = Infinity }: Question,
  ) {
    this.tooLate = latest + 1;
    this.ready = new Float64Array(network.gateCount).fill(Infinity);
    this.approaches = new Array(network.gateCount);
    this.gateRounds = new Int32Array(network.gateCount);
    this.routeRounds = new Int32Array(network.routeCount);
    this.arrivals = new Float64Array(network.gateCount).fill(Infinity);
    this.riddenFrom = new Float64Array(network.runCount).fill(Infinity);
    this.firstWalks = this.shortestWalks(origins, (origin, stop) => [origin, stop]);
    this.lastWalks = this.shortestWalks(destinations, (destination, stop) => [stop, destination]);

    this.setOut(earliest, destinations);
    while (this.round <= mostBoardings && this.openRoutes.length > 0) {
      const rides = this.rideOpenRoutes();
      for (const [gate, ride] of rides) this.finishWith(gate, ride);
      this.round++;
      this.openRoutes = [];
      this.changeAfter(rides);
    }
  }

  /** The stops at which a trip can end. It is complete only if the question had no destinations. */
  reachedStops(): Set<Stop> {
    const { changes } = this.network;
    const reached = new Set([...this.firstWalks.keys(), ...this.alightedAt]);
    for (const stop of this.alightedAt)
      for (const near of changes.candidatesFor(stop))
        if (!reached.has(near) && changes.walkBetween(stop, near)) reached.add(near);
    return reached;
  }

  /** The shortest walk between each stop and any of `ends`. `direct` puts an end and a stop in the order of the walk. */
  private shortestWalks(
    ends: readonly Stop[],
    direct: (end: Stop, stop: Stop) => [Stop, Stop],
  ): Map<Stop, WalkBetween> {
    const { changes } = this.network;
    const shortest = new Map<Stop, WalkBetween>();
    for (const end of ends) {
      for (const stop of changes.candidatesFor(end)) {
        const [from, to] = direct(end, stop);
        const walk = changes.walkBetween(from, to);
        if (walk && (stop === end || walk.seconds < (shortest.get(stop)?.walk.seconds ?? Infinity)))
          shortest.set(stop, { from, to, walk });
      }
    }
    return shortest;
  }

  private after(time: number, seconds: number): number {
    return this.network.isTimeless ? time : time + seconds;
  }

  private offer(arrival: Arrival): void {
    if (arrival.time >= this.tooLate) return;
    this.best = arrival;
    this.tooLate = arrival.time;
  }

  /** Notes that one can board at a gate from an instant on, which is earlier than was known. */
  private open(gate: Gate, time: number, approach: Approach): void {
    this.ready[gate.index] = time;
    this.approaches[gate.index] = approach;
    if (this.gateRounds[gate.index] === this.round) return;
    this.gateRounds[gate.index] = this.round;
    for (const route of gate.routes) {
      if (this.routeRounds[route.index] !== this.round) this.openRoutes.push(route);
      this.routeRounds[route.index] = this.round;
    }
  }

  private setOut(earliest: number, destinations: readonly Stop[]): void {
    for (const destination of destinations) {
      const lastWalk = this.firstWalks.get(destination);
      if (lastWalk) this.offer({ time: this.after(earliest, lastWalk.walk.seconds), boardings: 0, lastWalk });
    }
    for (const [stop, firstWalk] of this.firstWalks)
      for (const gate of this.network.gatesAt(stop))
        this.open(gate, this.after(earliest, firstWalk.walk.seconds), firstWalk);
  }

  private canBoard(run: Run, call: number): boolean {
    const { calls, gates } = run.route;
    return (
      calls[call]?.canBoard === true && (this.ready[(gates[call] as Gate).index] as number) <= departureOf(run, call)
    );
  }

  /** Boards all that can be boarded in this round, and gives the ride to each gate that is reached earlier by that. */
  private rideOpenRoutes(): Map<Gate, Ride> {
    const rides = new Map<Gate, Ride>();
    for (const { runs, gates } of this.openRoutes) {
      const openedCalls: number[] = [];
      for (let call = 0; call < gates.length; call++)
        if (this.gateRounds[(gates[call] as Gate).index] === this.round) openedCalls.push(call);
      for (const run of runs) {
        if (departureOf(run, 0) >= this.tooLate) continue;
        for (const call of openedCalls) {
          if (call >= (this.riddenFrom[run.index] as number)) break;
          if (!this.canBoard(run, call)) continue;
          const approach = this.approaches[(gates[call] as Gate).index] as Approach;
          // A ride adds to this list the runs that the traveller can stay aboard for.
          const starts = [{ run, from: call, approach }];
          for (const start of starts) this.ride(start, starts, rides);
        }
      }
    }
    return rides;
  }

  private ride({ run, from, approach }: Omit<Ride, 'to'>, starts: Omit<Ride, 'to'>[], rides: Map<Gate, Ride>): void {
    const { calls, gates } = run.route;
    const riddenFrom = this.riddenFrom[run.index] as number;
    if (from >= riddenFrom) return;
    this.riddenFrom[run.index] = from;
    const last = Math.min(riddenFrom, calls.length - 1);
    for (let to = from + 1; to <= last; to++) {
      const time = arrivalOf(run, to);
      if (time >= this.tooLate) return;
      const gate = gates[to] as Gate;
      if (calls[to]?.canAlight && time < (this.arrivals[gate.index] as number)) {
        this.arrivals[gate.index] = time;
        rides.set(gate, { run, from, to, approach });
      }
      if (run.continuations) starts.push(...this.stayingAboard({ run, from, to, approach }));
      // If the run can be boarded here too, that spares the traveller a detour to meet it further back.
      const later = this.canBoard(run, to) && this.approaches[gate.index];
      if (later && walkOf(later).seconds <= walkOf(approach).seconds) {
        from = to;
        approach = later;
      }
    }
  }

  private stayingAboard(after: Ride): Omit<Ride, 'to'>[] {
    const here = after.run.continuations?.filter(({ at }) => at === after.to) ?? [];
    return here.map(({ run, from, transfer }) => ({
      run,
      from,
      approach: { after, change: { seconds: 0, walk: NO_WALK, transfer }, staysAboard: true },
    }));
  }

  private finishWith(gate: Gate, lastRide: Ride): void {
    this.alightedAt.add(gate.stop);
    const lastWalk = this.lastWalks.get(gate.stop);
    if (!lastWalk) return;
    const time = this.after(arrivalOf(lastRide.run, lastRide.to), lastWalk.walk.seconds);
    this.offer({ time, boardings: this.round, lastRide, lastWalk });
  }

  /** Makes each change that can follow the rides. */
  private changeAfter(rides: Map<Gate, Ride>): void {
    const { network, ready, arrivals } = this;
    // With the earliest first, most of the later arrivals are seen to be of no use before any rule is looked up.
    const inOrder = [...rides].sort(([a], [b]) => (arrivals[a.index] as number) - (arrivals[b.index] as number));
    for (const [from, after] of inOrder) {
      const arrival = arrivals[from.index] as number;
      if (arrival >= this.tooLate) break;
      for (const stop of network.changes.candidatesFor(from.stop)) {
        for (const to of network.gatesAt(stop)) {
          const known = ready[to.index] as number;
          if (arrival >= known || to.routes.length === 0) continue;
          const change = network.changes.between(from, to);
          if (!change || this.after(arrival, change.seconds) >= known) continue;
          this.open(to, this.after(arrival, change.seconds), { after, change, staysAboard: false });
        }
      }
    }
  }
}
