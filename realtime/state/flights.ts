import { addDays } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { cityOf } from '../../formats/avinor/cities.js';
import { keyOf, type LiveJourney, sidesOf } from '../../formats/live/live-journey.js';
import { timed, untimed } from '../../formats/live/observation.js';
import type { LogRow } from '../log-rows.js';
import type { Catalog } from '../plan/catalog.js';
import { extraFlights } from './extra-flights.js';
import { addFlightRow, type FlightRow } from './flight-rows.js';
import type { Journeys } from './journeys.js';
import { type Match, matchOf } from './matches.js';
import { applyClaims, claimsOf, releaseRerouted } from './planned-flights.js';
import { settle } from './settle.js';

/** Avinor's flights. The state of a flight number follows from its plan and its latest rows alone, so it is worked out anew when either changes. */
export class Flights {
  private readonly rows = new Map<string, Map<string, FlightRow>>();
  private readonly planned: Map<string | null, LiveJourney[]>;
  /** Those that each flight number has in the state. */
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
      journeys.known.filter((journey) => journey.mode === 'air' && this.isOurs(journey)),
      ({ code }) => code,
    );
    for (const row of recorded) this.add(row);
    for (const flight of new Set([...this.rows.keys(), ...this.planned.keys(), ...this.derived.keys()]))
      this.derive(flight ?? '');
  }

  /** The first date only lends its flights to the next, whose rows they may have. And another source's news is not ours to replace. */
  private isOurs(journey: LiveJourney): boolean {
    const { journeys } = this;
    return (
      journeys.has(journey) &&
      journey.date >= addDays(journeys.span.first, 1) &&
      (journeys.get(journey)?.source ?? 'avinor') === 'avinor'
    );
  }

  private add(row: LogRow): void {
    const rows = this.rows.get(row.flight ?? '') ?? new Map();
    this.rows.set(row.flight ?? '', rows);
    addFlightRow(rows, row);
  }

  /** Gives the match of each of its rows, by subject. */
  private derive(flight: string): Map<string, (row: LogRow) => Match> {
    const rows = [...(this.rows.get(flight)?.values() ?? [])];
    const planned = structuredClone(this.planned.get(flight) ?? []);
    const claims = claimsOf(planned, rows);
    releaseRerouted(planned, claims, rows);
    for (const journey of planned) applyClaims(journey, claims);
    const claimed = new Set([...claims.values()].flat());
    const extra = this.catalog.dataset?.hasFlights
      ? extraFlights(
          rows.filter((row) => !claimed.has(row)),
          this.catalog,
          claims,
        )
      : [];
    const known = [...planned, ...extra]
      .filter((journey) => journey.recordedAt !== null && this.isOurs(journey))
      .map(settle);

    const keys = new Set(known.map(keyOf));
    for (const last of this.derived.get(flight) ?? [])
      if (!keys.has(keyOf(last)) && this.isOurs(last)) this.journeys.remove(last);
    this.derived.set(flight, known);
    const matches = new Map<string, (row: LogRow) => Match>();
    for (const journey of known) {
      const [last, end] = journey.calls.slice(-2);
      const onward = (last?.departure && claims.get(last.departure)?.at(-1)?.route) || [];
      journey.beyond =
        onward[0] === end?.code ? onward.slice(1).map((code) => this.catalog.stop(code)?.name ?? cityOf(code)) : [];
      this.journeys.put(journey);
      for (const { call, event } of sidesOf(journey))
        for (const { subject } of claims.get(event) ?? [])
          matches.set(subject, (row) => matchOf(row, journey, call, event.isContradictory));
    }
    return matches;
  }

  apply(rows: readonly LogRow[]): Match[] {
    return [...groupBy(rows, ({ flight }) => flight ?? '')].flatMap(([flight, own]) => {
      for (const row of own) this.add(row);
      const matches = this.derive(flight);
      const replacing = new Map(
        own.flatMap((row) => (row.replaces ? [[timed(untimed(row.subject), row.replaces), row.subject]] : [])),
      );
      return own.map((row) =>
        (matches.get(row.subject) ?? matches.get(replacing.get(row.subject) ?? '') ?? matchOf)(row),
      );
    });
  }
}
