import { checkFailed } from '../../pipeline/failure.js';
import { SqlSteps } from '../../pipeline/sql-steps.js';
import type { Stage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';

export interface JourneysFacts {
  datedJourneys: number;
  dates: number;
  firstDate: string;
  lastDate: string;
}

export const journeys: Stage<JourneysFacts> = {
  name: 'journeys',
  outputs: [FILES.target],
  code: ['schemas/journeys.sql'],
  settings: [],
  async run(context) {
    const steps = await SqlSteps.begin('journeys', context);
    await steps.fill('chain_journeys', 'journeys', 'passing_times', 'day_type_dates', 'journey_day_types', 'dataset');
    const { database } = steps;
    const [collision] = await database.rows<{ id: string }>(
      'select id from target.journeys group by id having count(*) > 1',
    );
    if (collision) throw checkFailed(`Two different journeys would both get the id ${collision.id}.`);
    return {
      rowsIn: await database.count('target.chains'),
      rowsOut: await database.count('target.journeys'),
      facts: await database.row<JourneysFacts>(`
        select count(*) as datedJourneys, count(distinct date) as dates, min(date) as firstDate, max(date) as lastDate
        from target.dated_journeys`),
    };
  },
};
