import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { Findings, SourceFile } from '../../../validation/findings.js';
import { CATALOGUE } from '../../../validation/rules/catalogue.js';
import { addSchemaFindings } from '../../../validation/schema-findings.js';
import { validateDelivery } from '../../../validation/validation.js';
import { fileOf, folderOf, zipOf } from '../../support/files.js';
import { CLEAN, drop, LINE, line, loose, put, SHARED, shared, swap } from './edits.js';
import { FAULTS } from './faults.js';

const countsIn = async (path, options = {}) => (await validateDelivery(await path, options)).counts;
const counts = (files, options) => countsIn(folderOf(files), options);

async function withLatin1Name() {
  const bytes = readFileSync(await zipOf({ ...CLEAN, 'bod_.txt': '' }), 'latin1');
  return fileOf(Buffer.from(bytes.replaceAll('bod_', 'bodø'), 'latin1'), 'a.zip');
}

async function schemaWarning() {
  const findings = new Findings();
  await addSchemaFindings(findings, new SourceFile(LINE, Buffer.from(CLEAN[LINE])), [
    { line: 1, message: 'odd', isWarning: true },
  ]);
  return Object.fromEntries([...findings.counts].map(([{ code }, count]) => [code, count]));
}

const OTHER_FAULTS = {
  UNKNOWN_FILE_EXTENSION: () => countsIn(zipOf(CLEAN, 'delivery.jar')),
  NOT_A_ZIP_FILE: () => countsIn(fileOf(CLEAN[LINE], 'delivery.zip')),
  INVALID_FILE_NAME: () => countsIn(zipOf(CLEAN, 'Kárášjohka.zip')),
  ZIP_CONTAINS_SUBDIRECTORIES: () => countsIn(zipOf({ ...CLEAN, 'docs/a.txt': '' })),
  INVALID_ZIP_FILE_ENTRY_NAME_ENCODING: () => countsIn(withLatin1Name()),
  GTFS: () => countsIn(zipOf({ ...CLEAN, 'stops.txt': '' })),
  EPIP_FRAME_TYPE: () => counts(CLEAN, { schema: { kind: 'epip', checkers: [] } }),
  XML_SCHEMA_WARNING: schemaWarning,
};

let clean = {};
beforeAll(async () => {
  const withoutComposite = { [LINE]: loose(CLEAN[LINE]), [SHARED]: loose(CLEAN[SHARED]) };
  clean = { ...(await countsIn(zipOf(CLEAN))), ...(await counts(withoutComposite)) };
});

describe.each(Object.values(CATALOGUE).flat())('$code', ({ code, fault }) => {
  test('passes a clean delivery, with or without a CompositeFrame', () => expect(clean).not.toHaveProperty(code));
  test(`is raised when: ${fault}`, async () => {
    expect(await (OTHER_FAULTS[code]?.() ?? counts(FAULTS[code]))).toHaveProperty(code);
  });
});

test('the references that Entur lets dangle may do so', async () => {
  expect(await counts(line(put('<VehicleTypeRef ref="TST:VehicleType:9"/>', 'ServiceJourney')))).toEqual({});
  const dangling = (end) => counts(shared(swap(`<${end}PointRef ref="TST:ScheduledStopPoint:`, '$&X')));
  expect(await dangling('From')).not.toHaveProperty('NETEX_ID_5');
  expect(await dangling('To')).toHaveProperty('NETEX_ID_5');
});

test('a reference within a line file must match the version too', async () => {
  expect(await counts(line(swap('ref="TST:Line:1" version="1"', 'ref="TST:Line:1" version="2"')))).toEqual({
    NETEX_ID_5: 1,
  });
});

test("with a stop register, a quay must be in it; the delivery's own do not count", async () => {
  const register = new Map(['NSR:Quay:1', 'NSR:Quay:2'].map((id) => [id, { id }]));
  expect(await counts(CLEAN, { register })).toEqual({ NETEX_ID_5: 1 });
});

test('a codespace that is given outranks the one in the ids', async () => {
  expect(await counts(CLEAN, { codespace: 'RUT' })).toMatchObject({ CODESPACE: 1, NETEX_ID_4: expect.any(Number) });
});

test('passing times count in the order of their stops, and a journey has one such finding at most', async () => {
  const lastFirst = swap(/(<TimetabledPassingTime .*\n.*\n)(.*\n)/, '$2$1');
  expect(Object.keys(await counts(line(lastFirst)))).toEqual(['SERVICE_JOURNEY_5']);
  expect(await counts(line(swap('23:55', '23:49'), drop('ArrivalDayOffset')))).toEqual({
    TIMETABLED_PASSING_TIME_INCONSISTENT_TIME: 1,
  });
});

test('after an error in one file, the others are still checked', async () => {
  const report = await validateDelivery(
    await zipOf({ ...line(drop('PublicCode')), [SHARED]: CLEAN[SHARED].slice(0, 900) }),
    {},
  );
  expect(report.counts).toEqual({ XML_SCHEMA_ERROR: 1, LINE_3: 1 });
  expect(report.notChecked.map(({ what }) => what)).toContain('References between files');
});
