import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ONE_FLIGHT, row, scheduled, status } from '../support/feeds.js';
import { fileOf, folderOf, zipOf } from '../support/files.js';
import { runOn } from '../support/pipeline.js';

const loaded = (input) => runOn(input, { to: 'load' });
const ROWS = 'select file, line, flight_number from source.scheduled_rows order by row_id';

test('a folder, a zip and a gzipped file all load, and stray files are passed over', async () => {
  const strays = { 'README.md': '# Dump', '.DS_Store': '\0', '__MACOSX/._BOO.xml': '\0', '._BOO.xml': '\0' };
  const folder = await loaded({ 'BOO.XML': ONE_FLIGHT, 'LKN.xml.gz': gzipSync(ONE_FLIGHT), ...strays });
  expect(await folder.query(ROWS)).toEqual(['BOO.XML 2 800', 'LKN.xml.gz 2 800']);
  expect(folder.passedOver).toEqual(['README.md']);
  expect(await (await loaded(await zipOf({ 'dump/BOO.xml': ONE_FLIGHT, ...strays }))).query(ROWS)).toEqual([
    'dump/BOO.xml 2 800',
  ]);
  expect(await (await loaded(fileOf(gzipSync(ONE_FLIGHT), 'saved'))).query(ROWS)).toEqual(['saved 2 800']);
});

test("a field's text and a file's name are stored as they are, whatever is in them", async () => {
  const texts = ['a\nb', 'a&#13;b', '"a", \\n;\'ø😀', '#', 'NULL'];
  const rows = texts.map((route) => row('WF800 2026-01-12 BOO 07:00 LKN 07:25', { route }));
  const run = await loaded({ "it's $x.xml": scheduled(...rows) });
  expect(await run.query('select row_id, file, hex(route), suffix is null from source.scheduled_rows')).toEqual(
    texts.map((text, index) => {
      const hex = Buffer.from(text.replace('&#13;', '\r')).toString('hex').toUpperCase();
      return `${index + 1} it's $x.xml ${hex} true`;
    }),
  );
});

test('unknown elements are passed over, even those that hold known names', async () => {
  const run = await loaded(
    scheduled(
      row('WF800 2026-01-12 BOO 07:00 LKN 07:25', { codeshare: '<flight><flight.number>9</flight.number></flight>' }),
    ),
  );
  expect(await run.query(ROWS)).toEqual(['dump.xml 2 800']);
});

test.each([
  ['a truncated file', { 'BOO.xml': ONE_FLIGHT.slice(0, 150) }, /BOO.xml:2:\d+: the file is cut short/],
  ['an empty file', { 'BOO.xml': ONE_FLIGHT, 'LKN.xml': '' }, /LKN.xml:1:1: the file is empty/],
  ['an error page', { 'BOO.xml': '<!DOCTYPE html>\n<html><p>503' }, /BOO.xml:1:1: this is a web page/],
  ['an error in JSON', { 'BOO.xml': '{"error": 503}' }, /BOO.xml:1:1: this is not XML/],
  ['other XML', { 'BOO.xml': '<Error>denied</Error>' }, /BOO.xml:1: .*its root is <Error>/],
  ['a status response without flights', { 'BOO.xml': '<airport name="BOO"/>' }, /BOO.xml: .*no <flights>/],
  ['a truncated gzip', { 'BOO.xml.gz': gzipSync(ONE_FLIGHT).subarray(0, -9) }, /BOO.xml.gz is damaged or cut short/],
  [
    'both feeds',
    { 'BOO.xml': ONE_FLIGHT, 'LKN.xml': status('LKN') },
    /mixes .* BOO.xml is the scheduled feed, and LKN.xml the status/,
  ],
  ['several dumps', { '01/BOO.xml': ONE_FLIGHT, '02/BOO.xml': ONE_FLIGHT }, /several dumps/],
  ['no XML', { 'README.md': '' }, /holds no .xml/],
])('%s is refused, with its place', async (_, files, message) => {
  expect((await loaded(files)).failure).toMatchObject({ status: 2, message: expect.stringMatching(message) });
});

test('a zip with something before or after it is read, as unzip reads it', async () => {
  const bytes = readFileSync(await zipOf({ 'BOO.xml': ONE_FLIGHT }));
  const page = Buffer.from('<html>Thanks</html>\r\n');
  for (const parts of [
    [bytes, page],
    [page, bytes],
  ])
    expect(await (await loaded(fileOf(Buffer.concat(parts), 'dump.zip'))).query(ROWS)).toEqual(['BOO.xml 2 800']);
});

test('a zip that is cut short or has a wrong checksum is refused', async () => {
  const path = await zipOf({ 'BOO.xml': ONE_FLIGHT });
  const bytes = readFileSync(path);
  expect((await loaded(fileOf(bytes.subarray(0, -30), 'dump.zip'))).failure?.message).toMatch(
    /damaged or incomplete zip/,
  );
  bytes[bytes.indexOf('PK\x01\x02') + 16] ^= 1;
  writeFileSync(path, bytes);
  expect((await loaded(path)).failure?.message).toMatch(/BOO.xml is damaged .*checksum/);
});

test('a dump that does not exist is named', async () => {
  await expect(loaded(`${folderOf()}/nowhere`)).rejects.toThrow(/nowhere: there is no such file or folder/);
});
