// The command `verify`: checks a whole history, as after a restore from a backup. It changes nothing.
import { existsSync } from 'node:fs';
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { withWorkDatabase } from '../../pipeline/stores.js';
import { readResults } from '../backfill/results.js';
import type { Fault } from './examine.js';
import { showStoredEvents } from './fold/listings.js';
import { HISTORY_FORMAT, type HistoryFolder, hasHistory, historyIn } from './folder.js';
import { changesFileOf, describeLosses, type Losses, unrecordedIn } from './losses.js';
import { loadDumps } from './records.js';
import { readRemembered, SETTINGS_FILE } from './remembered.js';
import type { Step } from './steps.js';
import { openHistory } from './views.js';

export interface Verified extends Losses {
  /** True if every file is as it was written, and each dump's legs can be read back as they were recorded. */
  isWhole: boolean;
  /** How many dumps were read back. */
  dumps: number;
  /** What is wrong and what would restore it, in words. */
  message?: string;
}

/** Reads each dump's legs back from the steps, and gives those that are not as their record says. */
async function misread(database: Database, history: HistoryFolder, steps: Step[]): Promise<Losses> {
  await history.showFiles(database, 'changes', []);
  await database.runFile('archive/history/fold/tables.sql');
  await showStoredEvents(database, history, steps);
  await database.fillTemporary('archive/history/fold/listed_periods.sql');
  await database.runFile('archive/history/record/digest_macros.sql');
  const stored = await database.rowsOf('archive/history/stored_digests.sql');
  const digests = new Map(stored.map(({ listing, legs_digest }) => [listing, legs_digest]));
  const dumps = await loadDumps(database);
  const differing = dumps.filter(({ listing, legs_digest }) => digests.get(listing) !== legs_digest);
  // The later dumps build on the first one's file, so that is the one to blame.
  const [first] = differing;
  const faults: Fault[] = first ? [{ file: changesFileOf(first), fault: 'damaged' }] : [];
  return { faults, needed: differing.map(({ dump }) => dump) };
}

/** The faults in the two small files that hold no dumps. */
function sideFaults(history: HistoryFolder): Fault[] {
  const faultOf = (file: string): Fault => ({ file, fault: existsSync(history.path(file)) ? 'damaged' : 'missing' });
  if (!history.found) return [faultOf('_format.json')];
  return history.found === HISTORY_FORMAT && !readRemembered(history) ? [faultOf(SETTINGS_FILE)] : [];
}

export function verify(invocation: Invocation): Promise<Verified> {
  const work = invocation.workspace.folder;
  if (!hasHistory(work)) throw badInput(`${work} has no history.\nName a backfill's workspace with --work.`);
  return withWorkDatabase(invocation, async (database) => {
    const original = historyIn(work);
    const results = readResults(work);
    const opened = await openHistory(database, invocation);
    const { history, found } = opened;
    const lost = 'losses' in opened ? opened.losses : await misread(database, history, opened.steps);
    const unrecorded = unrecordedIn(results, found.records, lost.needed);
    const faults = [...lost.faults, ...unrecorded.faults, ...found.listFaults, ...sideFaults(original)];
    const losses = { faults, needed: [...lost.needed, ...unrecorded.needed] };
    const dumps = 'steps' in opened ? opened.steps.length : 0;
    if (faults.length === 0) return { isWhole: true, dumps, ...losses };
    return { isWhole: false, dumps, ...losses, message: describeLosses(original.folder, losses) };
  });
}
