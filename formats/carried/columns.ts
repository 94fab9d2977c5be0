// What each output format does with each column of the timetable. This is the only statement of that: `notCarried`,
// what `diff` cannot compare, and the table in docs/reference/formats.md all come from it.
//
// For example, `gtfs: lost('notices')` says that GTFS does not write the column, and that an export counts rows that
// have it under "notices". A second argument is an SQL condition that picks the rows to count. `partly` loses only some
// values, `ownWay` reads back in another form, and `madeUp` is not written but invented by the format's reader.
// verdicts.ts defines these and the others, and conditions.ts has the longer conditions.
//
// The compiler asks for an entry for each column of schemas/timetable.sql, and for a verdict on each format in it.
// test/formats/carried.test.ts writes each format and reads it back, to see that the verdicts are true.
import type { TableRow } from '../../base/sql-files.js';
import type { TimetableTable } from '../../generated/sql-types.js';
import type { OutputFormatName } from '../formats.js';
import {
  DIFFERS_FROM_WRITTEN_STOP,
  HAS_LINE_BREAK,
  IS_BETWEEN_GTFS_TRIPS,
  IS_IN_VEHICLE,
  IS_NAMED_NETWORK,
  IS_NAMED_PATTERN,
  IS_NO_WEB_ADDRESS,
  IS_UNLIKE_ANY_OPERATOR,
  LACKS_MODE,
  LOSES_MODE,
  LOSES_SUBMODE,
  NO_JOURNEY_HAS_LINE_MODE,
  QUAY_IS_IN_REGISTER,
  QUAY_IS_NOT_STOP_ID,
  STATION_IS_IN_REGISTER,
} from './conditions.js';
import { lost, lostWith, madeUp, ownWay, partly, type Verdict, YES, yes } from './verdicts.js';

export interface Entry extends Record<OutputFormatName, Verdict> {
  /**
   * The field under which `diff` reports a change, if that is not the column's own name.
   * It is null for a column that has no field: `diff` compares it as part of a journey, or not at all.
   */
  field?: string | null;
}

/** A column that says how the timetable was made or delivered. It is neither counted as lost nor compared. */
export const BOOKKEEPING = 'bookkeeping';

/** Every format writes the column, and reads it back as it was. */
const ALL: Entry = { netex: YES, epip: YES, gtfs: YES };

/** The ids, references, times and dates that make up the journeys. Each format has them in its own form. */
const STRUCTURE: Entry = { ...ALL, field: null };

/** A column that keeps values from GTFS input for which NeTEx has no element, such as the feed's own ids. */
const FROM_GTFS: Entry = { field: null, netex: yes('As key values'), epip: yes('As key values'), gtfs: YES };

const PRIVATE_CODE = lost('private codes');
const KEY_VALUES = lost('key values', 'true', 'json_array_length(key_values)');
const PARTIAL_ACCESS = partly('partial wheelchair access', "wheelchair_access = 'partial'");
const DESCRIPTION: Entry = { ...ALL, gtfs: partly('line breaks in descriptions', HAS_LINE_BREAK) };
const BROKEN_ADDRESSES = 'broken web addresses';
const WEB_ADDRESS: Entry = { ...ALL, field: 'web address', gtfs: partly(BROKEN_ADDRESSES, IS_NO_WEB_ADDRESS) };
const NOTICE_IDS: Entry = { ...ALL, field: 'notices', gtfs: lostWith('notices') };

/** The loss of journeys that have another operator than their line. An export reports its count as `simplified`. */
export const OWN_OPERATORS = 'own operators of journeys';

const PROFILE_MODE = partly('modes that the profile lacks', LOSES_MODE);
const PROFILE_SUBMODE = partly('submodes that the profile lacks', LOSES_SUBMODE);

const MODE: Entry = { netex: PROFILE_MODE, epip: PROFILE_MODE, gtfs: partly('modes without a route type', LACKS_MODE) };

const LINE_MODE: Entry = {
  ...MODE,
  gtfs: partly('modes without a route type', `${LACKS_MODE} or ${NO_JOURNEY_HAS_LINE_MODE}`),
};

const SUBMODE: Entry = {
  netex: PROFILE_SUBMODE,
  epip: PROFILE_SUBMODE,
  gtfs: ownWay('Extended route types', { what: 'submodes without a route type', where: LOSES_SUBMODE }),
};

const OR_IN_REGISTER = yes("With the delivery's own stops; else the register has it");

const QUAY_DETAIL = partly(
  'platform codes and wheelchair access of quays that are left to the register',
  QUAY_IS_IN_REGISTER,
);

const STATION_DETAIL = partly('details of stations that are left to the register', STATION_IS_IN_REGISTER);

const LATER_STOP_POINT = partly('details of stop points that share a quay', DIFFERS_FROM_WRITTEN_STOP);
const AUTHORITY = madeUp('authorities', IS_UNLIKE_ANY_OPERATOR);

const request = (column: string): Entry => ({
  ...ALL,
  field: 'request',
  gtfs: partly('ways to request a stop', `${column} not in ('noneRequired', 'phoneCall', 'handSignal')`),
});

const NOTICE: Entry = { ...ALL, field: null, gtfs: lost('notices') };
const BLOCK: Entry = { ...ALL, field: null, epip: lost('blocks') };

/** `diff` does not compare the ids of dated journeys, and lists them as not compared under this name. */
export const DATED_IDS = 'ids of dated journeys';
const DATED_ID: Entry = { field: null, netex: YES, epip: lost(DATED_IDS), gtfs: lost(DATED_IDS) };

// EPIP has only the transfers that are allowed, and are either between two places or between two journeys.
const NOT_IN_EPIP = 'transfers that are forbidden, or for a line or one journey';
const TRANSFER: Entry = {
  ...ALL,
  field: 'transfers',
  epip: partly(NOT_IN_EPIP, "kind = 'forbidden' or (from_journey_id is null) != (to_journey_id is null)"),
};
const TRANSFER_LINE: Entry = { ...TRANSFER, epip: lost(NOT_IN_EPIP) };
const EPIP_TERMS = 'guarantees, waits and priorities of transfers';
const TRANSFER_TERMS: Entry = {
  field: 'transfer terms',
  netex: YES,
  epip: lost(EPIP_TERMS),
  gtfs: lost('waits and priorities of transfers'),
};

type Entries = { [Table in TimetableTable]: Record<keyof TableRow<`target.${Table}`>, Entry | typeof BOOKKEEPING> };

export const COLUMNS: Entries = {
  dataset: {
    codespace: BOOKKEEPING,
    participant: BOOKKEEPING,
    time_zone: ALL,
    language: ALL,
    published_at: BOOKKEEPING,
    has_own_stops: BOOKKEEPING,
    is_synthetic: BOOKKEEPING,
    is_flights: BOOKKEEPING,
  },
  authorities: {
    id: STRUCTURE,
    name: { ...ALL, gtfs: AUTHORITY },
    legal_name: { ...ALL, gtfs: lost('legal names') },
    company_number: { ...ALL, gtfs: lost('company numbers') },
    url: { ...ALL, field: 'web address', gtfs: AUTHORITY },
    phone: { ...ALL, gtfs: AUTHORITY },
    gtfs: FROM_GTFS,
  },
  operators: {
    id: STRUCTURE,
    name: ALL,
    legal_name: { ...ALL, gtfs: lost('legal names') },
    company_number: { ...ALL, gtfs: lost('company numbers') },
    url: {
      ...ALL,
      field: 'web address',
      gtfs: ownWay("The authority's, if it has none", { what: BROKEN_ADDRESSES, where: IS_NO_WEB_ADDRESS }),
    },
    phone: ALL,
    gtfs: FROM_GTFS,
  },
  networks: {
    id: STRUCTURE,
    name: {
      field: 'network',
      netex: YES,
      epip: lost('networks', IS_NAMED_NETWORK),
      gtfs: madeUp('networks', IS_NAMED_NETWORK),
    },
    authority_id: { ...ALL, field: 'authority', gtfs: madeUp('authorities', 'false') },
  },
  stops: {
    id: { ...STRUCTURE, gtfs: LATER_STOP_POINT },
    source_id: BOOKKEEPING,
    code: ALL,
    name: ALL,
    quay_id: { ...ALL, field: 'quay', gtfs: lost('quays of stops', QUAY_IS_NOT_STOP_ID) },
    stop_place_id: { field: 'station', netex: OR_IN_REGISTER, epip: YES, gtfs: ownWay('`parent_station`') },
    stop_place_name: { field: 'station name', netex: OR_IN_REGISTER, epip: YES, gtfs: ownWay('`parent_station`') },
    latitude: { ...ALL, field: 'position', netex: OR_IN_REGISTER },
    longitude: { ...ALL, field: 'position', netex: OR_IN_REGISTER },
    platform_code: { ...ALL, field: 'platform', netex: QUAY_DETAIL },
    description: DESCRIPTION,
    url: WEB_ADDRESS,
    private_code: { ...ALL, gtfs: PRIVATE_CODE },
    wheelchair_access: { netex: QUAY_DETAIL, epip: PARTIAL_ACCESS, gtfs: PARTIAL_ACCESS },
    zone_ids: { ...ALL, field: 'zones', gtfs: partly('second tariff zones of stops', 'len(zone_ids) > 1') },
    key_values: { ...ALL, gtfs: KEY_VALUES },
    gtfs: FROM_GTFS,
  },
  stop_places: {
    id: STRUCTURE,
    code: { ...ALL, netex: STATION_DETAIL },
    latitude: { ...ALL, field: 'station position', netex: OR_IN_REGISTER },
    longitude: { ...ALL, field: 'station position', netex: OR_IN_REGISTER },
    description: { ...DESCRIPTION, netex: STATION_DETAIL },
    url: { ...WEB_ADDRESS, field: 'station web address', netex: STATION_DETAIL },
    private_code: { netex: STATION_DETAIL, epip: YES, gtfs: PRIVATE_CODE },
    wheelchair_access: { netex: STATION_DETAIL, epip: PARTIAL_ACCESS, gtfs: PARTIAL_ACCESS },
    key_values: { netex: STATION_DETAIL, epip: YES, gtfs: KEY_VALUES },
    gtfs: FROM_GTFS,
  },
  zones: {
    id: STRUCTURE,
    name: {
      ...ALL,
      field: 'zone names',
      gtfs: madeUp('names of tariff zones', "name != coalesce(gtfs ->> 'zone_id', id)"),
    },
    gtfs: FROM_GTFS,
  },
  lines: {
    id: STRUCTURE,
    source_id: BOOKKEEPING,
    name: ALL,
    public_code: { ...ALL, field: 'code' },
    mode: LINE_MODE,
    submode: SUBMODE,
    colour: ALL,
    text_colour: ALL,
    operator_id: { ...ALL, field: 'operator' },
    network_id: STRUCTURE,
    description: DESCRIPTION,
    url: WEB_ADDRESS,
    private_code: { ...ALL, gtfs: PRIVATE_CODE },
    notice_ids: NOTICE_IDS,
    key_values: { ...ALL, gtfs: KEY_VALUES },
    gtfs: FROM_GTFS,
  },
  patterns: {
    id: STRUCTURE,
    line_id: STRUCTURE,
    name: { ...ALL, field: 'route name', gtfs: madeUp('route names', IS_NAMED_PATTERN) },
    direction: { ...ALL, gtfs: partly('circular directions', "direction in ('clockwise', 'anticlockwise')") },
  },
  pattern_stops: {
    pattern_id: STRUCTURE,
    position: STRUCTURE,
    stop_id: STRUCTURE,
    can_board: { ...ALL, field: 'boarding' },
    can_alight: { ...ALL, field: 'alighting' },
    request_method: request('request_method'),
    destination_id: { ...ALL, field: 'sign' },
    boarding_request: request('boarding_request'),
    alighting_request: request('alighting_request'),
    link_id: { ...ALL, field: 'path' },
    notice_ids: NOTICE_IDS,
  },
  destinations: {
    id: STRUCTURE,
    front_text: { ...ALL, field: 'sign' },
    via_ids: { ...ALL, field: 'vias', gtfs: lost('signs with vias', 'len(via_ids) > 0') },
  },
  links: {
    id: STRUCTURE,
    from_stop_id: STRUCTURE,
    to_stop_id: STRUCTURE,
    points: { ...ALL, field: 'path', gtfs: ownWay('`shapes.txt`') },
  },
  journeys: {
    id: STRUCTURE,
    source_id: BOOKKEEPING,
    pattern_id: STRUCTURE,
    name: {
      field: 'journey name',
      netex: YES,
      // EPIP has no PublicCode, so the Name holds the public code.
      epip: lost('names of journeys', "name != coalesce(public_code, '')"),
      gtfs: lost('names of journeys'),
    },
    public_code: STRUCTURE,
    mode: MODE,
    submode: SUBMODE,
    // A trip has its route's agency, so `diff` can still tell who runs it.
    operator_id: { ...ALL, field: 'operator', gtfs: partly(OWN_OPERATORS, 'true') },
    description: {
      field: 'journey description',
      netex: YES,
      epip: lost('descriptions of journeys'),
      gtfs: lost('descriptions of journeys'),
    },
    private_code: { netex: YES, epip: lost('private codes of journeys'), gtfs: PRIVATE_CODE },
    wheelchair_access: {
      field: 'journey wheelchair access',
      netex: YES,
      epip: lost('wheelchair access of journeys'),
      gtfs: PARTIAL_ACCESS,
    },
    block_id: { ...ALL, field: 'block', epip: lostWith('blocks') },
    notice_ids: NOTICE_IDS,
    key_values: { ...ALL, gtfs: KEY_VALUES },
    gtfs: { ...FROM_GTFS, field: 'bicycles' },
  },
  passing_times: {
    journey_id: STRUCTURE,
    position: STRUCTURE,
    source_sequence: FROM_GTFS,
    arrival: STRUCTURE,
    departure: STRUCTURE,
  },
  journey_day_types: { journey_id: STRUCTURE, day_type_id: STRUCTURE },
  day_type_dates: { day_type_id: STRUCTURE, date: STRUCTURE },
  notices: { id: NOTICE, text: NOTICE, public_code: NOTICE },
  blocks: { id: BLOCK, private_code: BLOCK },
  dated_journey_ids: {
    journey_id: DATED_ID,
    date: DATED_ID,
    id: DATED_ID,
    private_code: DATED_ID,
    key_values: DATED_ID,
  },
  transfers: {
    id: TRANSFER,
    from_quay_id: TRANSFER,
    from_stop_place_id: TRANSFER,
    from_line_id: TRANSFER_LINE,
    from_journey_id: TRANSFER,
    to_quay_id: TRANSFER,
    to_stop_place_id: TRANSFER,
    to_line_id: TRANSFER_LINE,
    to_journey_id: TRANSFER,
    kind: {
      ...TRANSFER,
      gtfs: partly(
        'transfers in one vehicle that do not name both journeys',
        `${IS_IN_VEHICLE} and (from_journey_id is null or to_journey_id is null)`,
      ),
    },
    is_guaranteed: {
      ...TRANSFER,
      epip: lost(EPIP_TERMS, 'is_guaranteed'),
      gtfs: partly(
        'guarantees of transfers in one vehicle',
        `is_guaranteed and ${IS_IN_VEHICLE} and (${IS_BETWEEN_GTFS_TRIPS}) is not true`,
      ),
    },
    minimum_seconds: TRANSFER,
    longest_wait: TRANSFER_TERMS,
    priority: { ...TRANSFER_TERMS, netex: partly('priorities above 2', 'priority > 2') },
  },
};
