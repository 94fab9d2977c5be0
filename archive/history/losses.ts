// Works out which dumps a damaged history has lost, and says what would restore them.
// A step is the file of what one dump changed. It builds on the step before it, so one lost step hides all later ones.
import { basename } from 'node:path';
import type { Database } from '../../base/database.js';
import { counted, listed } from '../../base/wording.js';
import type { Settings } from '../../settings/definitions.js';
import type { DumpResult } from '../backfill/results.js';
import { type Examined, type Fault, isRecordFile } from './examine.js';
import { plannedSteps } from './fold/planned-steps.js';
import type { HistoryFolder } from './folder.js';
import { type DumpRecord, loadDumps, type Recorded } from './records.js';
import { Series } from './steps.js';

export interface Losses {
  faults: Fault[];
  /** The dumps that must be read again for the history to be whole. */
  needed: string[];
}

export interface LossChoices {
  settings: Settings;
  /** The dumps that are to leave the history. */
  forgotten?: string[];
  /** Whether a dump can be read again. If it cannot, the dumps that build on it are needed too. */
  isAtHand?(dump: string): boolean;
}

/** Whether the legs of any of these dumps cannot be read. */
export const lacksLegs = (history: HistoryFolder, dumps: readonly DumpRecord[]): boolean => {
  const series = new Series(history.steps);
  return !dumps.every(({ listing }) => history.hasLegs(listing, series));
};

/** The dumps whose legs are lost. When a lost step is made again, under its old name, those after it are found again. */
async function lostLegs(database: Database, history: HistoryFolder, choices: LossChoices): Promise<DumpRecord[]> {
  const { settings, forgotten, isAtHand = () => true } = choices;
  const series = new Series(history.steps);
  const isStored = ({ listing }: DumpRecord): boolean => history.hasLegs(listing, series);
  const wanted = await loadDumps(database, { forgotten });
  if (wanted.every(isStored)) return [];

  const folded = await loadDumps(database, { asLastFolded: true });
  const steps = plannedSteps(history, folded, settings);
  const lost: DumpRecord[] = [];
  for (const [index, step] of steps.entries()) {
    const dump = folded[index] as DumpRecord;
    const isLost = !isStored(dump);
    const isWanted = wanted.some(({ listing }) => listing === dump.listing);
    if (isLost && isWanted) lost.push(dump);
    if (!isLost || (isWanted && isAtHand(dump.dump))) series.add(step);
  }
  return [...lost, ...wanted.filter((dump) => dump.is_new && !isStored(dump))];
}

/** The name of a folded dump's file of changes, with a star for the part that depends on the fold. */
export const changesFileOf = ({ listing, dump_date }: DumpRecord): string =>
  `changes/dump_date=${dump_date}/${listing}-*.parquet`;

/** Where a dump's legs should be, for when no list of files says what is missing. */
const legsFileOf = (history: HistoryFolder, dump: DumpRecord): string =>
  dump.is_new ? history.listingFile(dump.listing) : changesFileOf(dump);

async function lossesOf(
  database: Database,
  history: HistoryFolder,
  { faults }: Examined,
  choices: LossChoices,
): Promise<Losses> {
  const { forgotten = [] } = choices;
  const unrecorded = faults
    .filter(({ file }) => isRecordFile(file) && !forgotten.some((dump) => history.isRecordOf(file, dump)))
    .map(({ file }) => basename(file, '.parquet'));
  const lost = await lostLegs(database, history, choices);
  const needed = [...new Set([...unrecorded, ...lost.map(({ dump }) => dump)])];
  const [first] = lost;
  if (!first || faults.some(({ file }) => !isRecordFile(file))) return { faults, needed };
  const damaged = [...history.unsound].find((file) => file.includes(first.listing));
  const fault: Fault = damaged
    ? { file: damaged, fault: 'damaged' }
    : { file: legsFileOf(history, first), fault: 'missing' };
  return { faults: [...faults, fault], needed };
}

/** The dumps that went into the history, by their results, and that it has no record of. `known` ones are left out. */
export function unrecordedIn(results: Map<string, DumpResult>, records: Recorded[], known: string[]): Losses {
  const names = new Set([...known, ...records.map(({ dump }) => dump)]);
  const needed = [...results]
    .filter(([name, { history }]) => history && !names.has(name) && !names.has(history.dump))
    .map(([name]) => name);
  return { needed, faults: needed.map((dump) => ({ file: `dumps/*/${dump}.parquet`, fault: 'missing' })) };
}

/** What the history has lost, by its own list of files and by the dumps' results. */
export async function allLosses(
  database: Database,
  history: HistoryFolder,
  { found, results }: { found: Examined; results: Map<string, DumpResult> },
  choices: LossChoices,
): Promise<Losses> {
  const { faults, needed } = await lossesOf(database, history, found, choices);
  const unrecorded = unrecordedIn(results, found.records, [...needed, ...(choices.forgotten ?? [])]);
  return { faults: [...faults, ...unrecorded.faults], needed: [...needed, ...unrecorded.needed] };
}

const MOST_FAULTS = 10;

export const faultLine = ({ file, fault }: Fault): string => `${file} is ${fault}.`;

export const theDumps = (names: string[]): string =>
  `the ${names.length === 1 ? 'dump' : counted(names.length, 'dump')} ${listed(names, 10)}`;

/** Names the files, and what would restore them. `folder` is the history's. */
export function describeLosses(folder: string, { faults, needed }: Losses): string {
  const lines = faults.slice(0, MOST_FAULTS).map((fault) => `  ${faultLine(fault)}`);
  if (faults.length > MOST_FAULTS) lines.push(`  So are ${counted(faults.length - MOST_FAULTS, 'more file')}.`);
  const restore = `Restore ${faults.length === 1 ? 'that file' : 'those files'} from a backup`;
  const advice =
    needed.length > 0
      ? `${restore}, or run the backfill on an archive that has ${theDumps(needed)}.`
      : `${restore}, or run the backfill again, which can repair this without the old dumps.`;
  return [`The history in ${folder} is incomplete or damaged:`, ...lines, advice].join('\n');
}
