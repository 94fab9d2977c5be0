// The fold goes through the history's dumps in the order of time, and stores what each one changes as its step.
// It starts from each dump's listing, which is all of its legs. A step is a file of events, such as that a leg is
// added, retimed or withdrawn. A dump's position is its place in time, from 1.
// A dump that lacks too many flights gets a verdict. While that refuses it, the flights that it lacks are in doubt.
import { type Database, sqlString } from '../../../base/database.js';
import { addDays } from '../../../base/dates.js';
import { readSql } from '../../../base/package.js';
import type { Settings } from '../../../settings/definitions.js';
import type { HistoryFolder } from '../folder.js';
import type { DumpRecord } from '../records.js';
import { Series, type Step } from '../steps.js';
import { Judge, standingIn, type Verdict } from './judge.js';
import { Listings, showStoredEvents } from './listings.js';
import { plannedSteps } from './planned-steps.js';

export interface FoldRequest {
  dumps: readonly DumpRecord[];
  settings: Settings;
  progress?(done: number, total: number): void;
}

/** One for each dump that has been folded so far. A dump that has lost nothing much has no verdict. */
type Verdicts = (Verdict | undefined)[];

/**
 * The first date that the dumps still to be folded can change. That is the first date of those dumps and of the last
 * folded one. While a loss is in doubt, it is that of the dump where the loss began, which may yet be withdrawn from.
 */
function firstOpenDate(dumps: readonly DumpRecord[], verdicts: Verdicts): string {
  const lossesBegan = Object.values(standingIn(verdicts.at(-1)));
  const position = Math.min(verdicts.length, ...lossesBegan);
  const openDumps = dumps.slice(Math.max(0, position - 1));
  const [firstDate = '9999-12-31'] = openDumps.flatMap(({ first_date }) => first_date ?? []).sort();
  return addDays(firstDate, -1);
}

/** Reads back what the steps that are done say of the dates that can still change, and gives their verdicts. */
async function resume(
  database: Database,
  history: HistoryFolder,
  done: readonly Step[],
  dumps: readonly DumpRecord[],
): Promise<Verdicts> {
  await history.showFiles(database, 'verdicts', history.verdictFilesOf(done));
  const stored = await database.tableRows('history_files.verdicts');
  const verdicts = done.map((step) => stored.find(({ listing }) => listing === step.listing));
  const since = firstOpenDate(dumps, verdicts);
  const isOpen = (dump?: DumpRecord): boolean => (dump?.last_date ?? '') >= since;
  // A step has events on the dates of its own dump, and on those of the dump before it.
  const needed = done.filter((_, index) => isOpen(dumps[index]) || isOpen(dumps[index - 1]));
  if (needed.length > 0) {
    await showStoredEvents(database, history, done, needed);
    await database.runFile('archive/history/fold/resume.sql', { since });
  }
  return verdicts;
}

/** Finds the known leg, if any, that each changed leg of the dump at a position is a new version of. */
async function pairLegs(database: Database, position: number): Promise<void> {
  await database.runFile('archive/history/fold/offer.sql', { position });
  await database.runFile('archive/history/fold/unsettled.sql');
  for (;;) {
    const [inserted] = await database.texts(readSql('archive/history/fold/pairs.sql'));
    if (Number(inserted) === 0) return;
  }
}

async function addEvents(database: Database, verdict?: Verdict): Promise<void> {
  await database.runFile('archive/history/fold/events.sql', { withdraws: !verdict?.is_refused });
  if (verdict && !verdict.is_refused)
    await database.runFile('archive/history/fold/believed.sql', { standing: verdict.standing });
}

/** The file of changes comes last, since it marks the step as done. */
async function writeStep(
  database: Database,
  history: HistoryFolder,
  { step, position, verdict }: { step: Step; position: number; verdict?: Verdict },
): Promise<void> {
  const { listing } = step;
  if (verdict) {
    const row = '(select $listing as listing, $loss as loss, $is_refused as is_refused, $standing as standing)';
    await history.writeRows(database, 'verdicts', history.verdictFile(step), row, { listing, ...verdict });
  }
  history.unsound.delete(history.verdictFile(step));
  const events = `(select ${sqlString(listing)} as listing, * from events where position = ${position})`;
  await history.writeRows(database, 'changes', step.file, `${events} order by flight, date, origin, turn`);
}

/**
 * Writes the steps of the dumps in `history_dumps` that are missing, and gives all their steps. It removes nothing.
 * It ends early at a dump whose legs are lost. Only one process may fold a history at a time.
 */
export async function fold(
  database: Database,
  history: HistoryFolder,
  { dumps, settings, progress }: FoldRequest,
): Promise<Step[]> {
  const steps = plannedSteps(history, dumps, settings);
  const isDone = (step: Step): boolean => history.has(step.file) && !history.unsound.has(history.verdictFile(step));
  if (steps.every(isDone)) return steps;

  const listings = new Listings(database, history);
  const judge = await Judge.open(database, dumps, settings);
  // Each round does one unbroken stretch of missing steps. After a lost file, the steps that follow may be there.
  for (;;) {
    const first = steps.findIndex((step) => !isDone(step));
    if (first < 0) return steps;
    const series = new Series(history.steps);
    const isToDo = (step: Step): boolean => !isDone(step) && history.hasLegs(step.listing, series);
    const end = steps.findIndex((step, index) => index >= first && !isToDo(step));
    const missing = steps.slice(first, end < 0 ? undefined : end);
    if (missing.length === 0) return steps;

    // The fold's tables take their columns from this view, which needs no files for that.
    await history.showFiles(database, 'changes', []);
    await database.runFile('archive/history/fold/tables.sql');
    await listings.unfold(missing.map(({ listing }) => listing));
    const verdicts = await resume(database, history, steps.slice(0, first), dumps);
    for (const [index, step] of missing.entries()) {
      progress?.(index, missing.length);
      const position = first + index + 1;
      await listings.show(step.listing);
      await pairLegs(database, position);
      const verdict = await judge.verdictOn(verdicts);
      verdicts.push(verdict);
      await addEvents(database, verdict);
      await writeStep(database, history, { step, position, verdict });
      await database.runFile('archive/history/fold/remember.sql', { position, since: firstOpenDate(dumps, verdicts) });
    }
  }
}
