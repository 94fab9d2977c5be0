// Reads the Spring properties file of Extime, Entur's own converter of flights, as our settings. An installation can
// then change from Extime to rutefly and keep its configuration.
import { join } from 'node:path';
import { badInput } from '../base/failure.js';
import type { SettingKey } from './definitions.js';
import type { Entry } from './entry.js';
import { PropertiesFile, type Property } from './properties-file.js';

type Translated = Partial<Record<SettingKey, Property | undefined>>;

const changed = (property: Property | undefined, change: (value: string) => string): Property | undefined =>
  property && { ...property, value: change(property.value) };

/** A duration of Spring's as one of ours. A bare number is in `unit`, and ISO 8601's PT30S becomes 30S. */
const withUnit = (property: Property | undefined, unit: string): Property | undefined =>
  changed(property, (value) => {
    if (/^\d+$/.test(value)) return value + unit;
    return /^P(\d+D)?(T.+)?$/i.test(value) ? value.replace(/[PT]/gi, '') : value;
  });

/** The cron expression in an address such as `quartz://name?cron=0+58+3+*+*+?`. */
function fromQuartz(address: string): string {
  const fields = new URLSearchParams(address.slice(address.indexOf('?') + 1)).get('cron')?.split(/\s+/);
  if (!fields) return address;
  // The sixth field is the day of the week. Sunday is 1 for Quartz, and 0 for us.
  const fromZero = (days: string): string => days.replace(/(?<![#/])\d/g, (day) => String(Number(day) - 1));
  return fields.map((field, index) => (index === 5 ? fromZero(field) : field)).join(' ');
}

function feed(file: PropertiesFile): Translated {
  const url = file.get('avinor.timetable.feed.endpoint');
  // Extime has a flag, such as dump.input, and beside it the path, dump.input.path.
  const pathIf = (key: string): Property | undefined => {
    const flag = file.get(key);
    if (!flag || /^(false|no|off|0)$/i.test(flag.value)) return undefined;
    const path = file.get(`${key}.path`);
    if (!path && key.endsWith('input')) throw badInput(`${flag.place}: ${key}.path is not set.`);
    return path;
  };
  return {
    'fetch.url': url,
    'fetch.feed': { value: /XmlFeed\b/i.test(url?.value ?? '') ? 'status' : 'scheduled', place: file.path },
    'fetch.back': withUnit(file.get('avinor.timetable.period.back'), 'd'),
    'fetch.ahead': withUnit(file.get('avinor.timetable.period.forward'), 'd'),
    'fetch.concurrency': file.get('extime.timetable.fetch.threads'),
    'fetch.interval': withUnit(file.get('extime.timetable.fetch.min.interval'), 'ms'),
    'fetch.connectTimeout': withUnit(file.get('extime.timetable.fetch.connect.timeout'), 'ms'),
    'fetch.timeout': withUnit(file.get('extime.timetable.fetch.request.timeout'), 'ms'),
    'fetch.folder': pathIf('avinor.timetable.dump.output'),
    'fetch.replay': pathIf('avinor.timetable.dump.input'),
    'retry.times': file.get('extime.retry.max'),
    'retry.delay': withUnit(file.get('extime.retry.delay'), 'ms'),
    'retry.factor': file.get('extime.retry.backoff.multiplier'),
  };
}

/** Spring's active profile says whether the buckets are Google's or folders on disk. */
function buckets(file: PropertiesFile): Translated {
  const profile = file.get('spring.profiles.active');
  const root = profile?.value.includes('local-disk-blobstore')
    ? (file.get('blobstore.local.folder')?.value ?? 'files/blob')
    : undefined;
  const exchange =
    file.get('blobstore.gcs.marduk-exchange.container.name') ??
    (root || profile?.value.includes('gcs-blobstore') ? changed(profile, () => 'marduk-exchange') : undefined);
  const bucket = file.get('blobstore.gcs.marduk.container.name');
  const name = file.get('extime.netex.airports.export.filename');
  const register = `${bucket?.value ?? 'marduk'}/${name?.value ?? 'tiamat/Airports_latest.zip'}`;
  return {
    stopRegister: changed(bucket ?? name, () => (root ? join(root, register) : `gs://${register}`)),
    ...(root
      ? { 'publish.folder': changed(exchange, (folder) => join(root, folder)) }
      : { 'publish.bucket': exchange }),
    'publish.prefix': file.get('blobstore.blob.path'),
    'google.project': file.get('blobstore.gcs.project.id'),
    'google.credentials': file.get('blobstore.gcs.credential.path'),
  };
}

const service = (file: PropertiesFile): Translated => ({
  'publish.providerId': file.get('blobstore.provider.id'),
  'publish.username': { value: 'Extime', place: file.path },
  'publish.topic': file.get('queue.upload.destination.name'),
  'publish.topicProject': file.get('extime.pubsub.project.id', 'spring.cloud.gcp.pubsub.project-id'),
  'google.pubsubHost': file.get('spring.cloud.gcp.pubsub.emulator-host'),
  'serve.cron':
    file.get('extime.timetable.scheduler.cron') ?? changed(file.get('avinor.timetable.scheduler.consumer'), fromQuartz),
  'serve.host': file.get('server.address'),
  'serve.port': file.get('server.port'),
  'serve.probePort': file.get('management.server.port'),
});

/** Extime's settings as ours, and the keys that have no counterpart. */
export function readExtimeSettings(
  path: string,
  environment: NodeJS.ProcessEnv,
): { entries: Entry[]; ignored: string[] } {
  const file = new PropertiesFile(path, environment);
  const translated = Object.entries({ ...feed(file), ...buckets(file), ...service(file) });
  return {
    entries: translated.flatMap(([name, property]) => (property ? [{ name, ...property }] : [])),
    ignored: file.unused,
  };
}
