import { basename } from 'node:path';
import { digestFile } from '../../base/digest.js';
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
  settings: ['maxUnreadable', 'missingAirportRows', 'fixes'],
  inputs: ({ settings }) => ({
    'the fixes': (settings.fixes ?? []).map((path) => `${basename(path)} ${digestFile(path)}`).join(),
  }),
  run: async (context) => (await import('./legs.js')).runLegs(context),
};
