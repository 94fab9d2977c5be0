// The user's fixes correct the dump, and Avinor's real-time rows have the same faults. A fix may read what the log lacks,
// such as a row's line or the other feed, so it is not run again. What it did to each row of the dump is done to that row
// in real time.
import { defineSchema } from '../../base/create-tables.js';
import type { Database } from '../../base/database.js';
import { groupBy } from '../../base/grouping.js';
import type { RowOf } from '../../base/sql-files.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { LISTINGS, schemas } from '../../stages/legs/stage.js';
import type { FlightRow } from '../state/flight-rows.js';
import { fill } from './flight-tables.js';

type Correction = RowOf<'realtime/plan/corrections.sql'>;
type AddedLeg = RowOf<'realtime/plan/added_legs.sql'>;

const keyOf = (...parts: unknown[]): string => parts.join(' ');

/** The airport that an event's leg lands at (`end` is 'arrival') or leaves from. */
const airportAt = (end: string, kind: string, event: Correction['listed']): string | null =>
  end === kind ? event.airport : event.otherEnd;

/** What the fixes did to the departures and arrivals of the timetable's dump. */
export class Corrections {
  private readonly byEvent = new Map<string, Correction>();
  private readonly byListedFlight: Map<string, Correction[]>;
  private readonly byFixedFlight: Map<string | undefined, Correction[]>;
  /** The flight number that the feed has for each departure which the user has changed. It has none for an added one. */
  private readonly numbersInFeed = new Map<string, string | null>();

  constructor(
    addedLegs: AddedLeg[] = [],
    corrections: Correction[] = [],
    /** The dump's earliest time. What the fixes would have done before it is not known. */
    readonly since = 0,
  ) {
    for (const each of corrections)
      this.byEvent.set(keyOf(each.listed.flight, each.listed.airport, each.kind, each.listed.aimed), each);
    for (const { kind, listed, fixed } of corrections)
      if (fixed && kind === 'departure')
        this.numbersInFeed.set(keyOf(fixed.flight, fixed.airport, fixed.aimed), listed.flight);
    for (const { flight, airport, aimed } of addedLegs) this.numbersInFeed.set(keyOf(flight, airport, aimed), null);
    this.byListedFlight = groupBy(corrections, ({ listed }) => listed.flight);
    this.byFixedFlight = groupBy(corrections, ({ fixed }) => fixed?.flight);
  }

  /** Reads them from the attached stores, by listing the dump's legs once more without the fixes. */
  static async of(database: Database, { given }: Invocation): Promise<Corrections> {
    const addedLegs = await database.rowsOf('realtime/plan/added_legs.sql');
    if ((await database.count('target.row_fixes')) === 0) return new Corrections(addedLegs);
    await database.runFile('realtime/plan/fixed_listings.sql');
    await database.run("alter database target set alias to published; attach ':memory:' as target");
    for (const schema of schemas()) await defineSchema(database, schema);
    const feed = (await database.count('source.status_rows')) > 0 ? 'status' : 'scheduled';
    await fill(database, LISTINGS[feed], given.settings.sqlFolder);
    const corrections = await database.rowsOf('realtime/plan/corrections.sql');
    const [since] = await database.texts("select min(aimed)::varchar from events_in('fixed_listings')");
    await database.run('detach target; alter database published set alias to target');
    return new Corrections(addedLegs, corrections, Number(since));
  }

  touch = (flight: string): boolean => this.byListedFlight.has(flight) || this.byFixedFlight.has(flight);

  /** The numbers that the rows which are listed under a flight number may get. */
  fixedNumbers = (flight: string): Set<string> =>
    new Set([flight, ...(this.byListedFlight.get(flight) ?? []).map(({ fixed }) => fixed?.flight ?? flight)]);

  /** The numbers under which the rows of a flight number may be listed. */
  listedNumbers = (flight: string): Set<string> =>
    new Set([flight, ...(this.byFixedFlight.get(flight) ?? []).map(({ listed }) => listed.flight)]);

  /** The number under which the feed lists a departure of the timetable, or null if the user has added its leg. */
  numberInFeed(flight: string | null, airport: string | null, aimed?: number): string | null {
    const number = this.numbersInFeed.get(keyOf(flight, airport, aimed));
    return number === undefined ? flight : number;
  }

  private at = ({ flight, stop_ref, kind }: FlightRow, aimed: number): Correction | undefined =>
    this.byEvent.get(keyOf(flight, stop_ref, kind, aimed));

  /** Whether a row has been retimed from one that is deleted. The dump may have it again at its new time. */
  wasDeleted = (row: FlightRow): boolean => this.at(row, row.firstAimed)?.fixed === null;

  /** The corrections to the legs of a row's route: those after a departure or before an arrival, in the same turn. */
  private onRouteOf({ flight = '', kind, aimed_at, firstAimed }: FlightRow): Correction[] {
    const isDeparture = kind === 'departure';
    const time = isDeparture ? Math.min(aimed_at, firstAimed) : Math.max(aimed_at, firstAimed);
    return (this.byListedFlight.get(flight) ?? []).filter(({ listed, previousTurn, nextTurn }) =>
      isDeparture ? previousTurn < time && time <= listed.aimed : listed.aimed <= time && time < nextTurn,
    );
  }

  /**
   * A departure's route has the airports that its flight's legs land at from there on, and an arrival's those that they
   * have left from. So a fix to one leg changes the routes of the others. A route ends where a fix has deleted the next
   * leg, or given it another number than the row's `fixedFlight`.
   */
  private routeOf(row: FlightRow, fixedFlight = row.flight): string[] | undefined {
    if (!row.route) return undefined;
    const isDeparture = row.kind === 'departure';
    const farEnd = isDeparture ? 'arrival' : 'departure';
    const corrections = groupBy(this.onRouteOf(row), ({ kind, listed }) => airportAt(farEnd, kind, listed));
    const reached: string[] = [];
    for (const code of isDeparture ? row.route : row.route.toReversed()) {
      const ofLeg = corrections.get(code) ?? [];
      const isLost = ofLeg.some(({ fixed, hasTwin }) => fixed?.flight !== fixedFlight && !hasTwin);
      // The first leg is the row's own, and a fix may have led the leg before a lost one to its airport.
      if (isLost && reached.at(-1) === code) continue;
      if (isLost && reached.length > 0) break;
      const { kind = '', fixed } = ofLeg.findLast((each) => each.fixed) ?? {};
      reached.push((fixed && airportAt(farEnd, kind, fixed)) ?? code);
    }
    return isDeparture ? reached : reached.reverse();
  }

  /** A row as the fixes leave it, unless they delete it. What the feed has changed since the dump is news, and stays. */
  applyTo(row: FlightRow): FlightRow | undefined {
    if (!this.byListedFlight.has(row.flight ?? '')) return row;
    const now = this.at(row, row.aimed_at);
    if (now?.fixed === null) return undefined;
    const { listed, fixed } = now ?? this.at(row, row.firstAimed) ?? {};
    const route = this.routeOf(row, fixed?.flight);
    if (!listed || !fixed) return { ...row, route };
    return {
      ...row,
      flight: fixed.flight,
      stop_ref: fixed.airport,
      route,
      aimed_at: row.aimed_at === listed.aimed ? fixed.aimed : row.aimed_at,
      firstAimed: row.firstAimed === listed.aimed ? fixed.aimed : row.firstAimed,
      is_cancelled: Boolean(row.is_cancelled) === listed.isCancelled ? fixed.isCancelled : row.is_cancelled,
    };
  }
}
