// Compares two timetables, called the old and the new side, in SQL. Each is first described in a form that does not
// depend on its ids. Journeys that have an exact equal on the other side are then set aside. The rest are paired in
// rounds, each of which asks for less: at first the same code, line, stops and times, and at last only the same code.
import type { Database } from '../../base/database.js';
import { type Filter, isChosenJourney } from '../filter.js';
import { inTimetable } from '../timetable.js';
import type { Field } from './difference.js';

/** The names under which the two timetables are attached. */
export const SIDES = ['old', 'new'] as const;

/** There is one round of pairing for each likeness in journeys.sql. */
const ROUNDS = 6;

/** `isChosen` is SQL that tells whether a journey passes the filter. */
async function describeSide(database: Database, side: string, isChosen: string, skipped: Field[]): Promise<void> {
  // In SQL a field is a column, so its name has underscores for spaces.
  const skippedColumns = skipped.map(({ kind, name }) => `${kind}.${name.replaceAll(' ', '_')}`);
  await database.runFile('timetable/compare/side.sql', { side, skipped: skippedColumns });
  await database.run(`insert into chosen_journeys select id from line_journeys where ${isChosen}`);
  await database.fillTemporary('timetable/compare/notice_texts.sql');
  await database.fillTemporary('timetable/compare/stop_transfers.sql');
  await database.runFile('timetable/compare/objects.sql', { side });
  await database.runFile('timetable/compare/calls.sql', { side });
  await database.runFile('timetable/compare/timings.sql');
  await database.runFile('timetable/compare/journeys.sql', { side });
}

const hasUnpairedOnBothSides = async (database: Database): Promise<boolean> =>
  (await database.count('(select distinct side from memory.unpaired)')) === SIDES.length;

/** Compares the attached timetables in all fields but the skipped ones. summary.ts and changes.ts read the result. */
export async function compareTimetables(
  database: Database,
  filter: Filter,
  skipped: Field[],
  progress: (text: string) => void,
): Promise<void> {
  const isChosen = await isChosenJourney(database, filter, [...SIDES]);
  await database.runFile('timetable/compare/tables.sql', { from: filter.from ?? null, to: filter.to ?? null });
  await database.runFile('timetable/compare/short_ids.sql');
  for (const side of SIDES) {
    progress(`the ${side} journeys`);
    await inTimetable(database, side, (own) => describeSide(own, side, isChosen, skipped));
  }
  progress('equal journeys');
  await database.runFile('timetable/compare/unpaired.sql');
  for (let round = 1; round <= ROUNDS && (await hasUnpairedOnBothSides(database)); round++) {
    progress(`changed journeys, round ${round} of ${ROUNDS}`);
    await database.runFile('timetable/compare/pair.sql', { round });
  }
  await database.runFile('timetable/compare/changes.sql');
}
