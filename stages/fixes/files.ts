// A fix is a SQL file of the user's that corrects the source. The setting `fixes` lists them.
import { basename } from 'node:path';
import { digestFile } from '../../base/digest.js';
import { readTextFile } from '../../base/files/text-file.js';
import { dateReadBy } from '../../pipeline/outside-reads.js';
import type { Fingerprint } from '../../pipeline/stage.js';
import type { Settings } from '../../settings/definitions.js';

/** The names and digests of the fixes, by which a stage knows that it must run again when one changes. */
export const fixDigests = ({ fixes }: Settings): Fingerprint => ({
  'the fixes': (fixes ?? []).map((path) => `${basename(path)} ${digestFile(path)}`).join(),
  ...Object.assign({}, ...(fixes ?? []).map((path) => dateReadBy(readTextFile(path)))),
});
