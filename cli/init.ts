// The command `rutefly init`: starts a user's folder, and says what to run next.
import { init as startFolder } from '../index.js';
import { invoke } from './invoke.js';
import { paint, print, printJson } from './text/terminal.js';

export async function init(args: { folder?: string; work: string; json?: boolean }): Promise<void> {
  const result = await invoke(args, (options) => startFolder({ ...options, folder: args.folder }));
  if (args.json) return printJson(result);
  print(
    ...result.created.map((path) => `Created ${path}`),
    ...result.kept.map((path) => paint('yellow', `Kept ${path}, which was there already`)),
    '',
    `Next: ${result.next}`,
  );
}
