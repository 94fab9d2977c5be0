import { SqlSteps } from '../../pipeline/sql-steps.js';
import type { Stage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';

export const chains: Stage<{ multiLeg: number }> = {
  name: 'chains',
  outputs: [FILES.target],
  code: ['schemas/chains.sql'],
  settings: ['maxLayover'],
  async run(context) {
    const steps = await SqlSteps.begin('chains', context);
    const { database } = steps;
    await database.run('insert into target.chain_settings values ($seconds)', {
      seconds: context.settings.maxLayover / 1000,
    });
    await steps.fill('leg_links', 'chain_legs', 'chains');
    return {
      rowsIn: await database.count('target.legs'),
      rowsOut: await database.count('target.chains'),
      facts: { multiLeg: await database.count('target.chain_legs where position = 2') },
    };
  },
};
