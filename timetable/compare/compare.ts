import { type Database, sqlString } from '../../base/database.js';
import { readSql } from '../../base/package.js';
import { type Filter, isChosenDate, isChosenJourney } from '../filter.js';
import { inTimetable } from '../timetable.js';
import type { Field } from './fields.js';

/** The names under which the two timetables are attached. */
export const SIDES = ['old', 'new'] as const;

/** One for each likeness in journeys.sql. */
const ROUNDS = 6;

const step = (name: string): string => readSql(`timetable/compare/${name}.sql`);

const describeSide = (side: string, isChosen: string, skipped: string): string[] => [
  `set variable side = '${side}'; ${skipped}
  create temp macro compared(field, value) as if(list_contains(getvariable('skipped'), field), null, value);
  create temp table chosen_journeys as select id from line_journeys where ${isChosen};
  insert into memory.days select '${side}', calendar_key, date from calendar_dates;
  insert into memory.spans select '${side}', min(date), max(date) from day_type_dates`,
  `create temp table notice_texts as ${step('notices')}`,
  `create temp table stop_transfers as ${step('transfers')}`,
  `insert into memory.objects ${step('objects')}`,
  `insert into memory.calls ${step('calls')}`,
  step('timings'),
  step('journeys'),
];

const UNPAIR = `
  delete from memory.unpaired where (journey, date) in (
    select (unnest([old_journey, new_journey]), date) from memory.pairs where round = getvariable('round'))`;

/** Compares the attached timetables, but for some fields. changes.sql has the tables that it leaves, and results.ts reads them. */
export async function compareTimetables(
  database: Database,
  filter: Filter,
  skipped: Field[],
  progress: (text: string) => void,
): Promise<void> {
  const isChosen = await isChosenJourney(database, filter, [...SIDES]);
  const setSkipped = `set variable skipped = [${skipped.map(sqlString)}]::varchar[];`;
  await database.run(
    `${setSkipped} create macro is_chosen_date(day) as ${isChosenDate(filter, 'day')}; ${step('tables')}`,
  );
  for (const side of SIDES) {
    progress(`the ${side} journeys`);
    await inTimetable(database, side, async (own) => {
      for (const sql of describeSide(side, isChosen, setSkipped)) await own.run(sql);
    });
  }
  progress('equal journeys');
  await database.run(step('unpaired'));
  for (
    let round = 1;
    round <= ROUNDS && (await database.count('(select distinct side from memory.unpaired)')) > 1;
    round++
  ) {
    progress(`changed journeys, round ${round} of ${ROUNDS}`);
    await database.run(`set variable round = ${round}; insert into memory.pairs ${step('pair')}; ${UNPAIR}`);
  }
  await database.run(step('changes'));
}
