import { statSync } from 'node:fs';
import type { Stage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import { readTimetable } from '../../timetable/read.js';

const writer = (): Promise<typeof import('../../formats/netex/write/delivery.js')> =>
  import('../../formats/netex/write/delivery.js');

export const write: Stage<{ bytes: number }> = {
  name: 'write',
  outputs: [FILES.delivery],
  code: ['formats/netex/write', 'timetable', 'base/xml', 'base/files'],
  settings: [],
  preload: writer,
  async run(context) {
    const { writeNordicDelivery } = await writer();
    const database = await context.stores();
    const path = context.draft.create(FILES.delivery);
    const files = await writeNordicDelivery(path, await readTimetable(database));
    return { rowsIn: await database.count('target.journeys'), rowsOut: files, facts: { bytes: statSync(path).size } };
  },
};
