// The command-line options that several commands share, as yargs takes them.
import type { Selection } from '../inspect/selection.js';
import { PROFILE_NAMES } from '../settings/definitions.js';
import { DEFAULT_WORKSPACE, type SETTING_FLAGS } from '../settings/flags.js';

interface TextOption {
  type: 'string';
  describe: string;
  requiresArg: true;
  coerce(value: string | string[]): string;
}

export const flag = (describe: string): { type: 'boolean'; describe: string } => ({ type: 'boolean', describe });

/** An option with one value. If it is given twice, the last one counts. */
export const text = (describe: string): TextOption => ({
  type: 'string',
  describe,
  requiresArg: true,
  coerce: (value) => [value].flat().at(-1) ?? '',
});

/** An option that may be given several times. */
export const texts = (describe: string): { type: 'string'; array: true; describe: string; requiresArg: true } => ({
  type: 'string',
  array: true,
  describe,
  requiresArg: true,
});

const group = 'Settings:';

export const SETTING_OPTIONS = {
  config: { ...text('A settings file'), group },
  set: { ...texts('Any setting, as KEY=VALUE'), group },
  airports: { ...text('Your own airports table'), group },
  airlines: { ...text('Your own airlines table'), group },
  stops: { ...text('A stop register, for quays and their coordinates'), group },
  organisations: { ...text("A list of the authorities in Entur's register"), group },
  profile: { ...text(`What to validate under: ${PROFILE_NAMES.join(', ')}`), group },
  accept: { ...text('A table of known findings that may pass'), group },
  xsd: { ...text('A copy of the official NeTEx schema'), group },
  'max-layover': { ...text('The longest stop within a flight, such as 3h'), group },
  'sql-folder': { ...text("Your own SQL files, in place of the stages' of the same names"), group },
};

export const REPLAY_OPTIONS = {
  replay: text('Read saved real-time responses from this folder, in time order'),
  sample: { ...flag('Replay a synthetic day'), conflicts: 'replay' },
};

export const JSON_OPTION = { json: flag('Print the result as JSON') };

export const WORKSPACE_OPTIONS = {
  work: { ...text('The workspace'), default: DEFAULT_WORKSPACE },
  ...JSON_OPTION,
  ...SETTING_OPTIONS,
};

export type SettingArguments = { config?: string; set?: string[] } & Partial<
  Record<keyof typeof SETTING_FLAGS, string>
>;

export interface WorkspaceArguments extends SettingArguments {
  work: string;
  json?: boolean;
}

export const outputOptions = (...choices: string[]): Record<'format' | 'out', ReturnType<typeof text>> => {
  const format = { ...text('Without it, as the name in --out says, or a table'), choices };
  return { format, out: text('Write the result to this file') };
};

export const FILTER_OPTIONS = {
  line: texts('Only the journeys of this line'),
  operator: texts('Only the journeys of this operator'),
  stop: texts('Only the journeys that call at this stop'),
  dates: text('Only these operating dates, as FROM..TO'),
};

export interface FilterArguments {
  line?: string[];
  operator?: string[];
  stop?: string[];
  dates?: string;
}

export const selectionOf = ({ line, operator, stop, dates }: FilterArguments): Selection => ({
  lines: line,
  operators: operator,
  stops: stop,
  dates,
});
