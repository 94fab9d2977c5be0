import { readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { isDate } from '../../base/dates.js';
import { digestText } from '../../base/digest.js';
import { badInput, unreadable } from '../../base/failure.js';
import { isHidden, isXmlName } from '../../base/files/bundle.js';
import { groupBy } from '../../base/grouping.js';

export interface ArchivedDump {
  /** Its path in the archive, without extension, with dashes for slashes. */
  name: string;
  path: string;
  /** The date in that path; a month alone counts as its first day. */
  date?: string;
}

export interface Shard {
  index: number;
  count: number;
}

const DEEPEST = 8;

function dayIn(path: string): string | undefined {
  const spellings = [
    /(?<!\d)(?<y>(?:19|20)\d\d)[-_./]?(?<m>\d\d)[-_./]?(?<d>\d\d)/g,
    /(?<!\d)(?<y>(?:19|20)\d\d)[-/](?<m>\d\d?)[-/](?<d>\d\d?)(?!\d)/g,
    /(?<!\d)(?<d>\d\d?)\.(?<m>\d\d?)\.(?<y>(?:19|20)\d\d)/g,
  ];
  const dates = spellings.flatMap((spelling) =>
    [...path.matchAll(spelling)].map(
      ({ groups }) => `${groups?.y}-${groups?.m?.padStart(2, '0')}-${groups?.d?.padStart(2, '0')}`,
    ),
  );
  return dates.find(isDate);
}

export const dateIn = (path: string): string | undefined =>
  dayIn(path) ?? dayIn(path.replace(/((?:19|20)\d\d[-_/]\d\d)(?!\d)/, '$1-01'));

const holdsDays = (archive: string, inside: string): boolean =>
  readdirSync(join(archive, inside), { recursive: true, encoding: 'utf8' }).some(
    (name) => !isHidden(name) && /\.(zip|xml|gz)$/i.test(name) && dayIn(inside + name),
  );

/** Files named alike but for their dates or numbers, where a dump's would be named for airports. */
function isSeries(paths: string[]): boolean {
  const names = paths.map((path) => basename(path).replace(/\.xml.*/i, ''));
  const isCounted = (name: string): boolean => dayIn(name) !== undefined || !/\p{L}{2}/u.test(name);
  return names.length > 1 && names.every(isCounted) && new Set(names.map((name) => name.replace(/\d/g, ''))).size === 1;
}

/** A zip is a dump. So is a folder of XML files, unless they are a series, have the date that it lacks, or stand beside dated dumps. */
function dumpsBelow(archive: string, inside: string, work: string): string[] {
  const folder = join(archive, inside);
  if (resolve(folder) === work) return [];
  if (inside.split('/').length > DEEPEST + 1)
    throw badInput(`${folder} is nested past the limit of ${DEEPEST} folders.`);
  const names = readdirSync(folder)
    .filter((name) => !isHidden(name))
    .map((name) => inside + name);
  const xml = names.filter(isXmlName);
  const isOneDump = inside
    ? xml.length > 0 && !isSeries(xml) && (dayIn(inside) || !holdsDays(archive, inside))
    : xml.some((name) => /^[A-Z]{3}\.xml/.test(name));
  if (isOneDump && !inside)
    throw badInput(
      `${archive} is a single dump, with a file for each airport.\nUse "rutefly run", or give the folder above.`,
    );
  if (isOneDump) return [inside.slice(0, -1)];
  const folders = names.filter((name) => statSync(join(archive, name), { throwIfNoEntry: false })?.isDirectory());
  // The other kinds of archive are not read, and must fail where that is seen.
  const zips = names.filter((name) => /\.(zip|tar(\.\w+)?|tgz|7z|rar)$/i.test(name) && !folders.includes(name));
  const below = folders.flatMap((name) => {
    const found = dumpsBelow(archive, `${name}/`, work);
    // An empty day is a bad dump, and must not pass unseen.
    return found.length === 0 && dayIn(name) && !dayIn(inside) ? [name] : found;
  });
  return [...xml, ...zips, ...below];
}

/** The dumps in an archive, oldest first. The workspace may lie inside it. */
export function findDumps(archive: string, work: string): ArchivedDump[] {
  if (resolve(archive) === resolve(work))
    throw badInput('The archive cannot be its own workspace. Give --work another folder.');
  let paths: string[];
  try {
    paths = dumpsBelow(archive, '', resolve(work));
  } catch (error) {
    throw unreadable(archive, error);
  }
  if (paths.length === 0) throw badInput(`${archive} holds no dumps: no zips, XML files or folders of XML files.`);
  const dumps = paths.map((path) => ({
    name: path.replace(/\.(zip|xml|xml\.gz)$/i, '').replaceAll('/', '-'),
    path: join(archive, path),
    date: dateIn(path),
  }));
  const twins = [...groupBy(dumps, ({ name }) => name.toLowerCase()).values()].find(({ length }) => length > 1);
  if (twins)
    throw badInput(`${twins.map(({ path }) => path).join(' and ')} would get the same name. Rename or remove one.`);
  return dumps.sort((a, b) => (`${a.date} ${a.name}` < `${b.date} ${b.name}` ? -1 : 1));
}

/** A dump's shard depends on its name alone, so machines agree even while the archive grows. */
export const isInShard = ({ name }: ArchivedDump, { index, count }: Shard): boolean =>
  Number.parseInt(digestText(name).slice(0, 8), 16) % count === index;
