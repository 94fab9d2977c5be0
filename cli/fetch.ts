import { counted } from '../base/wording.js';
import { fetchDump } from '../stages/fetch/fetch.js';
import type { SettingArguments } from './options.js';
import { settingsOf } from './settings.js';
import { ProgressLine, stageProgress } from './text/progress.js';
import { print, printJson } from './text/terminal.js';

export async function fetch(args: SettingArguments & { dir: string; json?: boolean }): Promise<void> {
  const { settings } = await settingsOf(args);
  const line = new ProgressLine();
  const fetched = await fetchDump(args.dir, settings, stageProgress(line)).finally(() => line.clear());
  if (args.json) return printJson(fetched);
  const pruned = fetched.pruned.length > 0 ? `, and deleted ${counted(fetched.pruned.length, 'old dump')}` : '';
  console.error(
    `Fetched ${counted(fetched.rows, 'row')} of the ${fetched.feed} feed from ${counted(fetched.airports, 'airport')}${pruned}.`,
  );
  // The path alone, for `rutefly run "$(rutefly fetch DIR)"`.
  print(fetched.dump);
}
