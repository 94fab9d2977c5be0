import type { Warning } from '../../pipeline/stage.js';
import type { PlannedDump } from './plan.js';

const keyOf = ({ kind, subject }: Warning): string => `${kind} ${subject}`;

/** Tells the notes that all dumps have from those that a dump has and the one before it has not. A note is the same if its subject is. */
export function sortNotes(dumps: readonly PlannedDump[]): { common: string[]; news: Map<PlannedDump, string[]> } {
  const built = dumps.flatMap((dump) =>
    dump.result?.summary && dump.result.findings ? { dump, notes: dump.result.findings.notes } : [],
  );
  const isIn = (notes: Warning[], note: Warning): boolean => notes.some((other) => keyOf(other) === keyOf(note));
  const common =
    built.length > 1 ? (built.at(-1)?.notes ?? []).filter((note) => built.every(({ notes }) => isIn(notes, note))) : [];
  const messages = (notes: Warning[]): string[] => notes.map(({ message }) => message);
  return {
    common: messages(common),
    news: new Map(
      built.map(({ dump, notes }, at) => [
        dump,
        messages(notes.filter((note) => !isIn(built[at - 1]?.notes ?? common, note))),
      ]),
    ),
  };
}
