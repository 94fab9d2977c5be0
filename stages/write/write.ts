import { statSync } from 'node:fs';
import { DELIVERY_FORMAT } from '../../formats/formats.js';
import { writeTimetable } from '../../formats/write.js';
import type { StageContext, StageResult } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import { inTimetable } from '../../timetable/timetable.js';

export async function run({ stores, draft, progress }: StageContext): Promise<StageResult<{ bytes: number }>> {
  const database = await stores();
  const path = draft.create(FILES.delivery);
  const files = await inTimetable(database, 'target', (own) => writeTimetable(own, DELIVERY_FORMAT, path, progress));
  return { rowsIn: await database.count('target.journeys'), rowsOut: files, facts: { bytes: statSync(path).size } };
}
