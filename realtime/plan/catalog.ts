import type { Database } from '../../base/database.js';
import { readSql } from '../../base/package.js';
import type { LiveLine, LiveStop } from '../../formats/live/live-journey.js';
import { localPart } from '../../timetable/ids.js';

export interface Place extends LiveStop {
  stationId: string;
  stationName: string;
  /** One that calls there. An airport without flights has none. */
  lineId: string | null;
  lineCodes: string[];
  towards: string[];
}

interface Line extends LiveLine {
  sourceLine: string | null;
  networkId: string;
}

export interface Dataset {
  codespace: string;
  timeZone: string;
  isSynthetic: boolean;
  /** Whether it is made from Avinor's flights. */
  hasFlights: boolean;
  firstDate: string;
  lastDate: string;
  publishedAt: string;
}

const DATASET = `
  select codespace, time_zone as timeZone, is_synthetic as isSynthetic, published_at as publishedAt, span.*,
    exists (from duckdb_tables where database_name = 'target' and table_name = 'legs') as hasFlights
  from dataset, (select min(date) as firstDate, max(date) as lastDate from day_type_dates) as span`;

const LINES = `
  select lines.id as lineId, lines.name as lineName, public_code as lineCode, operator_id as operatorId, operators.name as operator, mode,
    (select min(route_id) from route_ids where line_id = lines.id) as gtfsRoute, source_id as sourceLine, network_id as networkId
  from lines join operators on operators.id = operator_id order by lineId`;

const IDLE_AIRPORTS = `
  select 'AVI:ScheduledStopPoint:' || iata as stopId, quay as quayId, iata as code, name, null as platformCode, null as sourceStop, iata as gtfsStop,
    stopId as stationId, name as stationName, null as lineId, []::varchar[] as lineCodes, []::varchar[] as towards
  from source.airports where iata not in (select code from stops)`;

function indexed<Item>(items: Item[], ...names: ((item: Item) => string | null)[]): Map<string, Item> {
  const index = new Map<string, Item>();
  for (const nameOf of names)
    for (const item of items) {
      const name = nameOf(item);
      if (name && !index.has(name)) index.set(name, item);
    }
  return index;
}

/** The stops, lines and airlines of the timetable, by any of the names that a source or a traveller has for them. */
export class Catalog {
  private readonly stopsByName: Map<string, Place>;
  private readonly linesByName: Map<string, Line>;
  /** By line. */
  readonly networks: Map<string, string>;

  constructor(
    readonly dataset?: Dataset,
    readonly stops: Place[] = [],
    lines: Line[] = [],
    /** Their names, by their codes. */
    readonly airlines = new Map<string, string>(),
  ) {
    const names: ((stop: Place) => string | null)[] = [
      ({ stopId }) => stopId,
      ({ sourceStop }) => sourceStop,
      ({ gtfsStop }) => gtfsStop,
      ({ stopId }) => localPart(stopId),
      ({ quayId }) => quayId,
      ({ code }) => code,
    ];
    this.stopsByName = indexed(
      stops,
      ...names,
      ...names.map((nameOf) => (stop: Place) => nameOf(stop)?.toLowerCase() ?? null),
    );
    this.linesByName = indexed(
      lines,
      ({ lineId }) => lineId,
      ({ sourceLine }) => sourceLine,
      ({ gtfsRoute }) => gtfsRoute,
    );
    this.networks = new Map(lines.map(({ lineId, networkId }) => [lineId, networkId]));
  }

  /** The database comes from `inTimetable`, and has our GTFS's names. */
  static async of(database: Database): Promise<Catalog> {
    const dataset = await database.row<Dataset>(DATASET);
    const stops = await database.rows<Place>(readSql('realtime/plan/stops.sql'));
    if (dataset.hasFlights) stops.push(...(await database.rows<Place>(IDLE_AIRPORTS)));
    const airlines = await database.rows<{ code: string; name: string }>('select code, name from source.airlines');
    return new Catalog(
      dataset,
      stops,
      await database.rows(LINES),
      new Map(airlines.map(({ code, name }) => [code, name])),
    );
  }

  stop = (name = ''): Place | undefined => this.stopsByName.get(name) ?? this.stopsByName.get(name.toLowerCase());

  /** The stop of that name, or else all those of such a station. */
  stopsAt(name: string): Place[] {
    const stop = this.stop(name);
    const isIt = ({ stationId }: Place): boolean =>
      [stationId, localPart(stationId)].some((id) => id.toLowerCase() === name.toLowerCase());
    return stop ? [stop] : this.stops.filter(isIt);
  }

  line(name?: string | null): LiveLine | undefined {
    const { sourceLine, networkId, ...line } = this.linesByName.get(name ?? '') ?? {};
    return networkId === undefined ? undefined : (line as LiveLine);
  }
}

export const stopOf = ({ stopId, quayId, code, name, platformCode, sourceStop, gtfsStop }: LiveStop): LiveStop => ({
  ...{ stopId, quayId, code, name, platformCode, sourceStop, gtfsStop },
});
