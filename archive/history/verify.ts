// The command `verify`: checks a whole history, as after a restore from a backup. It changes nothing.
import { existsSync } from 'node:fs';
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { withWorkDatabase } from '../../pipeline/stores.js';
import { readResults } from '../backfill/results.js';
import type { Fault } from './examine.js';
import { Listings } from './fold/listings.js';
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
async function misread(
  database: Database,
  history: HistoryFolder,
  steps: Step[],
  invocation: Invocation,
): Promise<Losses> {
  const dumps = await loadDumps(database);
  await history.showFiles(database, 'changes', []);
  await database.runFile('archive/history/fold/tables.sql');
  const listings = new Listings(database, history);
  await listings.unfold(steps.map(({ listing }) => listing));
  const losses: Losses = { faults: [], needed: [] };
  for (const [index, record] of dumps.entries()) {
    const { dump, listing, legs_digest } = record;
    invocation.observer?.progress?.(`the history, ${index} of ${dumps.length} dumps`);
    await listings.show(listing);
    await database.run('create or replace temp view listing as from dump_legs');
    if ((await database.rowOf('archive/history/record/legs_digest.sql')).legs_digest === legs_digest) continue;
    // The later dumps build on this one's file, so that is the one to blame.
    if (losses.needed.length === 0) losses.faults.push({ file: changesFileOf(record), fault: 'damaged' });
    losses.needed.push(dump);
  }
  return losses;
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
    const lost = 'losses' in opened ? opened.losses : await misread(database, history, opened.steps, invocation);
    const unrecorded = unrecordedIn(results, found.records, lost.needed);
    const faults = [...lost.faults, ...unrecorded.faults, ...found.listFaults, ...sideFaults(original)];
    const losses = { faults, needed: [...lost.needed, ...unrecorded.needed] };
    const dumps = 'steps' in opened ? opened.steps.length : 0;
    if (faults.length === 0) return { isWhole: true, dumps, ...losses };
    return { isWhole: false, dumps, ...losses, message: describeLosses(original.folder, losses) };
  });
}
