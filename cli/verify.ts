// The command `rutefly verify`: checks a backfill's whole history, and says what would restore any fault.
import { EXIT } from '../base/failure.js';
import { counted } from '../base/wording.js';
import { verify as verifyHistory } from '../index.js';
import { invoke } from './invoke.js';
import type { WorkspaceArguments } from './options.js';
import { print, printJson } from './text/terminal.js';

export async function verify(args: WorkspaceArguments): Promise<void> {
  const found = await invoke(args, verifyHistory);
  if (!found.isWhole) process.exitCode = EXIT.checkFailed;
  if (args.json) return printJson(found);
  print(found.message ?? `The history is intact. The legs of ${counted(found.dumps, 'dump')} match what was recorded.`);
}
