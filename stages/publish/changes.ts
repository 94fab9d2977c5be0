// Works out what a delivery (a NeTEx zip) changes for travellers, compared with the last one that was published.
import { localDate } from '../../base/dates.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { attachStore, withWorkDatabase } from '../../pipeline/stores.js';
import { FILES } from '../../pipeline/workspace.js';
import { compareTimetables } from '../../timetable/compare/compare.js';
import type { DifferenceSummary, Field } from '../../timetable/compare/difference.js';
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

/** The files to compare. A side is read from its `store` if it has one, which is much quicker than from its zip. */
type Sides = Record<'old' | 'new', { zip: string; store?: string }>;

/** A store has these fields of a stop. A delivery that leaves its stops to the national register does not. */
const OF_THE_REGISTER: Field[] = [
  { kind: 'stop', name: 'position' },
  { kind: 'stop', name: 'station' },
];

function compare(invocation: Invocation, sides: Sides): Promise<DifferenceSummary> {
  return withWorkDatabase(invocation, async (database) => {
    // The comparison reads the two timetables as the databases `old` and `new`.
    for (const [name, { zip, store }] of Object.entries(sides)) {
      if (store) await attachStore(database, name, store);
      else {
        await attachTimetableFile(database, zip);
        await setAside(database, name);
      }
    }
    const [timeZone = ''] = await database.texts('select time_zone from new.dataset');
    const hasOwnStops = (await database.count('new.dataset where has_own_stops')) > 0;
    const skipped = sides.old.store && !hasOwnStops ? OF_THE_REGISTER : [];
    await compareTimetables(database, { from: localDate(Date.now(), timeZone) }, skipped, () => {});
    const found = await summaryOf(database);
    return {
      ...found,
      notCompared: [...found.notCompared, ...skipped.map(({ name }) => name)],
      old: { ...found.old, path: sides.old.zip, unusable: {} },
      new: { ...found.new, path: sides.new.zip, unusable: {} },
    };
  });
}

/** Compares a zip, or else the workspace's timetable, with a delivery that went out. */
async function changesSince(invocation: Invocation, last: Publication, zip?: string): Promise<Outlook['changes']> {
  const { workspace } = invocation;
  // `Kept` is the workspace's folder of the deliveries that went out.
  const kept = new Kept(workspace);
  const old = kept.zipOf(last);
  if (!old) return null;
  const current = zip ? { zip } : { zip: workspace.path(FILES.delivery), store: workspace.path(FILES.target) };
  const compareWith = (store?: string): Promise<DifferenceSummary> =>
    compare(invocation, { old: { zip: old, store }, new: current });
  const store = zip ? undefined : kept.storeOf(last.digest);
  // A copy that turns out to be damaged must not hide what the zip can tell.
  const changes = await (store ? compareWith(store).catch(() => compareWith()) : compareWith());
  return { ...changes, since: last.uploadedAt };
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
