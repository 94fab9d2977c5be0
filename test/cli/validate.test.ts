import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readTree } from '../../base/xml/tree.js';
import { rutefly } from '../support/cli.js';
import { folderOf, zipOf } from '../support/files.js';
import { material, testWith, XSD } from '../support/needs.js';
import { CLEAN, drop, LINE, line, swap } from '../validation/rules/edits.js';

const validate = async (files, ...args) => rutefly(['validate', await zipOf(files), '--xsd', XSD, ...args]);

testWith('xsd')('a clean delivery exits with 0, and says what was not checked', async () => {
  expect(await validate(CLEAN)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Valid: 0 errors, 0 warnings.*Not checked: .*give --organisations/s),
  });
});

testWith('xsd')('errors exit with 1, and reach each form of the report', async () => {
  const report = folderOf();
  const { status, stdout } = await validate(
    line(drop('RepresentedByGroupRef'), drop('PublicCode')),
    '--report',
    report,
  );
  expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringContaining(`${LINE}:13:43: LINE_7`) });
  const json = JSON.parse(readFileSync(join(report, 'report.json'), 'utf8'));
  expect(json).toMatchObject({
    valid: false,
    profile: 'entur',
    schema: 'official',
    schemas: [{ version: '1.15', files: 2 }],
  });
  expect(json.counts).toEqual({ LINE_7: 1, LINE_3: 1 });
  expect(json.findings[0]).toEqual({
    code: 'LINE_7',
    severity: 'error',
    file: LINE,
    line: 13,
    column: 43,
    objectId: 'TST:Line:1',
    message: 'A Line has no RepresentedByGroupRef.',
  });
  const junit = await readTree('', [readFileSync(join(report, 'report.junit.xml'))]);
  expect(junit.all('testsuite', 'testcase', 'failure').map(({ parent }) => parent.attributes.name)).toEqual(['LINE_7']);
});

testWith('xsd')('schema errors have their object and exact line, also past line 65,535', async () => {
  const files = line(
    swap('<frames>', `<frames>${'\n'.repeat(70_000)}`),
    swap('<OperatorRef', '<OperatorRef odd="1"'),
    swap('ref="TST:Route:1"', 'ref="TST:Route:9"'),
  );
  const findings = (await validate(files, '--json')).json().findings.filter(({ code }) => code === 'XML_SCHEMA_ERROR');
  expect(findings.map(({ line, objectId }) => `${line} ${objectId}`)).toEqual([
    '70015 TST:Line:1',
    '70017 TST:JourneyPattern:1',
  ]);
});

testWith('xsd')(
  'white space around a date, a time or a duration is legal, and a wrong one is still wrong',
  async () => {
    const padded = (xml) =>
      xml
        .replace(/(Date|Time|Timestamp)>([\d:T-]+)</g, '$1>\n  $2&#13;<')
        .replace('<Line ', '$&created=" 2026-01-01T00:00:00 " ');
    expect((await validate(line(padded), '--json')).json().counts).toEqual({});
    const { findings } = (await validate(line(swap('23:40', '25:40'), padded), '--json', '--profile', 'schema')).json();
    expect(findings).toMatchObject([{ message: expect.stringContaining('25:40') }]);
    const others = line(swap('23:40:00', '23:40:00\u00a0'), swap('23:50:00', ' 23:50<!-- --> :00'));
    expect((await validate(others, '--json', '--profile', 'schema')).json().counts).toEqual({ XML_SCHEMA_ERROR: 2 });
  },
);

testWith('xsd')(
  'a namespace that is no URI hides no schema error, and what only libxml2 cannot parse makes the file unreadable',
  async () => {
    const odd = line(
      swap('<PublicationDelivery ', '$&xmlns:x="http://example.org/tøys" '),
      swap('</Line>', '<Bogus/>$&'),
    );
    expect((await validate(odd, '--json')).json().findings).toMatchObject([
      { message: expect.stringContaining('Bogus') },
    ]);
    const twice = line(swap('<Line ', '$&xmlns:a="urn:a" xmlns:b="urn:a" a:c="1" b:c="2" '));
    expect((await validate(twice, '--json')).json().notChecked).toContainEqual(
      expect.objectContaining({ what: 'The rest of unreadable files' }),
    );
  },
);

testWith('material', 'xsd')(
  'each file is held to the schema of its version, and the report says which, or that it is another',
  async () => {
    // Only version 2.0 has privateCodes.
    const files = line(
      swap(/version="1.15[^"]*"/, 'version="2.0"'),
      swap(/<DatedServiceJourneyRef [^>]*>/, ''),
      swap('<Name>Town line', '<privateCodes><PrivateCode>1</PrivateCode></privateCodes>$&'),
    );
    const { stdout } = await validate(files, '--profile', 'schema');
    expect(stdout).toMatch(
      /Not valid.*entur.NeTEx, version 1.15.*1 file declares NeTEx 2.0, but the check was against version 1.15/s,
    );
    const report = (
      await validate(files, '--profile', 'schema', '--set', `xsdVersions=2.0=${material('xsd/netex-2.0')}`, '--json')
    ).json();
    expect(report).toMatchObject({
      valid: true,
      schemas: [
        { version: '1.15', files: 1 },
        { name: 'netex-2.0', version: '2.0', files: 1 },
      ],
    });
    expect(report.notes.join()).not.toContain('declare');
  },
);

testWith('xsd')('the full schema gives the same verdict', async () => {
  const files = line(swap('<Colour>00AA00', '<Colour>green'));
  const [special, full] = [await validate(files, '--json'), await validate(files, '--json', '--full-schema')];
  expect(full.json()).toEqual(special.json());
  expect(full.json().counts).toHaveProperty('XML_SCHEMA_ERROR');
});

test('without the official schema the rules still run, and the exit status is not 0', async () => {
  const { status, stderr, json } = await rutefly(['validate', folderOf(line(drop('PublicCode'))), '--json']);
  // The submodule may or may not be checked out.
  const hasSchema = existsSync('xsd/xsd');
  expect(json()).toMatchObject({ valid: hasSchema, counts: { LINE_3: 1 } });
  expect([status, stderr.includes('The XSD was not checked')]).toEqual(hasSchema ? [0, false] : [2, true]);
});

test('an entity is never resolved', async () => {
  const secret = join(folderOf({ secret: 'the secret' }), 'secret');
  const files = line(swap('?>', `?><!DOCTYPE a [<!ENTITY e SYSTEM "file://${secret}">]>`), swap('Town line', '&e;'));
  const { status, stdout } = await rutefly(['validate', await zipOf(files), '--json']);
  expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringContaining('DOCTYPE is not allowed') });
  expect(stdout).not.toContain('the secret');
});
