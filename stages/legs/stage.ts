import { basename } from 'node:path';
import { digestFile } from '../../base/digest.js';
import { defineStage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import type { Reason } from './reasons.js';

export interface LegsFacts {
  /** Largest first. */
  dropped: Partial<Record<Reason, number>>;
}

const files = (...names: string[]): string[] => names.map((name) => `stages/legs/${name}.sql`);

/** By feed. */
export const SQL = {
  scheduled: files('listings.scheduled', 'dropped_rows', 'legs', 'overlapping_legs', 'airport_gaps.scheduled'),
  status: files('status_events', 'listings.status', 'dropped_rows', 'legs', 'overlapping_legs', 'airport_gaps.status'),
};

export const legs = defineStage<LegsFacts>({
  name: 'legs',
  outputs: [FILES.target],
  work: new URL('legs.js', import.meta.url),
  sql: Object.values(SQL).flat(),
  settings: ['maxUnreadable', 'missingAirportRows', 'fixes'],
  inputs: ({ settings }) => ({
    'the fixes': (settings.fixes ?? []).map((path) => `${basename(path)} ${digestFile(path)}`).join(),
  }),
  counts: ['row', 'leg'],
});
