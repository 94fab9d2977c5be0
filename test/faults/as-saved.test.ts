// @module-tag slow
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { command } from '../support/cli.js';
import { TWO_LEGS } from '../support/feeds.js';
import { fileOf, folderOf, unzip } from '../support/files.js';
import { testWith, XSD } from '../support/needs.js';
import { runOn } from '../support/pipeline.js';

const declared = (encoding, xml) => `<?xml version="1.0" encoding="${encoding}"?>\n<!-- Bodø -->\n${xml}`;

const SAVED = Object.entries({
  'Latin-1': (xml) => Buffer.from(declared('ISO-8859-1', xml), 'latin1'),
  'UTF-8 that says it is Latin-1': (xml) => declared('ISO-8859-1', xml),
  'UTF-8 with a BOM and CRLF': (xml) => `\ufeff${declared('UTF-8', xml).replaceAll('\n', '\r\n')}`,
  'UTF-16': (xml) => Buffer.from(`\ufeff${declared('ISO-8859-1', xml)}`, 'utf16le'),
  'lower case': (xml) => xml.toLowerCase(),
  'upper case': (xml) => xml.toUpperCase(),
  'padded values': (xml) => xml.replace(/>([^<\n]+)</g, '>\n  $1\u00a0\t<'),
  CDATA: (xml) => xml.replace(/>([^<\n]+)</g, '><![CDATA[$1]]><'),
  'times without seconds': (xml) => xml.replaceAll(':00Z<', '<'),
  'times with an offset': (xml) =>
    xml.replace(/0(\d)(:\d\d:00)Z/g, (_, hour, rest) => `0${Number(hour) + 1}${rest}+01:00`),
  'Norwegian dates and times': (xml) =>
    xml.replaceAll('2026-01-12Z', '12.01.2026').replace(/>(\d\d):(\d\d):00Z/g, '>$1.$2'),
}).map(([way, save], index) => ({
  way,
  save,
  file: `${100 + index}.xml`,
  xml: TWO_LEGS.replaceAll('>810<', `>${100 + index}<`),
}));

// One dump has a file saved in each way, and each file has a flight of its own.
let [clean, saved] = [{}, {}];
beforeAll(async () => {
  const runWith = (content) =>
    runOn(Object.fromEntries(SAVED.map((each) => [each.file, content(each)])), { to: 'write' });
  [clean, saved] = [await runWith(({ xml }) => xml), await runWith(({ xml, save }) => save(xml))];
  expect(saved.failure).toBeUndefined();
});

test.each(SAVED)('a file in $way gives the legs and the feed time of the clean one', async ({ file }) => {
  const legs = `
    select legs::varchar, target.feed_instant(feed_time) from target.legs
    join source.row_places on row_id = leg_id join source.dump_files using (file) where file = '${file}' order by leg_id`;
  const expected = await clean.query(legs);
  expect([expected.length, await saved.query(legs)]).toEqual([2, expected]);
});

test('together they give the clean delivery', () => expect(readFileSync(saved.zip)).toEqual(readFileSync(clean.zip)));

test.each([
  [
    'a date that could be two',
    TWO_LEGS.replaceAll('2026-01-12Z', '01/12/2026'),
    /xml:2: date.of.operation "01\/12\/2026" is not a date/,
  ],
  ['a title above it', `Flights in January\n${TWO_LEGS}`, /xml:1:1: .*text before the root/],
  ['two responses in one file', TWO_LEGS + TWO_LEGS, /xml:5:1: .*a second root/],
])('a dump with %s gets a message', async (_, content, message) =>
  expect((await runOn(fileOf(content))).failure?.message).toMatch(message),
);

testWith('xsd')('paths may have spaces, quotes and Norwegian letters, and names any character', async () => {
  const odd = `Bodø's "æ å" 100% [1] $x#`;
  const airports = readFileSync('data/airports.csv', 'utf8').replace(
    'Bodø,Bodø lufthavn',
    "<B> & 'co',Bodø & <lufthavn>",
  );
  const root = join(
    folderOf({ [`${odd}/${odd}.xml`]: TWO_LEGS, [`${odd}/${odd}.csv`]: airports, [`${odd}/${odd}.sql`]: 'select 1' }),
    odd,
  );
  const [file, work] = [join(root, odd), join(root, 'wørk here')];
  const options = [
    '--work',
    work,
    '--airports',
    `${file}.csv`,
    '--xsd',
    XSD,
    '--set',
    `cache=${root}`,
    '--set',
    `fixes=${file}.sql`,
  ];
  for (const args of [
    ['run', `${file}.xml`],
    ['explain', 'WF810'],
    ['sql', 'from stops', '--out', `${file}.parquet`],
  ]) {
    const stderr = args.includes('--out') ? `Wrote 3 rows to ${file}.parquet.\n` : '';
    expect(await command([...args, ...options])).toMatchObject({ status: 0, stderr });
  }
  expect((await command(['diff', work, join(work, 'out/netex.zip')])).status).toBe(0);
  expect((await unzip(join(work, 'out/netex.zip')))['AVI_WF_BOO-SVJ.xml']).toContain(
    "<Name>&lt;B&gt; &amp; 'co'-Svolvær</Name>",
  );
});

test('a workspace with a question mark, which DuckDB cannot take, is refused by name', async () => {
  expect((await runOn(TWO_LEGS, { work: join(folderOf(), 'why?') })).failure?.message).toContain('question mark');
});
