// A run without an input normally keeps the rows that it has stored. After an upgrade that changes how the input is
// read, it reads the input again if it can. The load stage's last record has the input's path (`dump`) and its digest.
import { existsSync } from 'node:fs';
import { digestBundle } from '../../base/files/bundle.js';
import { formatNamed, isInputName } from '../../formats/formats.js';
import { readLedger } from '../../pipeline/ledger.js';
import type { RunRequest } from '../../pipeline/runner.js';
import { factsOf } from '../../pipeline/stage.js';
import { hasOlderRows, load } from './stage.js';

/** The workspace's own input, if the code that reads it has changed and it is still where and as it was. */
export async function inputToReread({
  workspace,
  from = 'load',
}: Pick<RunRequest, 'workspace' | 'from'>): Promise<string | undefined> {
  const records = await readLedger(workspace.ledger, (ledger) => ledger?.contents.stages ?? {});
  const { dump, format } = factsOf(load, records) ?? {};
  if (from !== 'load' || !dump) return undefined;
  if (!hasOlderRows(formatNamed(format), records.load) || !existsSync(dump)) return undefined;
  const isUnchanged = digestBundle(dump, isInputName) === records.load?.fingerprint['the dump'];
  return isUnchanged ? dump : undefined;
}
