import { digestFile } from '../../base/digest.js';
import { digestBundle, isXmlName } from '../../base/files/bundle.js';
import { DEFAULT_FORMAT, type InputFormat, isInputName } from '../../formats/formats.js';
import { digestCode } from '../../pipeline/code.js';
import { BUNDLED } from '../../pipeline/fingerprint.js';
import { defineStage, type Fingerprint, type Stage, type StageInputs, type StageRecord } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import type { Settings } from '../../settings/definitions.js';
import { referencePath, registerPath } from '../../settings/paths.js';

export interface LoadFacts {
  /** Where the rows came from, if that is known. */
  dump?: string;
  /** The name of its format. */
  format: string;
  /** Which of Avinor's feeds. */
  feed?: string;
  files: number;
  passedOver: string[];
  isSynthetic: boolean;
}

/** Set where the stored rows were kept, though the code that read them has changed. Giving the input again then reads it again. */
const OLDER_ROWS = 'its reading of the dump';

const readerDigest = ({ reader }: InputFormat): string => digestCode([reader]);

export const hasOlderRows = (format: InputFormat, last?: StageRecord): boolean =>
  last !== undefined && (OLDER_ROWS in last.fingerprint || last.fingerprint['its reader'] !== readerDigest(format));

const tableDigests = (settings: Settings): Fingerprint =>
  Object.fromEntries(
    (['airports', 'airlines', 'authority'] as const).map((table) => [
      `the ${table} table`,
      (settings[table] ? '' : BUNDLED) + digestFile(referencePath(table, settings)),
    ]),
  );

export function registerDigest(settings: Settings): string {
  const path = registerPath(settings);
  return path ? digestBundle(path, isXmlName) : 'none';
}

/** Without a dump the stored rows are kept, and with them the digest of what they were read from. */
function rowsDigest(format: InputFormat, { dump, last, files, isIntact }: StageInputs): Fingerprint {
  const reader = { 'its reader': readerDigest(format) };
  if (dump) return { 'the dump': digestBundle(dump, isInputName), ...reader };
  const kept = last && isIntact(FILES.source) ? last.fingerprint['the dump'] : files[FILES.source];
  return { 'the dump': kept ?? '', ...reader, ...(hasOlderRows(format, last) && { [OLDER_ROWS]: 'older' }) };
}

export const loadStage = (format: InputFormat): Stage<LoadFacts> =>
  defineStage(
    {
      name: 'load',
      work: new URL('load.js', import.meta.url),
      outputs: [FILES.source],
      settings: ['airports', 'airlines', 'authority', 'stopRegister', 'extraFlights'],
      inputs: (inputs) => ({
        ...rowsDigest(format, inputs),
        ...tableDigests(inputs.settings),
        ...(inputs.settings.extraFlights && { 'the extra flights': digestFile(inputs.settings.extraFlights) }),
        'the stop register': registerDigest(inputs.settings),
      }),
      counts: ['row', 'row'],
    },
    format,
  );

export const load = loadStage(DEFAULT_FORMAT);
