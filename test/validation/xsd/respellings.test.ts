// Holds the verdict to two other validators, each with the whole schema. RESPELLINGS gives the number of files.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from 'vitest';
import { seededRandom } from '../../../formats/avinor/synthetic-flights.js';
import { folderOf } from '../../support/files.js';
import { material, testWith, XSD } from '../../support/needs.js';
import { findingsIn } from '../../support/validation.js';
import { mutationsOf, shortened } from './mutations.js';
import { respellingsOf } from './respellings.js';

const COUNT = Number(process.env.RESPELLINGS ?? 500);
const OUTPUT = { encoding: 'utf8', maxBuffer: 2 ** 30 } as const;

// In these two cases, which docs/reference/xsd.md lists, it is Xerces that departs from the standards.
/** What Xerces says of a reference that has no declaration, and so no value. */
const OF_NO_VALUE = /^cvc-identity-constraint.4.3: Key '\w+' with value 'null' not found/;
/** What xmllint says of a byte that the encoding does not have. Xerces passes some of those. */
const STRAY_BYTE = /parser error/;

/** This and the next two give, for each file of a folder that is rejected, why. */
function byXmllint(entry, folder) {
  const names = readdirSync(folder);
  const { stderr, signal } = spawnSync('xmllint', ['--noout', '--nonet', '--schema', entry, ...names], {
    ...OUTPUT,
    cwd: folder,
  });
  expect(signal, stderr.slice(-1000)).toBeNull();
  const reasons = new Map(names.map((name) => [name, '']));
  for (const [, name, said] of stderr.matchAll(/^([\d-]+\.xml)(.*)/gm)) {
    if (said === ' validates') reasons.delete(name);
    else reasons.set(name, reasons.get(name) + said);
  }
  return reasons;
}

function byXerces(entry, folder) {
  const { stdout, stderr, status } = spawnSync('java', [resolve('test/support/Verdicts.java'), entry, folder], OUTPUT);
  expect(status, stderr).toBe(0);
  const errors = [...stdout.matchAll(/^(.*?)\t(.*)/gm)].filter(([, , reason]) => !OF_NO_VALUE.test(reason));
  return new Map(errors.map(([, name, reason]) => [name, reason]));
}

async function byRutefly(folder, options) {
  const findings = await findingsIn(folder, options);
  return new Map(
    findings.filter(({ code }) => code === 'XML_SCHEMA_ERROR').map(({ file, message }) => [file, message]),
  );
}

/** Gives whether each file is valid, and which validator's word that is. Where the two differ, Xerces decides. */
function verdictsOn(entry, files) {
  const partsOf = ({ bytes, parts = [bytes] }, index) => parts.map((part, number) => [`${index}-${number}.xml`, part]);
  const folder = folderOf(Object.fromEntries(files.flatMap(partsOf)));
  const byName = { xmllint: byXmllint(entry, folder), xerces: byXerces(entry, folder) };
  return files.map((file, index) => {
    const said = (reasons) =>
      partsOf(file, index)
        .flatMap(([name]) => reasons.get(name) ?? [])
        .join(' ');
    const xmllint = said(byName.xmllint);
    const xerces = said(byName.xerces);
    const judge = !xmllint === !xerces ? 'both' : STRAY_BYTE.test(xmllint) ? 'xmllint' : 'xerces';
    return { kinds: file.kinds, xmllint, xerces, judge, isValid: !(judge === 'xmllint' ? xmllint : xerces) };
  });
}

async function expectAgreement(entry, files, options) {
  const verdicts = verdictsOn(entry, files);
  const folder = folderOf(Object.fromEntries(files.map(({ bytes }, index) => [`${index}.xml`, bytes])));
  for (const pieceSize of [undefined, 150]) {
    const reasons = await byRutefly(folder, { ...options, pieceSize });
    const wrong = verdicts
      .map((verdict, index) => ({ name: `${index}.xml`, ours: reasons.get(`${index}.xml`), ...verdict }))
      .filter(({ ours, isValid }) => isValid !== !ours);
    expect.soft(wrong, `in pieces of ${pieceSize}`).toEqual([]);
  }
  const count = (test) => verdicts.filter(test).length;
  const valid = count(({ isValid }) => isValid);
  const judges = ['both', 'xerces', 'xmllint'].map((name) => `${name} ${count(({ judge }) => judge === name)}`);
  console.info(`${files.length} files, ${valid} of them valid. Decided by: ${judges.join(', ')}.`);
  // A sample of only valid files, or only invalid ones, would show little.
  expect(valid / files.length).toBeGreaterThan(0.25);
  expect(valid / files.length).toBeLessThan(0.75);
}

testWith('xsd', 'xmllint', 'java')(
  'respellings of valid and invalid NeTEx get the verdict of the whole schema',
  async () => {
    const random = seededRandom(23);
    const varied = readFileSync('test/validation/xsd/varied.xml', 'utf8');
    const others = ['TST_1.xml', '_TST_shared_data.xml'].map((name) =>
      readFileSync(join('test/validation/rules/delivery', name), 'utf8'),
    );
    const damaged = Object.values(mutationsOf(varied, random));
    const files = [
      ...respellingsOf([varied, varied, varied, ...others], Math.round(0.85 * COUNT), random),
      ...respellingsOf(damaged, Math.round(0.15 * COUNT), random),
    ];
    await expectAgreement(join(XSD, 'xsd/NeTEx_publication.xsd'), files, { profile: 'schema', set: { xsd: XSD } });
  },
  3_600_000,
);

testWith('material', 'xmllint', 'java')(
  'respellings of SIRI get the verdict of the whole schema',
  async () => {
    const names = ['siri-vm.xml', 'siri-et-nordic/siri-et-nsb-example.xml'];
    const documents = names.map((name) => shortened(readFileSync(material('data/realtime', name), 'utf8')));
    const files = respellingsOf(documents, Math.round(COUNT / 5), seededRandom(24));
    const siriXsd = material('xsd/siri');
    await expectAgreement(join(siriXsd, 'siri.xsd'), files, { profile: 'siri', set: { siriXsd } });
  },
  3_600_000,
);

testWith('material', 'xsd')('the known faults of the XSD check stay mended', async () => {
  for (const name of readdirSync(material('faults/xsd'))) {
    const isValid = readFileSync(material('faults/xsd', name, 'expected.txt'), 'utf8').startsWith('Valid');
    const rejected = await byRutefly(material('faults/xsd', name), { profile: 'schema', set: { xsd: XSD } });
    expect.soft(rejected.size === 0, name).toBe(isValid);
  }
});
