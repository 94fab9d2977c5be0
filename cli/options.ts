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
  config: { ...text('Read settings from this YAML or properties file'), group },
  set: { ...texts('Give any setting as KEY=VALUE, such as maxLayover=2h'), group },
  airports: { ...text('Use this CSV file of airports in place of the built-in table'), group },
  airlines: { ...text('Use this CSV file of airlines in place of the built-in table'), group },
  stops: { ...text('Take quays and their coordinates from this stop register, in NeTEx or GTFS'), group },
  organisations: { ...text("Check authorities against this file of the ids in Entur's register"), group },
  profile: { ...text(`The set of validation rules: ${PROFILE_NAMES.join(', ')}`), group },
  accept: { ...text('Let the known findings in this CSV file pass validation'), group },
  xsd: { ...text('Use the official NeTEx schema in this folder'), group },
  'max-layover': {
    ...text('Join two legs into one journey only if the stop between them is shorter than this, such as 3h'),
    group,
  },
  'sql-folder': { ...text('Run your own tables, tests and replacements for built-in SQL from this folder'), group },
};

export const REPLAY_OPTIONS = {
  replay: text('Replay the real-time responses saved in this folder, in place of polling'),
  sample: { ...flag('Replay a synthetic day of real-time data'), conflicts: 'replay' },
};

export const JSON_OPTION = { json: flag('Print the result as JSON') };

export const WORKSPACE_OPTIONS = {
  work: { ...text('The workspace: the folder for the tables and the output'), default: DEFAULT_WORKSPACE },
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
  const format = {
    ...text('The output format. The default follows the file name in --out, and is else a table.'),
    choices,
  };
  return { format, out: text('Write the result to this file') };
};

export const FILTER_OPTIONS = {
  line: texts('Only the journeys of this line, by its id, code or name'),
  operator: texts('Only the journeys of this operator, by its id or name'),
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
