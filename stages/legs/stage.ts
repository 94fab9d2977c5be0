import type { Stage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import type { Reason } from './reasons.js';

export interface LegsFacts {
  /** Largest first. */
  dropped: Partial<Record<Reason, number>>;
}

export const legs: Stage<LegsFacts> = {
  name: 'legs',
  outputs: [FILES.target],
  code: ['schemas/legs.sql'],
  settings: ['maxUnreadable', 'missingAirportRows'],
  run: async (context) => (await import('./legs.js')).runLegs(context),
};
