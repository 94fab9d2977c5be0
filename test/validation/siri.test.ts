import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { command } from '../support/cli.js';
import { folderOf } from '../support/files.js';
import { material, testWith } from '../support/needs.js';
import { STAND_IN_XSD } from '../support/schemas.js';

const NAMESPACE = 'http://www.siri.org.uk/siri';
/** A synthetic stand-in for SIRI's schema. */
const SCHEMA = `<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="${NAMESPACE}" elementFormDefault="qualified" version="2.0">
  <element name="Siri"><complexType>
    <sequence><element name="ResponseTimestamp" type="dateTime"/></sequence><attribute name="version"/>
  </complexType></element>
</schema>`;
const siri = (time, version = '2.0') =>
  `<!-- saved --><s:Siri xmlns:s="${NAMESPACE}" version="${version}">\n<s:ResponseTimestamp>${time}</s:ResponseTimestamp></s:Siri>`;
const GOOD = siri('2026-01-01T12:00:00Z');
const NETEX = '<PublicationDelivery xmlns="http://www.netex.org.uk/netex"><a/></PublicationDelivery>';

const validate = (...args) =>
  command(['validate', ...args, '--xsd', STAND_IN_XSD, '--set', `siriXsd=${folderOf({ 'xsd/siri.xsd': SCHEMA })}`]);
const fileOf = (xml) => join(folderOf({ 'a.xml': xml }), 'a.xml');

test("SIRI is held to SIRI's schema, without an option", async () => {
  const good = await validate(fileOf(GOOD));
  expect(good.stdout).toContain(
    'Valid: 0 errors, 0 warnings. Checked under the profile siri, against the official XSD (SIRI, version 2.0).',
  );
  expect(good.status).toBe(0);
  const bad = await validate(
    folderOf({ 'a.xml': siri('noon'), 'b.xml': siri('2026-01-01T12:00:00Z', '2.1'), 'c.xml': '' }),
    '--json',
  );
  expect(bad.status).toBe(1);
  expect(bad.json()).toMatchObject({
    profile: 'siri',
    notes: [expect.stringMatching(/1 file declares SIRI 2.1, but the check was against version 2.0.*siriXsd/)],
  });
  expect(
    bad
      .json()
      .findings.map(({ file, line }) => `${file}:${line}`)
      .sort(),
  ).toEqual(['a.xml:2', 'c.xml:1']);
});

test('one command checks NeTEx and SIRI together', async () => {
  const folder = folderOf({ 'netex.xml': NETEX, 'siri.xml': GOOD });
  const { status } = await validate(join(folder, 'netex.xml'), join(folder, 'siri.xml'), '--profile', 'schema');
  expect(status).toBe(0);
});

test('a SIRI feed that comes empty is worse than the night before, and better when it is back', async () => {
  const report = folderOf();
  const night = (xml) => validate(fileOf(xml), '--many', '--report', report, '--baseline', report);
  await night(GOOD);
  expect((await night('')).stdout).toContain('[worse: less of it can be read]');
  expect((await night(GOOD)).stdout).toContain('[better: more of it can be read]');
});

test('SIRI is not valid where NeTEx is asked for, nor NeTEx where SIRI is', async () => {
  const asEntur = (await validate(fileOf(GOOD), '--profile', 'entur', '--json')).json();
  expect(asEntur).toMatchObject({ valid: false, otherKind: { profile: 'siri' } });
  const mixed = (await validate(folderOf({ 'a.xml': GOOD, 'b.xml': NETEX }), '--profile', 'schema', '--json')).json();
  expect(mixed).toMatchObject({ valid: false, profile: 'schema', findings: [{ file: 'a.xml' }] });
  expect((await validate(fileOf(NETEX), '--profile', 'siri')).status).toBe(1);
});

test("without SIRI's schema there is no verdict, and the message says how to get it", async () => {
  const { status, stderr } = await command(['validate', fileOf(GOOD), '--set', `siriXsd=${folderOf()}`]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/has no xsd\/siri.xsd.*git clone/s);
});

testWith('git')("set-up fetches SIRI's schema, and goes on without it", () => {
  const git = (cwd, ...args) =>
    expect(spawnSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.org', ...args], { cwd }).status).toBe(0);
  const origin = folderOf({ 'xsd/siri.xsd': SCHEMA });
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'a'], ['tag', 'v2.0r']]) git(origin, ...args);
  const checkout = folderOf();
  git(checkout, 'init');
  // Git may use only files, and takes a folder for the repository's address.
  const setUpFrom = (folder) =>
    spawnSync(process.execPath, [resolve('scripts/fetch-xsd.js')], {
      cwd: checkout,
      encoding: 'utf8',
      env: {
        PATH: process.env.PATH,
        RUTEFLY_XSD: STAND_IN_XSD,
        GIT_ALLOW_PROTOCOL: 'file',
        GIT_CONFIG_COUNT: '1',
        GIT_CONFIG_KEY_0: `url.${folder}.insteadOf`,
        GIT_CONFIG_VALUE_0: 'https://github.com/TransmodelEcosystem/SIRI',
      },
    });
  expect(setUpFrom(folderOf())).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('SIRI schema was not fetched'),
  });
  expect(setUpFrom(origin)).toMatchObject({ status: 0, stderr: '' });
  expect(existsSync(join(checkout, 'xsd-siri/xsd/siri.xsd'))).toBe(true);
});

testWith('material')('real SIRI documents are valid', async () => {
  for (const name of ['siri-et-flights.xml', 'siri-vm.xml', 'siri-et-nordic']) {
    const args = ['validate', material('data/realtime', name), '--set', `siriXsd=${material('xsd/siri')}`, '--json'];
    expect((await command(args)).json()).toMatchObject({ valid: true, profile: 'siri' });
  }
});
