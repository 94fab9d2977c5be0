// @module-tag slow
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { execute, MAIN, start } from '../support/cli.js';
import { daily, ONE_FLIGHT, row, scheduled } from '../support/feeds.js';
import { fileOf, folderOf, zipOf } from '../support/files.js';

const SMALL_HEAP = '--max-old-space-size=128';

const CALLER = `
  const library = await import(process.argv[1]);
  for await (const line of (await import('node:readline')).createInterface(process.stdin)) {
    const [name, options] = JSON.parse(line);
    const { status, message } = await library[name](options).catch((failure) => failure);
    console.log(JSON.stringify({ status, message }));
  }`;
const caller = start(process.execPath, [SMALL_HEAP, '--input-type=module', '-e', CALLER, resolve('dist/index.js')]);
const answers = createInterface(caller.child.stdout)[Symbol.asyncIterator]();
afterAll(() => caller.child.kill('SIGKILL'));

/** Calls the library in a process with little memory, which serves all these tests, and expects a refusal. */
async function expectRefused(name, options, message) {
  caller.child.stdin.write(`${JSON.stringify([name, { work: folderOf(), ...options }])}\n`);
  const { value = 'null' } = await answers.next();
  expect(JSON.parse(value), caller.output.stderr).toEqual({ status: 2, message: expect.stringMatching(message) });
}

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
    await expectRefused('run', { input: path }, message);
    await expectRefused('validate', { delivery: path }, message);
  },
);

test('a zip that unpacks to more than it claims is refused', async () => {
  await expectRefused('run', { input: await zipClaiming(10) }, /damaged/);
});

test('entity declarations are refused, not expanded', async () => {
  expect(
    await execute(process.execPath, [SMALL_HEAP, MAIN, 'run', fileOf(LAUGHS), '--work', folderOf()]),
  ).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('DOCTYPE is not allowed'),
  });
});

test('so are a field, a table and a flight of absurd length', async () => {
  const long = row('WF1 2026-01-12 BOO 07:00 LKN 07:25', { route: 'x'.repeat(2000) });
  await expectRefused('run', { input: fileOf(scheduled(long)) }, /xml:2: route is longer than the limit/);
  await expectRefused(
    'run',
    { sample: true, settings: { airports: sparse(2 ** 27, 'airports.csv') } },
    /limit of 100 MB/,
  );
  const airlines = fileOf(`code,name\nWF,${'x'.repeat(2 ** 23)}\n`, 'airlines.csv');
  await expectRefused('run', { sample: true, settings: { airlines } }, /airlines.csv:2: .*limit of 5 MB/);
  const shuttle = daily(20, (date) =>
    Array.from(
      { length: 12 },
      (_, turn) => `WF1 ${date} ${turn % 2 ? 'BOO' : 'LKN'} ${2 * turn}:00 ${turn % 2 ? 'LKN' : 'BOO'} ${2 * turn}:30`,
    ),
  );
  await expectRefused('run', { input: fileOf(scheduled(shuttle)) }, /limit of 200 legs/);
});
