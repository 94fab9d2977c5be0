// Works out from the list in columns.ts which fields `diff` cannot compare between two formats.
import type { Database } from '../../base/database.js';
import { SIDES } from '../../timetable/compare/compare.js';
import type { Field } from '../../timetable/compare/difference.js';
import { inTimetable } from '../../timetable/timetable.js';
import type { OutputFormatName } from '../formats.js';
import { COLUMN_ENTRIES } from './entries.js';
import { lossesIn } from './losses.js';
import type { Verdict } from './verdicts.js';

export interface Uncompared {
  skipped: Field[];
  /** What the user is told was not compared. It leaves out the fields that neither side has, and those that follow from others. */
  names: string[];
}

/** The fields of the columns on which a format's verdict passes a test. */
const fieldsWhere = (format: OutputFormatName, test: (verdict: Verdict) => boolean): Field[] =>
  COLUMN_ENTRIES.flatMap(({ entry, field }) => (field && test(entry[format]) ? field : []));

/** The fields of authorities are named as one, since "name" or "phone" alone would mislead. */
function namesOf(fields: Field[]): string[] {
  const names = new Set(fields.map(({ kind, name }) => (kind === 'authority' ? kind : name)));
  if (names.has('transfers')) names.delete('transfer terms');
  return [...names];
}

/** Whether either timetable has a value in any column of this field. */
async function isOnEitherSide(database: Database, { kind, name }: Field): Promise<boolean> {
  const columns = COLUMN_ENTRIES.filter(({ field }) => field?.kind === kind && field.name === name);
  const firstValues = SIDES.flatMap((side) =>
    columns.map(({ table, column }) => `(select 1 from ${side}.${table} where "${column}"::varchar != '[]' limit 1)`),
  );
  return (await database.count(`(${firstValues.join(' union all ')})`)) > 0;
}

/**
 * Between two timetables of one format, all that they have can be compared. But another publisher's file may have what
 * our writer leaves out, such as the private codes of journeys in EPIP. That is skipped if only one side has any,
 * unless both are workspaces: those have not been through a writer, so they have lost nothing.
 */
async function withinFormat(database: Database, format: OutputFormatName, areWorkspaces: boolean): Promise<Uncompared> {
  const madeUp = fieldsWhere(format, ({ kind }) => kind === 'madeUp');
  const mayLose = fieldsWhere(format, ({ kind }) => kind === 'lost').length > 0;
  if (areWorkspaces || !mayLose) return { skipped: madeUp, names: [] };
  const oldLosses = await inTimetable(database, 'old', (own) => lossesIn(own, format));
  const newLosses = await inTimetable(database, 'new', (own) => lossesIn(own, format));
  const isOnOneSide = (what = ''): boolean => what in oldLosses !== what in newLosses;
  const oneSided = fieldsWhere(format, ({ kind, loss }) => kind === 'lost' && isOnOneSide(loss?.what));
  return { skipped: [...madeUp, ...oneSided], names: namesOf(oneSided) };
}

interface Origin {
  /** A timetable has no format if it can hold every column, as one of flights or a merge can. */
  format?: OutputFormatName;
  isWorkspace: boolean;
}

/** The two timetables must be attached as `old` and `new`. */
export async function uncomparedBetween(database: Database, old: Origin, current: Origin): Promise<Uncompared> {
  if (old.format && old.format === current.format)
    return withinFormat(database, old.format, old.isWorkspace && current.isWorkspace);
  const skipped = [old.format, current.format].flatMap((format) =>
    format ? fieldsWhere(format, ({ kind }) => kind !== 'carried' && kind !== 'partly') : [],
  );
  const present: Field[] = [];
  for (const field of new Map(skipped.map((field) => [`${field.kind} ${field.name}`, field])).values())
    if (await isOnEitherSide(database, field)) present.push(field);
  return { skipped, names: namesOf(present) };
}
