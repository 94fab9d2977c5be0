// The fold goes through the history's dumps in the order of time, and stores what each one changes as its step.
// It starts from each dump's listing, which is all of its legs. A step is a file of events, such as that a leg is
// added, retimed or withdrawn. A dump's position is its place in time, from 1.
// A dump that lacks too many flights gets a verdict. While that refuses it, the flights that it lacks are not
// withdrawn.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { type Database, sqlString } from '../../../base/database.js';
import { addDays, DAY } from '../../../base/dates.js';
import { digestText } from '../../../base/digest.js';
import { readSql } from '../../../base/package.js';
import { digestCode } from '../../../pipeline/code.js';
import type { Settings } from '../../../settings/definitions.js';
import type { DumpRecord, HistoryFolder } from '../folder.js';
import { NO_BASE, type Step } from '../steps.js';
import { Judge, limitsOf, standingIn, type Verdict } from './judge.js';
import { Listings, showStoredEvents } from './listings.js';

/** One for each dump that has been folded so far. A dump that has lost nothing much has no verdict. */
type Verdicts = (Verdict | undefined)[];

/**
 * The step that each dump should have. Its id is a digest of all that it is made from: the step before it, the dump's
 * listing, this code and the limits on losses. So a step whose file exists is up to date.
 */
function plannedSteps(history: HistoryFolder, dumps: readonly DumpRecord[], settings: Settings): Step[] {
  const rules = [digestCode([new URL(import.meta.url)]), ...limitsOf(settings)];
  const steps: Step[] = [];
  for (const dump of dumps) {
    const base = steps.at(-1)?.id ?? NO_BASE;
    const id = digestText([base, dump.listing, ...rules].join()).slice(0, 16);
    steps.push(history.stepOf(dump, id, base));
  }
  return steps;
}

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
  const events = `(select ${sqlString(listing)} as listing, * from events where position = ${position})`;
  await history.writeRows(database, 'changes', step.file, `${events} order by flight, date, origin, turn`);
}

/** Removes the files of all other steps than these, and the whole listings that these have replaced. */
function tidy(history: HistoryFolder, steps: readonly Step[]): void {
  const kept = new Set(steps.flatMap((step) => [step.file, history.verdictFile(step)]));
  for (const file of [...history.files('changes'), ...history.files('verdicts')])
    if (!kept.has(file)) history.remove(file);

  // Any other listing is left for a day, since a worker may be about to write its record.
  const folded = new Set(steps.map(({ listing }) => history.listingFile(listing)));
  const isAbandoned = (file: string): boolean =>
    (statSync(join(history.folder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0) < Date.now() - DAY;
  for (const file of history.files('_new')) if (folded.has(file) || isAbandoned(file)) history.remove(file);
}

/** Folds the dumps from the first one whose step is missing. Only one process may fold a history at a time. */
export async function fold(
  database: Database,
  history: HistoryFolder,
  settings: Settings,
  progress?: (done: number, total: number) => void,
): Promise<void> {
  if (history.files('dumps').length === 0) return;
  const dumps = await history.loadDumps(database);
  const steps = plannedSteps(history, dumps, settings);
  const first = steps.findIndex(({ file }) => !history.has(file));
  if (first < 0) return tidy(history, steps);

  // The fold's tables take their columns from this view, which needs no files for that.
  await history.showFiles(database, 'changes', []);
  await database.runFile('archive/history/fold/tables.sql');
  const missing = steps.slice(first);
  const listings = new Listings(database, history);
  await listings.unfold(missing.map(({ listing }) => listing));
  const verdicts = await resume(database, history, steps.slice(0, first), dumps);
  const judge = await Judge.open(database, dumps, settings);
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
  tidy(history, steps);
}
