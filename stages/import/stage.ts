import type { Stage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import type { JourneysFacts } from '../journeys/facts.js';

export interface ImportFacts extends JourneysFacts {
  lines: number;
  /** Journeys, by reason. */
  leftOut: Record<string, number>;
  notCarried: Record<string, number>;
}

/** For GTFS and NeTEx, in place of the four stages that make a timetable from flights. */
export const importTimetable: Stage<ImportFacts> = {
  name: 'import',
  outputs: [FILES.target],
  code: ['schemas/import.sql', 'schemas/patterns.sql', 'schemas/journeys.sql', 'stages/journeys'],
  settings: ['codespace', 'timeZone', 'authorityUrl'],
  run: async (context) => (await import('./import.js')).runImport(context),
};
