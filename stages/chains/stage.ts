import { defineStage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';

export interface ChainsFacts {
  /** How many chains have more than one leg. */
  multiLeg: number;
}

export const SQL = ['leg_links', 'chain_legs', 'chains', 'chain_breaks'].map((table) => `stages/chains/${table}.sql`);

export const chains = defineStage<ChainsFacts>({
  name: 'chains',
  work: new URL('chains.js', import.meta.url),
  sql: SQL,
  outputs: [FILES.target],
  settings: ['maxLayover'],
  counts: ['leg', 'chain'],
});
