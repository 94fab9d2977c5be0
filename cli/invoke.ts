// Turns a command's arguments into the options that the library takes: the workspace, the settings and a stop signal.
import { badInput } from '../base/failure.js';
import type { Options } from '../pipeline/invocation.js';
import type { Entry } from '../settings/entry.js';
import { SETTING_FLAGS } from '../settings/flags.js';
import type { SettingArguments } from './options.js';
import { EXITING } from './signals.js';
import { ProgressLine } from './text/progress.js';

type Arguments = SettingArguments & { work?: string };

/** Reads one `--set KEY=VALUE`. `place` is where an error message says that the setting was given. */
function assignment(text: string): Entry {
  const at = text.indexOf('=');
  // Only the name is shown, since what follows it may be a secret.
  if (at < 1) throw badInput(`--set takes KEY=VALUE, not "${text.replace(/[^\w.-].*/s, '…')}".`);
  return { name: text.slice(0, at), value: text.slice(at + 1), place: '--set' };
}

export function optionsOf(args: Arguments): Options {
  const named = Object.entries(SETTING_FLAGS).flatMap(([flag, name]) => {
    const value = args[flag as keyof typeof SETTING_FLAGS];
    return value === undefined ? [] : [{ name, value, place: `--${flag}` }];
  });
  const settings = [...named, ...(args.set ?? []).map(assignment)];
  return { work: args.work, config: args.config, settings, signal: EXITING };
}

/** Runs a library function with a command's workspace and settings, and shows the progress. */
export function invoke<Result>(args: Arguments, work: (options: Options) => Promise<Result>): Promise<Result> {
  const line = new ProgressLine();
  return work({ ...optionsOf(args), onProgress: line.report }).finally(() => line.clear());
}
