import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { validate } from '../../../index.js';
import { Schema } from '../../../validation/xsd/schema.js';
import { Threads } from '../../../validation/xsd/threads.js';
import { command } from '../../support/cli.js';
import { fileOf, folderOf, unzip, zipOf } from '../../support/files.js';
import { material, testWith, XSD } from '../../support/needs.js';
import { STAND_IN_XSD } from '../../support/schemas.js';
import { CLEAN, drop, LINE, line, put, swap } from '../rules/edits.js';
import { edited, GENERAL_FAULTS } from '../rules/general-faults.js';

const settings = { xsd: STAND_IN_XSD };
const WARNING = line(drop('PublicCode'));
const ERROR = line(drop('RepresentedByGroupRef'));
const TWO_ERRORS = line(drop('RepresentedByGroupRef'), swap('TST:Operator:1', 'TST:Operator:7'));
const CUT_SHORT = { ...CLEAN, [LINE]: CLEAN[LINE].slice(0, 400) };
const DAMAGED = 'PK and no more';

/** Puts deliveries in a folder, as zips unless they are text, and gives their paths. Each name gets .zip if it lacks it. */
async function place(deliveries, folder = folderOf()) {
  const paths = [];
  for (const [name, files] of Object.entries(deliveries)) {
    const path = join(folder, name.endsWith('.zip') ? name : `${name}.zip`);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof files === 'string') writeFileSync(path, files);
    else renameSync(await zipOf(files), path);
    paths.push(path);
  }
  return paths;
}

const check = async (deliveries, options = {}) =>
  validate({ deliveries: await place(deliveries), settings, ...options });
const cli = async (deliveries, ...args) =>
  command(['validate', ...(await place(deliveries)), '--xsd', STAND_IN_XSD, ...args]);
const read = (...path) => readFileSync(join(...path), 'utf8');
const changes = ({ deliveries }) =>
  Object.fromEntries(deliveries.map(({ name, baseline }) => [basename(name, '.zip'), baseline.change]));
const filesIn = (folder) => readdirSync(folder, { recursive: true }).sort();

test('each delivery gets a line, one that cannot be read stops no other, and the worst status is given', async () => {
  const { status, stdout } = await cli({ 'bad.zip': DAMAGED, 'a/netex.zip': CLEAN, 'b/netex.zip': ERROR });
  expect(status).toBe(2);
  expect(stdout.split('\n').slice(0, 6)).toEqual([
    expect.stringMatching(/^bad.zip {6}Could not be checked: .*bad.zip is a damaged or incomplete zip/),
    'a/netex.zip  Valid: 0 errors, 0 warnings.',
    'b/netex.zip  Not valid: 1 error, 0 warnings.',
    '',
    '1 of 3 deliveries passed. 1 did not pass, and 1 could not be checked.',
    '  error  1 finding in 1 delivery  LINE_7: A Line has no RepresentedByGroupRef.',
  ]);
  expect((await cli({ 'a.zip': ERROR, 'b.zip': CLEAN })).status).toBe(1);
  expect((await cli({ 'a.zip': WARNING, 'b.zip': CLEAN })).status).toBe(0);
  expect((await cli({ 'a.zip': WARNING, 'b.zip': CLEAN }, '--fail-on', 'warning')).status).toBe(1);
});

test('one delivery keeps its own form, unless --many is given', async () => {
  expect((await cli({ 'a.zip': CLEAN }, '--json')).json()).toMatchObject({ delivery: 'a.zip', valid: true });
  expect((await cli({ 'a.zip': CLEAN }, '--json', '--many')).json()).toMatchObject({
    passed: true,
    deliveries: [{ name: 'a.zip', validation: { valid: true } }],
  });
});

test('the index ranks the deliveries and the rules, and each delivery has the reports that it would have alone', async () => {
  const [report, alone] = [folderOf(), folderOf()];
  const all = {
    'ok.zip': CLEAN,
    'w.zip': WARNING,
    'e.zip': ERROR,
    'ee.zip': TWO_ERRORS,
    'cut.zip': CUT_SHORT,
    'x.zip': DAMAGED,
  };
  const index = await check(all, { report });
  expect(JSON.parse(read(report, 'index.json'))).toEqual(index);
  expect(index.deliveries.map(({ name }) => name)).toEqual(['x.zip', 'cut.zip', 'ee.zip', 'e.zip', 'w.zip', 'ok.zip']);
  expect(index.rules[1]).toMatchObject({ code: 'LINE_7', deliveries: 2, findings: 2 });
  expect(index.rules.at(-1).code).toBe('LINE_3');
  expect(readdirSync(report).sort()).toEqual(['by-delivery', 'index.html', 'index.json', 'index.junit.xml']);

  await validate({ delivery: await zipOf(TWO_ERRORS, 'ee.zip'), report: alone, settings });
  for (const file of ['report.json', 'report.junit.xml', 'findings.csv'])
    expect(read(report, 'by-delivery/ee.zip', file)).toBe(read(alone, file));
  const suites = [
    ...read(report, 'index.junit.xml').matchAll(/<testsuite name="(.*?)".*failures="(\d+)" errors="(\d+)"/g),
  ];
  expect(suites.map(([, ...parts]) => parts.join(' '))).toEqual([
    'ok.zip 0 0',
    'w.zip 0 0',
    'e.zip 1 0',
    'ee.zip 2 0',
    'cut.zip 1 0',
    'x.zip 0 1',
  ]);
});

test.skipIf(process.platform !== 'linux')('odd names get a line and a folder each, and stay text', async () => {
  const report = folderOf();
  const names = [
    'a:b.zip',
    'a?b.zip',
    'A.zip',
    'a.zip',
    'x\ny\x1b[2J.zip',
    '<img>.zip',
    'con.zip',
    '.z',
    'report.json/a.zip',
    `${'ø'.repeat(120)}.zip`,
  ];
  const { status, stdout } = await cli(Object.fromEntries(names.map((name) => [name, CLEAN])), '--report', report);
  expect(status).toBe(0);
  expect(stdout.split('\n\n')[0].split('\n')).toHaveLength(names.length);
  expect(stdout).not.toContain('\x1b');
  const { deliveries } = JSON.parse(read(report, 'index.json'));
  for (const { name, report: folder } of deliveries) {
    expect(folder).toMatch(/^by-delivery\/[\wø][\wø./[-]{0,60}$/);
    expect(JSON.parse(read(report, folder, 'report.json')).delivery).toBe(name);
  }
  expect(new Set(deliveries.map((each) => each.report.toLowerCase())).size).toBe(names.length);
  expect(read(report, 'index.html') + read(report, 'index.junit.xml')).not.toContain('<img>');
});

test('a delivery past a limit, or one that makes a thread fail, is the only one that is not checked', async () => {
  const deep = line(put(`${'<a>'.repeat(200)}${'</a>'.repeat(200)}`, 'Line'));
  const bomb = { 'a.xml': ' '.repeat(33 * 2 ** 20) };
  const { check: real } = Threads.prototype;
  let dead = null;
  const spy = vi.spyOn(Threads.prototype, 'check').mockImplementation(function (request) {
    if (request.piece.text.includes('Fatal line')) dead = this;
    return dead === this ? Promise.reject(new Error('out of memory')) : real.call(this, request);
  });
  onTestFinished(() => spy.mockRestore());
  const index = await check({ bomb, deep, fatal: line(swap('Town line', 'Fatal line')), good: CLEAN });
  const byName = Object.fromEntries(index.deliveries.map((each) => [basename(each.name, '.zip'), each]));
  expect(byName).toMatchObject({
    bomb: { exitStatus: 2, error: expect.stringContaining('limit') },
    fatal: { exitStatus: 3, error: expect.stringContaining('out of memory') },
    good: { exitStatus: 0 },
  });
  expect(byName.deep.exitStatus).toBeGreaterThan(0);
  expect(index.exitStatus).toBe(3);
});

test('the schema is cut down once for deliveries with different elements, and not to names that one has made up', async () => {
  const spy = vi.spyOn(Schema.prototype, 'specialised');
  onTestFinished(() => spy.mockRestore());
  const asked = [];
  const onDelivery = () => asked.push([...spy.mock.lastCall[0]]);
  const madeUp = Array.from({ length: 6000 }, (_, index) => `<MadeUp${index}/>`).join('');
  const deliveries = { a: CLEAN, b: line(put('<Monitored/>', 'Line')), c: line(put(madeUp, 'Line')), d: CLEAN };
  await check(deliveries, { onDelivery });
  expect(asked[0]).toContain('Monitored');
  expect([asked[1], asked[3]]).toEqual([asked[0], asked[0]]);
});

test('a baseline tells which deliveries are better or worse', async () => {
  const report = folderOf();
  const nights = {
    mended: [ERROR, CLEAN, 'better'],
    broken: [CLEAN, ERROR, 'worse'],
    same: [ERROR, ERROR, 'same'],
    warned: [CLEAN, WARNING, 'worse'],
    errorForWarning: [ERROR, WARNING, 'better'],
    swapped: [ERROR, line(swap('TST:Operator:1', 'TST:Operator:7')), 'mixed'],
    cut: [TWO_ERRORS, CUT_SHORT, 'worse'],
    whole: [CUT_SHORT, TWO_ERRORS, 'better'],
    emptied: [TWO_ERRORS, { 'a.txt': '' }, 'worse'],
    damaged: [ERROR, DAMAGED, 'worse'],
    restored: [DAMAGED, ERROR, 'better'],
    stillDamaged: [DAMAGED, DAMAGED, 'same'],
  };
  const column = (index) => Object.fromEntries(Object.entries(nights).map(([name, row]) => [name, row[index]]));
  const first = await check({ ...column(0), left: CLEAN }, { report, baseline: report });
  expect(first).toMatchObject({ baseline: undefined, notes: [expect.stringContaining('has no earlier report')] });
  const second = await check({ ...column(1), joined: ERROR }, { report, baseline: report });
  expect(changes(second)).toEqual({ ...column(2), joined: 'new' });
  expect(second.baseline).toEqual({
    checkedAt: first.checkedAt,
    counts: { worse: 5, better: 4, mixed: 1, same: 2, new: 1, uncompared: 0 },
    missing: ['left.zip'],
  });
  expect(read(report, 'index.html')).toMatch(/5 worse<.*broken.zip<.a><span class="soft">: 1 new, 0 fixed.*4 better</s);
});

test.each(['general', 'schema'])("under %s, a server's error in place of a delivery is worse", async (profile) => {
  const report = folderOf();
  await check({ a: line(swap(/TST:Operator:1/g, 'TST:Operator:7')) }, { report, profile });
  const index = await check({ a: { 'a.xml': '<Error><Code>NoSuchKey</Code></Error>' } }, { baseline: report, profile });
  expect(index.deliveries).toMatchObject([
    { read: 'part', baseline: { change: 'worse', why: 'less of it can be read' } },
  ]);
});

test("a date in the names of a delivery's files makes no finding new", async () => {
  const report = folderOf();
  const on = (date) => ({
    twice: Object.fromEntries(
      Object.entries(GENERAL_FAULTS.AMBIGUOUS_ID).map(([name, xml]) => [`${date}_${name}`, xml]),
    ),
    cut: { [`line-${date}.xml`]: CUT_SHORT[LINE] },
  });
  await check(on('2027-01-31'), { report, profile: 'general' });
  const index = await check(on('2027-02-01'), { baseline: report, profile: 'general' });
  expect([index.counts.failed, changes(index)]).toEqual([2, { twice: 'same', cut: 'same' }]);
});

test('a mended reference is in doubt only if that very one is now taken on trust', async () => {
  const report = folderOf();
  const broken = GENERAL_FAULTS.REFERENCE_NOT_FOUND;
  await check({ mended: broken, trusted: broken }, { report, profile: 'general' });
  const mended = edited(put('<TypeOfLineRef ref="reg:TypeOfLine:1"/>', 'Line'));
  const trusted = edited(drop('Operator'), swap('ref="tst:operator"', '$& versionRef="1"'));
  const index = await check({ mended, trusted }, { baseline: report, profile: 'general' });
  expect(changes(index)).toEqual({ mended: 'better', trusted: 'mixed' });
});

test('a delivery is not better because less was checked', async () => {
  const report = folderOf();
  await check({ a: CLEAN }, { report, settings: { ...settings, organisationRegister: fileOf('TST:Authority:10') } });
  const { stdout } = await cli({ a: CLEAN }, '--many', '--baseline', report);
  expect(stdout).toContain('[mixed: 0 new, 0 fixed, 1 no longer found]');
});

test('an earlier report that cannot be compared leaves its delivery checked, with the reason', async () => {
  const report = folderOf();
  await check({ a: ERROR, b: ERROR }, { report });
  rmSync(join(report, 'by-delivery/a.zip'), { recursive: true });
  const index = await check({ a: CLEAN, b: CLEAN }, { baseline: join(report, 'index.html') });
  expect([index.passed, changes(index)]).toEqual([true, { a: 'uncompared', b: 'better' }]);
  const [other] = (await check({ b: CLEAN }, { baseline: report, profile: 'nordic' })).deliveries;
  expect(other.baseline.why).toContain('under the profile entur, not nordic');
});

test("one delivery finds its own report in an index, and many refuse a single delivery's", async () => {
  const [many, single] = [folderOf(), folderOf()];
  await check({ a: ERROR, b: CLEAN }, { report: many });
  expect((await cli({ a: CLEAN }, '--baseline', many, '--report', single)).stdout).toContain('0 new, 1 fixed');
  expect((await cli({ c: CLEAN }, '--baseline', many)).stderr).toContain('has no report on');
  await expect(check({ a: CLEAN }, { baseline: single })).rejects.toThrow('has no index.json');
});

test("a folder that is used again keeps no old verdict, and loses nobody's files", async () => {
  const folder = folderOf();
  const report = join(folder, 'reports');
  const deliveries = await place({ a: CLEAN, b: CLEAN, 'in/c': CLEAN, d: CLEAN }, folder);
  await validate({ deliveries, report, settings });
  writeFileSync(join(report, 'by-delivery/d.zip/letter.txt'), 'Dear provider');
  const index = await validate({
    deliveries: [...(await place({ a: ERROR, b: DAMAGED }, folder)), report],
    report,
    settings,
  });
  expect(index.counts.deliveries).toBe(2);
  expect(filesIn(join(report, 'by-delivery'))).toEqual(
    [
      'a.zip',
      'a.zip/findings.csv',
      'a.zip/report.html',
      'a.zip/report.json',
      'a.zip/report.junit.xml',
      'd.zip',
      'd.zip/letter.txt',
    ].map((path) => join(path)),
  );
  expect(JSON.parse(read(report, 'by-delivery/a.zip/report.json')).valid).toBe(false);
});

test("a command that is stopped leaves the last night's reports as they were", async () => {
  const report = folderOf();
  await check({ a: CLEAN, b: CLEAN }, { report });
  const before = [await unzip(report), filesIn(report)];
  const controller = new AbortController();
  const onDelivery = vi.fn(() => controller.abort(new Error('Enough')));
  await expect(check({ a: ERROR, b: ERROR }, { report, onDelivery, signal: controller.signal })).rejects.toThrow(
    'Enough',
  );
  expect(onDelivery.mock.calls).toMatchObject([[{ name: 'a.zip', exitStatus: 1 }, { findings: [{ code: 'LINE_7' }] }]]);
  expect([await unzip(report), filesIn(report)]).toEqual(before);
});

test.each([
  [{ 'index.html': '<h1>Our site</h1>' }, 'index.html was not written by rutefly'],
  [{ 'index.json': '[]' }, 'index.json was not written by rutefly'],
  [{ 'index.json': '{"format":2,"checkedAt":"2040"}' }, 'has format 2'],
])('a folder with %o is refused', async (files, message) => {
  const report = folderOf(files);
  await expect(check({ a: CLEAN }, { report })).rejects.toThrow(message);
  expect(await unzip(report)).toEqual(files);
});

test('a wrong call is refused as a whole, before anything is written', async () => {
  const report = join(folderOf(), 'report');
  await expect(validate({ deliveries: [] })).rejects.toThrow('at least one delivery');
  await expect(validate({ deliveries: ['a', ''] })).rejects.toThrow('none may be empty');
  await expect(validate({ deliveries: 'a' })).rejects.toThrow('takes a list');
  await expect(check({ a: CLEAN }, { report, settings: { xsd: folderOf() } })).rejects.toThrow('The setting xsd');
  await expect(check({ a: CLEAN }, { report: fileOf('') })).rejects.toThrow('is a file');
  expect(existsSync(report)).toBe(false);
});

test('an accepted row gets a note only if no delivery has use for it', async () => {
  const accept = fileOf('rule,object,reason,expiry\nLINE_7,*,Known,2999-01-01\nLINE_2,*,Old,2999-01-01', 'accept.csv');
  const index = await check({ a: CLEAN, b: ERROR }, { settings: { ...settings, accept } });
  expect(index.notes).toEqual([expect.stringMatching(/accept.csv:3: .*LINE_2.* matches no finding/)]);
  expect(index.deliveries.flatMap(({ validation }) => validation.notes).join()).not.toContain('accept.csv');
  expect((await cli({ a: CLEAN, b: ERROR }, '--accept', accept)).stdout).toContain(
    '2 of 2 deliveries passed. 1 passed with accepted errors.',
  );
});

testWith('material', 'xsd')('real deliveries have the findings among others that they have alone', async () => {
  const names = ['europe/switzerland.xml', 'netex/flb-schema-error.zip', 'europe/ireland.xml', 'netex/flb.zip'];
  const deliveries = names.map((name) => material('data', name));
  const placesOf = ({ counts, findings }) => [counts, findings.map(({ code, line, column }) => [code, line, column])];
  const among = [];
  await validate({ deliveries, settings: { xsd: XSD }, onDelivery: (_, report) => among.push(placesOf(report)) });
  for (const [index, delivery] of deliveries.entries())
    expect(among[index]).toEqual(placesOf(await validate({ delivery, settings: { xsd: XSD } })));
});

test('a folder that holds zips does not pass on the XML files beside them', async () => {
  const folder = folderOf(CLEAN);
  await place({ bad: ERROR }, folder);
  for (const more of [[], ['--many']]) {
    const { status, stdout, stderr } = await command(['validate', folder, '--xsd', STAND_IN_XSD, ...more]);
    expect([status, stdout + stderr]).toEqual([2, expect.stringMatching(/holds 1 zip \(bad.zip\).* give \S+\*/)]);
  }
});

test('a message has the path as it was typed, and says so if a pattern matched nothing', async () => {
  const cwd = folderOf({ 'in/bad.zip': DAMAGED });
  const { stdout } = await command(['validate', 'in/bad.zip', 'empty/*', '--xsd', STAND_IN_XSD], { cwd });
  expect(stdout).toMatch(/checked: in.bad.zip is a damaged.*checked: No file matches empty.\*/s);
});

test('a critical rule comes before an error that more deliveries have', async () => {
  const { rules } = await check({ a: ERROR, b: ERROR, c: CUT_SHORT });
  expect(rules.map(({ code }) => code)).toEqual(['XML_SCHEMA_ERROR', 'LINE_7']);
});

test('a list of rules that is cut short says so', async () => {
  const withoutValues = (xml) => xml.replace(/<(\w+Ref|Name|TransportMode|\w+Time)\b[^>]*(\/>|>[^<]*<\/\1>)/g, '');
  const files = Object.fromEntries(Object.entries(CLEAN).map(([name, xml]) => [name, withoutValues(xml)]));
  const { rules } = await check({ a: files });
  const total = rules.filter(({ severity }) => severity !== 'info').length;
  expect((await cli({ a: files }, '--many')).stdout).toContain(`  and ${total - 15} more rules`);
});
