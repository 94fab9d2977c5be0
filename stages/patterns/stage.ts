import { badInput } from '../../base/failure.js';
import { SqlSteps } from '../../pipeline/sql-steps.js';
import type { Stage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';

export const patterns: Stage<{ lines: number; stops: number }> = {
  name: 'patterns',
  outputs: [FILES.target],
  code: ['schemas/patterns.sql'],
  settings: [],
  async run(context) {
    const steps = await SqlSteps.begin('patterns', context);
    await steps.fill(
      'flight_routes',
      'authorities',
      'operators',
      'networks',
      'stops',
      'lines',
      'patterns',
      'pattern_stops',
      'destinations',
    );
    const { database } = steps;
    const unplaced = await database.rows<{ code: string }>(
      'select code from target.stops where quay_id is null order by code',
    );
    if (unplaced.length > 0) {
      throw badInput(
        `No quay is known for ${unplaced.map(({ code }) => code).join(', ')}, which the flights call at.\n${context.settings.stopRegister ? 'The stop register must have exactly one quay whose imported-id is AVI:Quay: and that code.' : 'Add it to the airports table.'}`,
      );
    }
    return {
      rowsIn: await database.count('target.chains'),
      rowsOut: await database.count('target.patterns'),
      facts: { lines: await database.count('target.lines'), stops: await database.count('target.stops') },
    };
  },
};
