// The work of the import stage: it derives the timetable from GTFS, NeTEx or a merge, and counts what is left out.
import { basename } from 'node:path';
import type { Database } from '../../base/database.js';
import { badInput, type Failure } from '../../base/failure.js';
import type { RowOf } from '../../base/sql-files.js';
import { counted, figure } from '../../base/wording.js';
import { type InputFormat, MERGED_FORMAT } from '../../formats/formats.js';
import { mergeFacts } from '../../formats/merged/account/account.js';
import { mergeWarnings } from '../../formats/merged/account/warnings.js';
import { factsOf, type StageContext, type StageResult, type Warning } from '../../pipeline/stage.js';
import { TIMETABLE_TESTS } from '../../timetable/checks.js';
import { dateFacts } from '../../timetable/facts.js';
import { termsOf } from '../../timetable/travel/terms.js';
import { timetableFixNotes, withFixedTimetable } from '../fixes/timetable.js';
import { load } from '../load/stage.js';
import { deriveTimetable } from './derive.js';
import { isFlawInInput, wasMeantToRun } from './reasons.js';
import { type ImportFacts, importSchemas } from './stage.js';
import type { ZoneSettingRole } from './time-zone.js';

/** Up to this many unusable journeys never stop a run, however small the input is. */
const ALWAYS_TOLERATED = 10;

/** The journeys that were left out for one reason. */
type LeftOut = RowOf<'stages/import/left_out_totals.sql'>;

const warningOf = ({ reason, journeys, example }: LeftOut): Warning => ({
  kind: 'left_out',
  subject: reason,
  message: `Left out as ${reason}: ${counted(journeys, 'journey')}, such as ${example}.`,
});

const lostJourneyWarnings = (leftOut: LeftOut[]): Warning[] =>
  leftOut.filter(({ reason }) => wasMeantToRun(reason)).map(warningOf);

const refusal = (sentence: string, warnings: Warning[]): Failure =>
  badInput([sentence, ...warnings.map(({ message }) => message)].join('\n'));

/** A reference that finds nothing may be why no journey has a date, so those are named too. */
async function noJourneyRuns(database: Database, input: string, leftOut: LeftOut[]): Promise<Failure> {
  const references = (await noteWarnings(database)).filter(({ kind }) => kind === 'unknown_reference');
  const totals = leftOut.map(({ reason, journeys }) => `${figure(journeys)} ${reason}`);
  const why = totals.length > 0 ? ` (${totals.join(', ')})` : '';
  return refusal(`${input} has no journey that runs${why}.`, [...lostJourneyWarnings(leftOut), ...references]);
}

/**
 * Refuses an input in which flaws rule out more than `maxPercent` of the journeys. They are counted by their place in
 * the input, such as a file and a row, so a GTFS trip with frequencies counts once.
 */
async function refuseTooManyFlaws(
  database: Database,
  input: string,
  leftOut: LeftOut[],
  maxPercent: number,
): Promise<void> {
  const flaws = leftOut.filter(({ reason }) => isFlawInInput(reason));
  const unusable = flaws.reduce((total, { entries }) => total + entries, 0);
  const all = await database.count('(select distinct place from target.imported_journeys)');
  if (unusable <= ALWAYS_TOLERATED || unusable * 100 <= all * maxPercent) return;
  const share = `${figure(unusable)} of the ${figure(all)} journeys in ${input}`;
  throw refusal(`${share} cannot be used, which is more than ${maxPercent}% (maxUnusable).`, flaws.map(warningOf));
}

/** The remarks that the stage's SQL has made about how the input was read. */
async function noteWarnings(database: Database): Promise<Warning[]> {
  const notes = await database.tableRows('target.import_notes', 'order by kind, message');
  return notes.map(({ kind, message }) => ({ kind: kind ?? '', subject: kind ?? '', message: message ?? '' }));
}

/** Tells of the stops that the stop register lacks, and how to save the quays that are proposed for them. */
async function proposedQuayWarnings(database: Database, work: string): Promise<Warning[]> {
  const stops = await database.count('target.proposed_quays');
  if (stops === 0) return [];
  const quays = await database.count('target.proposed_quays where quay_id is not null');
  const message =
    `The stop register does not have ${counted(stops, 'stop')}, and a quay is proposed for ${figure(quays)}. ` +
    'To use the proposals, save them with this command, check them, and name the file in the setting quays: ' +
    `rutefly sql "from target.proposed_quays" --out quays.csv --work ${work}`;
  return [{ kind: 'proposed_quays', subject: 'quays', message }];
}

function zoneRoleFor(format: InputFormat, isMergeInput: boolean): ZoneSettingRole {
  if (isMergeInput) return 'fallback';
  return format === MERGED_FORMAT ? 'convertTo' : 'override';
}

export async function run(
  context: StageContext,
  format: InputFormat,
  isMergeInput: boolean,
): Promise<StageResult<ImportFacts>> {
  const { settings } = context;
  const work = context.draft.workspace.folder;
  const { dump = 'The input' } = factsOf(load, context.records) ?? {};
  // The inputs of a merge have each been fixed, and held to maxUnusable, in their own workspace.
  const isMerge = format === MERGED_FORMAT;
  const steps = await context.sqlSteps(...importSchemas(format));
  const { database } = steps;

  const input = isMergeInput ? basename(work) : undefined;
  const dropsDuplicates = settings.duplicateJourneys === 'drop';
  const merge = isMerge ? { ...termsOf(settings), dropsDuplicates } : undefined;
  const derive = (): Promise<void> =>
    deriveTimetable(steps, format, { ...settings, input, merge }, zoneRoleFor(format, isMergeInput));
  await (isMerge ? derive() : withFixedTimetable(database, context, derive));

  const leftOut = await database.rowsOf('stages/import/left_out_totals.sql');
  const journeyCount = await database.count('target.journeys');
  if (journeyCount === 0) throw await noJourneyRuns(database, dump, leftOut);
  if (!isMerge) await refuseTooManyFlaws(database, dump, leftOut, settings.maxUnusable);
  await steps.test(TIMETABLE_TESTS);
  if ((await database.count("target.dataset where time_zone = ''")) > 0)
    throw badInput(`${dump} names no time zone.\nGive one with --set timeZone=Europe/Oslo.`);

  const fixNotes = await timetableFixNotes(database, isMerge ? [] : (settings.fixes ?? []));
  // The things other than journeys that the input has and the timetable lacks, counted by kind.
  const notCarried = await database.rowsOf('stages/import/not_carried.sql');
  const ofMerge = isMerge ? await mergeFacts(database) : undefined;
  return {
    rowsIn: await database.count('target.imported_journeys'),
    rowsOut: journeyCount,
    facts: {
      ...(await dateFacts(database, 'target.')),
      lines: await database.count('target.lines'),
      codespace: (await database.texts('select codespace from target.dataset'))[0],
      leftOut: Object.fromEntries(leftOut.map(({ reason, journeys }) => [reason, journeys])),
      notCarried: Object.fromEntries(notCarried.map(({ what, total }) => [what, total])),
      fixes: fixNotes.fixes,
      merge: ofMerge,
    },
    warnings: [
      ...lostJourneyWarnings(leftOut),
      ...(await noteWarnings(database)),
      ...fixNotes.warnings,
      ...(ofMerge ? mergeWarnings(ofMerge, work) : []),
      // A merge proposes quays once, for all its inputs.
      ...(isMergeInput ? [] : await proposedQuayWarnings(database, work)),
    ],
  };
}
