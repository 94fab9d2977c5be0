import { type Cell, csvLine } from '../../base/csv/write.js';
import { clockTime, WEEKDAYS } from '../../base/dates.js';
import { badInput } from '../../base/failure.js';
import type { OutputFile } from '../../base/files/zip-writer.js';
import { type Service, serviceFinder, weeklyCalendar } from '../../timetable/calendars.js';
import type { Journey, Pattern, Timetable } from '../../timetable/model.js';
import { requireCoordinates, stationsOf } from '../../timetable/stations.js';
import { stopIds } from './ids.js';
import { routeTypeOf } from './route-types.js';

type Row = Record<string, Cell>;

interface Trip {
  journey: Journey;
  pattern: Pattern;
  service: Service;
  /** What the sign shows at each stop. */
  signs: (string | undefined)[];
}

/** The first row gives the header. */
function* csv(rows: Iterable<Row>): Generator<string> {
  let count = 0;
  for (const row of rows) {
    if (count++ === 0) yield csvLine(Object.keys(row));
    yield csvLine(Object.values(row));
  }
}

const gtfsDate = (date: string): string => date.replaceAll('-', '');

/** GTFS requires an address, so the authority's serves where an operator has none. */
function agencies({ dataset, lines, operators, networks, authorities }: Timetable): Row[] {
  return operators.flatMap(({ id, name, url, phone }) => {
    const line = lines.find(({ operator_id }) => operator_id === id);
    if (!line) return [];
    const authorityId = networks.find((network) => network.id === line.network_id)?.authority_id;
    const address = url ?? authorities.find((authority) => authority.id === authorityId)?.url;
    if (!address)
      throw badInput(
        `GTFS needs a web address for ${name}, and the input has none for it or its authority.\nGive one with --set authorityUrl=URL.`,
      );
    const language = dataset.language === 'und' ? null : dataset.language;
    return {
      agency_id: id,
      agency_name: name,
      agency_url: address,
      agency_timezone: dataset.time_zone,
      agency_lang: language,
      agency_phone: phone,
    };
  });
}

function stops(timetable: Timetable, idOf: (id: string) => string): Row[] {
  const isInStation = ({ stop_place_id, stop_place_name }: Timetable['stops'][number]): boolean =>
    Boolean(stop_place_id && stop_place_name);
  const row = (
    place: { id: string; name: string; latitude: number | null; longitude: number | null },
    code: Cell,
    type: number,
    parent: Cell,
  ): Row => ({
    stop_id: idOf(place.id),
    stop_code: code,
    stop_name: place.name,
    stop_lat: place.latitude,
    stop_lon: place.longitude,
    location_type: type,
    parent_station: parent,
  });
  return [
    ...stationsOf(timetable.stops.filter(isInStation)).map((station) => row(station, null, 1, null)),
    ...timetable.stops.map((stop) =>
      row(stop, stop.code, 0, isInStation(stop) ? idOf(stop.stop_place_id ?? '') : null),
    ),
  ];
}

const routes = ({ lines }: Timetable): Row[] =>
  lines.map((line) => ({
    route_id: line.id,
    agency_id: line.operator_id,
    route_short_name: line.public_code,
    route_long_name: line.name === line.public_code ? null : line.name,
    route_type: routeTypeOf(line.mode, line.submode),
    route_color: line.colour,
    route_text_color: line.text_colour,
  }));

const DIRECTIONS: Row = { outbound: 0, inbound: 1, clockwise: 0, anticlockwise: 1 };

const tripRow = ({ journey, pattern, service, signs }: Trip): Row => ({
  route_id: journey.line_id,
  service_id: service.key,
  trip_id: journey.id,
  trip_headsign: signs[0],
  trip_short_name: journey.public_code,
  direction_id: DIRECTIONS[pattern.direction ?? ''],
});

/** The tables count from noon minus 12 hours, as GTFS does. */
function* stopTimes(trips: Trip[], idOf: (id: string) => string): Generator<Row> {
  for (const { journey, pattern, signs } of trips) {
    for (const [index, { stop_id, can_board, can_alight, request_method }] of pattern.stops.entries()) {
      const { arrival, departure } = journey.passing_times[index] ?? {};
      const allowed = request_method === null ? 0 : request_method === 'phoneCall' ? 2 : 3;
      yield {
        trip_id: journey.id,
        arrival_time: clockTime(arrival ?? departure ?? 0),
        departure_time: clockTime(departure ?? arrival ?? 0),
        stop_id: idOf(stop_id),
        stop_sequence: index + 1,
        stop_headsign: signs[index] === signs[0] ? null : signs[index],
        pickup_type: can_board ? allowed : 1,
        drop_off_type: can_alight ? allowed : 1,
      };
    }
  }
}

function calendars(services: Service[]): Record<string, Row[]> {
  const weekly = services.map(({ key, dates }) => ({ service_id: key, ...weeklyCalendar(dates) }));
  return {
    calendar: weekly
      .filter(({ weekdays }) => weekdays.includes(true))
      .map(({ service_id, weekdays, first, last }) => ({
        service_id,
        ...Object.fromEntries(WEEKDAYS.map((name, day) => [name.toLowerCase(), Number(weekdays[day])])),
        start_date: gtfsDate(first),
        end_date: gtfsDate(last),
      })),
    calendar_dates: weekly.flatMap(({ service_id, added, removed }) =>
      [added, removed].flatMap((dates, index) =>
        dates.map((date) => ({ service_id, date: gtfsDate(date), exception_type: index + 1 })),
      ),
    ),
  };
}

async function tripsOf(timetable: Timetable): Promise<Trip[]> {
  const texts = new Map(timetable.destinations.map(({ id, front_text }) => [id, front_text]));
  const serviceOf = serviceFinder(timetable.dayTypes);
  const trips: Trip[] = [];
  for await (const [line, journeys] of timetable.journeysByLine()) {
    const patterns = new Map(
      line.patterns.map((pattern) => {
        const signs: Trip['signs'] = [];
        for (const { destination_id } of pattern.stops) signs.push(texts.get(destination_id ?? '') ?? signs.at(-1));
        return [pattern.id, { pattern, signs }];
      }),
    );
    for (const journey of journeys)
      trips.push({
        journey,
        service: serviceOf(journey),
        ...(patterns.get(journey.pattern_id) as Pick<Trip, 'pattern' | 'signs'>),
      });
  }
  return trips;
}

/** The files of a GTFS feed. */
export async function* gtfsFiles(timetable: Timetable): AsyncGenerator<OutputFile> {
  requireCoordinates(timetable.stops, 'GTFS');
  const idOf = stopIds(timetable.stops);
  const trips = await tripsOf(timetable);
  const services = [...new Map(trips.map(({ service }) => [service.key, service])).values()];
  const tables = {
    agency: agencies(timetable),
    stops: stops(timetable, idOf),
    routes: routes(timetable),
    trips: trips.map(tripRow),
    ...calendars(services),
  };
  for (const [name, rows] of Object.entries(tables))
    if (rows.length > 0) yield { name: `${name}.txt`, content: csv(rows) };
  yield { name: 'stop_times.txt', content: csv(stopTimes(trips, idOf)) };
}
