// Describes the journeys stage to the pipeline, and journeys.ts does its work. A chain is one flight on one date, and
// the chains with the same flight number, stops and local times become one journey.
import { readSchema, type Schema } from '../../base/table-definitions.js';
import { defineStage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import { TIMETABLE_TESTS } from '../../timetable/checks.js';
import type { DateFacts } from '../../timetable/facts.js';
import { isTimetableTable } from '../../timetable/tables.js';
import { TABLES as MADE_BY_PATTERNS } from '../patterns/stage.js';

/** Each file fills the table that it is named after. */
export const SQL = [
  'chain_journeys',
  'journeys',
  'passing_times',
  'day_type_dates',
  'journey_day_types',
  'dataset',
].map((table) => `stages/journeys/${table}.sql`);

export function schemas(): Schema[] {
  const timetable = readSchema('schemas/timetable.sql');
  const tables = timetable.tables.filter(({ name }) => !MADE_BY_PATTERNS.includes(name));
  return [readSchema('schemas/journeys.sql'), { ...timetable, tables }];
}

export const journeys = defineStage<DateFacts>({
  name: 'journeys',
  work: new URL('journeys.js', import.meta.url),
  schemas,
  sql: SQL,
  tests: TIMETABLE_TESTS,
  reads: (name) => name === 'target.chains' || isTimetableTable(name),
  outputs: [FILES.target],
  settings: [],
  // These are the nouns for the stage's rows in and rows out.
  counts: ['chain', 'journey'],
});
