// The SQL conditions by which columns.ts picks the rows that lose something in a format. Each tests a row of the table
// whose column it is given for. The timetable's tables and views can be read by their bare names.

// `$modes` and `$submodes` are those of the format's vocabulary.ts.
// A line that came from GTFS keeps its route type as a key value, and so loses neither its mode nor its submode.
const HAS_NO_ROUTE_TYPE = "(gtfs ->> 'route_type') is null";
const HAS_SUBMODE = "submode not in ('unknown', 'undefined')";

export const LACKS_MODE = 'not list_contains($modes, mode)';
export const LOSES_MODE = `${LACKS_MODE} and ${HAS_NO_ROUTE_TYPE}`;
export const LOSES_SUBMODE = `${HAS_SUBMODE} and not list_contains($submodes, submode) and ${HAS_NO_ROUTE_TYPE}`;

// A route has the type of its trips. So a bus line whose journeys are all by metro becomes a metro route.
export const NO_JOURNEY_HAS_LINE_MODE = `
  (id, mode) not in (
    select (line_id, coalesce(own.mode, line.mode))
    from line_journeys as own
    join lines as line on line.id = line_id
  )`;

// OWN_STOPS ends a query for the stops whose quays and stations a Nordic delivery describes itself.
// The delivery leaves those of other stops to the stop register.
const OWN_STOPS = 'from placed_stops, dataset where has_own_stops and is_describable';
export const QUAY_IS_IN_REGISTER = `id not in (select id ${OWN_STOPS})`;
export const STATION_IS_IN_REGISTER = `id not in (select station_id ${OWN_STOPS})`;

// stop_ids is the GTFS writer's own table. It has each stop's stop_id, and the stop that is written for it (`first_id`).
// A national quay reads back only from a stop_id that is its id. Any other is named after the stop that is written.
export const QUAY_IS_NOT_STOP_ID = `
  (
    select if(is_national(quay_id), quay_id != gtfs_id, local_part(quay_id) != local_part(first_id))
    from stop_ids
    where stop_ids.id = stops.id
  )`;

// Stop points at one quay are one stop in GTFS, which has the details of the first.
// Private codes and key values are not among these, since GTFS loses them for every stop.
const STOP_DETAILS = [
  'code',
  'name',
  'stop_place_id',
  'latitude',
  'longitude',
  'platform_code',
  'description',
  'url',
  'wheelchair_access',
  'zone_ids[1]',
];
const differsFromFirst = (detail: string): string =>
  `(later.${detail} is not null and later.${detail} is distinct from written.${detail})`;
export const DIFFERS_FROM_WRITTEN_STOP = `
  id in (
    select later.id
    from stop_ids
    join stops as later using (id)
    join stops as written on written.id = first_id
    where ${STOP_DETAILS.map(differsFromFirst).join(' or ')}
  )`;

export const HAS_LINE_BREAK = "regexp_matches(description, '[\\t\\n\\r]')";
export const IS_NO_WEB_ADDRESS = 'with_scheme(url) is null';

// A GTFS agency is read as both an operator and an authority.
export const IS_UNLIKE_ANY_OPERATOR = `
  not exists (
    from operators
    where operators.name = authorities.name
      and (authorities.url is null or authorities.url = coalesce(operators.url, authorities.url))
      and (authorities.phone is null or authorities.phone = operators.phone)
  )`;

// Where the input has no networks, each authority gets one with its own name.
export const IS_NAMED_NETWORK = 'name != (select name from authorities where authorities.id = authority_id)';

// A pattern without a name is named by its first and last stop.
export const IS_NAMED_PATTERN = `
  (id, name) not in (
    select (pattern_id, concat(arg_min(stops.name, position), '-', arg_max(stops.name, position)))
    from pattern_stops
    join stops on stops.id = stop_id
    group by pattern_id
  )`;

// GTFS has one transfer_type for a transfer's kind and its guarantee. Only trips from GTFS input get a row for each.
export const IS_IN_VEHICLE = "kind in ('stay_seated', 'reboard')";
const GTFS_TRIPS = "select id from journeys where (gtfs ->> 'trip_id') is not null";
export const IS_BETWEEN_GTFS_TRIPS = `from_journey_id in (${GTFS_TRIPS}) and to_journey_id in (${GTFS_TRIPS})`;
