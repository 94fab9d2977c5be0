import { DELIVERY_FORMAT } from '../../formats/formats.js';
import { defineStage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';

export const write = defineStage<{ bytes: number }>({
  name: 'write',
  work: new URL('write.js', import.meta.url),
  alsoRuns: [DELIVERY_FORMAT.writer],
  alsoReads: DELIVERY_FORMAT.losses,
  outputs: [FILES.delivery],
  settings: [],
  counts: ['journey', 'file'],
});
