// When an airport's answer fails, the fetch may borrow that airport's file from an earlier dump. The dump then says so.
import { posix } from 'node:path';
import { badInput, newerFormat } from '../../base/failure.js';
import { isHidden, readWhole } from '../../base/files/bundle.js';
import type { Bundle } from '../../base/files/member.js';
import type { TableRow } from '../../base/sql-files.js';

/** The file that lists what is borrowed. A dump that borrows nothing does not have it. */
export const BORROWED_FILE = 'borrowed.json';
const FORMAT = 1;

/** The rows of two source tables, with times as 2026-01-12T07:00:00Z. */
export interface Borrowed {
  borrowed_airports: TableRow<'source.borrowed_airports'>[];
  /** The borrowed rows whose leg has since been retimed at its other end. Each is moved as far. */
  moved_rows: TableRow<'source.moved_rows'>[];
}

export const borrowedText = (borrowed: Borrowed): string =>
  `${JSON.stringify({ format: FORMAT, ...borrowed }, null, 2)}\n`;

/** Reads that file from a dump's folder or zip, if it has one. */
export async function readBorrowed(bundle: Bundle): Promise<{ file: string; tables: Borrowed } | undefined> {
  const member = bundle.members.find(({ name }) => posix.basename(name) === BORROWED_FILE && !isHidden(name));
  if (!member || bundle.kind === 'file') return undefined;
  const damaged = badInput(
    `${member.place} is damaged, so it is not known which files were borrowed from an earlier dump. Restore it, or fetch a new dump.`,
  );
  const { format, borrowed_airports, moved_rows } = await readWhole(member)
    .then((bytes) => JSON.parse(String(bytes)) ?? {})
    .catch(() => Promise.reject(damaged));
  if (format > FORMAT) throw newerFormat(member.place, format, FORMAT);
  if (![borrowed_airports, moved_rows].every(Array.isArray)) throw damaged;
  return { file: member.name, tables: { borrowed_airports, moved_rows } };
}
