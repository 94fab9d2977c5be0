// Describes the load stage. Most of this is its fingerprint: the digests that tell whether it must run again.
// The stage copies the input (the dump) and the reference tables into the source store. A fingerprint's entries are
// called parts, and messages use their names, as in "the dump changed". `last` is the stage's last result.
import { existsSync, readFileSync } from 'node:fs';
import { digestFile } from '../../base/digest.js';
import { digestBundle } from '../../base/files/bundle.js';
import { DEFAULT_FORMAT, type InputFormat, isInputName, MERGED_FORMAT } from '../../formats/formats.js';
import type { MergeList } from '../../formats/merged/load.js';
import type { MergedInput } from '../../formats/reader.js';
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
  /** The input's files that were not read. */
  passedOver: string[];
  isSynthetic: boolean;
  /** Set for a merge. */
  inputs?: MergedInput[];
}

/**
 * A fingerprint has this part if the stored rows were kept although the code that read them has changed.
 * A run that is given the input lacks the part, so its fingerprint differs, and the input is read again.
 */
const OLDER_ROWS = 'its reading of the dump';

const readerDigest = ({ reader }: InputFormat): string => digestCode([reader]);

/** Whether the stored rows were read by other code than today's. */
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
  return path ? digestBundle(path, isInputName) : 'none';
}

/** Without a dump the stored rows are kept, and with them the digest of what they were read from. */
function rowsDigest(format: InputFormat, { dump, last, files, isIntact }: StageInputs): Fingerprint {
  const reader = { 'its reader': readerDigest(format) };
  if (dump) return { 'the dump': digestBundle(dump, isInputName), ...reader };
  const kept = last && isIntact(FILES.source) ? last.fingerprint['the dump'] : files[FILES.source];
  return { 'the dump': kept ?? '', ...reader, ...(hasOlderRows(format, last) && { [OLDER_ROWS]: 'older' }) };
}

/**
 * The settings for flights among a merge's inputs. No later stage of the merge has them, so they count for its `load`.
 */
const SETTINGS_OF_INPUTS = ['maxLayover', 'maxUnreadable', 'missingAirportRows'] as const;

/** The digest of each input's timetable in a merge, since an input may have been run again by itself. */
function inputDigests({ dump, last }: StageInputs): Fingerprint {
  const list = dump ?? (last?.facts as LoadFacts | undefined)?.dump;
  // If the list of inputs is gone, the stored rows serve, and their digests stay.
  if (!list || !existsSync(list))
    return Object.fromEntries(
      Object.entries(last?.fingerprint ?? {}).filter(([part]) => part.startsWith('the input ')),
    );
  const { inputs }: MergeList = JSON.parse(readFileSync(list, 'utf8'));
  return Object.fromEntries(inputs.map(({ name, store }) => [`the input ${name}`, digestFile(store)]));
}

export const loadStage = (format: InputFormat): Stage<LoadFacts> =>
  defineStage(
    {
      name: 'load',
      work: new URL('load.js', import.meta.url),
      outputs: [FILES.source],
      settings: [
        'airports',
        'airlines',
        'authority',
        'stopRegister',
        'extraFlights',
        'quays',
        'transfers',
        ...(format === MERGED_FORMAT ? SETTINGS_OF_INPUTS : []),
      ],
      inputs: (inputs) => ({
        ...rowsDigest(format, inputs),
        ...tableDigests(inputs.settings),
        ...(inputs.settings.extraFlights && { 'the extra flights': digestFile(inputs.settings.extraFlights) }),
        ...(inputs.settings.quays && { 'the table of quays': digestFile(inputs.settings.quays) }),
        ...(inputs.settings.transfers && { 'the table of transfers': digestFile(inputs.settings.transfers) }),
        ...(format === MERGED_FORMAT && inputDigests(inputs)),
        'the stop register': registerDigest(inputs.settings),
      }),
      counts: ['row', 'row'],
    },
    format,
  );

/** For reading the facts of the stage, which has the same name for every format. */
export const load = loadStage(DEFAULT_FORMAT);
