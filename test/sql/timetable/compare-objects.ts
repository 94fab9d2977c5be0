import { describeFile, expectRows } from '../../support/sql.js';
import { comparison, OWNED, OWNERS } from './comparison.js';

// The new timetable has another codespace, and leaves its stops to a register.
const OBJECTS = {
  old: {
    ...OWNERS,
    lines: { id: 'T:Line:L', name: 'Coast', submode: 'unknown', colour: 'ff0000', ...OWNED },
    stops: `
      id       | name   | quay_id    | latitude    | longitude
      T:Stop:a | Church | NSR:Quay:1 | 67.12345678 | 14.5
      T:Stop:b | Port   |            |             |
      U:Stop:b | Hill   |            |             |`,
    destinations: `
      id   | front_text | via_ids
      town | Town       | [port, hill]
      hill | Hill       | []
      port | Port       | []`,
    patterns: { id: 'P', line_id: 'T:Line:L' },
    pattern_stops: `
      pattern_id | position | stop_id  | can_board | can_alight | request_method | destination_id
      P          | 1        | T:Stop:a | true      | false      |                | town
      P          | 2        | T:Stop:b | true      | true       | phoneCall      |
      P          | 3        | U:Stop:b | false     | true       |                | port`,
  },
  new: {
    dataset: { codespace: 'V', time_zone: '', language: 'NO', has_own_stops: false },
    authorities: { id: 'V:Authority:A', name: 'County' },
    operators: { id: 'V:Operator:O', name: 'Buses', phone: '555' },
    networks: { id: 'V:Network:N', name: 'Coast', authority_id: 'V:Authority:A' },
    lines: {
      id: 'V:Line:L',
      name: 'Shore',
      mode: 'bus',
      colour: 'FF0000',
      operator_id: 'V:Operator:O',
      network_id: 'V:Network:N',
    },
    stops: [{ id: 'V:Stop:a', name: 'Church', quay_id: 'NSR:Quay:2' }, { id: 'V:Stop:b' }],
    patterns: { id: 'P', line_id: 'V:Line:L' },
    pattern_stops: { pattern_id: 'P', position: 1, stop_id: 'V:Stop:a' },
    journeys: { id: 'J', pattern_id: 'P' },
  },
};

const objects = comparison((side) => OBJECTS[side], {}, [{ kind: 'operator', name: 'phone' }]);

const objectStep = (file, cases, compared = objects) =>
  describeFile(`timetable/compare/${file}.sql`, cases, async ({ query, rows }) =>
    expectRows(await (await compared()).connection.run(query), rows),
  );

objectStep('short_ids', {
  'a thing goes by the last part of its id, unless either side has two with that part': {
    query: "select distinct id, short_id from memory.short_ids where id like '%:Stop:%'",
    rows: `
      id       | short_id
      T:Stop:a | a
      V:Stop:a | a
      T:Stop:b | T:Stop:b
      U:Stop:b | U:Stop:b
      V:Stop:b | V:Stop:b`,
  },
});

objectStep('calls', {
  'a call has its ways to board and the sign that holds there, and the last has no sign': {
    query: `
      select position, stop, unnest(json_transform(details, '{"boarding": "text", "alighting": "text", "request": "text", "sign": "text", "vias": "text"}'))
      from memory.calls where side = 'old'`,
    rows: `
      position | stop     | boarding | alighting | request   | sign | vias
      1        | a        | open     | closed    |           | Town | Port, Hill
      2        | T:Stop:b | open     | open      | phoneCall | Town | Port, Hill
      3        | U:Stop:b | closed   | open      |           |      |`,
  },
});

objectStep('objects', {
  'a place is rounded, and is unknown where stops are left to a register': {
    query: "from memory.objects where short_id = 'a' and field in ('position', 'code', 'station')",
    rows: `
      side | field    | value            | is_known
      old  | position | 67.1234568, 14.5 | true
      old  | station  | at-NSR-1         | true
      old  | code     |                  | true
      new  | position |                  | false
      new  | station  |                  | false
      new  | code     |                  | true`,
  },
  'only what a chosen journey uses is chosen': {
    query: "from memory.objects where side = 'new' and field = 'name'",
    rows: `
      kind      | id            | is_chosen
      stop      | V:Stop:a      | true
      stop      | V:Stop:b      | false
      line      | V:Line:L      | true
      operator  | V:Operator:O  | true
      authority | V:Authority:A | true`,
  },
});

objectStep('changes', {
  'a field has changed if it is known and not skipped, whatever the codespace or the case of a colour or a language': {
    query: 'from memory.object_changes where is_known',
    rows: `
      kind | id       | field | before     | after
      line | V:Line:L | name  | Coast      | Shore
      stop | V:Stop:a | quay  | NSR:Quay:1 | NSR:Quay:2`,
  },
});

// What planners need is in the old timetable only, and the new one has other ids for its stops.
const DETAILS = {
  old: {
    ...OWNERS,
    notices: { id: 'n', text: 'Book ahead' },
    lines: { id: 'T:Line:L', notice_ids: '[n]', ...OWNED },
    stop_places: { id: 'T:StopPlace:S', wheelchair_access: 'partial' },
    zones: [{ id: 'T:Zone:1' }, { id: 'T:Zone:2' }],
    stops: `
      id       | quay_id    | stop_place_id | platform_code | zone_ids
      T:Stop:a | NSR:Quay:1 | T:StopPlace:S | 2             | [T:Zone:2, T:Zone:1]
      T:Stop:b | NSR:Quay:2 |               |               |`,
    transfers: { from_quay_id: 'NSR:Quay:1', to_quay_id: 'NSR:Quay:2', kind: 'forbidden' },
    links: { id: 'k', points: '[[60, 10], [61, 11]]' },
    blocks: { id: 'T:Block:B', private_code: '101' },
    patterns: { id: 'P', line_id: 'T:Line:L' },
    pattern_stops: `
      pattern_id | position | stop_id  | can_board | can_alight | boarding_request | link_id | notice_ids
      P          | 1        | T:Stop:a | true      | true       | phoneCall        | k       | [n]
      P          | 2        | T:Stop:b | false     | true       | phoneCall        |         |`,
    journeys: { id: 'J', pattern_id: 'P', block_id: 'T:Block:B', wheelchair_access: 'true', notice_ids: '[n]' },
    passing_times: [1, 2].map((position) => ({ journey_id: 'J', position, departure: 60 * position })),
    journey_day_types: { journey_id: 'J', day_type_id: 'D' },
    day_type_dates: { day_type_id: 'D', date: '2026-01-12' },
  },
  new: {
    ...OWNERS,
    stops: [
      { id: 'T:Stop:x', quay_id: 'NSR:Quay:1' },
      { id: 'T:Stop:y', quay_id: 'NSR:Quay:3' },
    ],
  },
};

const details = comparison((side) => DETAILS[side]);

const detailStep = (file, cases) => objectStep(file, cases, details);

detailStep('short_ids', {
  'a stop that the other side has no name for goes by its quay, if both have that': {
    query: "select distinct id, short_id from memory.short_ids where id like '%:Stop:%'",
    rows: `
      id       | short_id
      T:Stop:a | NSR:Quay:1
      T:Stop:x | NSR:Quay:1
      T:Stop:b | b
      T:Stop:y | y`,
  },
});

detailStep('calls', {
  'a call has its path, its notices, and the requests for what one may do there': {
    query:
      "select position, details ->> 'request' as request, (details ->> 'path')[1:8] as path, details ->> 'notices' as notices from memory.calls",
    rows: `
      position | request                                    | path     | notices
      1        | phoneCall to board, noneRequired to alight | 2 points | Book ahead
      2        |                                            |          |`,
  },
});

detailStep('journeys', {
  'a journey has its block by its code, its access and its notices': {
    query: "select details ->> ['block', 'journey_wheelchair_access', 'notices'] as found from memory.journeys",
    rows: { found: '[101, true, Book ahead]' },
  },
});

detailStep('objects', {
  'a stop has its platform, zones and transfers and the access of its station, and a line its notices': {
    query: `
      from memory.objects where id in ('T:Stop:a', 'T:Line:L')
        and field in ('platform', 'zones', 'transfers', 'station_wheelchair_access', 'notices')`,
    rows: `
      kind | field                     | value
      stop | platform                  | 2
      stop | zones                     | 1, 2
      stop | transfers                 | to b forbidden
      stop | station_wheelchair_access | partial
      line | notices                   | Book ahead`,
  },
});
