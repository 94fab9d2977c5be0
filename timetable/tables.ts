import { readSchema } from '../base/table-definitions.js';

/** Whether a table, such as `target.lines`, is part of the timetable, which every writer reads. */
export const isTimetableTable = (table: string): boolean =>
  readSchema('schemas/timetable.sql').tables.some(({ name }) => name === table);
