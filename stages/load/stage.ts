import { digestFile, digestText } from '../../base/digest.js';
import { digestBundle, isXmlName } from '../../base/files/bundle.js';
import type { Stage, StageInputs } from '../../pipeline/stage.js';
import { digestCode } from '../../pipeline/stage-states.js';
import { FILES } from '../../pipeline/workspace.js';
import type { Settings } from '../../settings/definitions.js';
import { referencePath, registerPath } from '../../settings/paths.js';

import { type InputFormat, isInputName } from './format.js';

export interface LoadFacts {
  /** Where the rows came from, if that is known. */
  dump?: string;
  format: InputFormat;
  /** Which of Avinor's feeds. */
  feed?: string;
  files: number;
  passedOver: string[];
  isSynthetic: boolean;
}

const READER_CODE = [
  'stages/load',
  'formats/avinor',
  'base/xml',
  'base/files',
  'formats/gtfs',
  'formats/netex/read',
  'schemas/dump.sql',
  'schemas/gtfs.sql',
  'schemas/netex.sql',
  'schemas/timetable-source.sql',
];

export const readerDigest = (): string => digestText(READER_CODE.map(digestCode).join());

function registerDigest(settings: Settings): string {
  const path = registerPath(settings);
  return path ? digestBundle(path, isXmlName) : 'none';
}

/** Without a dump the stored rows are kept, and with them the digest of what they were read from, and by what code. */
function rowsDigest({ dump, last, files, isIntact }: StageInputs): Record<string, string> {
  if (dump) return { 'the dump': digestBundle(dump, isInputName), 'its reader': readerDigest() };
  const kept = last && isIntact(FILES.source) ? last.fingerprint : {};
  return { 'the dump': kept['the dump'] ?? files[FILES.source] ?? '', 'its reader': kept['its reader'] ?? '' };
}

export const load: Stage<LoadFacts> = {
  name: 'load',
  outputs: [FILES.source],
  code: ['base/csv', 'formats/reference', 'dist/formats/netex/stop-register.js', 'schemas/reference.sql'],
  settings: ['airports', 'airlines', 'authority', 'stopRegister'],
  inputs: (inputs) => ({
    ...rowsDigest(inputs),
    'the airports table': digestFile(referencePath('airports', inputs.settings)),
    'the airlines table': digestFile(referencePath('airlines', inputs.settings)),
    'the authority table': digestFile(referencePath('authority', inputs.settings)),
    'the stop register': registerDigest(inputs.settings),
  }),
  run: async (context) => (await import('./load.js')).runLoad(context),
};
