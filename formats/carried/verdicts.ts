// The words in which columns.ts says what an output format does with a column of the timetable.
// An export's `notCarried` is its report of what it left out, as a count for each kind of thing.

/** Something that an export counts in its `notCarried`. */
export interface Loss {
  /** Its key in `notCarried`. The columns of one table that share a key count each row once. */
  what: string;
  /** SQL that tells which of the rows that have the column filled lose something. Without it, they all do. */
  where?: string;
  /** SQL for how many things such a row loses, if that is not one. */
  each?: string;
}

export interface Verdict {
  kind: 'carried' | 'partly' | 'ownWay' | 'writtenOnly' | 'lost' | 'madeUp';
  loss?: Loss;
  /** How the format holds it, for the table in docs/reference/formats.md. */
  how?: string;
}

/** The column is written, and reads back as it was. */
export const YES: Verdict = { kind: 'carried' };

/** The same, with a remark for the docs. */
export const yes = (how: string): Verdict => ({ kind: 'carried', how });

/** Some values are lost, such as a submode that the format has no word for. `diff` reports those as differences. */
export const partly = (what: string, where: string): Verdict => ({ kind: 'partly', loss: { what, where } });

/** The column reads back in another form. `diff` compares it only between two timetables of this format. */
export const ownWay = (how: string, loss?: Loss): Verdict => ({ kind: 'ownWay', how, loss });

/** The column is written, but our reader of the format does not read it. `diff` names it as not compared. */
export const WRITTEN_ONLY: Verdict = { kind: 'writtenOnly' };

/** The column is not written. `diff` names it as not compared. */
export const lost = (what: string, where?: string, each?: string): Verdict => ({
  kind: 'lost',
  loss: { what, where, each },
});

/** The column is not written, and what it refers to is counted in another table, under the key `what`. */
export const lostWith = (what: string): Verdict => lost(what, 'false');

/**
 * The column is not written, and the format's reader makes a value up from other columns, such as a route's name from
 * its first and last stop. `where` tells the rows for which that would give another value.
 */
export const madeUp = (what: string, where: string): Verdict => ({ kind: 'madeUp', loss: { what, where } });
