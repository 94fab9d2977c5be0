import { afterAll } from 'vitest';
import { Database } from '../../../base/database.js';
import { compareTimetables, SIDES } from '../../../timetable/compare/compare.js';
import { describeFile, expectRows, insertsOf, parseRows, timetableIn } from '../../support/sql.js';

// These files are the steps of one comparison, which pass hashes to each other. So a test gives two timetables, the
// whole comparison is run, and the test reads the table that its file fills. Several tests share each run.

const databases = [];

afterAll(() => {
  for (const database of databases) database.close();
});

/** Compares two timetables when first asked to, and gives the database. `tablesOf` gives the rows of a side. */
function comparison(tablesOf, filter = {}, skipped = []) {
  let done = null;
  async function compare() {
    const database = await Database.open({ cores: 1 });
    databases.push(database);
    for (const side of SIDES) {
      await database.run(`attach ':memory:' as ${side}; begin; ${timetableIn(side)}`);
      const given = Object.entries(tablesOf(side)).map(([table, rows]) => [`${side}.${table}`, rows]);
      await database.run(`${await insertsOf(database, Object.fromEntries(given))} commit`);
    }
    await compareTimetables(database, filter, skipped, () => {});
    return database;
  }
  return () => {
    done ??= compare();
    return done;
  };
}

const OWNERS = {
  dataset: { codespace: 'T', time_zone: 'Europe/Oslo', language: 'no', has_own_stops: true },
  authorities: { id: 'T:Authority:A', name: 'County' },
  operators: { id: 'T:Operator:O', name: 'Buses' },
  networks: { id: 'T:Network:N', name: 'Coast', authority_id: 'T:Authority:A' },
};
const OWNED = { mode: 'bus', operator_id: 'T:Operator:O', network_id: 'T:Network:N' };

/** What a journey has unless it says otherwise. It calls at a stop every `minutes`, on these days of January. */
const USUAL = { code: 'X1', name: null, line: 'L', stops: 'a b', leaves: '07:00', minutes: 30, days: '13' };

/** The tables of some journeys. Those of different groups have no code, line or stop in common. */
function timetableOf(rows) {
  const journeys = rows.map((row) => {
    const { group, id, code, line, stops, leaves, days, ...rest } = { ...USUAL, ...row };
    return {
      ...rest,
      id: `${group}:${id}`,
      code: code && `${group}-${code}`,
      line_id: `T:Line:${group}-${line}`,
      stops: stops.split(' ').map((stop) => `T:Stop:${group}-${stop}`),
      start: 3600 * leaves.split(':')[0] + 60 * leaves.split(':')[1],
      dates: days.split(' ').map((day) => `2026-01-${day}`),
    };
  });
  const each = (make) => journeys.flatMap(make);
  const distinct = (pick) => [...new Set(each(pick))];
  return {
    ...OWNERS,
    lines: distinct(({ line_id }) => line_id).map((id) => ({ id, ...OWNED })),
    stops: distinct(({ stops }) => stops).map((id) => ({ id })),
    patterns: each(({ id, line_id }) => ({ id, line_id })),
    pattern_stops: each(({ id, stops }) => stops.map((stop_id, at) => ({ pattern_id: id, position: at + 1, stop_id }))),
    journeys: each(({ id, code, name }) => ({ id, pattern_id: id, public_code: code, name })),
    passing_times: each(({ id, stops, start, minutes }) =>
      stops.map((_, at) => ({ journey_id: id, position: at + 1, departure: start + 60 * minutes * at })),
    ),
    journey_day_types: each(({ id, dates }) => dates.map((date) => ({ journey_id: id, day_type_id: date }))),
    day_type_dates: distinct(({ dates }) => dates).map((date) => ({ day_type_id: date, date })),
  };
}

/**
 * A comparison for several tests, each of which gives its `old` and `new` journeys and sees only those, in the view
 * `own`. Both timetables reach from the 12th to the 16th at least.
 */
function sharedComparison(filter) {
  const groups = [{ old: { id: 'span', days: '12 16' }, new: { id: 'span', days: '12 16' } }];
  const rowsOf = (side) =>
    groups.flatMap((each, group) => parseRows(each[side] ?? []).map((row) => ({ ...row, group })));
  const compared = comparison((side) => timetableOf(rowsOf(side)), filter);
  return (file, query, cases) => {
    groups.push(...Object.values(cases));
    describeFile(`timetable/compare/${file}.sql`, cases, async (each) => {
      const own = `select * replace (split_part(id, ':', 2) as id) from memory.journeys where id like '${groups.indexOf(each)}:%'`;
      const { connection } = await compared();
      expectRows(await connection.run(`with own as (${own}) ${each.query ?? query}`), each.rows);
    });
  };
}

const withJourneys = (table) => `
  select found.*, before.id as old, after.id as new from ${table} as found
  left join own as before on before.journey = old_journey
  left join own as after on after.journey = new_journey
  where coalesce(before.id, after.id) is not null`;

const PAIRS = withJourneys('memory.pairs');
const CHANGES = withJourneys('memory.changes');

const step = sharedComparison();

step('timings', PAIRS, {
  'times are the same whatever the start, and differ by seconds anywhere': {
    old: `
      id | code | leaves | minutes | stops
      a  | A    | 07:00  | 30      | a b c
      b  | B    | 07:00  | 30      | a b c`,
    new: `
      id | code | leaves | minutes | stops
      a  | A    | 31:00  | 30      | a b c
      b  | B    | 07:00  | 30.05   | a b c`,
    query: 'select id, count(distinct content_key) as kinds from own group by all',
    rows: `
      id | kinds
      a  | 1
      b  | 2`,
  },
});

step('journeys', PAIRS, {
  'a journey that leaves after midnight counts from the day that it leaves': {
    old: { id: 'a', leaves: '24:30' },
    query: 'from own',
    rows: { side: 'old', id: 'a', operator: 'O', operator_name: 'Buses', days_later: 1, start: '00:30' },
  },
  'two journeys are alike in the first round that overlooks their difference: details, line, times or stops': {
    old: `
      id | code
      a  | A
      b  | B
      c  | C
      d  | D
      e  | E
      f  | F`,
    new: `
      id | code | name    | line | minutes | stops
      a  | A    | Express | L    | 30      | a b
      b  | B    |         | M    | 30      | a b
      c  | C    |         | L    | 35      | a b
      d  | D    |         | M    | 35      | a b
      e  | E    |         | L    | 30      | b a
      f  | G    |         | L    | 30      | a b`,
    rows: ['a', 'b', 'c', 'd', 'e'].map((id, index) => ({ old: id, new: id, round: index + 1 })),
  },
  'without a code, a journey with other stops is the same only if its start or its end has stayed': {
    old: `
      id | code | stops | leaves
      a  |      | a b   | 07:00
      b  |      | c d   | 09:00
      c  |      | e f   | 11:00`,
    new: `
      id | code | stops | leaves
      a  |      | a x   | 07:00
      b  |      | y c d | 08:30
      c  |      | e z   | 11:05`,
    rows: `
      old | new | round
      a   | a   | 5
      b   | b   | 6`,
  },
});

// The rounds of pairing take rows out of the table, so those are put back.
const UNPAIRED = `
  select side, id, date
  from (select journey, date from memory.unpaired union all select unnest([old_journey, new_journey]), date from memory.pairs)
  join own using (journey)`;

step('unpaired', UNPAIRED, {
  'a journey has its equal whatever its id, and however its dates are divided': {
    old: { id: 'a', days: '13 14' },
    new: [
      { id: 'b', days: '13' },
      { id: 'c', days: '14' },
    ],
    rows: [],
  },
  'only the dates that the other side lacks are left': {
    old: { id: 'a', days: '13 14' },
    new: { id: 'a', days: '14 15' },
    rows: `
      side | date
      old  | 2026-01-13
      new  | 2026-01-15`,
  },
  'of three copies against one, two are left': {
    old: [{ id: 'a' }, { id: 'b' }, { id: 'c' }],
    new: { id: 'a' },
    rows: Array(2).fill({ side: 'old', date: '2026-01-13' }),
  },
  'half past 24 on one day equals half past midnight on the next, and not on the same': {
    old: { id: 'a', leaves: '24:30', days: '13' },
    new: { id: 'a', leaves: '00:30', days: '13 14' },
    rows: { side: 'new', date: '2026-01-13' },
  },
  'a journey of the day before the other timetable begins has its equal after midnight there': {
    old: { id: 'a', leaves: '24:30', days: '11' },
    new: { id: 'a', leaves: '00:30', days: '12' },
    rows: [],
  },
});

/** Journeys that differ only in when they leave, and are named by that. */
const leaving = (...times) => times.map((leaves) => ({ id: leaves.replace(':', ''), leaves }));

step('pair', PAIRS, {
  'as many old as new are paired in order, even where another is nearer': {
    old: leaving('07:00', '08:00'),
    new: leaving('07:55', '09:00'),
    rows: `
      old  | new
      0700 | 0755
      0800 | 0900`,
  },
  'each of the fewer takes its nearest, if they are the new': {
    old: leaving('07:00', '08:00', '09:00', '10:00'),
    new: leaving('07:50', '10:20'),
    rows: `
      old  | new
      0800 | 0750
      1000 | 1020`,
  },
  'of two that are equally near, the earlier is taken': {
    old: leaving('08:00'),
    new: leaving('06:00', '07:30', '08:30'),
    rows: { old: '0800', new: '0730' },
  },
  'where two want the same, the later takes the next': {
    old: leaving('07:55', '08:05'),
    new: leaving('06:00', '08:00', '10:00'),
    rows: `
      old  | new
      0755 | 0800
      0805 | 1000`,
  },
  'where two want the last, the earlier takes the one before': {
    old: leaving('09:55', '10:05'),
    new: leaving('06:00', '08:00', '10:00'),
    rows: `
      old  | new
      0955 | 0800
      1005 | 1000`,
  },
  'journeys are paired only on a date that they share': {
    old: { id: 'a', days: '13 14' },
    new: { id: 'b', days: '14 15', leaves: '07:10' },
    rows: { old: 'a', new: 'b', date: '2026-01-14' },
  },
});

step('changes', CHANGES, {
  'a change is named by what differs, and folded over its dates': {
    old: `
      id | code | days
      a  | A    | 13
      b  | B    | 13
      c  | C    | 13 14 15
      d  | D    | 13`,
    new: `
      id | code | name    | line | leaves | stops | days
      a  | A    | Express | L    | 07:00  | a b   | 13
      b  | B    |         | M    | 07:00  | a b   | 13
      c  | C    |         | L    | 07:10  | a b   | 14 15
      d  | D    |         | L    | 07:00  | a c   | 13
      e  | E    |         | L    | 07:00  | a b   | 16`,
    rows: `
      kind     | old | new | days | first_date
      altered  | a   | a   | 1    | 2026-01-13
      moved    | b   | b   | 1    | 2026-01-13
      retimed  | c   | c   | 2    | 2026-01-14
      removed  | c   |     | 1    | 2026-01-13
      rerouted | d   | d   | 1    | 2026-01-13
      added    |     | e   | 1    | 2026-01-16`,
  },
  'a journey on a date that the other timetable does not reach is not added': {
    new: [
      { id: 'a', days: '16 20' },
      { id: 'b', code: 'B', days: '20' },
    ],
    rows: { kind: 'added', new: 'a', days: 1, first_date: '2026-01-16' },
  },
  'the journeys on such a date are counted': {
    old: [
      { id: 'a', days: '10' },
      { id: 'b', code: 'B', days: '10' },
    ],
    query: "select side, sum(journeys) as journeys from memory.uncovered where date = '2026-01-10' group by all",
    rows: { side: 'old', journeys: 2 },
  },
});

sharedComparison({ stops: ['1-a'], from: '2026-01-14', to: '2026-01-14' })('changes', CHANGES, {
  'a filter keeps a change if the journey passes it before or after, by its operating date': {
    old: `
      id | code | stops | leaves | days
      a  | A    | a b   | 07:00  | 13 14 15
      b  | B    | b c   | 07:00  | 14
      c  | C    | b c   | 07:00  | 14
      d  | D    | a b   | 24:30  | 13 14`,
    new: `
      id | code | stops | days
      a  | A    | c b   | 13 14 15
      b  | B    | b a   | 14`,
    rows: `
      kind     | old | days | first_date
      rerouted | a   | 1    | 2026-01-14
      rerouted | b   | 1    | 2026-01-14
      removed  | d   | 1    | 2026-01-15`,
  },
});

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
    dataset: { codespace: 'V', time_zone: '', language: 'no', has_own_stops: false },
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

const objects = comparison((side) => OBJECTS[side], {}, ['phone']);

const objectStep = (file, cases) =>
  describeFile(`timetable/compare/${file}.sql`, cases, async ({ query, rows }) =>
    expectRows(await (await objects()).connection.run(query), rows),
  );

objectStep('tables', {
  'a thing goes by the last part of its id, unless either side has two with that part': {
    query: "from memory.short_ids where id like '%:Stop:%'",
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
      select position, stop, unnest(details::struct(boarding text, alighting text, request text, sign text, vias text))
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
      side | field    | value              | is_known
      old  | position | 67.1234568, 14.5   | true
      old  | station  | NSR:StopPlace:at-1 | true
      old  | code     |                    | true
      new  | position |                    | false
      new  | station  |                    | false
      new  | code     |                    | true`,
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
  'a field has changed if it is known and not skipped, whatever the codespace or the case of a colour': {
    query: 'from memory.object_changes where is_known',
    rows: `
      kind | id       | field | before     | after
      line | V:Line:L | name  | Coast      | Shore
      stop | V:Stop:a | quay  | NSR:Quay:1 | NSR:Quay:2`,
  },
});
