// Declares the commands and their options. Each command's work is in the file of its name in this folder.

import yargs, { type Argv } from 'yargs';
import { badInput } from '../base/failure.js';
import { packagePath, VERSION } from '../base/package.js';
import { secretsInArgument, secretsInPassword, withoutPlaced } from '../base/secrets/parts.js';
import { registerSecrets, type Secret, withoutSecrets } from '../base/secrets/registry.js';
import { EXPORT_FORMATS } from '../formats/formats.js';
import { type CommandName, endOfHelp, HELP, INTRODUCTION } from './help.js';
import { describeMistake } from './mistakes.js';
import {
  FILTER_OPTIONS,
  flag,
  JSON_OPTION,
  outputOptions,
  REPLAY_OPTIONS,
  SETTING_OPTIONS,
  text,
  texts,
  WORKSPACE_OPTIONS,
} from './options.js';

const ALLOW = texts('Overrule one refusal to publish, such as shrunk:DY. The refusal says what to give.');
const BY = text('Your name, to record who did this. The default is your user and host name.');

/** A query that opens with a comment would be taken for an option. With a space before it, it is not. */
const shieldComment = (word: string): string => (/^--(?![\w-]+=).*\r?\n/.test(word) ? ` ${word}` : word);

/** Without its quotes, `--header apikey: KEY` leaves the key as an argument, which yargs would name as unknown. */
const secretsInSplitHeaders = (args: string[]): Secret[] =>
  [...args.join(' ').matchAll(/--header[ =](?:\d+ )?[\w-]+: (.+?)(?= --|$)/g)].flatMap(([, value = '']) =>
    value.split(' ').flatMap(secretsInPassword),
  );

/** Plainer words for the headings and labels in the help. */
const LABELS = { 'Positionals:': 'Arguments:', boolean: 'flag', string: 'value', array: 'repeatable' };

/** This is thrown to stop yargs once the arguments have named a command. */
class Chosen {
  constructor(readonly command: () => Promise<void>) {}
}

/** yargs has this method, but its types leave it out. */
type WithOptions = { getOptions(): { key: Record<string, boolean> } };

/**
 * Gives the work that the arguments ask for, or nothing if it has printed the help or the version. Each command is
 * imported only when it is called, to start quickly.
 */
export function parseCommand(typed: string[]): (() => Promise<void>) | undefined {
  const args = typed[0] === 'help' ? [...typed.slice(1), '--help'] : typed;
  const secrets = args.flatMap(secretsInArgument);
  registerSecrets(secrets);
  // yargs lays out a command's help after its handler, which is slow. So a handler leaves yargs at once.
  const choose = (command: () => Promise<void>): never => {
    throw new Chosen(command);
  };
  let entered: CommandName | undefined;
  const enter = (name: CommandName, command: Argv): Argv => {
    entered = name;
    // Groups are printed in the order that they are first named, and the shared settings should come last.
    return command.group([], LABELS['Positionals:']).group([], 'Options:').epilog(endOfHelp(name));
  };
  const parser = yargs(args.map(shieldComment));
  parser
    .scriptName('rutefly')
    .usage(`$0 <command>\n\n${INTRODUCTION}`)
    .epilog(
      `For a command's options and examples, run "rutefly COMMAND --help".\nThe manual is in ${packagePath('docs')}`,
    )
    .command(
      'run [dump..]',
      HELP.run.summary,
      (command) =>
        enter('run', command)
          .positional('dump', {
            type: 'string',
            array: true,
            describe:
              "A dump of Avinor's flights, GTFS or NeTEx, as a folder, zip or file. Several are merged. The default is the input that the workspace already has.",
          })
          .options({
            sample: flag('Use the synthetic sample as the input'),
            fetch: {
              ...flag('Download a new dump from Avinor, and use it as the input'),
              conflicts: ['sample', 'from', 'only'],
            },
            publish: { ...flag('Publish the delivery afterwards'), conflicts: ['to', 'only'] },
            allow: ALLOW,
            by: BY,
            from: text('Rerun this stage and those after it'),
            to: text('Stop after this stage'),
            only: { ...text('Rerun just this stage'), conflicts: ['from', 'to'] },
            force: flag('Run the stages even if they are up to date'),
            ...WORKSPACE_OPTIONS,
          }),
      (given) => choose(async () => (await import('./run.js')).run(given)),
    )
    .command(
      'init [folder]',
      HELP.init.summary,
      (command) =>
        enter('init', command)
          .positional('folder', {
            type: 'string',
            describe: 'Where to write the files. The default is the current folder.',
          })
          .options({ work: WORKSPACE_OPTIONS.work, ...JSON_OPTION }),
      (given) => choose(async () => (await import('./init.js')).init(given)),
    )
    .command(
      'status',
      HELP.status.summary,
      (command) => enter('status', command).options(WORKSPACE_OPTIONS),
      (given) => choose(async () => (await import('./status.js')).status(given)),
    )
    .command(
      'validate <delivery..>',
      HELP.validate.summary,
      (command) =>
        enter('validate', command)
          .positional('delivery', {
            type: 'string',
            array: true,
            demandOption: true,
            default: undefined,
            describe: 'A zip, folder, XML file or workspace. Several are checked one by one.',
          })
          .options({
            report: text('Write the report to this folder, as HTML, JSON and JUnit XML, with every finding as CSV'),
            many: flag('Use the output and report for many deliveries, even if there is only one'),
            baseline: text('Compare with this earlier report, and show which findings are new or fixed'),
            'fail-on': {
              ...text('The least severe finding that fails a delivery. The default is error.'),
              choices: ['error', 'warning'],
            },
            codespace: text("The provider's codespace, such as AVI. The default is the one that most ids have."),
            'full-schema': flag('Run libxml2 with the whole schema, as a second opinion on the XSD check (slow)'),
            ...JSON_OPTION,
            ...SETTING_OPTIONS,
          })
          // These are taken, as by every command, but have no bearing on a validation.
          .hide('airlines')
          .hide('max-layover')
          .hide('sql-folder'),
      (given) => choose(async () => (await import('./validate.js')).validate(given)),
    )
    .command(
      'fetch <dir>',
      HELP.fetch.summary,
      (command) =>
        enter('fetch', command)
          .positional('dir', { type: 'string', demandOption: true, describe: 'The folder to put the dump in' })
          .options({ ...JSON_OPTION, ...SETTING_OPTIONS }),
      (given) => choose(async () => (await import('./fetch.js')).fetch(given)),
    )
    .command(
      'publish',
      HELP.publish.summary,
      (command) =>
        enter('publish', command).options({
          'dry-run': flag('Show what would change and whether it would be refused, but send nothing'),
          allow: ALLOW,
          rollback: flag('Take back the last delivery, by sending the one before it again'),
          to: text('With --rollback, the delivery to go back to: its file name, or the date when it was published'),
          hold: text('Stop all publishing, also by serve, until --release. Give the reason as the value.'),
          release: flag('End the hold. This sends nothing by itself.'),
          by: BY,
          force: flag('Overrule every refusal that --allow could, and send the delivery even if it was sent before'),
          ...WORKSPACE_OPTIONS,
        }),
      (given) => choose(async () => (await import('./publish.js')).publish(given)),
    )
    .command(
      'serve',
      HELP.serve.summary,
      (command) =>
        enter('serve', command).options({
          realtime: flag('Also record real time, and serve it as streams, boards and a map'),
          ...REPLAY_OPTIONS,
          work: WORKSPACE_OPTIONS.work,
          ...SETTING_OPTIONS,
        }),
      (given) => choose(async () => (await import('./serve.js')).serve(given)),
    )
    .command(
      'explain <name..>',
      HELP.explain.summary,
      (command) =>
        enter('explain', command)
          .positional('name', {
            type: 'string',
            array: true,
            demandOption: true,
            describe: 'A flight such as WF100, or the id of a trip, journey or line in GTFS or NeTEx input',
          })
          .options({ date: text('Show this date in full, and not a summary of all dates'), ...WORKSPACE_OPTIONS }),
      (given) => choose(async () => (await import('./explain.js')).explain(given)),
    )
    .command(
      'trip <from> <to>',
      HELP.trip.summary,
      (command) =>
        enter('trip', command)
          .positional('from', {
            type: 'string',
            demandOption: true,
            describe: 'The stop to start from, by its code, name or id, such as BOO',
          })
          .positional('to', { type: 'string', demandOption: true, describe: 'The stop to get to' })
          .options({
            date: text('The day to leave. The default is today.'),
            time: text(
              "The earliest time to leave, in the timetable's zone. The default is 00:00 with --date, and else now.",
            ),
            work: WORKSPACE_OPTIONS.work,
            ...JSON_OPTION,
            config: SETTING_OPTIONS.config,
            set: SETTING_OPTIONS.set,
          }),
      (given) => choose(async () => (await import('./trip.js')).trip(given)),
    )
    .command(
      'diff <old> <new>',
      HELP.diff.summary,
      (command) =>
        enter('diff', command)
          .positional('old', { type: 'string', demandOption: true, describe: 'The timetable before the change' })
          .positional('new', { type: 'string', demandOption: true, describe: 'The timetable after the change' })
          .options({
            summary: flag('Print only the totals, and not each changed journey'),
            ...FILTER_OPTIONS,
            work: { ...WORKSPACE_OPTIONS.work, describe: "The backfill's workspace, if a side is a date" },
            ...JSON_OPTION,
            config: SETTING_OPTIONS.config,
            set: SETTING_OPTIONS.set,
          }),
      (given) => choose(async () => (await import('./diff.js')).diff(given)),
    )
    .command(
      'sql [query]',
      HELP.sql.summary,
      (command) =>
        enter('sql', command)
          .positional('query', { type: 'string', describe: 'The query in quotes, or - to read it from standard input' })
          // Without this, yargs drops a lone hyphen.
          .nargs('query', 1)
          .options({
            file: text('Read the query from this file'),
            ...outputOptions('table', 'csv', 'json', 'parquet'),
            ...WORKSPACE_OPTIONS,
          }),
      (given) => choose(async () => (await import('./sql.js')).sql(given)),
    )
    .command(
      'graph [table]',
      HELP.graph.summary,
      (command) =>
        enter('graph', command)
          .positional('table', { type: 'string', describe: 'One table to trace, such as legs or own.departures' })
          .options({
            out: text('Where to write the page. The default is graph.html in the workspace.'),
            ...WORKSPACE_OPTIONS,
          }),
      (given) => choose(async () => (await import('./graph.js')).graph(given)),
    )
    .command(
      'backfill <archive>',
      HELP.backfill.summary,
      (command) =>
        enter('backfill', command)
          .positional('archive', {
            type: 'string',
            demandOption: true,
            describe: "A folder of dumps of Avinor's flights",
          })
          .options({
            since: text('Leave out dumps before this date'),
            until: text('Leave out dumps after this date'),
            jobs: text('How many dumps to process at once. The default is one for each core, up to 8.'),
            shard: text('Process only one share of the dumps. For example, 2/4 is the second of four machines.'),
            'dry-run': flag('Show which dumps would be processed and why, but change nothing'),
            'keep-stores': flag("Keep each dump's DuckDB stores, so that sql and explain can read them"),
            redo: flag('Go ahead although changed settings, or a replaced dump, will rewrite the stored history'),
            forget: texts('Remove this dump from the history and the deliveries, for good'),
            ...WORKSPACE_OPTIONS,
          }),
      (given) => choose(async () => (await import('./backfill.js')).backfill(given)),
    )
    .command(
      'verify',
      HELP.verify.summary,
      (command) => enter('verify', command).options(WORKSPACE_OPTIONS),
      (given) => choose(async () => (await import('./verify.js')).verify(given)),
    )
    .command(
      'export',
      HELP.export.summary,
      (command) =>
        enter('export', command).options({
          format: { ...text('The format to write'), choices: EXPORT_FORMATS, demandOption: true },
          out: { ...text('The file to write, or the address of the database'), demandOption: true },
          'as-of': text("In a backfill's workspace, export the timetable as it was known at the end of this date"),
          schema: text('The PostgreSQL schema to load. The default is rutefly.'),
          'with-stops': flag('Add _stops.xml to NeTEx, so that OpenTripPlanner can load it without a stop register'),
          ...FILTER_OPTIONS,
          ...WORKSPACE_OPTIONS,
        }),
      (given) => choose(async () => (await import('./export.js')).exportTimetable(given)),
    )
    .command(
      'watch',
      HELP.watch.summary,
      (command) =>
        enter('watch', command).options({
          ...REPLAY_OPTIONS,
          url: { ...texts("Poll this address in place of Avinor's"), conflicts: ['replay', 'sample'] },
          header: { ...texts('Send this header with each poll, as in "apikey: KEY"'), conflicts: ['replay', 'sample'] },
          once: flag('Poll once, and exit'),
          out: text(
            'At the end, write SIRI-ET and GTFS-realtime to this folder. It needs --once, --replay or --sample.',
          ),
          ...WORKSPACE_OPTIONS,
        }),
      (given) => choose(async () => (await import('./watch.js')).watch(given)),
    )
    .command(
      'punctuality',
      HELP.punctuality.summary,
      (command) =>
        enter('punctuality', command).options({
          by: texts(
            'Group by airline, airport, line or day, or by several, as in airline+day. The default is a table for each.',
          ),
          ...FILTER_OPTIONS,
          stop: texts('Only the calls at this stop'),
          dates: text('Only these days, as FROM..TO'),
          flight: texts('Only this flight, such as WF100'),
          threshold: text('The longest delay that counts as on time. The default is 15min.'),
          abroad: flag('Count flights abroad too'),
          arrivals: flag('Measure arrivals, not departures'),
          ...outputOptions('table', 'csv', 'json', 'html'),
          ...WORKSPACE_OPTIONS,
        }),
      (given) => choose(async () => (await import('./punctuality.js')).punctuality(given)),
    )
    .demandCommand(1, 'Name a command.')
    .recommendCommands()
    .strict()
    .parserConfiguration({ 'greedy-arrays': false, 'dot-notation': false })
    .locale('en')
    .updateStrings(LABELS)
    .exitProcess(false)
    .version(VERSION)
    .alias('help', 'h')
    .wrap(Math.min(110, process.stdout.columns ?? 110))
    .fail((message, error) => {
      if (error && error.name !== 'YError') throw error;
      const options = Object.keys((parser as unknown as WithOptions).getOptions().key);
      const mistake = describeMistake(message, { args, command: entered, options });
      throw badInput(withoutSecrets(withoutPlaced(mistake, secrets), secretsInSplitHeaders(args)));
    });
  try {
    parser.parseSync();
    return undefined;
  } catch (thrown) {
    if (thrown instanceof Chosen) return thrown.command;
    throw thrown;
  }
}

export async function runCommand(args: string[]): Promise<void> {
  await parseCommand(args)?.();
}
