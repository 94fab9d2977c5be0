// Describes the patterns stage to the pipeline, and patterns.ts does its work. From the chains, which are flights on
// their dates, it makes the lines, the stops and the patterns: the sequences of airports that each airline flies.
import { readSchema, type Schema } from '../../base/table-definitions.js';
import { tableOf } from '../../pipeline/sql-steps.js';
import { defineStage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';

export interface PatternsFacts {
  lines: number;
  stops: number;
}

/** Each file fills the table that it is named after. */
export const SQL = [
  'chain_sites',
  'flight_routes',
  'authorities',
  'operators',
  'networks',
  'stops',
  'lines',
  'patterns',
  'pattern_stops',
  'destinations',
].map((table) => `stages/patterns/${table}.sql`);

export const TESTS = ['stages/patterns/tests/wrong_quay.sql'];

export const patterns = defineStage<PatternsFacts>({
  name: 'patterns',
  work: new URL('patterns.js', import.meta.url),
  schemas,
  sql: SQL,
  tests: TESTS,
  reads: (name) => name === 'target.chains',
  outputs: [FILES.target],
  settings: [],
  counts: ['chain', 'pattern'],
});

/** The timetable's tables that this stage makes. Flights have no zones, notices or links, so those stay empty. */
export const TABLES = [...SQL.map(tableOf), 'target.zones', 'target.notices', 'target.links'];

export function schemas(): Schema[] {
  const tables = readSchema('schemas/timetable.sql').tables.filter(({ name }) => TABLES.includes(name));
  // `rest` is a schema's views and macros. The journeys stage makes those of the timetable.
  return [readSchema('schemas/patterns.sql'), { tables, rest: '' }];
}
