import { describeFile, expectRows, parseRows } from '../../support/sql.js';
import { comparison, OWNED, OWNERS } from './comparison.js';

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
