// Declares the commands and their options. Each command's work is in the file of its name in this folder.

import yargs from 'yargs';
import { badInput } from '../base/failure.js';
import { VERSION } from '../base/package.js';
import { secretsInArgument, secretsInPassword, withoutPlaced } from '../base/secrets/parts.js';
import { registerSecrets, type Secret, withoutSecrets } from '../base/secrets/registry.js';
import { EXPORT_FORMATS } from '../formats/formats.js';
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

const ALLOW = texts('Overrule one refusal to publish, as it names itself: shrunk:DY');
const BY = text('Your name, for the record of the night; without it, the account and the machine');

/** A query that opens with a comment would be taken for an option. With a space before it, it is not. */
const shieldComment = (word: string): string => (/^--(?![\w-]+=).*\r?\n/.test(word) ? ` ${word}` : word);

/** Without its quotes, `--header apikey: KEY` leaves the key as an argument, which yargs would name as unknown. */
const secretsInSplitHeaders = (args: string[]): Secret[] =>
  [...args.join(' ').matchAll(/--header[ =](?:\d+ )?[\w-]+: (.+?)(?= --|$)/g)].flatMap(([, value = '']) =>
    value.split(' ').flatMap(secretsInPassword),
  );

/** Parses the arguments and runs the command. Each command is imported only when it is called, to start quickly. */
export async function runCommand(args: string[]): Promise<void> {
  const secrets = args.flatMap(secretsInArgument);
  registerSecrets(secrets);
  let chosen: (() => Promise<void>) | undefined;
  // yargs lays out its help text, which is slow, if a handler returns a promise. So a handler only chooses the command,
  // and the command runs after yargs is done.
  const choose = (command: () => Promise<void>): void => {
    chosen = command;
  };
  const wantsHelp = args.some((word) => /^(-h|--help|help)$/.test(word));
  yargs(args.map(shieldComment))
    .scriptName('rutefly')
    .usage("$0 <command>\n\nTurns Avinor's flight data into validated NeTEx timetables.")
    .command(
      'run [dump..]',
      'Build and validate a delivery, skipping the stages that are up to date',
      (command) =>
        command
          .positional('dump', {
            type: 'string',
            array: true,
            describe:
              "Avinor's flights, GTFS or NeTEx, as a folder, zip or file; several are merged; without any, the workspace's own data",
          })
          .options({
            sample: flag('Use the synthetic sample'),
            fetch: { ...flag('Fetch a new dump from Avinor'), conflicts: ['sample', 'from', 'only'] },
            publish: { ...flag('Publish the delivery afterwards'), conflicts: ['to', 'only'] },
            allow: ALLOW,
            by: BY,
            from: text('Rerun this stage and those after it'),
            to: text('Stop after this stage'),
            only: { ...text('Rerun just this stage'), conflicts: ['from', 'to'] },
            force: flag('Run the stages even if they are up to date'),
            ...WORKSPACE_OPTIONS,
          })
          .epilog(
            'Stages: load, legs, chains, patterns, journeys, own, write, validate; for GTFS and NeTEx: load, import, own, write, validate',
          ),
      (given) => choose(async () => (await import('./run.js')).run(given)),
    )
    .command(
      'init [folder]',
      'Start a folder of your own, with a settings file and an example each of a table and a test',
      (command) =>
        command
          .positional('folder', { type: 'string', describe: 'Without it, the current folder' })
          .options({ work: WORKSPACE_OPTIONS.work, ...JSON_OPTION }),
      (given) => choose(async () => (await import('./init.js')).init(given)),
    )
    .command('status', "Show how the last night ended, and each stage's state", WORKSPACE_OPTIONS, (given) =>
      choose(async () => (await import('./status.js')).status(given)),
    )
    .command(
      'validate <delivery..>',
      "Check any NeTEx against its schema and a profile, by default Entur's",
      (command) =>
        command
          .positional('delivery', {
            type: 'string',
            array: true,
            demandOption: true,
            describe: 'A zip, folder or XML file; several are checked one by one',
          })
          .options({
            report: text('Write the report to this folder, as HTML, JSON and JUnit XML, with every finding as CSV'),
            many: flag('Print and write what several deliveries give, even if there is only one'),
            baseline: text('An earlier report, to show what is new and what is fixed'),
            'fail-on': { ...text('With warning, exit with 1 on a warning too'), choices: ['error', 'warning'] },
            codespace: text("The provider's codespace, if it is not the one that most ids have"),
            'full-schema': flag("Give libxml2's own verdict, with the whole schema (slow)"),
            ...JSON_OPTION,
            ...SETTING_OPTIONS,
          }),
      (given) => choose(async () => (await import('./validate.js')).validate(given)),
    )
    .command(
      'fetch <dir>',
      "Save every listed airport's flights from Avinor as a dated dump",
      (command) =>
        command
          .positional('dir', { type: 'string', demandOption: true, describe: 'The folder to put the dump in' })
          .options({ ...JSON_OPTION, ...SETTING_OPTIONS }),
      (given) => choose(async () => (await import('./fetch.js')).fetch(given)),
    )
    .command(
      'publish',
      "Upload the workspace's delivery and notify Marduk",
      {
        'dry-run': flag('Give the verdict and what would change, and send nothing'),
        allow: ALLOW,
        rollback: flag('Send the delivery before the last again'),
        to: text("With --rollback, the delivery to go back to: its file's name, or the date that it went out"),
        hold: text("Stop all publishing, the service's too, for this reason"),
        release: flag('End the hold'),
        by: BY,
        force: flag('Overrule every refusal that can be, and send again what went out before'),
        ...WORKSPACE_OPTIONS,
      },
      (given) => choose(async () => (await import('./publish.js')).publish(given)),
    )
    .command(
      'serve',
      'Export on a schedule and on request, with probes and metrics',
      {
        realtime: flag('Also watch, and stream real time'),
        ...REPLAY_OPTIONS,
        work: WORKSPACE_OPTIONS.work,
        ...SETTING_OPTIONS,
      },
      (given) => choose(async () => (await import('./serve.js')).serve(given)),
    )
    .command(
      'explain <name..>',
      'Follow a flight, trip or line from the input to the delivery, or to the rule that dropped it',
      (command) =>
        command
          .positional('name', {
            type: 'string',
            array: true,
            demandOption: true,
            describe: 'Such as WF864, or an id in GTFS or NeTEx input',
          })
          .options({ date: text('One date; without it, a summary of all'), ...WORKSPACE_OPTIONS }),
      (given) => choose(async () => (await import('./explain.js')).explain(given)),
    )
    .command(
      'trip <from> <to>',
      'Find the earliest arrival at one stop from another, with each ride, change and walk',
      (command) =>
        command
          .positional('from', {
            type: 'string',
            demandOption: true,
            describe: "A stop's code, name or id, such as BOO",
          })
          .positional('to', { type: 'string', demandOption: true })
          .options({
            date: text('The day to leave; without it, today'),
            time: text("The earliest time to leave, on the timetable's clocks; without it, 00:00, or now"),
            work: WORKSPACE_OPTIONS.work,
            ...JSON_OPTION,
            config: SETTING_OPTIONS.config,
            set: SETTING_OPTIONS.set,
          })
          .epilog('The settings flightChangeTime, changeTime and maxWalk say what a traveller can manage.'),
      (given) => choose(async () => (await import('./trip.js')).trip(given)),
    )
    .command(
      'diff <old> <new>',
      'Compare two timetables: NeTEx, GTFS, workspaces, two backfills, or what one knew on two dates',
      (command) =>
        command
          .positional('old', { type: 'string', demandOption: true })
          .positional('new', { type: 'string', demandOption: true })
          .options({
            summary: flag('Leave out the journeys, one by one'),
            ...FILTER_OPTIONS,
            work: { ...WORKSPACE_OPTIONS.work, describe: "The backfill's workspace, for dates" },
            ...JSON_OPTION,
            config: SETTING_OPTIONS.config,
            set: SETTING_OPTIONS.set,
          }),
      (given) => choose(async () => (await import('./diff.js')).diff(given)),
    )
    .command(
      'sql [query]',
      'Query the stores, the history and the records of runs, read-only',
      (command) =>
        command
          .positional('query', { type: 'string', describe: 'The query, or - to read it from standard input' })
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
      'Write a page with the graph of all tables, or tell what one is made from and what is made from it',
      (command) =>
        command.positional('table', { type: 'string', describe: 'Such as legs or own.departures' }).options({
          out: text('Where to write the page; without it, graph.html in the workspace'),
          ...WORKSPACE_OPTIONS,
        }),
      (given) => choose(async () => (await import('./graph.js')).graph(given)),
    )
    .command(
      'backfill <archive>',
      'Reprocess a folder of dumps, and keep their history as Parquet',
      (command) =>
        command.positional('archive', { type: 'string', demandOption: true }).options({
          since: text('Leave out dumps before this date'),
          until: text('Leave out dumps after this date'),
          jobs: text('How many dumps at once; without it, one for each core, up to 8'),
          shard: text("Do this machine's share, as I/N"),
          'dry-run': flag('Say what would run, and why'),
          'keep-stores': flag("Keep each dump's stores, for sql and explain"),
          redo: flag('Let other settings, or another dump of the same name, change the stored history'),
          forget: texts('Remove this dump from the history and the deliveries, for good'),
          ...WORKSPACE_OPTIONS,
        }),
      (given) => choose(async () => (await import('./backfill.js')).backfill(given)),
    )
    .command('verify', "Check a backfill's whole history, as after a restore", WORKSPACE_OPTIONS, (given) =>
      choose(async () => (await import('./verify.js')).verify(given)),
    )
    .command(
      'export',
      "Write the workspace's timetable, or part of it, as NeTEx, EPIP, GTFS or GeoJSON, or to PostgreSQL",
      {
        format: { ...text('The format'), choices: EXPORT_FORMATS, demandOption: true },
        out: { ...text('The file to write, or the address of the database'), demandOption: true },
        'as-of': text("In a backfill's workspace, what was known at the end of this day"),
        schema: text('The schema in PostgreSQL; without it, rutefly'),
        'with-stops': flag('Add _stops.xml to NeTEx, so that OpenTripPlanner can load it alone'),
        ...FILTER_OPTIONS,
        ...WORKSPACE_OPTIONS,
      },
      (given) => choose(async () => (await import('./export.js')).exportTimetable(given)),
    )
    .command(
      'watch',
      'Record what really runs, from Avinor, SIRI, GTFS-realtime or VATSIM',
      {
        ...REPLAY_OPTIONS,
        url: { ...texts('Poll this address'), conflicts: ['replay', 'sample'] },
        header: { ...texts('Send this header there, as "apikey: KEY"'), conflicts: ['replay', 'sample'] },
        once: flag('Poll once, and end'),
        out: text('Then write SIRI-ET and GTFS-realtime to this folder; with --once, --replay or --sample'),
        ...WORKSPACE_OPTIONS,
      },
      (given) => choose(async () => (await import('./watch.js')).watch(given)),
    )
    .command(
      'punctuality',
      'Compare what was recorded with the plan',
      {
        by: texts('airline, airport, line or day, or several crossed, as airline+day; without it, each'),
        ...FILTER_OPTIONS,
        stop: texts('Only the calls at this stop'),
        dates: text('These days, as FROM..TO'),
        flight: texts('Only this flight, such as WF864'),
        threshold: text('The delay that still counts as on time; without it, 15min'),
        abroad: flag('Count flights abroad too'),
        arrivals: flag('Measure arrivals, not departures'),
        ...outputOptions('table', 'csv', 'json', 'html'),
        ...WORKSPACE_OPTIONS,
      },
      (given) => choose(async () => (await import('./punctuality.js')).punctuality(given)),
    )
    .demandCommand(1, 'Name a command.')
    .recommendCommands()
    .strict()
    .parserConfiguration({ 'greedy-arrays': false, 'dot-notation': false })
    .locale('en')
    .version(VERSION)
    .alias('help', 'h')
    // yargs lays out a command's help even when none is asked for. Wrapping is slow, so it is then turned off.
    .wrap(wantsHelp ? Math.min(110, process.stdout.columns ?? 110) : null)
    .fail((message, error) => {
      throw error && error.name !== 'YError'
        ? error
        : badInput(
            `${withoutSecrets(withoutPlaced(message, secrets), secretsInSplitHeaders(args))}\nSee "rutefly --help".`,
          );
    })
    .parseSync();
  await chosen?.();
}
