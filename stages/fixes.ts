import { basename } from 'node:path';
import type { Database } from '../base/database.js';
import { digestFile } from '../base/digest.js';
import { badInput, messageOf } from '../base/failure.js';
import type { Fingerprint, Warning } from '../pipeline/stage.js';
import type { Settings } from '../settings/definitions.js';

// What fixes have alike, whether they edit flights or a timetable.

export const fixDigests = ({ fixes }: Settings): Fingerprint => ({
  'the fixes': (fixes ?? []).map((path) => `${basename(path)} ${digestFile(path)}`).join(),
});

export const readFix = async (path: string): Promise<string> =>
  (await import('../base/files/text-file.js')).readTextFile(path);

export async function runFix(scratch: Database, path: string): Promise<void> {
  // A file of comments alone is no statement, so it gets one.
  await scratch.run(`${await readFix(path)}\n; select 1`).catch((error: unknown) => {
    const [, line] = /^LINE (\d+)/m.exec(messageOf(error)) ?? [];
    throw badInput(`${path}${line ? `:${line}` : ''}: ${messageOf(error).split('\n')[0]}`);
  });
}

/** SQL for the fields in which the rows `old` and `new` differ, with both values. */
export const CHANGED_FIELDS = `array_to_string([
  concat(field, ' ', coalesce(to_json(old) ->> field, 'nothing'), ' → ', coalesce(to_json(new) ->> field, 'nothing'))
  for field in json_keys(to_json(old)) if (to_json(old) ->> field) is distinct from (to_json(new) ->> field)
], ', ')`;

export const idleFix = (fix: string): Warning => ({
  kind: 'idle_fix',
  subject: fix,
  message: `The fix ${fix} changed no row.`,
});
