// Every setting, with the kind of value that it takes, its default and its description.
import {
  brokerAddress,
  distance,
  duration,
  type Kind,
  matching,
  memorySize,
  number,
  oneOf,
  path,
  paths,
  percentage,
  secret,
  secretAddress,
  serverAddress,
  sourceHeaders,
  text,
  tileAddress,
  timeZone,
  versionedPaths,
  webAddress,
  webAddresses,
  wholeNumber,
  yesOrNo,
} from './kinds.js';
import { DEFAULT_WALK_METRES, LONGEST_WALK_METRES } from './walks.js';

export interface Definition<Value> {
  kind: Kind<NonNullable<Value>>;
  about: string;
  /** The default, as a user would write it. */
  fallback?: string;
}

/** A setting that has a default. */
const setting = <Value>(
  kind: Kind<NonNullable<Value>>,
  fallback: string,
  about: string,
): Definition<NonNullable<Value>> => ({ kind, fallback, about });
/** A setting that is null unless it is given. */
const optional = <Value>(kind: Kind<NonNullable<Value>>, about: string): Definition<NonNullable<Value> | null> => ({
  kind,
  about,
});

const mqttTopic = matching(/^[^#+]+$/, 'a topic without # or +');

export const PROFILE_NAMES = [
  'entur',
  'entur-flexible',
  'entur-flexible-import',
  'entur-stops',
  'sweden',
  'finland',
  'nordic',
  'epip',
  'general',
  'schema',
  'siri',
] as const;
export type ProfileName = (typeof PROFILE_NAMES)[number];

/** docs/reference/settings.md is generated from this. */
export const DEFINITIONS = {
  airports: optional(path, 'Your own copy of `data/airports.csv`'),
  airlines: optional(path, 'Your own copy of `data/airlines.csv`'),
  authority: optional(path, 'Your own copy of `data/authority.csv`'),
  stopRegister: optional(
    path,
    'A [stop register](fetching.md#stop-register) to take quays from: NeTEx or GTFS, as a file or `gs://BUCKET/NAME`',
  ),
  organisationRegister: optional(path, 'A file with the ids of the authorities that Entur has an agreement with'),
  profile: optional(
    oneOf(...PROFILE_NAMES),
    'The [profile](validation.md#profiles) to validate under. The default is `entur`, or `nordic` in a run on GTFS or NeTEx.',
  ),
  accept: optional(
    path,
    'A table of [known findings](validation.md#let-a-known-finding-pass) that may pass. `publish` ignores it.',
  ),
  xsd: optional(path, "The official NeTEx schema: a copy of Entur's or CEN's NeTEx repository"),
  xsdVersions: optional(
    versionedPaths,
    'A schema for [each NeTEx version](validation.md#other-schema-versions), as a list of `2.0=FOLDER`',
  ),
  epipXsd: optional(path, 'The folder of the EPIP schema, for `validate --profile epip`'),
  siriXsd: optional(path, "A copy of [SIRI's schema](xsd.md#siri), in place of `xsd-siri`"),
  cache: optional(path, 'The folder for cached schemas, in place of `rutefly` in `$XDG_CACHE_HOME` or `~/.cache`'),
  fixes: optional(paths, 'A list of SQL files that [correct the source](fixes.md#fixes), run in order'),
  extraFlights: optional(path, 'A table of [flights to add](fixes.md#extra-flights) to those of the feed'),
  sqlFolder: optional(
    path,
    "A folder of [your own SQL](../guides/own-sql.md): tables, tests, and replacements for rutefly's files",
  ),
  memoryLimit: setting(
    memorySize,
    '400MB',
    'How much [memory](limits.md#memory) DuckDB may use before it spills to disk',
  ),
  scratch: optional(path, 'The folder that DuckDB spills to, in place of the workspace'),
  cores: optional(wholeNumber(1, 1024), 'How many [cores](limits.md#cores) to use. The default is all.'),
  maxLayover: setting(
    duration('0min', '24h'),
    '3h',
    'Two legs of a flight form one journey if the stop between them is shorter than this',
  ),
  maxUnreadable: setting(percentage, '1%', 'The run stops if more than this share of rows is unreadable'),
  missingAirportRows: setting(
    wholeNumber(1, 1_000_000),
    '10',
    "An airport's data looks missing if it lacks this many flights that other airports list",
  ),

  codespace: optional(
    matching(/^[a-z]{3}$/i, 'three letters', (code) => code.toUpperCase()),
    "The codespace for GTFS or NeTEx input, in place of the input's own",
  ),
  timeZone: optional(
    timeZone,
    "The [time zone](reading.md#time-zones) of GTFS or NeTEx input, in place of the input's own",
  ),
  quays: optional(
    path,
    'A table that [puts GTFS or NeTEx stops at national quays](formats.md#put-stops-at-national-quays)',
  ),
  maxUnusable: setting(
    percentage,
    '10%',
    'The run stops if more than this share of GTFS or NeTEx journeys, and more than ten, are unusable',
  ),
  authorityUrl: optional(webAddress, 'The web address for a GTFS or NeTEx authority that has none'),

  transfers: optional(path, 'A table of [transfers between the inputs](../guides/merge.md#add-transfers) of a merge'),
  duplicateJourneys: setting(
    oneOf('keep', 'drop'),
    'keep',
    'What a merge does with a [journey that an earlier input has too](../guides/merge.md#journeys-that-come-twice)',
  ),
  maxWalk: setting(
    distance(LONGEST_WALK_METRES),
    `${DEFAULT_WALK_METRES}m`,
    'The longest [walk](trip.md#changes-and-walks) between two stop places',
  ),
  changeTime: setting(
    duration('0min', '24h'),
    '2min',
    'The time to change vehicles, besides walking, unless a transfer gives one',
  ),
  flightChangeTime: setting(duration('0min', '24h'), '30min', 'The time to change to or from a flight'),

  'fetch.feed': optional(
    oneOf('status', 'scheduled'),
    "Avinor's `status` or `scheduled` feed. The default is `status`, unless `fetch.url` contains `scheduled`.",
  ),
  'fetch.url': optional(serverAddress, "The feed's address, in place of Avinor's own"),
  'fetch.back': optional(
    duration('0h', '366d'),
    'How far back to fetch. The default is 36h (the maximum) on the status feed, and 2d on the scheduled.',
  ),
  'fetch.ahead': optional(
    duration('1h', '366d'),
    'How far ahead to fetch. The default is 144h (at most 336h) on the status feed, and 14d on the scheduled.',
  ),
  'fetch.concurrency': setting(wholeNumber(1, 32), '4', 'How many requests run at once'),
  'fetch.interval': setting(duration('0ms', '1min'), '100ms', 'The minimum time between starting two requests'),
  'fetch.connectTimeout': setting(duration('1ms', '1h'), '10s', 'How long to wait for a connection'),
  'fetch.timeout': setting(duration('1ms', '1h'), '120s', 'How long a whole request may take'),
  'fetch.folder': optional(path, 'Where `run --fetch` and `serve` keep dumps, in place of `dumps/` in the workspace'),
  'fetch.keep': optional(duration('1h', '36500d'), 'How long to keep fetched dumps. The default is for ever.'),
  'fetch.borrow': setting(
    duration('0h', '30d'),
    '48h',
    'The maximum age of a dump to [borrow a missing airport](fetching.md#a-missing-airport) from',
  ),
  'fetch.replay': optional(path, 'A dump that `run --fetch` and `serve` read in place of the feed'),
  'retry.times': setting(wholeNumber(0, 10), '3', 'How often to retry a request, upload or notification'),
  'retry.delay': setting(duration('0ms', '10min'), '5s', 'The wait before the first retry'),
  'retry.factor': setting(number(1, 100), '3', 'The factor by which each wait grows'),

  'publish.folder': optional(path, 'A local folder to publish to'),
  'publish.rehearsal': setting(
    yesOrNo,
    'false',
    'Whether to [rehearse](publishing.md#rehearsals), which lets synthetic data go to a folder',
  ),
  'publish.bucket': optional(
    matching(/^[a-z0-9][\w.-]*$/, "a bucket's name, without gs://"),
    'A Google Cloud Storage bucket to publish to',
  ),
  'publish.prefix': setting(
    matching(/^(?!\/|.*\.\.)[\w./-]+$/, 'a relative path'),
    'inbound/received/avi/',
    "The delivery's path within the bucket or folder",
  ),
  'publish.topic': optional(text, "Marduk's Pub/Sub topic. Without it, nobody is notified."),
  'publish.topicProject': optional(text, "The topic's Google project"),
  'publish.providerId': setting(wholeNumber(0, 1_000_000_000), '21', "Marduk's number for the provider"),
  'publish.username': setting(text, 'rutefly', 'The name that Marduk shows with the job'),
  'publish.timeout': setting(duration('1ms', '1h'), '60s', 'How long one call to Google may take'),
  'publish.webhook': optional(secretAddress, 'The secret address of a [webhook](publishing.md#the-webhook) for alerts'),
  'publish.webhookTimeout': setting(duration('1ms', '1min'), '10s', 'How long the webhook may take to answer'),
  'publish.minReach': setting(percentage, '80%', 'A delivery must reach this share of `fetch.ahead`'),
  'publish.maxLoss': setting(
    percentage,
    '30%',
    "The [limit](publish-checks.md#the-rule) on an airline's or airport's missing or retimed legs",
  ),
  'publish.maxNetworkLoss': setting(percentage, '10%', 'The limit on all missing or retimed legs of a published date'),
  'publish.maxFileAge': setting(duration('1h', '36500d'), '3d', 'How much older than its dump a file may be'),
  'publish.keep': setting(
    duration('8d', '36500d'),
    '35d',
    'How long to keep published deliveries, for checks and rollbacks',
  ),
  'publish.handful': setting(wholeNumber(0, 1_000_000), '5', 'A difference of up to this many legs always passes'),
  'publish.limits': optional(
    path,
    'A table of [limits](publish-checks.md#change-the-limits), in place of the defaults',
  ),
  'google.project': optional(text, 'The project for Cloud Storage, and the default for the topic'),
  'google.credentials': optional(path, "A service account's key file, in place of Google's default credentials"),
  'google.storageUrl': optional(serverAddress, "A Cloud Storage emulator's address"),
  'google.pubsubHost': optional(text, 'A Pub/Sub emulator, as HOST:PORT'),

  'watch.urls': optional(
    webAddresses,
    "SIRI, GTFS-realtime or VATSIM addresses to poll, in place of Avinor's status feed",
  ),
  'watch.headers': optional(
    sourceHeaders,
    'Headers for `watch.urls`, as `apikey: KEY`. With several servers, `2 apikey: KEY` goes to the second address.',
  ),
  'watch.avinorUrl': optional(
    serverAddress,
    "The status feed to poll. The default is `fetch.url` if that is a status feed, or else Avinor's.",
  ),
  'watch.interval': setting(
    duration('100ms', '1h'),
    '3min',
    "The time between polls; at least 3min at Avinor's own address",
  ),
  'watch.maxPositionAge': setting(
    duration('1s', '1d'),
    '10min',
    "The age at which a vehicle's position leaves the streams and the map",
  ),
  'mqtt.url': optional(brokerAddress, "The MQTT broker's address, with any user and password"),
  'mqtt.topic': setting(mqttTopic, 'rutefly/journeys', 'The topic for journeys'),
  'mqtt.vehicleTopic': setting(mqttTopic, 'rutefly/vehicles', 'The topic for vehicles, or `-` to send none'),
  'map.tiles': optional(tileAddress, "The address of the map's background tiles. Everyone who opens the map sees it."),
  'map.attribution': optional(text, 'The credit that those tiles ask for, as plain text'),

  'serve.realtime': setting(yesOrNo, 'false', 'Whether `serve` also watches and streams'),
  'serve.host': setting(text, '127.0.0.1', 'The address to listen on'),
  'serve.port': setting(wholeNumber(0, 65_535), '8080', 'The port to listen on'),
  'serve.probePort': optional(wholeNumber(0, 65_535), 'A second port, for probes and metrics only'),
  'serve.cron': optional(
    text,
    'When to run the job, in Oslo time, such as `0 58 3 * * ?`. If it is unset or `-`, jobs run only on request.',
  ),
  'serve.token': optional(secret, 'The bearer token needed to request a job'),
};

export type SettingKey = keyof typeof DEFINITIONS;
export type Settings = {
  [Key in SettingKey]: (typeof DEFINITIONS)[Key] extends Definition<infer Value> ? Value : never;
};

export const SETTING_KEYS = Object.keys(DEFINITIONS) as SettingKey[];
export const definitionOf = (key: SettingKey): Definition<unknown> => DEFINITIONS[key] as Definition<unknown>;
export const isPathSetting = (key: SettingKey): boolean => definitionOf(key).kind.isPath === true;

export function showSetting(key: SettingKey, settings: Settings): string {
  const value = settings[key];
  return value === null ? 'nothing' : (definitionOf(key).kind.show ?? String)(value);
}

/** `maxLayover` is `RUTEFLY_MAX_LAYOVER`. */
export const variableOf = (key: SettingKey): string => `RUTEFLY_${key.replace(/\.|(?=[A-Z])/g, '_').toUpperCase()}`;
