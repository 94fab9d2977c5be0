import { SqlSteps } from '../../pipeline/sql-steps.js';
import type { Stage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';

import { type JourneysFacts, journeysFacts } from './facts.js';

export const journeys: Stage<JourneysFacts> = {
  name: 'journeys',
  outputs: [FILES.target],
  code: ['schemas/journeys.sql'],
  settings: [],
  async run(context) {
    const steps = await SqlSteps.begin('journeys', context);
    await steps.fill('chain_journeys', 'journeys', 'passing_times', 'day_type_dates', 'journey_day_types', 'dataset');
    const { database } = steps;
    return {
      rowsIn: await database.count('target.chains'),
      rowsOut: await database.count('target.journeys'),
      facts: await journeysFacts(database),
    };
  },
};
