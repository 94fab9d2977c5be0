import { expect, test } from 'vitest';
import { validate } from '../../index.js';
import { Doubts, UNREADABLE } from '../../validation/findings/doubts.js';
import { comparedLine } from '../../validation/report/verdict.js';
import { fileOf, folderOf, zipOf } from '../support/files.js';
import { STAND_IN_XSD } from '../support/schemas.js';
import { CLEAN, drop, LINE, line, SHARED, swap } from './rules/edits.js';

const NO_CODE = line(drop('PublicCode'));

/** Validates one delivery, and then another with that report as its baseline. */
async function compared(before, after, settingsBefore = {}) {
  const report = folderOf();
  await validate({ delivery: await zipOf(before), report, settings: { xsd: STAND_IN_XSD, ...settingsBefore } });
  const delivery = typeof after === 'string' ? after : await zipOf(after);
  return (await validate({ delivery, baseline: report, settings: { xsd: STAND_IN_XSD } })).baseline;
}

test('without the register, only the findings of its own rule are in doubt', async () => {
  const comparison = await compared(NO_CODE, CLEAN, { organisationRegister: fileOf('TST:Authority:10', 'ids.txt') });
  expect(comparison.fixedCounts).toEqual({ AUTHORITY_REF: 1, LINE_3: 1 });
  expect(comparison.doubted).toEqual({ AUTHORITY_REF: { count: 1, unchecked: ['The organisation register'] } });
  expect(comparedLine(comparison)).toBe(
    'Since the baseline: 0 new, 1 fixed, 1 no longer found. ' +
      'The findings of AUTHORITY_REF may still be there, since this was not checked: whether Entur knows the authorities (give --organisations).',
  );
});

test.each([
  ['a README in the zip', 'Other files', () => ({ ...CLEAN, 'README.txt': 'Hello' })],
  ['a folder in place of the zip', 'Archive layout', () => folderOf(CLEAN)],
  ['another line file that cannot be read', 'The rest of unreadable files', () => ({ ...CLEAN, 'TST_2.xml': '<a' })],
])('%s leaves a plain fix a fix', async (_, gap, after) => {
  const comparison = await compared(NO_CODE, after());
  expect(comparison).toMatchObject({ unchecked: [gap], fixedCounts: { LINE_3: 1 } });
  expect(comparedLine(comparison)).toMatch(/ new, 1 fixed\.$/);
});

test('a reference is in doubt when a shared file cannot be read, and a missing field is not', async () => {
  const before = line(drop('PublicCode'), swap('TST:Operator:1', 'TST:Operator:7'));
  const { fixedCounts, doubted } = await compared(before, { ...CLEAN, [SHARED]: `${CLEAN[SHARED]}<` });
  expect(fixedCounts).toEqual({ LINE_3: 1, NETEX_ID_5: 1 });
  expect(Object.keys(doubted)).toEqual(['NETEX_ID_5']);
});

test('the findings of a file that is now passed over are in doubt', async () => {
  const { doubted } = await compared(NO_CODE, { [SHARED]: CLEAN[SHARED], [`${LINE}.bak`]: NO_CODE[LINE] });
  expect(doubted).toEqual({ LINE_3: { count: 1, unchecked: ['Other files'] } });
});

test('a fault of the zip is in doubt when a folder is given', async () => {
  const { doubted } = await compared({ ...CLEAN, 'stops.txt': '' }, folderOf(CLEAN));
  expect(doubted).toEqual({ GTFS: { count: 1, unchecked: ['Archive layout'] } });
});

test.each([
  ['NETEX_ID_5', 'ABC_other_line.xml', false],
  ['NETEX_ID_5', '_ABC_shared.xml', true],
  ['NETEX_ID_1', 'ABC_other_line.xml', true],
])('whether a fixed %s is in doubt when %s is unreadable: %s', (code, unreadable, isDoubted) => {
  const gap = { what: UNREADABLE, why: `${unreadable} could not be read as NeTEx.`, applies: true };
  const doubts = new Doubts([], [gap], {
    profile: 'entur',
    unreadable: [unreadable],
    passedOver: [],
    outside: new Set(),
  });
  doubts.consider({ code, severity: 'error', file: 'ABC_line.xml', line: 1, column: 1, objectId: null, message: '' });
  expect(code in doubts.doubted).toBe(isDoubted);
});
