// Looks up the timetable's stops and lines for real time. A source may name one by its NeTEx id, by its id in the GTFS
// or NeTEx input (`sourceStop`, `sourceLine`), or by its id in the GTFS that we write (`gtfsStop`, `gtfsRoute`).
import type { Database } from '../../base/database.js';
import { localDate } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import type { RowOf } from '../../base/sql-files.js';
import { cityOf } from '../../formats/avinor/cities.js';
import { FLIGHT_CODESPACE, FLIGHT_TIME_ZONE } from '../../formats/avinor/flights.js';
import type { LiveLine, LiveStop } from '../../formats/live/live-journey.js';
import { localPart } from '../../timetable/ids.js';
import { type FlightTables, readFlightTables } from './flight-tables.js';

/** Facts about the timetable as a whole, such as its codespace, its time zone and its first and last dates. */
export type Dataset = RowOf<'realtime/plan/dataset.sql'>;

/** A stop, with its station, its lines and the destinations that are shown there. */
export type Place = RowOf<'realtime/plan/stops.sql'>;

type Line = RowOf<'realtime/plan/lines.sql'>;

type AirportPeriod = RowOf<'realtime/plan/airport_periods.sql'>;

type NameOf<Item> = (item: Item) => string | null | undefined;

const STOP_NAMES: NameOf<Place>[] = [
  ({ stopId }) => stopId,
  ({ sourceStop }) => sourceStop,
  ({ gtfsStop }) => gtfsStop,
  ({ stopId }) => localPart(stopId),
  ({ quayId }) => quayId,
  ({ code }) => code,
];

const LOWER_CASE_STOP_NAMES = STOP_NAMES.map((nameOf) => (stop: Place) => nameOf(stop)?.toLowerCase());

const LINE_NAMES: NameOf<Line>[] = [
  ({ lineId }) => lineId,
  ({ sourceLine }) => sourceLine,
  ({ gtfsRoute }) => gtfsRoute,
];

/** Items by each of their names. Where two share a name, it goes to the one that has it as an earlier kind of name. */
function indexed<Item>(items: Item[], kindsOfName: NameOf<Item>[]): Map<string, Item> {
  const index = new Map<string, Item>();
  for (const nameOf of kindsOfName)
    for (const item of items) {
      const name = nameOf(item);
      if (name && !index.has(name)) index.set(name, item);
    }
  return index;
}

/** The timetable's stops, lines and airlines, by any of the names that a source or a traveller has for them. */
export class Catalog {
  private readonly stopsByName: Map<string, Place>;
  /** The stops of each station, by its id and by the last part of that, in lower case. */
  private readonly stations: Map<string, Place[]>;
  private readonly stationsByShortId: Map<string, Place[]>;
  /** The ids of the stops that our exports have, and of their quays. */
  private readonly exported: Set<string | null>;
  private readonly linesByName: Map<string, Line>;
  /** The id of each line's network, by the line's id. */
  readonly networks: Map<string, string>;
  readonly timeZone: string;
  readonly codespace: string;

  /** The catalog of a workspace that has no timetable yet is empty, and has no dataset. */
  constructor(
    readonly dataset?: Dataset,
    readonly stops: Place[] = [],
    lines: Line[] = [],
    /** Their names, by their codes. */
    readonly airlines = new Map<string, string>(),
    private readonly periods: AirportPeriod[] = [],
    /** Only a timetable of flights has them. */
    readonly flightTables?: FlightTables,
    /** The stops that no journey calls at, which a source may name. Those that are airports are among `stops` too. */
    idleStops: Place[] = [],
  ) {
    const names = [...STOP_NAMES, ...LOWER_CASE_STOP_NAMES];
    this.stopsByName = new Map([...indexed(idleStops, names), ...indexed(stops, names)]);
    const idle = new Set(idleStops);
    const used = stops.filter((stop) => !idle.has(stop));
    const all = [...new Set([...stops, ...idleStops])];
    this.stations = groupBy(all, ({ stationId }) => stationId.toLowerCase());
    this.stationsByShortId = groupBy(all, ({ stationId }) => localPart(stationId).toLowerCase());
    this.exported = new Set(used.flatMap(({ stopId, quayId }) => [stopId, quayId]));
    this.linesByName = indexed(lines, LINE_NAMES);
    this.networks = new Map(lines.map(({ lineId, networkId }) => [lineId, networkId]));
    // The service streams before its first export, and what that will fetch is flights.
    this.timeZone = dataset?.timeZone ?? FLIGHT_TIME_ZONE;
    this.codespace = dataset?.codespace ?? FLIGHT_CODESPACE;
  }

  /** Reads the timetable that `inTimetable` has opened. `nameForGtfs` must first have made its tables of GTFS ids. */
  static async of(database: Database): Promise<Catalog> {
    const dataset = await database.rowOf('realtime/plan/dataset.sql');
    const stops = await database.rowsOf('realtime/plan/stops.sql');
    const idleStops = await database.rowsOf(
      dataset.isFlights ? 'realtime/plan/idle_airports.sql' : 'realtime/plan/idle_stops.sql',
    );
    if (dataset.isFlights) stops.push(...idleStops);
    const lines = await database.rowsOf('realtime/plan/lines.sql');
    const airlines = await database.tableRows('source.airlines');
    const periods = await database.rowsOf('realtime/plan/airport_periods.sql');
    const airlineNames = new Map(airlines.map(({ code, name }) => [code, name]));
    const flightTables = dataset.isFlights ? await readFlightTables(database) : undefined;
    return new Catalog(dataset, stops, lines, airlineNames, periods, flightTables, idleStops);
  }

  /** The date that the timetable's clocks show at an instant. */
  dateAt(instant: number): string {
    return localDate(instant, this.timeZone);
  }

  stop = (name = ''): Place | undefined => this.stopsByName.get(name) ?? this.stopsByName.get(name.toLowerCase());

  /** Whether our exports have the stop or the quay with an id. They lack a stop that no journey calls at. */
  isExported = (id: string): boolean => this.exported.has(id);

  /** A stop's row in the airports table, if the timetable is of flights. */
  airportOf = ({ code }: LiveStop): FlightTables['source.airports'][number] | undefined =>
    this.flightTables?.['source.airports'].find(({ iata }) => iata === code);

  /** Whether a stop is an airport that Avinor's feeds cannot be relied on to answer for, such as Torp. */
  isUncovered = (stop: LiveStop): boolean => this.airportOf(stop)?.is_covered === false;

  /** The name of an airport, at home or abroad. */
  airportName = (code: string): string => this.stop(code)?.name ?? cityOf(code);

  /** The one stop of a stop's station that has a platform code. */
  platformBeside(stopId: string, code: string): Place | undefined {
    const ofStation = this.stations.get(this.stop(stopId)?.stationId.toLowerCase() ?? '') ?? [];
    const [found, other] = ofStation.filter(({ platformCode }) => platformCode === code);
    return other ? undefined : found;
  }

  /** The stop of an airport at an instant. One that has dates of validity has no stop outside them. */
  airportAt(code: string, instant: number): Place | undefined {
    const periods = this.periods.filter((period) => period.code === code);
    if (periods.length === 0) return this.stop(code);
    const current = periods.find(({ startsAt, endsAt }) => startsAt <= instant && instant < endsAt);
    return current && this.stop(current.site);
  }

  /**
   * The stop that has a name, or else all the stops of the station that has it. The code of an airport that moves
   * gives all its stops, and the one that is in use at `now` comes first.
   */
  stopsAt(name: string, now: number): Place[] {
    const code = name.toUpperCase();
    if (this.periods.some((period) => period.code === code)) {
      const current = this.airportAt(code, now);
      const sites = this.stops.filter((stop) => stop.code === code);
      return sites.sort((a, b) => Number(b === current) - Number(a === current));
    }
    const stop = this.stop(name);
    if (stop) return [stop];
    const lowerCase = name.toLowerCase();
    return this.stations.get(lowerCase) ?? this.stationsByShortId.get(lowerCase) ?? [];
  }

  line(name?: string | null): LiveLine | undefined {
    const found = this.linesByName.get(name ?? '');
    if (!found) return undefined;
    const { sourceLine, networkId, ...line } = found;
    return line;
  }
}

/** Only those fields of a place that a call has. */
export function stopOf({ stopId, quayId, code, name, platformCode, sourceStop, gtfsStop }: LiveStop): LiveStop {
  return { stopId, quayId, code, name, platformCode, sourceStop, gtfsStop };
}
