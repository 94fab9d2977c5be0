import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addDays } from '../../base/dates.js';
import { osloDate } from '../../formats/avinor/flights.js';
import { validate } from '../../index.js';
import { headline } from '../../validation/report/verdict.js';
import { command } from '../support/cli.js';
import { fileOf, folderOf, zipOf } from '../support/files.js';
import { STAND_IN_XSD } from '../support/schemas.js';
import { CLEAN, drop, LINE, line, put, SHARED, swap } from './rules/edits.js';

const inDays = (days) => addDays(osloDate(Date.now()), days);
const check = async (files, ...args) => command(['validate', await zipOf(files), '--xsd', STAND_IN_XSD, ...args]);
const read = (folder, name) => readFileSync(join(folder, name), 'utf8');
const table = (...rows) => fileOf(['rule,object,reason,expiry', ...rows].join('\n'), 'accept.csv');

const routes = (from, to) =>
  put(
    Array.from(
      { length: to - from },
      (_, index) =>
        `<Route id="TST:Route:X${from + index}" version="1"><Name>A</Name><LineRef ref="TST:Line:1" version="1"/><pointsInSequence/></Route>`,
    ).join('\n'),
    'routes',
  );
const FAULTY = line(drop('RepresentedByGroupRef'), drop('PublicCode'));

test('findings.csv has every finding, and the page groups them by message and by file', async () => {
  const report = folderOf();
  const wrongType = put('<OperatorRef ref="TST:Network:1"/>'.repeat(120), 'Line');
  await check(line(routes(0, 2500), wrongType, swap('TST:PointOnRoute:1', '=1+1')), '--report', report);
  const [json, rows] = [
    JSON.parse(read(report, 'report.json')),
    parse(read(report, 'findings.csv'), { columns: true }),
  ];
  expect(json.counts).toEqual({ ROUTE_7: 2500, NETEX_ID_6: 120, NETEX_ID_2: 1 });
  expect([json.findings.length, rows.length]).toEqual([201, 2621]);
  expect(rows.at(-1)).toMatchObject({
    code: 'ROUTE_7',
    file: LINE,
    line: '2511',
    column: '40',
    object: 'TST:Route:X2499',
  });
  expect(rows.find(({ code }) => code === 'NETEX_ID_2').object).toBe("'=1+1");
  const page = read(report, 'report.html');
  expect(page.match(/points at the wrong type/g)).toHaveLength(1);
  expect(page).toMatch(
    /<b>120 ×<.b> OperatorRef.*List all 2,500.*Every finding is in <a href="findings.csv">.*By file.*TST_1.xml.*2,621/s,
  );
});

test('an excerpt of a file without line breaks shows the part with the fault', async () => {
  const files = line(routes(0, 1000), swap('Town line', 'Fish & chips'), swap(/\n/g, ''));
  const { findings } = await validate({
    delivery: folderOf(files),
    report: folderOf(),
    settings: { xsd: STAND_IN_XSD },
  });
  expect(findings).toMatchObject([
    {
      line: 1,
      column: files[LINE].indexOf('&') + 1,
      excerpt: { lines: [expect.stringMatching(/^….{100,130}& chips.{90,130}…$/)] },
    },
  ]);
});

test.each([
  [swap('UTF-8', 'UTF-16'), 'says that it is UTF-16, and is not'],
  [swap('UTF-8', 'UTF-9'), 'no known encoding'],
  [(xml) => xml.replace('UTF-8', 'US-ASCII').replace('Town', 'Bodø'), 'this character is not'],
  [put('<gml:pos/>', 'Line'), 'Add xmlns:gml='],
  [swap('<Line ', '$&xsi:type="a" '), 'Add xmlns:xsi='],
])('what other XML readers refuse is an error (%#)', async (edit, advice) => {
  expect((await check(line(edit), '--json')).json().findings).toMatchObject([
    { code: 'XML_SCHEMA_ERROR', message: expect.stringContaining(advice) },
  ]);
});

test('an accepted error passes, stays visible, and is not called valid', async () => {
  const [report, accept] = [
    folderOf(),
    table(`line_7,TST:Line:1,Mended in May,${inDays(0)}`, `LINE_2,*,Old,${inDays(9)}`),
  ];
  const { status, stdout } = await check(FAULTY, '--accept', accept, '--report', report);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /Passed with accepted errors: 1 error \(1 accepted\), 1 warning\..* Entur would still reject it\..*LINE_7 \(1 accepted\).*accept.csv:3: .* matches no finding/s,
  );
  expect(JSON.parse(read(report, 'report.json'))).toMatchObject({
    valid: false,
    passed: true,
    errors: 1,
    findings: [{ accepted: 'Mended in May' }, {}],
  });
  expect(read(report, 'report.html')).toContain('Mended in May');
  expect(read(report, 'report.junit.xml')).not.toContain('<failure');
});

test('a row that has expired, or is for another object, lets nothing pass, nor does one for a file that cannot be read', async () => {
  const expired = await check(
    FAULTY,
    '--accept',
    table(`LINE_7,TST:Line:1,a,${inDays(-1)}`, `LINE_7,TST:Line:2,b,${inDays(1)}`),
  );
  expect(expired).toMatchObject({ status: 1, stdout: expect.stringContaining(`expired on ${inDays(-1)}`) });
  expect(
    (await check(line(swap('Town', '&')), '--accept', table(`XML_SCHEMA_ERROR,${LINE},a,${inDays(1)}`))).status,
  ).toBe(1);
  expect(await check({ 'a.txt': '' }, '--accept', table(`UNKNOWN_FILE_TYPE,*,a,${inDays(1)}`))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('a failure to read the delivery cannot be accepted'),
  });
});

test("a report's findings.csv accepts the findings that are given a reason and an expiry, and no others", async () => {
  const report = folderOf();
  await check(FAULTY, '--report', report);
  const written = read(report, 'findings.csv');
  const asItIs = await check(FAULTY, '--accept', fileOf(written, 'findings.csv'), '--json');
  expect(asItIs.status).toBe(1);
  expect(asItIs.json().notes).toContainEqual(expect.stringMatching(/nothing is accepted by 2 rows/));
  const filled = written.replace(/^code.*/, '$&,reason,expiry,owner').replace(/^LINE_7.*/m, '$&,Known,2999-01-01,Kari');
  const accepted = await check(FAULTY, '--accept', fileOf(filled, 'findings.csv'), '--json');
  expect(accepted.json()).toMatchObject({ passed: true, findings: [{ accepted: 'Known' }, {}] });
  expect(accepted.json().notes).toContainEqual(expect.stringMatching(/:1: the column "owner" is unknown/));
  expect(await check(FAULTY, '--accept', fileOf(filled.replace('expiry', 'gyldig'), 'findings.csv'))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/"gyldig" has values such as "2999-01-01".* Name it expiry/),
  });
});

test('the table may be as a spreadsheet saves it, and a faulty row is named', async () => {
  const saved = Buffer.from(
    `Kjente feil;;;\r\n\r\nRule;Object;Reason;Expiry\r\nLINE_7;${LINE};Bodø;31.12.2999\r\n;;;\r\n`,
    'latin1',
  );
  expect((await check(FAULTY, '--accept', fileOf(saved, 'a.csv'), '--json')).json().findings[0].accepted).toBe('Bodø');
  const refusals = {
    'LINE7,*,a,2999-01-01': /:2: there is no rule LINE7. Did you mean LINE_7/,
    'LINE_7,,a,2999-01-01': /:2: the object is missing/,
    'LINE_7,*,a,soon': /:2: the expiry must be a date/,
  };
  for (const [row, message] of Object.entries(refusals))
    expect(await check(FAULTY, '--accept', table(row))).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
});

test('--fail-on warning fails on a warning that is not accepted, and the delivery is still valid', async () => {
  const [files, report] = [line(drop('PublicCode')), folderOf()];
  expect(await check(files, '--fail-on', 'warning', '--report', report)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Valid, but failed on warnings'),
  });
  expect(read(report, 'report.junit.xml')).toContain('<failure type="warning"');
  expect((await check(files, '--fail-on', 'warning', '--accept', table('LINE_3,*,a,2999-01-01'))).status).toBe(0);
});

test('a baseline tells what is new and what is fixed, past the first hundred and though lines have moved', async () => {
  const report = folderOf();
  await check(line(routes(0, 300), drop('PublicCode')), '--report', report);
  const later = line(swap('<frames>', '\n\n$&'), routes(2, 301));
  const { stdout } = await check(later, '--baseline', report, '--report', report);
  expect(stdout).toMatch(/ROUTE_7 \(1 new\).*Since the baseline: 1 new, 3 fixed\./s);
  const { baseline, findings } = JSON.parse(read(report, 'report.json'));
  expect(baseline.fixedCounts).toEqual({ ROUTE_7: 2, LINE_3: 1 });
  expect(findings.filter(({ isNew }) => isNew).map(({ objectId }) => objectId)).toEqual(['TST:Route:X300']);
  expect((await check(later, '--baseline', join(report, 'report.html'))).stdout).toContain('0 new, 0 fixed');
  expect((await check(line(swap('<frames>', '&')), '--baseline', report)).stdout).toMatch(/ 0 (fixed|no longer found)/);
});

test.each([
  ['report.json', 3],
  ['findings.csv', 300],
])("a finding is the same after its rule's sentence is reworded, in %s", async (_, count) => {
  const report = folderOf();
  await check(line(routes(0, count)), '--report', report);
  const [{ fault, messages }] = JSON.parse(read(report, 'report.json')).rules;
  expect(messages.map(({ first }) => first.message)).toEqual([fault]);
  for (const name of ['report.json', 'findings.csv'])
    writeFileSync(join(report, name), read(report, name).replaceAll(fault, 'An earlier wording.'));
  expect((await check(line(routes(2, count + 1)), '--baseline', report)).stdout).toContain('1 new, 2 fixed');
});

test('a reference that is now wrong in another way is new', async () => {
  const report = folderOf();
  await check(line(swap('TST:Operator:1', 'TST:Operator:7')), '--report', report);
  expect((await check(line(swap('TST:Operator:1', 'TST:Operator:8')), '--baseline', report)).stdout).toContain(
    '1 new, 1 fixed',
  );
});

test('a baseline that cannot be compared is refused with the cause', async () => {
  const report = folderOf();
  await check(line(routes(0, 101)), '--report', report);
  const refusal = async (...args) => (await check(CLEAN, '--baseline', report, ...args)).stderr;
  expect(await refusal('--profile', 'nordic')).toContain('made under the profile entur, not nordic');
  rmSync(join(report, 'findings.csv'));
  expect(await refusal()).toContain('lists only some of its 101 findings');
  writeFileSync(join(report, 'report.json'), '[]');
  expect(await refusal()).toContain('is not a rutefly report');
});

test('a timetable that has ended, or ends within a week, gets a note and the same verdict', async () => {
  // It is 11 February in Oslo, and still the 10th in Seattle.
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse('2026-02-11T02:00:00Z') });
  onTestFinished(() => vi.useRealTimers());
  const endingOn = (date) =>
    check(
      {
        ...CLEAN,
        [SHARED]: CLEAN[SHARED].replace('2026-03-01', date).replace('<ToDate>2026-02-01', '<ToDate>2999-02-01'),
      },
      '--json',
    );
  const reports = [];
  for (const day of ['09', '10', '11', '17', '18']) reports.push((await endingOn(`2026-02-${day}`)).json());
  const isOfEnd = (note) => note.startsWith('The timetable');
  expect(reports.map(({ valid, counts, notes }) => [valid, counts, notes.filter(isOfEnd)])).toEqual([
    [true, {}, ['The timetable has ended: it has no date after 2026-02-09.']],
    [true, {}, ['The timetable has ended or ends today: it has no date after 2026-02-10.']],
    [true, {}, ['The timetable ends within a week: it has no date after 2026-02-11.']],
    [true, {}, ['The timetable ends within a week: it has no date after 2026-02-17.']],
    [true, {}, []],
  ]);
});

test('the organisation register is any file with ids in it', async () => {
  const register = (text) => check(CLEAN, '--organisations', fileOf(text, 'ids.csv'), '--json');
  expect((await register('id;name\n"TST:Authority:1";County')).json()).toMatchObject({
    counts: {},
    notChecked: expect.not.arrayContaining([expect.objectContaining({ what: 'The organisation register' })]),
  });
  expect((await register('TST:Authority:10')).json().counts).toEqual({ AUTHORITY_REF: 1 });
  expect((await register('County')).stderr).toContain('is not an organisation register');
});

test('that the profile is the wrong one is said before the verdict', async () => {
  const ownQuays = { ...CLEAN, [SHARED]: CLEAN[SHARED].replaceAll(/NSR(:(Quay|StopPlace))/g, 'TST$1') };
  expect((await check(ownQuays)).stdout).toMatch(
    /does not seem to suit.*Try --profile nordic. To deliver it to Entur, .*quays\).\nNot valid.*under the profile entur/s,
  );
  expect((await check(ownQuays, '--profile', 'Nordic', '--json')).json()).toMatchObject({
    valid: true,
    profile: 'nordic',
    otherKind: null,
  });
  const typo = { ...CLEAN, [SHARED]: CLEAN[SHARED].replace('<QuayRef ref="NSR', '<QuayRef ref="NRS') };
  expect((await check(typo, '--json')).json()).toMatchObject({ valid: false, otherKind: null });
  expect((await check(line(swap('/netex"', '/netex/"')))).stdout).toContain('has the namespace');
  expect((await check({ 'stops.txt': '' })).stdout).toContain('This is GTFS');
});

test('the folder for the report may be the baseline before it exists, and no other folder may', async () => {
  const report = join(folderOf(), 'fresh');
  expect((await check(CLEAN, '--baseline', report)).stderr).toMatch(/--baseline \S+ does not exist/);
  const again = () => check(CLEAN, '--baseline', report, '--report', report);
  expect(await again()).toMatchObject({ status: 0, stdout: expect.stringContaining('has no earlier report') });
  expect((await again()).stdout).toContain('Since the baseline: 0 new, 0 fixed.');
});

test('the terminal says when it shows only some of the errors', async () => {
  const unversioned = line((xml) => xml.replace(/(<PointOnRoute [^>]*?) ?version="\w+"/g, '$1'));
  expect((await check(unversioned)).stdout).toMatch(/\n1 of \d errors, as examples:\n\S+ NETEX_ID_8/);
  expect((await check(FAULTY)).stdout).not.toContain('as examples');
});

test('without a schema, a delivery whose errors are all accepted is not fully checked', () => {
  const verdict = { valid: false, passed: false, errors: 1, accepted: { errors: 1 } };
  expect(headline({ ...verdict, schema: 'none' })).toBe('Not fully checked');
  expect(headline({ ...verdict, schema: 'none', errors: 2 })).toBe('Not valid');
});

test('findings on air lines stay expected beside a bus line, until the bus line has one too', async () => {
  const flight = swap(/>bus</g, '>air<')(drop('PublicCode')(CLEAN[LINE])).replaceAll('TST:Line:1', 'TST:Line:2');
  const report = folderOf();
  const ruleIn = async (files) =>
    (await check({ ...files, 'TST_2.xml': flight }, '--json', '--report', report))
      .json()
      .rules.find(({ code }) => code === 'LINE_3');
  expect(await ruleIn(CLEAN)).toMatchObject({ count: 1, expected: expect.stringContaining('Flights') });
  expect(await ruleIn(line(drop('PublicCode')))).not.toHaveProperty('expected');
  const rows = parse(read(report, 'findings.csv'), { columns: true, bom: true });
  expect(rows.filter(({ code }) => code === 'LINE_3').map(({ expected }) => expected !== '')).toEqual([false, true]);
});

test('a baseline whose findings.csv has no column expected is read', async () => {
  const report = folderOf();
  await check(FAULTY, '--report', report);
  writeFileSync(join(report, 'findings.csv'), read(report, 'findings.csv').replace(/,(expected)?(?=\r?\n)/g, ''));
  expect((await check(CLEAN, '--baseline', report)).stdout).toContain('0 new, 2 fixed');
});
