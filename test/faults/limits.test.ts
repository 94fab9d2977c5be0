import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { execute, MAIN } from '../support/cli.js';
import { daily, ONE_FLIGHT, row, scheduled } from '../support/feeds.js';
import { fileOf, folderOf, zipOf } from '../support/files.js';

const capped = (...args) => execute(process.execPath, ['--max-old-space-size=128', MAIN, ...args], { cwd: folderOf() });

function sparse(size, name) {
  const path = fileOf('<flights>', name);
  truncateSync(path, size);
  return path;
}

/** A zip whose list of files says that each has this size. */
async function zipClaiming(size, files = 1) {
  const path = await zipOf(Object.fromEntries(Array.from({ length: files }, (_, at) => [`${at}.xml`, ONE_FLIGHT])));
  const bytes = readFileSync(path);
  for (const { index } of bytes.toString('latin1').matchAll('PK\x01\x02')) bytes.writeUInt32LE(size, index + 24);
  writeFileSync(path, bytes);
  return path;
}

const manyGzips = (first, repeated) => Buffer.concat([gzipSync(first), ...Array(3000).fill(gzipSync(repeated))]);
const LAUGHS = `<!DOCTYPE flights [<!ENTITY a "aaaaaaaaaa">${'bcdefghij'.replace(/./g, (name, index) => `<!ENTITY ${name} "${`&${'abcdefghi'[index]};`.repeat(10)}">`)}]><flights>&j;</flights>`;

const PAST_A_LIMIT = [
  ['size', () => sparse(101 * 2 ** 30), /limit of 100 GB/],
  ['unpacked size', () => zipClaiming(3 * 2 ** 30, 34), /limit of 100 GB unpacked/],
  ['expansion of a zip', () => zipClaiming(2 ** 30), /limit of 250 times its size/],
  [
    'expansion of a gzip',
    () => fileOf(manyGzips('<flights>', `<a/>${' '.repeat(2 ** 20)}`), 'a.xml.gz'),
    /limit of 250 times its size/,
  ],
  ['nesting', () => fileOf(`<flights>${'<a>'.repeat(1e6)}`), /limit of 100 levels/],
  ['one text', () => fileOf(`<flights><a>${'x'.repeat(4e7)}</a></flights>`), /longer than the limit of 10,000,000/],
  [
    'one text broken by comments',
    () => fileOf(`<flights><a>${`${'x'.repeat(1e4)}<!---->`.repeat(4e3)}</a></flights>`),
    /longer than the limit of 10,000,000/,
  ],
  ['one tag', () => fileOf(`<flights a="${'x'.repeat(4e7)}"/>`), /longer than the limit of 10,000,000/],
];

test.each(PAST_A_LIMIT)(
  'input past the limit on %s is refused by run and by validate, in little memory',
  async (_, make, message) => {
    const path = await make();
    for (const command of ['run', 'validate'])
      expect(await capped(command, path)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  },
);

test('a zip that unpacks to more than it claims is refused', async () => {
  expect(await capped('run', await zipClaiming(10))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('damaged'),
  });
});

test('entity declarations are refused, not expanded', async () => {
  expect(await capped('run', fileOf(LAUGHS))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('DOCTYPE is not allowed'),
  });
});

test('so are a field, a table and a flight of absurd length', async () => {
  expect(
    (await capped('run', fileOf(scheduled(row('WF1 2026-01-12 BOO 07:00 LKN 07:25', { route: 'x'.repeat(2000) })))))
      .stderr,
  ).toMatch(/xml:2: route is longer than the limit/);
  expect((await capped('run', '--sample', '--airports', sparse(2 ** 23, 'airports.csv'))).stderr).toMatch(
    /limit of 5 MB/,
  );
  const shuttle = daily(20, (date) =>
    Array.from(
      { length: 12 },
      (_, turn) => `WF1 ${date} ${turn % 2 ? 'BOO' : 'LKN'} ${2 * turn}:00 ${turn % 2 ? 'LKN' : 'BOO'} ${2 * turn}:30`,
    ),
  );
  expect(await capped('run', fileOf(scheduled(shuttle)))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('limit of 200 legs'),
  });
});
