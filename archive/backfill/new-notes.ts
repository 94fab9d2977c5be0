// Picks the notes to print after a backfill. A note is a warning from one dump's run, such as that an airport's data
// looks missing.
import type { Warning } from '../../pipeline/stage.js';
import type { PlannedDump } from './plan.js';

export interface SortedNotes {
  /** The notes that every dump has, as the last one words them. */
  commonNotes: string[];
  /** For each dump, its notes that the dump before it does not have. */
  newNotes: Map<PlannedDump, string[]>;
}

/** Two notes are the same if their kind and subject are, whatever figures their messages give. */
const hasNote = (notes: Warning[], note: Warning): boolean =>
  notes.some(({ kind, subject }) => kind === note.kind && subject === note.subject);

const messagesOf = (notes: Warning[]): string[] => notes.map(({ message }) => message);

/** Sorts the notes of the dumps that have a delivery, so that the terminal need not repeat one for each dump. */
export function sortNotes(dumps: readonly PlannedDump[]): SortedNotes {
  const built = dumps.flatMap((dump) => {
    const { summary, findings } = dump.result ?? {};
    return summary && findings ? { dump, notes: findings.notes } : [];
  });
  const isInAll = (note: Warning): boolean => built.length > 1 && built.every(({ notes }) => hasNote(notes, note));
  const common = built.at(-1)?.notes.filter(isInAll) ?? [];

  const newNotes = new Map<PlannedDump, string[]>();
  let earlier = common;
  for (const { dump, notes } of built) {
    newNotes.set(dump, messagesOf(notes.filter((note) => !hasNote(earlier, note))));
    earlier = notes;
  }
  return { commonNotes: messagesOf(common), newNotes };
}
