import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { command } from '../support/cli.js';
import { TWO_LEGS } from '../support/feeds.js';
import { fileOf, folderOf, unzip } from '../support/files.js';
import { testWith, XSD } from '../support/needs.js';
import { builtFrom, runOn } from '../support/pipeline.js';

const declared = (encoding) => `<?xml version="1.0" encoding="${encoding}"?>\n<!-- Bodø -->\n${TWO_LEGS}`;
const zipOfRun = async (content) => readFileSync((await runOn(fileOf(content), { to: 'write' })).zip, 'base64');
let clean = '';
beforeAll(async () => {
  clean = readFileSync((await builtFrom(TWO_LEGS)).zip, 'base64');
});

test.each([
  ['Latin-1', Buffer.from(declared('ISO-8859-1'), 'latin1')],
  ['UTF-8 that says it is Latin-1', declared('ISO-8859-1')],
  ['UTF-8 with a BOM and CRLF', `\ufeff${declared('UTF-8').replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${declared('ISO-8859-1')}`, 'utf16le')],
  ['lower case', TWO_LEGS.toLowerCase()],
  ['upper case', TWO_LEGS.toUpperCase()],
  ['padded values', TWO_LEGS.replace(/>([^<\n]+)</g, '>\n  $1\u00a0\t<')],
  ['CDATA', TWO_LEGS.replace(/>([^<\n]+)</g, '><![CDATA[$1]]><')],
  ['times without seconds', TWO_LEGS.replaceAll(':00Z<', '<')],
  [
    'times with an offset',
    TWO_LEGS.replace(/0(\d)(:\d\d:00)Z/g, (_, hour, rest) => `0${Number(hour) + 1}${rest}+01:00`),
  ],
  [
    'Norwegian dates and times',
    TWO_LEGS.replaceAll('2026-01-12Z', '12.01.2026').replace(/>(\d\d):(\d\d):00Z/g, '>$1.$2'),
  ],
])('a dump in %s gives the clean delivery', async (_, content) => expect(await zipOfRun(content)).toBe(clean));

test.each([
  [
    'a date that could be two',
    TWO_LEGS.replaceAll('2026-01-12Z', '01/12/2026'),
    /xml:2: date.of.operation "01\/12\/2026" is not a date/,
  ],
  ['a title above it', `Flights in January\n${TWO_LEGS}`, /xml:\d: this is not XML/],
  ['two responses in one file', TWO_LEGS + TWO_LEGS, /xml:5: .*only one root/],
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
    expect(await command([...args, ...options])).toMatchObject({ status: 0, stderr: '' });
  }
  expect((await command(['diff', work, join(work, 'out/netex.zip')])).status).toBe(0);
  expect((await unzip(join(work, 'out/netex.zip')))['AVI_WF_BOO-SVJ.xml']).toContain(
    "<Name>&lt;B&gt; &amp; 'co'-Svolvær</Name>",
  );
});

test('a workspace with a question mark, which DuckDB cannot take, is refused by name', async () => {
  expect((await runOn(TWO_LEGS, { work: join(folderOf(), 'why?') })).failure?.message).toContain('question mark');
});
