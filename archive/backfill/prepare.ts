// What a backfill does before its dumps: it finds out what the history has and lacks, and which settings to use. It
// stops, with nothing changed, if going on would lose a dump or change the history unasked.
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { listed } from '../../base/wording.js';
import { refreshRegister } from '../../formats/reference/register.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { quoted } from '../../settings/command.js';
import type { Settings } from '../../settings/definitions.js';
import { readReference } from '../../stages/load/reference.js';
import { checkSqlFolder } from '../../stages/stages.js';
import { listAsItIs } from '../history/commit.js';
import { type Examined, examine } from '../history/examine.js';
import { HISTORY_FORMAT, type HistoryFolder, historyIn } from '../history/folder.js';
import { hasFormat1, migrateFormat1 } from '../history/format-1.js';
import { allLosses, describeLosses, faultLine, type Losses, theDumps } from '../history/losses.js';
import type { Recorded } from '../history/records.js';
import {
  type Remembered,
  readRemembered,
  remember,
  SETTINGS_FILE,
  stillInForce,
  type WrittenSettings,
  withRemembered,
} from '../history/remembered.js';
import { checkOwnSql } from './check-own-sql.js';
import type { InHistory, PlannedDump } from './plan.js';
import { type DumpResult, readResults } from './results.js';
import { changesByDump, changesTo, redoMessage, rememberedBy, toRemember } from './settings.js';

export interface Preparation {
  /** The names of all dumps in the archive, also those that are for other shards or dates. */
  archived: ReadonlySet<string>;
  forgotten: string[];
  mayRedo: boolean;
  isDryRun: boolean;
  plan(invocation: Invocation, history: InHistory): PlannedDump[];
}

export interface Prepared {
  /** With the remembered settings. */
  invocation: Invocation;
  remembered: WrittenSettings;
  planned: PlannedDump[];
}

/** Fails at once on a fault that would otherwise be met once for each dump. */
async function checkBeforehand({ given: { settings }, observer, signal }: Invocation): Promise<void> {
  await refreshRegister(settings, observer, signal);
  await readReference(settings);
  checkSqlFolder(settings);
  await checkOwnSql(settings);
}

function checkForgotten({ forgotten, archived }: Preparation, isKnown: (dump: string) => boolean): void {
  const unknown = forgotten.filter((dump) => !isKnown(dump));
  if (unknown.length > 0) throw badInput(`--forget: this workspace does not have ${theDumps(unknown)}.`);
  const present = forgotten.filter((dump) => archived.has(dump));
  if (present.length > 0)
    throw badInput(
      `--forget: the archive has ${theDumps(present)}, which the next backfill would add again. Take that out of the archive first.`,
    );
}

/** `lostForGood` are the dumps that cannot be restored from this archive. */
export function cannotRestore(history: HistoryFolder, losses: Losses, lostForGood: string[]): Error {
  const forget = lostForGood.map((dump) => `--forget ${quoted(dump)}`);
  return badInput(
    `${describeLosses(history.folder, losses)}\n` +
      `Nothing has been deleted. If neither can be done, this gives up ${theDumps(lostForGood)} for good: ${forget.join(' ')}`,
  );
}

function warnOfFaults(invocation: Invocation, history: HistoryFolder, found: Examined, losses: Losses): void {
  const faults = [...losses.faults, ...found.listFaults].map(faultLine);
  const source = losses.needed.length > 0 ? ` from ${theDumps(losses.needed)}` : '';
  if (faults.length > 0)
    invocation.observer?.warn?.(`In ${history.folder}: ${listed(faults, 3)} The backfill mends that${source}.`);
}

/** The settings of the last backfill. If their file is lost, the last dump's record has them too. */
function lastSettings(asked: Invocation, history: HistoryFolder, found: Examined, records: Recorded[]): Remembered {
  const onFile = readRemembered(history);
  if (!onFile && history.found === HISTORY_FORMAT && found.lists.length > 0)
    asked.observer?.warn?.(`${history.path(SETTINGS_FILE)} is missing or damaged. The last dump's settings are used.`);
  return onFile ?? rememberedBy(records);
}

/** Asks for --redo if a dump that is to be run again was stored with other settings than the last backfill's. */
function redoOfDumps(redone: [string, DumpResult][], settings: Settings): string | undefined {
  // A failed run's result does not say what the history's record was made with.
  const others = changesByDump(
    redone.filter(([, { failure }]) => !failure),
    settings,
  );
  const changes = new Set([...others.values()].flat());
  return others.size > 0 ? redoMessage([...changes], [...others.keys()], new Set(others.keys())) : undefined;
}

/** The caller must hold the history's lock, unless it is a dry run. */
export async function prepare(database: Database, asked: Invocation, request: Preparation): Promise<Prepared> {
  const { archived, forgotten, isDryRun } = request;
  const work = asked.workspace.folder;
  const history = historyIn(work);
  if (!isDryRun) await migrateFormat1(database, history);
  // The results are read first, since another shard's worker writes its record before its result.
  const results = readResults(work);
  const found = await examine(database, history);
  const records = found.records.filter(({ is_replaced }) => !is_replaced);
  checkForgotten(
    request,
    (dump) => results.has(dump) || [...records, ...found.faults].some(({ file }) => history.isRecordOf(file, dump)),
  );

  const remembered = lastSettings(asked, history, found, records);
  const invocation = { ...asked, given: await withRemembered(asked.given, remembered.settings) };
  const { settings } = invocation.given;
  await checkBeforehand(invocation);

  const stored = records.map(({ dump }) => dump).filter((dump) => !forgotten.includes(dump));
  const lastResult = stored.flatMap((dump) => results.get(dump) ?? []).at(-1);
  const changes = stored.length > 0 && !request.mayRedo ? changesTo(remembered, lastResult, settings) : [];
  function askForRedo(message: string): void {
    if (!isDryRun) throw badInput(message);
    asked.observer?.warn?.(message);
  }
  if (changes.length > 0) askForRedo(redoMessage(changes, stored, archived));

  // A dry run does not migrate format 1. All its dumps are to be redone, since the code has changed.
  const losses =
    isDryRun && hasFormat1(history)
      ? { faults: [], needed: [] }
      : await allLosses(database, history, { found, results }, { settings, forgotten });
  const byName = new Map(records.map((record) => [record.dump, record]));
  const planned = request.plan(invocation, { records: byName, lost: new Set(losses.needed) });
  const atHand = new Set(planned.flatMap(({ task }) => (task ? [task.dump.name, task.renamedFrom] : [])));
  const redone = [...results].filter(([dump]) => atHand.has(dump) && byName.has(dump));
  const redo = changes.length === 0 && !request.mayRedo && redoOfDumps(redone, settings);
  if (redo) askForRedo(redo);

  const lacking = losses.needed.filter((dump) => !atHand.has(dump));
  if (lacking.length > 0 && lacking.every((dump) => archived.has(dump)))
    throw badInput(`${describeLosses(history.folder, losses)}\nRun it without --shard, --since and --until.`);
  if (lacking.length > 0) {
    const isAtHand = (dump: string): boolean => atHand.has(dump) || archived.has(dump);
    const { needed } = await allLosses(database, history, { found, results }, { settings, forgotten, isAtHand });
    const lostForGood = needed.filter((dump) => !isAtHand(dump));
    throw cannotRestore(history, losses, lostForGood);
  }
  warnOfFaults(invocation, history, found, losses);

  if (!isDryRun) {
    if (found.lists.length === 0 && found.records.some(({ is_new }) => !is_new)) await listAsItIs(history);
    await remember(history, toRemember(invocation.given));
  }
  return { invocation, planned, remembered: stillInForce(remembered.settings, asked.given) };
}
