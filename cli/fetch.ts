// The command `rutefly fetch`: downloads each airport's flights from Avinor, and saves them together as a dump.
// If an airport's answer fails, its rows may be borrowed from an earlier dump.
import { counted } from '../base/wording.js';
import { fetch as fetchDump } from '../index.js';
import { invoke } from './invoke.js';
import type { SettingArguments } from './options.js';
import { print, printJson, warn } from './text/terminal.js';

export async function fetch(args: SettingArguments & { dir: string; json?: boolean }): Promise<void> {
  const fetched = await invoke(args, (options) => fetchDump({ ...options, dir: args.dir }));
  if (args.json) return printJson(fetched);
  const pruned = fetched.pruned.length > 0 ? `, and deleted ${counted(fetched.pruned.length, 'old dump')}` : '';
  const rows = counted(fetched.rows, 'row');
  console.error(`Fetched ${rows} of the ${fetched.feed} feed from ${counted(fetched.airports, 'airport')}${pruned}.`);
  for (const { airport, cause, fetchedAt } of fetched.borrowed)
    warn(`${airport}'s rows are borrowed from the dump of ${fetchedAt}, because ${cause}.`);
  for (const note of fetched.notes) warn(note);
  // The path alone, for `rutefly run "$(rutefly fetch DIR)"`.
  print(fetched.dump);
}
