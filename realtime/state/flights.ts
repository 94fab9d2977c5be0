// Applies Avinor's rows of the log to the flights. Each row is one arrival or departure, which its `subject` names. A
// row "claims" the planned event that it is about, and the rows that claim none become extra flights. The window is the
// span of dates that `journeys` holds.
import { addDays } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { cityOf } from '../../formats/avinor/cities.js';
import { keyOf, type LiveJourney, sidesOf } from '../../formats/live/live-journey.js';
import { timed, untimed } from '../../formats/live/observation.js';
import type { LogRow } from '../log-rows.js';
import type { Catalog } from '../plan/catalog.js';
import { type Claims, claimsOf, releaseRerouted } from './claims.js';
import { extraFlights } from './extra-flights.js';
import { addFlightRow, type FlightRow } from './flight-rows.js';
import type { Journeys } from './journeys.js';
import { type Match, matchOf } from './matches.js';
import { applyClaims } from './planned-flights.js';
import { settle } from './settle.js';

/** Gives the match of a row, once its subject's journey and call are known. */
type Matcher = (row: LogRow) => Match;

/**
 * The state of Avinor's flights. That of a flight number follows from its plan and its latest rows alone, so it is
 * worked out anew whenever either changes.
 */
export class Flights {
  /** The latest row of each subject, by flight number and then by subject. */
  private readonly rows = new Map<string, Map<string, FlightRow>>();
  /** By flight number. */
  private readonly planned: Map<string | null, LiveJourney[]>;
  /** The journeys that each flight number has in the state. */
  private readonly derived: Map<string | null, LiveJourney[]>;

  /** `recorded` are the rows that the state already has. */
  constructor(
    private readonly journeys: Journeys,
    private readonly catalog: Catalog,
    planned: LiveJourney[],
    recorded: readonly LogRow[],
  ) {
    this.planned = groupBy(planned, ({ code }) => code);
    this.derived = groupBy(
      journeys.known.filter((journey) => journey.mode === 'air' && this.mayChange(journey)),
      ({ code }) => code,
    );
    for (const row of recorded) this.add(row);
    for (const flight of new Set([...this.rows.keys(), ...this.planned.keys(), ...this.derived.keys()]))
      this.derive(flight ?? '');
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
      (journeys.get(journey)?.source ?? 'avinor') === 'avinor'
    );
  }

  private add(row: LogRow): void {
    const rows = this.rows.get(row.flight ?? '') ?? new Map();
    this.rows.set(row.flight ?? '', rows);
    addFlightRow(rows, row);
  }

  /** The names of the airports that a flight goes on to after its last call, by the route of its last departure. */
  private airportsBeyond({ calls }: LiveJourney, claims: Claims): string[] {
    const [lastButOne, end] = calls.slice(-2);
    const lastRow = lastButOne?.departure && claims.get(lastButOne.departure)?.at(-1);
    const [next, ...onward] = lastRow?.route ?? [];
    return next === end?.code ? onward.map((code) => this.catalog.stop(code)?.name ?? cityOf(code)) : [];
  }

  /** Works out the journeys of a flight number, puts them in the state, and tells what each subject matched. */
  private derive(flight: string): Map<string, Matcher> {
    const rows = [...(this.rows.get(flight)?.values() ?? [])];
    const planned = structuredClone(this.planned.get(flight) ?? []);
    const claims = claimsOf(planned, rows, this.catalog);
    releaseRerouted(planned, claims, rows);
    for (const journey of planned) applyClaims(journey, claims);
    const claimed = new Set([...claims.values()].flat());
    const unclaimed = rows.filter((row) => !claimed.has(row));
    const extra = this.catalog.dataset?.isFlights ? extraFlights(unclaimed, this.catalog, claims) : [];
    const known = [...planned, ...extra]
      .filter((journey) => journey.recordedAt !== null && this.mayChange(journey))
      .map(settle);

    const keys = new Set(known.map(keyOf));
    for (const last of this.derived.get(flight) ?? [])
      if (!keys.has(keyOf(last)) && this.mayChange(last)) this.journeys.remove(last);
    this.derived.set(flight, known);
    const matches = new Map<string, Matcher>();
    for (const journey of known) {
      journey.beyond = this.airportsBeyond(journey, claims);
      this.journeys.put(journey);
      for (const { call, event } of sidesOf(journey))
        for (const { subject } of claims.get(event) ?? [])
          matches.set(subject, (row) => matchOf(row, journey, call, event.isContradictory));
    }
    return matches;
  }

  /** Takes in new rows of the log, and gives the journey and call that each was about, if any. */
  apply(rows: readonly LogRow[]): Match[] {
    return [...groupBy(rows, ({ flight }) => flight ?? '')].flatMap(([flight, own]) => {
      for (const row of own) this.add(row);
      const matches = this.derive(flight);
      // A row that a later one in this batch has retimed matches what that one does.
      const replacedBy = new Map<string, string>();
      for (const { subject, replaces } of own) if (replaces) replacedBy.set(timed(untimed(subject), replaces), subject);
      return own.map((row) => {
        const matcher = matches.get(row.subject) ?? matches.get(replacedBy.get(row.subject) ?? '');
        return matcher ? matcher(row) : matchOf(row);
      });
    });
  }
}
