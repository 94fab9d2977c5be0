// Applies Avinor's rows of the log to the flights. Each row is one arrival or departure, which its `subject` names. A
// row "claims" the planned event that it is about, and the rows that claim none become extra flights. The window is the
// span of dates that `journeys` holds.
import { addDays } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { eventsOf, keyOf, type LiveJourney, sidesOf } from '../../formats/live/live-journey.js';
import { timed, untimed } from '../../formats/live/observation.js';
import type { Invocation } from '../../pipeline/invocation.js';
import type { LogRow } from '../log-rows.js';
import type { Plan } from '../plan/keep.js';
import { type Claims, claimsOf, releaseRerouted } from './claims.js';
import { applyClaims } from './flight-news.js';
import { addFlightRow, type FlightRow } from './flight-rows.js';
import type { Journeys } from './journeys.js';
import { type Match, matchOf } from './matches.js';
import { markOnward } from './onward.js';
import { settle } from './settle.js';
import { chainsOf } from './unplanned/chains.js';
import { extraFlights } from './unplanned/flights.js';

/** Gives the match of a row, once its subject's journey and call are known. */
type Matcher = (row: LogRow) => Match;

/** A flight number's planned journeys with their news, and the rows that are about none of them. */
interface Claimed {
  flight: string;
  planned: LiveJourney[];
  claims: Claims;
  unclaimed: FlightRow[];
}

/**
 * The state of Avinor's flights. That of a flight number follows from its plan and its latest rows alone, so it is
 * worked out anew whenever either changes.
 */
export class Flights {
  /** The latest row of each subject, by the flight number that it is listed under and then by subject. */
  private readonly rows = new Map<string, Map<string, FlightRow>>();
  /** By flight number. */
  private readonly planned: Map<string | null, LiveJourney[]>;
  /** The journeys that each flight number has in the state. */
  private readonly derived: Map<string | null, LiveJourney[]>;

  private constructor(
    private readonly journeys: Journeys,
    private readonly plan: Plan,
    private readonly today: string,
    private readonly invocation: Invocation,
    planned: LiveJourney[],
  ) {
    this.planned = groupBy(planned, ({ code }) => code);
    this.derived = groupBy(
      journeys.known.filter((journey) => journey.mode === 'air' && this.mayChange(journey)),
      ({ code }) => code,
    );
  }

  /** `recorded` are the rows that the state already has. */
  static async open(
    journeys: Journeys,
    plan: Plan,
    today: string,
    invocation: Invocation,
    recorded: readonly LogRow[],
  ): Promise<Flights> {
    const flights = new Flights(journeys, plan, today, invocation, await journeys.plannedFlights());
    for (const row of recorded) flights.add(row);
    const numbers = new Set([...flights.rows.keys(), ...flights.planned.keys(), ...flights.derived.keys()]);
    await flights.derive([...numbers].map((flight) => flight ?? ''));
    return flights;
  }

  /**
   * A flight that another source has spoken of is left alone. So is the window's first date, since a row on it may
   * belong to a flight of the day before, which is outside the window. Its flights only claim their own rows.
   */
  private mayChange(journey: LiveJourney): boolean {
    const { journeys } = this;
    return (
      journeys.covers(journey) &&
      journey.date >= addDays(journeys.span.first, 1) &&
      (journeys.get(journey)?.source ?? 'avinor') === 'avinor' &&
      !this.hasLostItsFixes(journey)
    );
  }

  /** A past flight that the latest dump no longer has stays as it is, since its rows could not be fixed again. */
  private hasLostItsFixes(journey: LiveJourney): boolean {
    const { corrections } = this.plan;
    return (
      corrections.touch(journey.code ?? '') &&
      journey.date < this.today &&
      eventsOf(journey).some(({ aimed }) => aimed < corrections.since)
    );
  }

  private add(row: LogRow): void {
    const rows = this.rows.get(row.flight ?? '') ?? new Map();
    this.rows.set(row.flight ?? '', rows);
    addFlightRow(rows, row);
  }

  /** Gives copies of a flight number's planned journeys the news in its rows. */
  private claim(flight: string): Claimed {
    const { catalog, corrections } = this.plan;
    const rows = [...corrections.listedNumbers(flight)]
      .flatMap((listed) => [...(this.rows.get(listed)?.values() ?? [])])
      .flatMap((row) => corrections.applyTo(row) ?? [])
      .filter((row) => row.flight === flight);
    const planned = structuredClone(this.planned.get(flight) ?? []);
    const claims = claimsOf(planned, rows, catalog);
    releaseRerouted(planned, claims, rows);
    for (const journey of planned) applyClaims(journey, claims);
    const claimed = new Set([...claims.values()].flat());
    return {
      flight,
      planned,
      claims,
      unclaimed: rows.filter((row) => !claimed.has(row) && !corrections.wasDeleted(row)),
    };
  }

  /** Puts the journeys of a flight number in the state, in place of those that it had. Gives the ones that are kept. */
  private replace(flight: string, journeys: LiveJourney[]): LiveJourney[] {
    const known = journeys.filter((journey) => journey.recordedAt !== null && this.mayChange(journey)).map(settle);
    const keys = new Set(known.map(keyOf));
    for (const last of this.derived.get(flight) ?? [])
      if (!keys.has(keyOf(last)) && this.mayChange(last)) this.journeys.remove(last);
    this.derived.set(flight, known);
    for (const journey of known) {
      // Entur's hub ignores an update that is recorded earlier than the one it has.
      journey.recordedAt = Math.max(journey.recordedAt ?? 0, this.journeys.get(journey)?.recordedAt ?? 0);
      this.journeys.put(journey);
    }
    return known;
  }

  /** Works out the journeys of some flight numbers, puts them in the state, and tells what each subject matched. */
  private async derive(flights: string[]): Promise<Map<string, Matcher>> {
    const { catalog, corrections } = this.plan;
    const numbers = new Set(flights.flatMap((flight) => [...corrections.fixedNumbers(flight)]));
    const all = [...numbers].map((flight) => this.claim(flight));
    const unplanned = all.flatMap(({ unclaimed }) => unclaimed);
    const chains = catalog.flightTables ? await chainsOf(unplanned, catalog.flightTables, this.invocation) : [];
    const chainsByFlight = groupBy(chains, ({ legs }) => legs[0]?.rows[0]?.flight);
    const matches = new Map<string, Matcher>();
    for (const { flight, planned, claims } of all) {
      const journeys = [...planned, ...extraFlights(chainsByFlight.get(flight) ?? [], catalog, claims)];
      markOnward(journeys, claims, this.plan);
      for (const journey of this.replace(flight, journeys))
        for (const { call, event } of sidesOf(journey))
          for (const { subject } of claims.get(event) ?? [])
            matches.set(subject, (row) => matchOf(row, journey, call, event.isContradictory));
    }
    return matches;
  }

  /** Takes in new rows of the log, and gives the journey and call that each was about, if any. */
  async apply(rows: readonly LogRow[]): Promise<Match[]> {
    for (const row of rows) this.add(row);
    const matches = await this.derive([...new Set(rows.map(({ flight }) => flight ?? ''))]);
    // A row that a later one in this batch has retimed matches what that one does.
    const replacedBy = new Map<string, string>();
    for (const { subject, replaces } of rows) if (replaces) replacedBy.set(timed(untimed(subject), replaces), subject);
    return rows.map((row) => {
      const matcher = matches.get(row.subject) ?? matches.get(replacedBy.get(row.subject) ?? '');
      return matcher ? matcher(row) : matchOf(row);
    });
  }
}
