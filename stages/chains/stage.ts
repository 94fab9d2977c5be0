// Describes the chains stage to the pipeline, and chains.ts does its work. A chain is the legs of one flight on one
// date, joined end to end, such as BOO-RET-LKN.
import { readSchema, type Schema } from '../../base/table-definitions.js';
import { defineStage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';

export interface ChainsFacts {
  /** How many chains have more than one leg. */
  multiLeg: number;
}

/** Each file fills the table that it is named after. */
export const SQL = ['leg_links', 'chain_legs', 'chains', 'chain_breaks'].map((table) => `stages/chains/${table}.sql`);

export const schemas = (): Schema[] => [readSchema('schemas/chains.sql')];

export const chains = defineStage<ChainsFacts>({
  name: 'chains',
  work: new URL('chains.js', import.meta.url),
  schemas,
  sql: SQL,
  reads: (name) => name === 'target.legs',
  outputs: [FILES.target],
  settings: ['maxLayover'],
  // These are the nouns for the stage's rows in and rows out.
  counts: ['leg', 'chain'],
});
