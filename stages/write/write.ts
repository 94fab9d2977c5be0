// The write stage: writes the timetable in the store `target` as a NeTEx zip (the delivery), and warns of what the
// timetable has that the zip has no place for.
import { statSync } from 'node:fs';
import { figure } from '../../base/wording.js';
import { lossesIn } from '../../formats/carried/losses.js';
import { DELIVERY_FORMAT, OUTPUT_FORMATS } from '../../formats/formats.js';
import { notReadIn } from '../../formats/planners/not-read.js';
import { writeTimetable } from '../../formats/write.js';
import type { StageContext, StageResult } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import { inTimetable } from '../../timetable/timetable.js';
import type { WriteFacts } from './stage.js';

export async function run({ stores, draft, progress, records }: StageContext): Promise<StageResult<WriteFacts>> {
  const database = await stores();
  const path = draft.create(FILES.delivery);
  const format = OUTPUT_FORMATS[DELIVERY_FORMAT];
  // `inTimetable` gives a connection on which bare table names mean those of that store.
  const { files, notCarried, notRead } = await inTimetable(database, 'target', async (own) => ({
    files: await writeTimetable(own, format, path, progress),
    // Only GTFS, NeTEx and merges have an import stage. Flights have nothing that the writer or a planner drops.
    notCarried: records.import ? await lossesIn(own, DELIVERY_FORMAT) : {},
    notRead: records.import ? await notReadIn(own, DELIVERY_FORMAT) : [],
  }));
  return {
    rowsIn: await database.count('target.journeys'),
    rowsOut: files,
    facts: { bytes: statSync(path).size, notCarried, notRead },
    warnings: Object.entries(notCarried).map(([subject, total]) => ({
      kind: 'not_written',
      subject,
      message: `In the timetable, but not in the delivery: ${subject} (${figure(total)}).`,
    })),
  };
}
