import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readTree } from '../../base/xml/tree.js';
import { rutefly } from '../support/cli.js';
import { scheduled, TWO_LEGS } from '../support/feeds.js';
import { fileOf, folderOf, unzip } from '../support/files.js';
import { testWith, XSD } from '../support/needs.js';
import { builtFrom, runOn } from '../support/pipeline.js';
import { contractErrors, contractErrorsIn } from '../support/schemas.js';

const written = async (input, set) => unzip((await runOn(input, { to: 'write', set })).zip);

test('the zip has a shared file and a file per line, dated by the feed and valid for its own dates', async () => {
  const files = await written(scheduled('WF800 2026-01-12 BOO 07:00 LKN 07:25', 'SK1 2026-02-03 OSL 22:30 BOO 00:00'));
  expect(Object.keys(files)).toEqual(['AVI_SK_OSL-BOO.xml', 'AVI_WF_BOO-LKN.xml', '_AVI_shared_data.xml']);
  for (const xml of Object.values(files)) {
    expect(xml).toMatch(
      /<PublicationTimestamp>2026-01-10T03:00:00Z<.*<FromDate>2026-01-12T00:00:00<.*<ToDate>2026-02-03T23:59:59</s,
    );
  }
  expect(files['AVI_SK_OSL-BOO.xml']).toMatch(
    /<Name>SK1 Oslo-Bodø<.*<ArrivalTime>01:00:00<\/ArrivalTime>\s*<ArrivalDayOffset>1</s,
  );
});

test('the same dump gives the same bytes in any time zone and language', { tags: 'slow' }, async () => {
  const work = folderOf();
  const env = { TZ: 'Pacific/Chatham', LANG: 'th_TH.UTF-8', LC_ALL: 'th_TH.UTF-8' };
  await rutefly(['run', '--sample', '--to', 'write', '--work', work], { env });
  const here = readFileSync((await builtFrom('data/sample.xml')).zip);
  expect(here.equals(readFileSync(`${work}/out/netex.zip`))).toBe(true);
});

test('names stay text', async () => {
  const name = `Fly <&> 'n' "go" ]]>`;
  const airlines = fileOf(`code,name\nWF,"${name.replaceAll('"', '""')}"`, 'airlines.csv');
  const shared = await readTree('', [Buffer.from((await written(TWO_LEGS, { airlines }))['_AVI_shared_data.xml'])]);
  expect(
    shared
      .descendants()
      .find((node) => node.name === 'Operator')
      .value('Name'),
  ).toBe(name);
});

test('the contract catches a repeated passing time id, a misspelt id and a dangling reference', async () => {
  const xml = (await unzip((await builtFrom(TWO_LEGS)).zip))['AVI_WF_BOO-SVJ.xml'];
  expect(contractErrorsIn([xml])).toEqual([]);
  expect(contractErrorsIn([xml.replace(/(TimetabledPassingTime:[^"]+)-2"/, '$1-1"')]).join()).toMatch(
    /Duplicate key-sequence/,
  );
  expect(contractErrorsIn([xml.replace('2026-Jan_Mon_12', '2026-jan_man_12')]).join()).toMatch(/pattern/);
  expect(contractErrorsIn([xml.replace('ref="AVI:Route:WF_BOO', 'ref="AVI:Route:WF_TOS')]).join()).toMatch(
    /No match found/,
  );
});

testWith('xsd')('the sample passes the official schema and the contract', async () => {
  const run = await runOn('data/sample.xml', { set: { xsd: XSD } });
  expect(run.validation).toMatchObject({ valid: true, schema: 'official' });
  expect(await contractErrors(run.zip)).toEqual([]);
});
