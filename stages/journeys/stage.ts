import { defineStage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import type { DateFacts } from '../../timetable/facts.js';

export const SQL = [
  'chain_journeys',
  'journeys',
  'passing_times',
  'day_type_dates',
  'journey_day_types',
  'dataset',
].map((table) => `stages/journeys/${table}.sql`);

export const journeys = defineStage<DateFacts>({
  name: 'journeys',
  work: new URL('journeys.js', import.meta.url),
  sql: SQL,
  outputs: [FILES.target],
  settings: [],
  counts: ['chain', 'journey'],
});
