import { sqlFile } from '../../../support/sql.js';

sqlFile(
  'formats/gtfs/import/flawed_trips.sql',
  {
    given: { gtfs_trips: { trip_id: 't' } },
    defaults: {
      gtfs_trips: { row_number: 1, route_id: 'r', service_id: 's' },
      gtfs_stop_times: { row_number: 1, stop_sequence: '1' },
      gtfs_frequencies: { row_number: 1, start_time: '07:00:00', end_time: '08:00:00', headway_secs: '600' },
      gtfs_calendar: { row_number: 1, start_date: '20260101', end_date: '20260131' },
      gtfs_calendar_dates: { row_number: 1, date: '20260112', exception_type: '1' },
    },
  },
  {
    'a value of its own that cannot be read rules out a trip, and the first is named with its row': {
      given: {
        gtfs_trips: ['sound', 'time', 'order', 'pickup', 'headway', 'end'].map((trip_id) => ({ trip_id })),
        gtfs_stop_times: `
          row_number | trip_id | stop_sequence | arrival_time | pickup_type
          1          | sound   | 0             | 125:00       | 3
          2          | sound   | 1             |              |
          4          | time    | 2             | noon         |
          3          | time    | 1             | 07:60:00     |
          5          | order   |               |              |
          6          | pickup  | 1             |              | 4`,
        gtfs_frequencies: [
          { trip_id: 'sound' },
          { trip_id: 'headway', headway_secs: '0' },
          { trip_id: 'end', end_time: null },
        ],
      },
      rows: `
        trip_id | reason     | detail
        time    | unreadable | stop_times.txt, data row 3: arrival_time must be a time such as 25:30:00, not "07:60:00"
        order   | unreadable | stop_times.txt, data row 5: stop_sequence must be a number from 0 to 4294967295, not ""
        pickup  | unreadable | stop_times.txt, data row 6: pickup_type must be a number from 0 to 3, not "4"
        headway | unreadable | frequencies.txt, data row 1: headway_secs must be a number from 1 to 86400, not "0"
        end     | unreadable | frequencies.txt, data row 1: end_time must be a time such as 25:30:00, not ""`,
    },
    'a flaw in a stop, route or service rules out the trips that use it, and no other with that id': {
      given: {
        gtfs_trips: `
          trip_id | route_id | service_id
          a       | r        | s
          b       | untyped  | s
          c       | r        | february
          d       | r        | weekday
          e       | r        | exception
          pole    | february | untyped`,
        gtfs_stop_times: { trip_id: 'a', stop_id: 'pole' },
        gtfs_stops: { row_number: 7, stop_id: 'pole', stop_lat: '90.1' },
        gtfs_routes: { row_number: 3, route_id: 'untyped' },
        gtfs_calendar: [
          { service_id: 'february', end_date: '20260230' },
          { service_id: 'weekday', sunday: 'yes' },
        ],
        gtfs_calendar_dates: { service_id: 'exception', exception_type: '3' },
      },
      rows: `
        trip_id | detail
        a       | stops.txt, data row 7: stop_lat must be a number from -90 to 90, not "90.1"
        b       | routes.txt, data row 3: route_type must be a number from 0 to 9999, not ""
        c       | calendar.txt, data row 1: end_date must be a date such as 20260131, not "20260230"
        d       | calendar.txt, data row 1: sunday must be a number from 0 to 1, not "yes"
        e       | calendar_dates.txt, data row 1: exception_type must be a number from 1 to 2, not "3"`,
    },
    'two rows with one id that disagree rule out the trips that depend on them': {
      given: {
        gtfs_trips: `
          row_number | trip_id | route_id | service_id
          1          | a       | r        | s
          2          | a       | r        | other
          3          | b       | R        | s
          4          | c       | r        | S
          5          | d       | r        | s`,
        gtfs_routes: ['2', '3'].map((route_type, at) => ({ row_number: at + 1, route_id: 'R', route_type })),
        gtfs_calendar: ['0', '1'].map((monday, at) => ({ row_number: at + 1, service_id: 'S', monday })),
        gtfs_stops: ['60', '61'].map((stop_lat, at) => ({ row_number: at + 1, stop_id: 'P', stop_lat })),
        gtfs_stop_times: { trip_id: 'd', stop_id: 'P' },
      },
      rows: `
        trip_id | reason    | detail
        a       | ambiguous | trips.txt, data rows 1 and 2: they have the trip_id "a", and disagree
        b       | ambiguous | routes.txt, data rows 1 and 2: they have the route_id "R", and disagree
        c       | ambiguous | calendar.txt, data rows 1 and 2: they have the service_id "S", and disagree
        d       | ambiguous | stops.txt, data rows 1 and 2: they have the stop_id "P", and disagree`,
    },
    'rows that differ only in a name, or by a few metres, do not disagree': {
      given: {
        gtfs_trips: ['Town', 'Centre'].map((trip_headsign) => ({ trip_id: 't', trip_headsign })),
        gtfs_stop_times: { trip_id: 't', stop_id: 'P' },
        gtfs_stops: `
          stop_id | stop_name  | stop_lat | stop_lon
          P       | Church     | 60       | 10
          P       | Old church | 60.00002 | 10,0`,
      },
      rows: [],
    },
  },
);

sqlFile(
  'formats/gtfs/import/clock_wraps.sql',
  { defaults: { gtfs_stop_times: { trip_id: 't' } } },
  {
    'each time after midnight moves a day on, in the order of the sequence, unless it is written past 24 hours': {
      given: {
        gtfs_stop_times: `
          row_number | stop_sequence | arrival_time | departure_time
          1          | 10            | 00:10:00     | 00:11:00
          2          | 7             | 23:50:00     | 23:50:00
          3          | 8             | 23:55:00     | 00:01:00
          4          | 9             |              |
          5          | 11            | 24:20:00     | 24:20:00`,
      },
      rows: `
        row_number | trip_id | arrival_shift | departure_shift
        3          | t       | 0             | 24:00
        1          | t       | 24:00         | 24:00`,
    },
    'it is no midnight if the clock goes back by 12 hours or less, or if a time would still be out of step': {
      given: {
        gtfs_stop_times: Object.entries({
          over: ['18:00:01', '06:00:00'],
          exactly: ['18:00:00', '06:00:00'],
          gap: ['23:00:00', '00:10:00', '12:10:00'],
          backwards: ['23:00:00', '00:10:00', '00:05:00'],
        })
          .flatMap(([trip_id, times]) => times.map((arrival_time) => ({ trip_id, arrival_time })))
          .map((row, at) => ({ ...row, row_number: at + 1, stop_sequence: at })),
      },
      rows: { row_number: 2, trip_id: 'over', arrival_shift: '24:00' },
    },
  },
);

sqlFile(
  'formats/gtfs/import/import_losses.gtfs.sql',
  { query: 'select * from own_rows where total > 0' },
  {
    'locations and zones that have no place are counted': {
      after: ['formats/gtfs/import/imported_stops.sql', 'formats/gtfs/import/imported_stop_places.sql'],
      given: {
        gtfs_stops: `
          stop_id | location_type | parent_station | zone_id
          S       | 1             |                | Z
          a       | 0             | S              | Z
          door    | 2             | S              |
          empty   | 1             |                |
          b       |               | missing        |
          c       |               | missing        |`,
      },
      rows: `
        what                                              | total
        entrances, other nodes and stations without stops | 2
        zones of stations                                 | 1`,
    },
    'repeated ids, rows of unknown trips and values that cannot be read are counted': {
      after: ['formats/gtfs/import/imported_stops.sql', 'formats/gtfs/import/imported_transfers.sql'],
      given: {
        gtfs_agency: [{ agency_name: 'Buses' }, { agency_name: 'Boats' }],
        gtfs_routes: [{ route_id: 'r' }, { route_id: 'r' }],
        gtfs_stops: ['0', 'yes'].map((wheelchair_boarding) => ({ stop_id: 'a', wheelchair_boarding })),
        gtfs_trips: [
          { trip_id: 't', wheelchair_accessible: '3', bikes_allowed: '-1' },
          { trip_id: 't', bikes_allowed: '2' },
        ],
        gtfs_stop_times: ['t', 'unknown', 'unknown'].map((trip_id) => ({ trip_id })),
        gtfs_transfers: [{ transfer_type: '1' }, { transfer_type: '9' }],
      },
      rows: `
        what                                              | total
        second rows of a stop, route, trip or agency      | 4
        stop times of unknown trips                       | 2
        transfers that cannot be read                     | 1
        directions, and wheelchair and bicycle values, that cannot be read | 3`,
    },
    'a shape is lost unless a journey that is kept follows it': {
      given: {
        gtfs_shapes: ['kept', 'left out', 'unused', 'unused'].map((shape_id) => ({ shape_id })),
        trip_paths: [
          { trip_id: 'a', shape_id: 'kept' },
          { trip_id: 'b', shape_id: 'left out' },
        ],
        trip_runs: [
          { journey_key: 1, trip_id: 'a' },
          { journey_key: 2, trip_id: 'b' },
        ],
        kept_journeys: { journey_key: 1, id: 'A' },
      },
      rows: { what: 'shapes that no journey follows, or that cannot be read', total: 2 },
    },
  },
);

const RUNS = ['whole', 'part', 'part', 'shapeless'];

sqlFile(
  'formats/gtfs/import/import_notes.gtfs.sql',
  { query: 'select * from own_rows' },
  {
    'a feed that needs no interpreting has no notes': { rows: [] },
    'trips whose clock starts again are counted, and the first time that moves is the example': {
      after: ['formats/gtfs/import/clock_wraps.sql'],
      given: {
        gtfs_stop_times: `
          row_number | trip_id | stop_sequence | arrival_time | departure_time
          1          | z       | 1             | 23:55:00     | 0:05:00
          2          | z       | 2             | 0:10:00      | 0:10:00
          3          | a       | 1             | 23:00:00     | 01:00:00`,
      },
      rows: {
        kind: 'past_midnight',
        message:
          'The clock starts again at midnight in 2 trips, such as z (stop_times.txt, data row 1), where 0:05:00 is read as 24:05:00.',
      },
    },
    'a trip with a shape and a hop that is not drawn is counted once, however many runs it has': {
      given: {
        trip_paths: ['whole', 'part'].map((trip_id) => ({ trip_id, shape_id: 'S' })),
        trip_runs: RUNS.map((trip_id, journey_key) => ({ journey_key, trip_id })),
        kept_journeys: RUNS.map((_, id) => ({ journey_key: id, id })),
        journeys: RUNS.map((pattern_id, id) => ({ id, pattern_id })),
        links: [{ id: 'drawn', points: '[[60, 10], [61, 10]]' }, { id: 'blank' }],
        pattern_stops: `
          pattern_id | position | link_id
          whole      | 1        | drawn
          whole      | 2        |
          part       | 1        | drawn
          part       | 2        | blank
          part       | 3        |
          shapeless  | 1        |
          shapeless  | 2        |`,
      },
      rows: {
        kind: 'stray_shape',
        message:
          'The shape does not follow all the stops of 1 trip, such as part (shape S). They keep the parts that it does follow.',
      },
    },
  },
);

sqlFile(
  'formats/gtfs/import/feed_doubts.sql',
  { defaults: { unknown_references: { total: 1, is_change: true } } },
  {
    'a change that names nothing puts the objects with similar ids in doubt': {
      given: {
        unknown_references: `
          referrer                  | referent      | id | similar_ids | is_change
          calendar_dates.service_id | gtfs_calendar | 7  | [007]       | true
          frequencies.trip_id       | gtfs_trips    | t  | [T]         | true
          transfers.from_trip_id    | gtfs_trips    | u  | [U]         | false`,
      },
      rows: `
        kind    | id
        service | 007
        trip    | T`,
    },
    'a lone stop time puts the trip in doubt that it would continue, but a whole unknown trip none': {
      given: {
        unknown_references: [
          { referrer: 'stop_times.trip_id', id: 'lone' },
          { referrer: 'stop_times.trip_id', id: 'gone', total: 2 },
        ],
        gtfs_stop_times: ['a 1', 'a 2', 'lone 3', 'b 1', 'b 2', 'gone 3', 'gone 4'].map((text, row_number) => ({
          row_number,
          trip_id: text.split(' ')[0],
          stop_sequence: text.split(' ')[1],
        })),
      },
      rows: { kind: 'trip', id: 'a' },
    },
    'an unknown agency puts its route in doubt, where the feed has several': {
      given: {
        unknown_references: { referent: 'gtfs_agency', id: 'c', is_change: false },
        gtfs_agency: [{ agency_id: 'a' }, { agency_id: 'b' }],
        gtfs_routes: ['a', 'c'].map((id) => ({ route_id: id, agency_id: id })),
      },
      rows: { kind: 'route', id: 'c' },
    },
  },
);
