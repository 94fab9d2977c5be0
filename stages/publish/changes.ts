// Works out what a delivery (a NeTEx zip) changes for travellers, compared with the last one that was published.
import { localDate } from '../../base/dates.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { attachStore, withWorkDatabase } from '../../pipeline/stores.js';
import { FILES } from '../../pipeline/workspace.js';
import { compareTimetables } from '../../timetable/compare/compare.js';
import type { DifferenceSummary } from '../../timetable/compare/difference.js';
import { summaryOf } from '../../timetable/compare/summary.js';
import { attachTimetableFile, setAside } from '../import/attach-file.js';
import { Kept } from './kept.js';
import type { Advice } from './night/advice.js';
import type { Publication } from './publications.js';
import type { Verdict } from './verdict.js';

/** What `publish --dry-run` and the report say: the verdict on a delivery, and what it would change. */
export interface Outlook extends Verdict, Advice {
  judgedAt: string;
  /** What `diff` says from today on, against the delivery that went out at `since`. Null if none is kept. */
  changes: (DifferenceSummary & { since: string }) | null;
}

/** Compares a zip, or else the workspace's timetable, with a delivery that went out. */
function changesSince(invocation: Invocation, last: Publication, zip?: string): Promise<Outlook['changes']> {
  return withWorkDatabase(invocation, async (database) => {
    // `Kept` is the workspace's folder of the deliveries that went out.
    const old = new Kept(invocation.workspace).zipOf(last);
    if (!old) return null;
    // The comparison reads the two timetables as the databases `old` and `new`.
    await attachTimetableFile(database, old);
    await setAside(database, 'old');
    if (zip) {
      await attachTimetableFile(database, zip);
      await setAside(database, 'new');
    } else await attachStore(database, 'new', invocation.workspace.path(FILES.target));
    const current = zip ?? invocation.workspace.path(FILES.delivery);
    const [timeZone = ''] = await database.texts('select time_zone from new.dataset');
    await compareTimetables(database, { from: localDate(Date.now(), timeZone) }, [], () => {});
    const found = await summaryOf(database);
    const sides = {
      old: { ...found.old, path: old, unusable: {} },
      new: { ...found.new, path: current, unusable: {} },
    };
    return { ...found, ...sides, since: last.uploadedAt };
  });
}

export const outlookOf = async (
  invocation: Invocation,
  { refusals, overruled, isOut }: Verdict,
  last?: Publication,
  zip?: string,
): Promise<Outlook> => ({
  refusals,
  overruled,
  isOut,
  judgedAt: new Date().toISOString(),
  changes: last ? await changesSince(invocation, last, zip) : null,
});
