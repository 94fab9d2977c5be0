import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { counted, figure } from '../../base/wording.js';
import type { InputFormat } from '../../formats/formats.js';
import { factsOf, type StageContext, type StageResult, type Warning } from '../../pipeline/stage.js';
import { timeZone } from '../../settings/kinds.js';
import { requireWholeJourneys } from '../../timetable/checks.js';
import { dateFacts } from '../../timetable/facts.js';
import { load } from '../load/stage.js';
import { deriveTimetable, importSchemas } from './derive.js';
import type { ImportFacts } from './stage.js';

/** Reasons to leave a journey out that are no fault in the input. */
const ORDINARY = ['cancelled', 'no_dates', 'other_version'];

async function tally(database: Database, query: string): Promise<Record<string, number>> {
  const rows = await database.rows<{ what: string; total: number }>(`${query} order by total desc, what`);
  return Object.fromEntries(rows.map(({ what, total }) => [what, total]));
}

async function faultWarnings(database: Database): Promise<Warning[]> {
  const faults = await database.rows<{ reason: string; total: number; example: string }>(
    'select reason, count(*) as total, arg_min(id, journey_key) as example from target.left_out_journeys group by all order by all',
  );
  return faults
    .filter(({ reason }) => !ORDINARY.includes(reason))
    .map(({ reason, total, example }) => ({
      kind: 'left_out',
      subject: reason,
      message: `Left out as ${reason}: ${counted(total, 'journey')}, such as ${example}.`,
    }));
}

export async function run(context: StageContext, format: InputFormat): Promise<StageResult<ImportFacts>> {
  const { dump = 'The input' } = factsOf(load, context.records) ?? {};
  const steps = await context.sqlSteps(...importSchemas());
  const { database } = steps;
  await deriveTimetable(steps, format, context.settings);

  const leftOut = await tally(
    database,
    'select reason as what, count(*) as total from target.left_out_journeys group by all',
  );
  const journeys = await database.count('target.journeys');
  if (journeys === 0) {
    const why = Object.entries(leftOut).map(([reason, total]) => `${figure(total)} ${reason}`);
    throw badInput(`${dump} has no journey that runs${why.length > 0 ? ` (${why.join(', ')})` : ''}.`);
  }
  await requireWholeJourneys(database);
  const { time_zone } = await database.row<{ time_zone: string }>('from target.dataset');
  if (timeZone.parse(time_zone) === undefined) {
    throw badInput(
      `${dump} ${time_zone ? `has the unknown time zone "${time_zone}"` : 'names no time zone'}.\nGive one with --set timeZone=Europe/Oslo.`,
    );
  }
  return {
    rowsIn: await database.count('target.imported_journeys'),
    rowsOut: journeys,
    facts: {
      ...(await dateFacts(database, 'target.')),
      lines: await database.count('target.lines'),
      leftOut,
      notCarried: await tally(database, 'from source.not_carried'),
    },
    warnings: await faultWarnings(database),
  };
}
