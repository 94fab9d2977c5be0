import { basename } from 'node:path';
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { counted, figure } from '../../base/wording.js';
import { type InputFormat, MERGED_FORMAT } from '../../formats/formats.js';
import { factsOf, type StageContext, type StageResult, type Warning } from '../../pipeline/stage.js';
import { requireWholeJourneys } from '../../timetable/checks.js';
import { dateFacts } from '../../timetable/facts.js';
import { timetableFixNotes, withFixedTimetable } from '../fixes/timetable.js';
import { load } from '../load/stage.js';
import { deriveTimetable, importSchemas } from './derive.js';
import { isFlawInInput, wasMeantToRun } from './reasons.js';
import type { ImportFacts } from './stage.js';

/** So many unusable journeys never stop a run, however small the input. */
const HANDFUL = 10;

interface LeftOut {
  reason: string;
  total: number;
  /** A trip with frequencies is one, however often it runs. */
  places: number;
  example: string;
}

const LEFT_OUT = `
  select reason, count(*) as total, count(distinct place) as places,
    arg_min(concat(id, ' (' || place || ')', '. ' || detail), abs(journey_key)) as example
  from target.left_out_journeys group by all order by total desc, reason`;

const told = ({ reason, total, example }: LeftOut): Warning => ({
  kind: 'left_out',
  subject: reason,
  message: `Left out as ${reason}: ${counted(total, 'journey')}, such as ${example}.`,
});

async function refuseTooMany(
  database: Database,
  input: string,
  leftOut: LeftOut[],
  maxUnusable: number,
): Promise<void> {
  const flaws = leftOut.filter(({ reason }) => isFlawInInput(reason));
  const unusable = flaws.reduce((total, { places }) => total + places, 0);
  const all = await database.count('(select distinct place from target.imported_journeys)');
  if (unusable > HANDFUL && unusable * 100 > all * maxUnusable)
    throw badInput(
      `${figure(unusable)} of the ${figure(all)} journeys in ${input} cannot be used, which is more than ${maxUnusable}% (maxUnusable).\n${flaws.map((flaw) => told(flaw).message).join('\n')}`,
    );
}

async function proposal(database: Database, work: string): Promise<Warning[]> {
  const { stops, quays } = await database.row<{ stops: number; quays: number }>(
    'select count(*) as stops, count(quay_id) as quays from target.proposed_quays',
  );
  const message = `The stop register does not have ${counted(stops, 'stop')}, and a quay is proposed for ${figure(quays)}. To save that table, check it and name it in the setting quays: rutefly sql "from target.proposed_quays" --out quays.csv --work ${work}`;
  return stops > 0 ? [{ kind: 'proposed_quays', subject: 'quays', message }] : [];
}

export async function run(
  context: StageContext,
  format: InputFormat,
  isPart: boolean,
): Promise<StageResult<ImportFacts>> {
  const { settings } = context;
  const { dump = 'The input' } = factsOf(load, context.records) ?? {};
  const isMerged = format === MERGED_FORMAT;
  const steps = await context.sqlSteps(...importSchemas(format));
  const { database } = steps;
  const zoneSetting = isPart ? 'yields' : isMerged ? 'receives' : 'replaces';
  const input = isPart ? basename(context.draft.workspace.folder) : undefined;
  const derive = (): Promise<void> => deriveTimetable(steps, format, { ...settings, input }, zoneSetting);
  // The inputs of a merge have each been fixed in their own workspace.
  await (isMerged ? derive() : withFixedTimetable(database, context, derive));

  const leftOut = await database.rows<LeftOut>(LEFT_OUT);
  const faults = leftOut.filter(({ reason }) => wasMeantToRun(reason)).map(told);
  const journeys = await database.count('target.journeys');
  if (journeys === 0) {
    const why = leftOut.map(({ reason, total }) => `${figure(total)} ${reason}`);
    throw badInput(
      [
        `${dump} has no journey that runs${why.length > 0 ? ` (${why.join(', ')})` : ''}.`,
        ...faults.map(({ message }) => message),
      ].join('\n'),
    );
  }
  // Each input of a merge has been judged by itself.
  if (!isMerged) await refuseTooMany(database, dump, leftOut, settings.maxUnusable);
  await requireWholeJourneys(database);
  if ((await database.count("target.dataset where time_zone = ''")) > 0)
    throw badInput(`${dump} names no time zone.\nGive one with --set timeZone=Europe/Oslo.`);

  const { fixes, warnings } = await timetableFixNotes(database, isMerged ? [] : (settings.fixes ?? []));
  const notCarried = await database.rowsOf('stages/import/not_carried.sql');
  return {
    rowsIn: await database.count('target.imported_journeys'),
    rowsOut: journeys,
    facts: {
      ...(await dateFacts(database, 'target.')),
      lines: await database.count('target.lines'),
      leftOut: Object.fromEntries(leftOut.map(({ reason, total }) => [reason, total])),
      notCarried: Object.fromEntries(notCarried.map(({ what, total }) => [what, total])),
      fixes,
    },
    warnings: [
      ...faults,
      ...(await database.rows<Warning>('select kind, kind as subject, message from target.import_notes order by kind')),
      ...warnings,
      ...(isPart ? [] : await proposal(database, context.draft.workspace.folder)),
    ],
  };
}
