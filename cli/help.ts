// What `--help` says of each command, apart from its options. docs/reference/commands.md is generated from the help.

interface CommandHelp {
  /** One line, for the list of commands. */
  summary: string;
  about: string;
  /** The first is also shown when an argument is missing. */
  examples: [line: string, meaning: string][];
}

export const INTRODUCTION =
  "rutefly turns Avinor's flight data into validated NeTEx timetables. It also validates any NeTEx, " +
  'converts and merges GTFS and NeTEx, and records real time.\n\n' +
  'To start, run "rutefly run --sample". It needs no network. Then open work/out/report.html.';

export const HELP = {
  run: {
    summary: 'Build a NeTEx delivery from flights, GTFS or NeTEx, and validate it',
    about:
      'The delivery is written to out/netex.zip in the workspace. Stages that are up to date are skipped. ' +
      'For flights, the stages are load, legs, chains, patterns, journeys, own, write and validate. ' +
      'For GTFS and NeTEx, they are load, import, own, write and validate.',
    examples: [
      ['rutefly run --sample', 'Build the synthetic sample'],
      ['rutefly run --only chains --max-layover 2h', 'Rerun one stage with another setting'],
      ['rutefly run', 'Bring the workspace up to date, from the input that it already has'],
      ['rutefly run buses.zip ferries.zip --work merged', 'Merge two timetables, in a workspace of their own'],
      ['rutefly run --fetch --publish --config rutefly.yaml', 'Run the nightly job'],
    ],
  },
  init: {
    summary: 'Create a folder for your own SQL tables and tests',
    about:
      'It writes a settings file, rutefly.yaml, with an example table in sql/tables and an example test in ' +
      'sql/tests. Files that already exist are kept. Give the settings file to each run with --config.',
    examples: [
      ['rutefly init mine', 'Create the folder mine'],
      ['rutefly run --sample --config mine/rutefly.yaml', 'Build its table and run its test'],
    ],
  },
  status: {
    summary: 'Show which stages are up to date, and how the last nightly job ended',
    about:
      'Each stage is current, stale or not run. For a stale stage, status gives the reason and the command that ' +
      'brings it up to date. Without --config, any setting that you do not give is as the last run had it.',
    examples: [['rutefly status', 'Show the state of the workspace']],
  },
  validate: {
    summary: "Check any NeTEx against its schema and a profile, by default Entur's",
    about: 'It exits with 1 if a delivery does not pass, and with 2 if it cannot be read or the schema is missing.',
    examples: [
      ['rutefly validate work/out/netex.zip', 'Print the verdict'],
      ['rutefly validate work/out/netex.zip --report report', 'Also write every finding to report/report.html'],
      ['rutefly validate a.zip b.zip --profile general', 'Check two deliveries that do not follow the Nordic profile'],
    ],
  },
  fetch: {
    summary: 'Download flights from Avinor, and save them as a dump',
    about: "A dump is a dated folder with one file for each airport. fetch prints the new dump's path.",
    examples: [['rutefly fetch dumps', 'Save a new dump in the folder dumps']],
  },
  publish: {
    summary: "Upload the workspace's delivery, and notify Marduk, Entur's import service",
    about:
      'The setting publish.folder or publish.bucket says where to upload. A delivery that fails the publish checks ' +
      'is refused, and publish then exits with 1 and says what to do.',
    examples: [
      ['rutefly publish --dry-run', 'See whether the delivery would be published'],
      ['rutefly publish --config rutefly.yaml', 'Publish it'],
      ['rutefly publish --config rutefly.yaml --allow shrunk:DY', 'Publish it although the airline DY lost flights'],
      ['rutefly publish --hold "Wrong times at BGO"', 'Stop all publishing'],
      ['rutefly publish --release', 'Allow publishing again'],
    ],
  },
  serve: {
    summary: 'Run as a service: the nightly job on a schedule, metrics and real-time streams',
    about: 'It listens on 127.0.0.1:8080 until you stop it. The settings serve.host and serve.port change that.',
    examples: [
      ['rutefly serve --sample --work demo', 'Serve a synthetic day, with departure boards at /board'],
      ['rutefly serve --config rutefly.yaml', 'Run the nightly job at the times in the setting serve.cron'],
    ],
  },
  explain: {
    summary: 'Show how a flight, trip or line was published, or why it was dropped',
    about: "In a backfill's workspace, it shows how the flight changed from dump to dump.",
    examples: [
      ['rutefly explain WF100', 'Sum up all the dates of a flight'],
      ['rutefly explain WF100 --date 2030-03-27', 'Show one day in full, with its source rows'],
    ],
  },
  trip: {
    summary: 'Find the earliest way to get from one stop to another',
    about:
      'It prints each ride, change and walk, and exits with 1 if there is no trip. ' +
      'The settings flightChangeTime, changeTime and maxWalk say how fast a traveller changes, and how far they walk.',
    examples: [['rutefly trip BOO LKN --date 2030-03-27 --time 06:00', 'Travel from Bodø to Leknes in the sample']],
  },
  diff: {
    summary: 'Compare two timetables, and list the journeys that differ',
    about:
      "Each side is NeTEx, GTFS, a workspace, or a date in a backfill's history. " +
      'It exits with 1 if the two differ.',
    examples: [
      ['rutefly diff work/out/netex.zip work', 'Compare a delivery with a workspace'],
      ['rutefly diff old.zip new.zip --summary --operator WF', "Count the changes to one operator's journeys"],
      ['rutefly diff 2030-01-01 2030-01-08 --work past', 'Compare what a backfill knew on two dates'],
    ],
  },
  sql: {
    summary: "Query the workspace's tables with DuckDB's SQL, read-only",
    about: 'To see which tables there are, run "rutefly graph".',
    examples: [
      ['rutefly sql "from legs limit 5"', 'Print a table'],
      ['rutefly sql "from dropped_rows" --out dropped.csv', 'Save the result as CSV'],
    ],
  },
  graph: {
    summary: 'Show which tables are made from which',
    about: 'Without a table, it writes a page that draws them all, with their columns and tests.',
    examples: [
      ['rutefly graph', 'Write work/graph.html'],
      ['rutefly graph legs', 'Print what one table is made from, and what is made from it'],
    ],
  },
  backfill: {
    summary: 'Build a delivery from each dump in an archive, and keep a history of the flights',
    about: 'Dumps that are up to date are skipped. The history is stored as Parquet, and "rutefly sql" can query it.',
    examples: [
      ['rutefly backfill dumps --work past', 'Process every dump in the folder dumps'],
      ['rutefly backfill dumps --work past --dry-run', 'See which dumps would be processed, and why'],
    ],
  },
  verify: {
    summary: "Check that a backfill's history is complete and undamaged",
    about: 'Run it after you restore or copy a history. It exits with 1 if it finds a fault.',
    examples: [['rutefly verify --work past', 'Check the history in the workspace past']],
  },
  export: {
    summary: "Write the workspace's timetable as NeTEx, EPIP, GTFS or GeoJSON, or load it into PostgreSQL",
    about: 'It lists any details that the format has no place for.',
    examples: [
      ['rutefly export --format gtfs --out gtfs.zip', 'Write a GTFS feed'],
      ['rutefly export --format netex --out wf.zip --operator WF', "Write one operator's journeys as NeTEx"],
      ['rutefly export --format postgres --out postgres://me@localhost/transit', 'Load a database'],
    ],
  },
  watch: {
    summary: 'Record real-time data from Avinor, SIRI, GTFS-realtime or VATSIM',
    about:
      "It polls until you stop it, and matches what it records to the workspace's timetable. " +
      "Without --url, it polls Avinor's status feed.",
    examples: [
      ['rutefly watch --sample --work demo', 'Record a synthetic day'],
      ['rutefly watch --url https://example.org/trip-updates --once', 'Poll another source once'],
    ],
  },
  punctuality: {
    summary: 'Measure delays and cancellations in what watch has recorded',
    about: 'It compares each recorded departure, or arrival, with its planned time.',
    examples: [
      ['rutefly punctuality --work demo', 'Print the figures, after "rutefly watch --sample --work demo"'],
      ['rutefly punctuality --work demo --by airline+day --out days.csv', 'Save a row for each airline and day'],
    ],
  },
} satisfies Record<string, CommandHelp>;

export type CommandName = keyof typeof HELP;

/** What a command's help says below its options. */
export function endOfHelp(name: CommandName): string {
  const { about, examples } = HELP[name];
  const shown = examples.map(([line, meaning]) => `  # ${meaning}\n  ${line}`);
  return `${about}\n\nExamples:\n${shown.join('\n\n')}`;
}
