// A file or a column that is not read is only counted as not carried. But one whose name is nearly that of a missing
// one could change dates, times or stops for any trip, so it refuses the feed.
import { posix } from 'node:path';
import { badInput } from '../../base/failure.js';
import type { Member } from '../../base/files/member.js';
import { nearMatches } from '../../base/wording.js';

/** The optional files on which dates and times depend, each with a column that no other file has. */
const BEARING_FILES = { calendar: 'monday', calendar_dates: 'exception_type', frequencies: 'headway_secs' };
/** The optional columns of stop_times.txt on which times and stops depend. */
const BEARING_COLUMNS = ['arrival_time', 'departure_time', 'pickup_type', 'drop_off_type'];

/** The first bytes of a file, which hold its header. Without its zero bytes, UTF-16 reads as ASCII too. */
async function startOf(member: Member): Promise<string> {
  for await (const chunk of member.bytes()) return chunk.toString('latin1', 0, 2000).replaceAll('\0', '').toLowerCase();
  return '';
}

/** Refuses a file that has the columns of a missing one. `present` has the names of those that are read. */
export async function refuseMisnamedFile(unread: Member[], present: string[]): Promise<void> {
  const missing = Object.entries(BEARING_FILES).filter(([name]) => !present.includes(name));
  for (const member of unread) {
    // An extension such as calendar_notes.txt has a similar name, and other columns.
    const stem = posix
      .basename(member.name)
      .replace(/(\.(txt|csv))+$/i, '')
      .replace(/y$/i, 'ies');
    for (const [meant, column] of missing) {
      if (nearMatches(stem, [meant]).length > 0 && (await startOf(member)).includes(column))
        throw badInput(`${member.place} seems to be ${meant}.txt. Rename it, or remove it if it is something else.`);
    }
  }
}

/** `unread` has the filled columns of a file that are not read, and `present` all that it has. */
export function refuseMisspeltColumn(member: Member, unread: string[], present: string[]): void {
  const missing = BEARING_COLUMNS.filter((name) => !present.includes(name));
  for (const name of unread) {
    const [meant] = nearMatches(name, missing);
    // A pickup_time is no misspelt pickup_type.
    if (meant && name !== meant.replace(/type$/, 'time'))
      throw badInput(
        `${member.place}: the column "${name}" looks like a misspelling of ${meant}. Name it ${meant}, or remove it if it is something else.`,
      );
  }
}
