// Describes the references of an input format, so that one rule can deal with all that find nothing. The rule is:
// a reference is mended if just one id can be meant, and is otherwise counted and named.
// The references are those that the format's schemas declare, so a new column needs no edit here.
import { type Reference, readSchema } from '../../base/table-definitions.js';

/** A column of references, with the table that it is in. */
export interface ReferringColumn extends Reference {
  from: string;
}

/** A column goes by its full name, as in `source.gtfs_trips.route_id`. */
export interface ReferenceRules {
  schemas: string[];
  /** References that the schemas do not declare. */
  undeclared?: ReferringColumn[];
  /** The columns that only repeat what another column says. */
  repeats?: string[];
  /** SQL for the ids of a table, where they are not just those in its own column. */
  idsOf?: Record<string, string>;
  /** For a column, or for all that refer to a table: SQL that is true for an `id` that is known in some other way. */
  isKnown?: Record<string, string>;
  /**
   * For a column whose rows can define an object themselves: SQL that is true for an `id` that they define and nothing
   * uses. Such an id finds nothing if it is similar to another. Otherwise it is only unused.
   */
  isUnused?: Record<string, string>;
  /** The columns by which a row adds to or changes the object that it names, as an exclusion does a day type. */
  changes: string[];
  /** The columns in which a blank is a reference that finds nothing, since their rows mean nothing without one. */
  required?: string[];
  /** SQL for the `id` and `element` of the objects that the input has and the reader does not read. */
  unreadObjects?: string;
  /** How a message names a column. */
  titleOf(table: string, column: string): string;
  /** SQL for where a row of a table stands in the input. */
  placeIn(table: string): string;
  /** The word before such a place, if it is a number. */
  placePrefix?: string;
}

export const fullName = ({ from, column }: ReferringColumn): string => `${from}.${column}`;

export function referringColumns({ schemas, undeclared = [], repeats = [] }: ReferenceRules): ReferringColumn[] {
  const tables = schemas.flatMap((path) => readSchema(path).tables);
  const declared = tables.flatMap(({ name, references }) => references.map((each) => ({ ...each, from: name })));
  return [...declared, ...undeclared].filter((column) => !repeats.includes(fullName(column)));
}
