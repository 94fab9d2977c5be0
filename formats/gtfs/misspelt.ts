// A file or a column that is not read is only counted as not carried. But one whose name is nearly that of a missing
// one could change dates, times or stops for any trip, so it refuses the feed.
import { posix } from 'node:path';
import { badInput } from '../../base/failure.js';
import type { Member } from '../../base/files/member.js';
import { nearMatches } from '../../base/wording.js';

/** The optional files and columns of stop_times.txt on which dates, times and stops depend. */
const BEARING_FILES = ['calendar', 'calendar_dates', 'frequencies'];
const BEARING_COLUMNS = ['arrival_time', 'departure_time', 'pickup_type', 'drop_off_type'];

/** `present` has the names of the files that are read, without ".txt". */
export function refuseMisspeltFile(unread: Member[], present: string[]): void {
  const missing = BEARING_FILES.filter((name) => !present.includes(name));
  for (const { name, place } of unread) {
    const stem = posix.basename(name).replace(/(\.(txt|csv))+$/i, '');
    const [meant] = nearMatches(stem.replace(/^frequency$/i, 'frequencies'), missing);
    if (meant) throw badInput(`${place} seems to be ${meant}.txt. Rename it, or remove it if it is something else.`);
  }
}

/** `unread` has the filled columns of a file that are not read, and `present` all that it has. */
export function refuseMisspeltColumn(member: Member, unread: string[], present: string[]): void {
  const missing = BEARING_COLUMNS.filter((name) => !present.includes(name));
  for (const name of unread) {
    const [meant] = nearMatches(name, missing);
    if (meant)
      throw badInput(
        `${member.place}: the column "${name}" looks like a misspelling of ${meant}. Head it ${meant}, or remove it if it is something else.`,
      );
  }
}
