// Rewords what yargs says about a wrong command line, and adds what to do next.
import { nearMatches } from '../base/wording.js';
import { type CommandName, HELP } from './help.js';

/** The command line as it was typed, and what yargs has made of it. */
export interface Call {
  args: string[];
  command?: CommandName;
  /** The names of the command's options. */
  options: string[];
}

const dashed = (names: string): string => `--${names.split(', ').join(' and --')}`;

const exampleOf = (command: CommandName): string => `For example: ${HELP[command].examples[0]?.[0]}`;

function unknownCommand(message: string, [typed]: string[]): string {
  if (typed === undefined || typed.startsWith('-')) return 'Name a command, as in "rutefly run --sample".';
  return `There is no command "${typed}".${message.startsWith('Did you mean') ? ` ${message}` : ''}`;
}

/** yargs reads --no-force as the option force. */
const nameOf = (option: string): string => option.replace(/^-+(no-)?/, '');

/** yargs lists unknown options and surplus arguments alike, without their dashes. */
function unknownArguments(names: string, command: CommandName, { args, options }: Call): string {
  const typedOptions = args.filter((word) => word.startsWith('-')).map((word) => word.replace(/=.*/s, ''));
  const option = typedOptions.find((word) => names.split(', ').includes(nameOf(word)));
  if (!option) return `${command} was given more arguments than it takes: ${names}. ${exampleOf(command)}`;
  const name = nameOf(option);
  const near = options.find((each) => each.startsWith(name)) ?? nearMatches(name, options)[0];
  return `${command} has no option ${option}.${near ? ` Did you mean --${near}?` : ''}`;
}

function mistakeIn(message: string, command: CommandName, call: Call): string {
  const rewordings: [RegExp, (...parts: string[]) => string][] = [
    [/^Unknown arguments?: (.*)/s, (names) => unknownArguments(names, command, call)],
    [/^Not enough non-option arguments/, () => `${command} is missing an argument. ${exampleOf(command)}`],
    [/^Missing required arguments?: (.*)/, (names) => `${command} needs ${dashed(names)}. ${exampleOf(command)}`],
    [/^Not enough arguments following: (.*)/, (name) => `--${name} needs a value.`],
    [
      /^Arguments (\S+) and (\S+) are mutually exclusive/,
      (name, other) => `--${name} and --${other} cannot be given together. Leave one out.`,
    ],
    [
      /Argument: (\S+), Given: (.*), Choices: (.*)/,
      (name, given, choices) => `--${name} must be one of ${choices.replaceAll('"', '')}, not ${given}.`,
    ],
  ];
  for (const [pattern, reword] of rewordings) {
    const match = pattern.exec(message);
    if (match) return reword(...match.slice(1));
  }
  return message;
}

export function describeMistake(message: string, call: Call): string {
  const { command, args } = call;
  if (!command) return `${unknownCommand(message, args)}\nSee "rutefly --help".`;
  return `${mistakeIn(message, command, call)}\nSee "rutefly ${command} --help".`;
}
