// Writes the synthetic timetable of full-timetable.ts, for tests of what journey planners read.
import { join } from 'node:path';
import { withDatabase } from '../../base/database.js';
import { readTree } from '../../base/xml/tree.js';
import { OUTPUT_FORMATS } from '../../formats/formats.js';
import { notReadIn } from '../../formats/planners/not-read.js';
import { writeTimetable } from '../../formats/write.js';
import { inTimetable } from '../../timetable/timetable.js';
import { folderOf, unzip } from './files.js';
import { attachFullTimetable } from './full-timetable.js';

/** The timetable in a format, after the SQL in `edit` has changed it. */
export const written = (format, edit) =>
  withDatabase({ cores: 1 }, async (database) => {
    await attachFullTimetable(database, 'target', edit);
    const zip = join(folderOf(), 'timetable.zip');
    const notRead = await inTimetable(database, 'target', async (own) => {
      await writeTimetable(own, OUTPUT_FORMATS[format], zip, () => {});
      return notReadIn(own, format);
    });
    return { zip, notRead };
  });

const withAllInside = (node) => [node, ...node.children.flatMap(withAllInside)];

/** Gives a function that finds all the elements of a name in a zip of XML. */
export async function elementsIn(zip) {
  const nodes = [];
  for (const [name, text] of Object.entries(await unzip(zip)))
    nodes.push(...withAllInside(await readTree(name, [Buffer.from(text)])));
  return (name) => nodes.filter((node) => node.name === name);
}

/** All the values that an object's keyList has for a key. */
export const keyed = (node, key) =>
  node
    .all('keyList', 'KeyValue')
    .filter((pair) => pair.value('Key') === key)
    .map((pair) => pair.value('Value'));
