// Describes the write stage to the pipeline, and write.ts does its work: it writes the timetable as a NeTEx zip, which
// is called the delivery.
import { DELIVERY_FORMAT, OUTPUT_FORMATS } from '../../formats/formats.js';
import type { NotRead } from '../../formats/planners/wording.js';
import { defineStage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import { isTimetableTable } from '../../timetable/tables.js';

export interface WriteFacts {
  bytes: number;
  /** What the timetable has and the delivery has no place for. The records of earlier releases lack it. */
  notCarried?: Record<string, number>;
  /** What the delivery has and a journey planner will not read. Those records lack this too. */
  notRead?: NotRead[];
}

const { writer, vocabulary } = OUTPUT_FORMATS[DELIVERY_FORMAT];

export const write = defineStage<WriteFacts>({
  name: 'write',
  work: new URL('write.js', import.meta.url),
  // These two modules are loaded by their URLs. They are named here so that a change to either reruns the stage.
  alsoRuns: [writer, vocabulary],
  reads: isTimetableTable,
  outputs: [FILES.delivery],
  settings: [],
  counts: ['journey', 'file'],
});
