// How an answer is taken down, by make.js from a release and by the test from today's code.
import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { deflateRawSync } from 'node:zlib';
import yauzl from 'yauzl';

export const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** The bytes of each file in a zip. rutefly's own reader would refuse a store, which packs too well. */
export async function filesIn(path) {
  const zip = await promisify(yauzl.open)(path, { lazyEntries: true });
  const files = {};
  await new Promise((resolve, reject) => {
    zip.on('end', resolve).on('error', reject);
    zip.on('entry', (entry) =>
      promisify(zip.openReadStream)
        .call(zip, entry)
        .then(async (stream) => {
          files[entry.fileName] = await buffer(stream);
          zip.readEntry();
        })
        .catch(reject),
    );
    zip.readEntry();
  });
  return files;
}

export const digestsIn = async (zip) =>
  Object.fromEntries(Object.entries(await filesIn(zip)).map(([name, bytes]) => [name, digest(bytes)]));

/** Tells whether two builds of zlib pack a zip's files to the same bytes. */
export const deflatedDigest = async (zip) =>
  digest(Buffer.concat(Object.values(await filesIn(zip)).map((bytes) => deflateRawSync(bytes))));

/** One query for many tables or subqueries, since each call of the program costs more than they all do. */
export const queryFor = (tables) =>
  tables
    .map((table, index) => `select ${index} as part, to_json(whole_row)::varchar as json from ${table} as whole_row`)
    .join(' union all ');

/** The rows of each table, from the answer to `queryFor`. */
export const rowsByTable = (tables, answer) =>
  Object.fromEntries(
    tables.map((table, index) => [
      table,
      answer.filter(({ part }) => part === index).map(({ json }) => JSON.parse(json)),
    ]),
  );

export const sorted = (rows) => rows.toSorted((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
