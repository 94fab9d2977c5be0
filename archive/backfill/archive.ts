// Finds the dumps in an archive. A dump is a zip, an XML file, or a folder with an XML file for each airport.
import { readdirSync, statSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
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

/** One of `count` shares of an archive, so that several machines can work on it. `index` counts from 0. */
export interface Shard {
  index: number;
  count: number;
}

/** How many levels of folders an archive may have. */
const DEEPEST = 8;

/** As in 20260112 or 2026/01/12; 2026-1-2; and 12.1.2026. */
const DATE_SPELLINGS = [
  /(?<!\d)(?<y>(?:19|20)\d\d)[-_./]?(?<m>\d\d)[-_./]?(?<d>\d\d)/g,
  /(?<!\d)(?<y>(?:19|20)\d\d)[-/](?<m>\d\d?)[-/](?<d>\d\d?)(?!\d)/g,
  /(?<!\d)(?<d>\d\d?)\.(?<m>\d\d?)\.(?<y>(?:19|20)\d\d)/g,
];

/** The first whole date in a path. */
function dayIn(path: string): string | undefined {
  const dates = DATE_SPELLINGS.flatMap((spelling) =>
    [...path.matchAll(spelling)].map(
      ({ groups }) => `${groups?.y}-${groups?.m?.padStart(2, '0')}-${groups?.d?.padStart(2, '0')}`,
    ),
  );
  return dates.find(isDate);
}

/** The first whole date in a path, or else the first day of a month that it names. */
export const dateIn = (path: string): string | undefined =>
  dayIn(path) ?? dayIn(path.replace(/((?:19|20)\d\d[-_/]\d\d)(?!\d)/, '$1-01'));

const isSameFolder = (one: string, other: string): boolean => relative(one, other) === '';

const holdsDatedFiles = (archive: string, inside: string): boolean =>
  readdirSync(join(archive, inside), { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll(sep, '/'))
    .some((name) => !isHidden(name) && /\.(zip|xml|gz)$/i.test(name) && dayIn(inside + name));

/** Whether files are named alike but for their dates or numbers. The files of one dump are named for airports. */
function isSeries(paths: string[]): boolean {
  const names = paths.map((path) => basename(path).replace(/\.xml.*/i, ''));
  const isNumbered = (name: string): boolean => dayIn(name) !== undefined || !/\p{L}{2}/u.test(name);
  const withoutDigits = new Set(names.map((name) => name.replace(/\d/g, '')));
  return names.length > 1 && names.every(isNumbered) && withoutDigits.size === 1;
}

/**
 * Whether a folder's XML files are one dump together. They are a dump each if they are a series, or if the folder has
 * no date while something in it has.
 */
function isOneDump(archive: string, inside: string, xmlFiles: string[]): boolean {
  if (xmlFiles.length === 0 || isSeries(xmlFiles)) return false;
  return dayIn(inside) !== undefined || !holdsDatedFiles(archive, inside);
}

/**
 * The paths of the dumps in a folder of the archive, and below it. `inside` is that folder, as in "2026/01/", and is
 * empty for the archive itself. These paths have forward slashes on every system.
 */
function dumpsBelow(archive: string, inside: string, work: string): string[] {
  const folder = join(archive, inside);
  if (isSameFolder(folder, work)) return [];
  if (inside.split('/').length > DEEPEST + 1)
    throw badInput(
      `${folder} is nested past the limit of ${DEEPEST} folders. Move its dumps higher up in the archive.`,
    );
  const names = readdirSync(folder)
    .filter((name) => !isHidden(name))
    .map((name) => inside + name);
  const xmlFiles = names.filter(isXmlName);
  if (!inside && xmlFiles.some((name) => /^[A-Z]{3}\.xml/.test(name)))
    throw badInput(
      `${archive} is a single dump, with a file for each airport.\nUse "rutefly run", or give the folder above.`,
    );
  if (inside && isOneDump(archive, inside, xmlFiles)) return [inside.slice(0, -1)];
  const folders = names.filter((name) => statSync(join(archive, name), { throwIfNoEntry: false })?.isDirectory());
  // Only zips can be read. The other kinds are listed too, so that each fails where the user sees it.
  const packed = names.filter((name) => /\.(zip|tar(\.\w+)?|tgz|7z|rar)$/i.test(name) && !folders.includes(name));
  const below = folders.flatMap((name) => {
    const found = dumpsBelow(archive, `${name}/`, work);
    // A day's folder with nothing in it is a bad dump, and must not pass unseen.
    const isEmptyDay = found.length === 0 && dayIn(name) && !dayIn(inside);
    return isEmptyDay ? [name] : found;
  });
  return [...xmlFiles, ...packed, ...below];
}

/** The dumps in an archive, oldest first. The workspace may lie inside it. */
export function findDumps(archive: string, work: string, mayBeEmpty = false): ArchivedDump[] {
  if (isSameFolder(archive, work))
    throw badInput('The archive cannot be its own workspace. Give --work another folder.');
  let paths: string[];
  try {
    paths = dumpsBelow(archive, '', work);
  } catch (error) {
    throw unreadable(archive, error);
  }
  if (paths.length === 0 && !mayBeEmpty)
    throw badInput(`${archive} holds no dumps: no zips, XML files or folders of XML files.`);
  const dumps = paths.map((path) => ({
    name: path.replace(/\.(zip|xml|xml\.gz)$/i, '').replaceAll('/', '-'),
    path: join(archive, path),
    date: dateIn(path),
  }));
  // Names that differ only in case are the same folder on some systems.
  const twins = [...groupBy(dumps, ({ name }) => name.toLowerCase()).values()].find(({ length }) => length > 1);
  if (twins)
    throw badInput(`${twins.map(({ path }) => path).join(' and ')} would get the same name. Rename or remove one.`);
  return dumps.sort((a, b) => (`${a.date} ${a.name}` < `${b.date} ${b.name}` ? -1 : 1));
}

/** A dump's shard depends on its name alone, so machines agree even while the archive grows. */
export const isInShard = ({ name }: ArchivedDump, { index, count }: Shard): boolean =>
  Number.parseInt(digestText(name).slice(0, 8), 16) % count === index;
