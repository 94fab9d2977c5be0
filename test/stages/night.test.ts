// @module-tag slow
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../base/dates.js';
import { graph, publish, query, run, status } from '../../index.js';
import { claim } from '../../pipeline/claim.js';
import { command, startRutefly } from '../support/cli.js';
import { scheduled } from '../support/feeds.js';
import { fileOf, folderOf } from '../support/files.js';
import { airportsFile, asRow, flights } from '../support/network.js';
import { nightly } from '../support/nights.js';
import { STAND_IN_XSD } from '../support/schemas.js';
import { FAULTS, fakeAvinor, fakePubSub, fakeStorage, loopback } from '../support/servers.js';

const HOPS = ['OSL BGO', 'BGO OSL', 'OSL TRD', 'TRD OSL', 'BGO TRD', 'TRD BGO'];

/** Synthetic: two flights a day on each hop, for a month. */
const LEGS = Array.from({ length: 30 * 12 }, (_, id) => {
  const [origin, destination] = HOPS[id % 6].split(' ');
  const departs = Date.parse('2026-01-08T08:00Z') + Math.floor(id / 12) * DAY + (id % 12) * 30 * MINUTE;
  return { id, airline: 'SK', number: String((id % 12) + 1), origin, destination, departs, arrives: departs + HOUR };
});
/** The first flight of a day in January. */
const firstOf = (day) => 12 * (day - 8);
const without = (...ids) => LEGS.filter(({ id }) => !ids.includes(id));
const DOWN = { OSL: FAULTS[500], BGO: FAULTS[500], TRD: FAULTS[500] };

/** A workspace whose night of 12 January has gone out, with a webhook. */
async function site(set = {}) {
  const hook = { bodies: [], answer: (response) => response.end() };
  const address = await loopback(async (_, response, request) => {
    hook.bodies.push(JSON.parse(Buffer.concat(await request.toArray())));
    hook.answer(response);
  });
  const airports = airportsFile('OSL', 'BGO', 'TRD');
  const made = await nightly('status', {
    airports,
    'retry.times': 0,
    'publish.webhook': `${address}/hooks/sesame`,
    ...set,
  });
  const { work, settings } = made;
  const first = await made.night('2026-01-12', LEGS);
  expect(first.night).toMatchObject({ outcome: 'published', reachedTravellers: true, timetableUntil: '2026-01-17' });
  return Object.assign(made, {
    hook,
    first,
    publish: (options) => publish({ work, settings, ...options }).catch((error) => error),
    column: async (name) => (await query({ work, sql: `select ${name} as x from ledger.nights` })).map(({ x }) => x),
    page: (folder = '.') => readFileSync(join(work, folder, 'out/report.html'), 'utf8'),
    status: async () => (await command(['status', '--work', work])).stdout,
  });
}

test('a refusal leads status and the report, and its one command lets the night through', async () => {
  const { night, work, hook, page, column, ...made } = await site({ 'fetch.borrow': '0h' });
  const refused = await night('2026-01-13', LEGS, {
    silent: ['TRD'],
    ages: { OSL: 2 * DAY, BGO: 2 * DAY, TRD: 2 * DAY },
  });
  expect(refused.refused.length).toBeGreaterThan(1);
  const { summary, command: advised } = refused.night;
  expect(summary).toBe(
    'Refused: the night of 2026-01-13 03:58 Oslo time did not reach travellers. ' +
      'Travellers have a timetable until 2026-01-17, from the delivery of 2026-01-12 03:58.',
  );
  expect((await made.status()).split('\n')).toEqual(expect.arrayContaining([summary, `  ${advised}`]));
  expect(page()).toMatch(
    /<title>Refused.*<main><header[^>]*><h1>Refused<\/h1>\n<p><b>The night of .* until 2026-01-17/s,
  );
  expect(page()).toContain(advised);
  expect(JSON.parse(readFileSync(join(work, 'out/report.json'), 'utf8')).night.command).toBe(advised);

  // Neither a dry run nor a run that does not publish is a night, and the page goes on telling of the refusal.
  await made.publish({ dryRun: true });
  await run({ work, settings: made.settings, from: 'validate' });
  expect(page()).toContain('<h1>Refused</h1>');

  expect(await command([...advised.split(' ').slice(1), '--by', 'Kari'])).toMatchObject({ status: 0 });
  expect(page()).toMatch(/<h1>Published<\/h1>.*Kari overruled older/s);
  await made.publish();
  expect(await column('outcome')).toEqual(['published', 'refused', 'published', 'unchanged']);
  expect((await column('overruled_by'))[2]).toEqual(refused.refused.map(() => 'Kari'));
  expect(hook.bodies).toMatchObject([{ event: 'refused', text: expect.stringContaining(advised) }]);
});

test('a failed fetch, test or upload is a failed night, and the webhook hears when that is over', async () => {
  const { night, work, hook, page, column, settings, ...made } = await site();
  await night('2026-01-12', LEGS, { at: '05:00', faults: DOWN });
  expect(page()).toMatch(/<h1>Failed<\/h1>.*step fetch.*until 2026-01-17.*3 of 3 airports/s);
  expect((await made.publish()).night.reasons).toEqual([expect.stringContaining('2026-01-12 06:00 failed')]);

  const sqlFolder = folderOf({ 'tests/never.sql': "select 'Wrong' as message" });
  const tested = await night('2026-01-13', LEGS, { at: '04:00', settings: { ...settings, sqlFolder } });
  expect(page('failed')).toMatch(/<h1>Failed<\/h1>.*step own.*1 test failed/s);
  expect(page()).toContain(`own report is ${join(work, 'failed/out/report.html')}`);
  expect(existsSync(join(tested.night.dump, '.refused'))).toBe(true);

  // Until it passes or is removed, the failed test would block every later night.
  rmSync(join(sqlFolder, 'tests/never.sql'));
  const nowhere = { ...settings, 'publish.folder': join(fileOf('', 'file'), 'folder') };
  await night('2026-01-14', LEGS, { settings: nowhere });
  expect(page()).toMatch(/<h1>Failed<\/h1>.*step upload.*until 2026-01-17.*Cannot upload to the folder.*ENOTDIR/s);
  expect(page()).not.toContain('DEBUG');
  await night('2026-01-15', LEGS);
  await night('2026-01-16', LEGS);
  expect(await column('step')).toEqual([null, 'fetch', null, 'own', 'upload', null, null]);
  expect(hook.bodies.map(({ event }) => event)).toEqual(['failed', 'failed', 'failed', 'recovered']);
  expect(hook.bodies[3]).toMatchObject({ outcome: 'published', timetableUntil: '2026-01-20' });
});

test('to publish what is out is no refusal, however short it has become, but a night that builds it again is', async () => {
  const { night, work, settings, ...made } = await site();
  await night('2026-01-14', LEGS, { faults: DOWN });
  expect((await made.publish({ dryRun: true })).refusals).toEqual([]);
  expect((await made.publish()).night).toMatchObject({
    outcome: 'unchanged',
    reasons: [expect.stringContaining('2026-01-14 03:58 failed')],
  });
  const again = await run({ work, settings, publish: true }).catch((error) => error.result);
  expect(again.night).toMatchObject({ outcome: 'refused', refusals: [{ kind: 'short' }] });
});

test('one flight just after midnight is no timetable for its date', async () => {
  const { night } = await site();
  const departs = Date.parse('2026-01-18T23:20Z');
  const late = { ...LEGS[0], id: -1, number: '99', departs, arrives: departs + HOUR };
  const sent = await night('2026-01-13', [...LEGS, late]);
  expect(sent.night).toMatchObject({ outcome: 'published', timetableUntil: '2026-01-18' });
});

test('publish without the settings file says to name it, and is no night', async () => {
  const { work, column } = await site();
  expect(await command(['publish', '--work', work])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--config'),
  });
  expect(await column('outcome')).toEqual(['published']);
});

test('a stale delivery is refused on its page too, with what to do instead', async () => {
  const { page, settings, ...made } = await site();
  const { night } = await made.publish({ force: true, settings: { ...settings, maxLayover: '1h' } });
  expect(night).toMatchObject({
    outcome: 'refused',
    command: undefined,
    advice: expect.stringContaining('Follow the advice above'),
  });
  expect(page()).toMatch(/<h1>Refused<\/h1>.*The stage \w+ is stale/s);
});

test('a webhook that fails changes no outcome, and its address is nowhere', async () => {
  const { night, work, hook, settings, ...made } = await site({ 'publish.webhookTimeout': '300ms' });
  const said = [];
  const onProgress = (progress) => said.push(progress);
  hook.answer = () => {};
  said.push(await night('2026-01-13', LEGS, { faults: DOWN, onProgress }));
  hook.answer = (response) => response.writeHead(404, settings['publish.webhook']).end(settings['publish.webhook']);
  said.push(await night('2026-01-14', LEGS, { onProgress }), await made.status());
  hook.answer = (response) => response.end();
  await night('2026-01-15', LEGS);
  expect(await made.column("outcome || ': ' || webhook")).toEqual([
    null,
    'failed: no answer within 300 ms',
    'published: the server answered HTTP 404',
    'published: told',
  ]);
  const files = ['ledger', 'out'].flatMap((folder) =>
    readdirSync(join(work, folder)).map((name) => readFileSync(join(work, folder, name), 'latin1')),
  );
  expect(JSON.stringify([said, files, hook.bodies])).not.toContain('sesame');
});

test('a hold is taken while a run has the workspace, outranks force, and lets a rollback through', async () => {
  const { night, work, page, hook, ...made } = await site();
  await night('2026-01-13', LEGS);
  const release = claim(join(work, 'ledger'), 'run', work);
  expect((await made.publish({ hold: 'Wrong <times>', by: 'Ola' })).hold).toMatchObject({ by: 'Ola' });
  release();
  const held = await night('2026-01-14', LEGS);
  expect(held.night).toMatchObject({ outcome: 'held', reasons: [expect.stringMatching(/^Ola .*Wrong <times>$/)] });
  expect(page()).toMatch(/<h1>Held<\/h1>.*Wrong &#60;times&#62;.*--release/s);
  expect(hook.bodies[0].text).toContain('Wrong &lt;times&gt;');
  expect(existsSync(join(held.dump, '.refused'))).toBe(true);
  expect((await made.publish({ force: true })).night.outcome).toBe('held');
  expect((await command(['publish', '--dry-run', '--work', work])).status).toBe(1);
  expect(await made.publish({ rollback: true })).toMatchObject({
    night: { outcome: 'published', kind: 'rollback', timetableUntil: '2026-01-17' },
    hold: { by: 'Ola' },
  });
  expect((await made.publish({ release: true })).released).toMatchObject({ by: 'Ola' });
  expect(page()).not.toContain('--release');
  expect((await made.publish({ hold: ' ' })).message).toContain('needs a reason');
  expect((await night('2026-01-15', without(firstOf(18)))).night.outcome).toBe('published');
});

test('status and the report tell when the hold of a held night has been released', async () => {
  const { night, page, ...made } = await site();
  const tell = async () => [await made.status(), page()].map((text) => text.includes('has since been released'));
  await made.publish({ hold: 'Wait' });
  await night('2026-01-13', LEGS);
  expect(await tell()).toEqual([false, false]);
  await made.publish({ release: true });
  expect(await tell()).toEqual([true, true]);
});

test('a withdrawn timetable is known on a later night, its dump lends nothing, and a mended one goes out', async () => {
  const { night, ...made } = await site();
  const wrong = without(firstOf(16));
  await night('2026-01-13', wrong);
  await made.publish({ rollback: true });
  const borrowing = await night('2026-01-13', wrong, { at: '09:00', publish: false, faults: { OSL: FAULTS[500] } });
  expect(borrowing.borrowed).toMatchObject([{ airport: 'OSL', fetchedAt: '2026-01-12T02:58:00Z' }]);
  expect(existsSync(join(borrowing.dump, '.refused'))).toBe(true);
  expect((await night('2026-01-14', wrong)).refusals).toMatchObject([
    { kind: 'withdrawn', message: expect.stringMatching(/1 of the 1 coming leg .*SK1/) },
  ]);
  expect((await night('2026-01-14', LEGS, { at: '05:00' })).night.outcome).toBe('published');
  expect((await night('2026-01-15', wrong)).refused).toEqual(['withdrawn']);
  expect((await made.publish({ allow: ['withdrawn'] })).night.outcome).toBe('published');
  expect((await night('2026-01-15', wrong, { at: '05:00' })).night.outcome).toBe('published');
});

test('so is one whose fault was on a date that the delivery before it did not reach', async () => {
  const { night, ...made } = await site();
  await night('2026-01-13', without(firstOf(18)));
  await made.publish({ rollback: true });
  expect((await night('2026-01-14', without(firstOf(18)))).refused).toEqual(['withdrawn']);
  expect((await night('2026-01-14', LEGS, { at: '05:00' })).night.outcome).toBe('published');
});

test('a rollback to a named delivery takes back all after it, and to repeat it sends nothing', async () => {
  const { night, first, ...made } = await site();
  const dumps = [(await night('2026-01-13', LEGS)).dump, (await night('2026-01-14', LEGS)).dump];
  const name = basename(first.published.location);
  expect((await made.publish({ rollback: true, to: 'yesterday' })).message).toContain(`${name}, until 2026-01-17`);
  const idle = await made.publish({ rollback: true, to: '2026-01-14' });
  expect(idle.night).toMatchObject({ outcome: 'unchanged', reasons: [expect.stringContaining(name)] });
  const restored = await made.publish({ rollback: true, to: name });
  expect(restored.published.digest).toBe(first.published.digest);
  expect(restored.night.reasons[0]).toBe('It sent the delivery of 2026-01-12 03:58 Oslo time again.');
  expect([first.dump, ...dumps].map((dump) => existsSync(join(dump, '.refused')))).toEqual([false, true, true]);
  expect((await made.publish({ rollback: true, to: '2026-01-12' })).night.outcome).toBe('unchanged');
  expect((await made.publish({ rollback: true })).message).toContain('no earlier published delivery');
  expect((await made.publish({ rollback: true, to: '2026-01-13' })).night.command).toContain(
    '--rollback --to 2026-01-13 --allow withdrawn',
  );
});

test('publications from before nights were recorded count as nights, and their last date is not guessed', async () => {
  const { night, work, ...made } = await site();
  const path = join(work, 'ledger/publications.jsonl');
  writeFileSync(path, readFileSync(path, 'utf8').replace(/,"(nightId|lastDate)":"[^"]*"/g, ''));
  rmSync(join(work, 'ledger/nights.jsonl'));
  expect(await made.status()).toMatch(/^Published: .* but its last date is not known\./);
  await night('2026-01-13', LEGS, { faults: DOWN });
  expect(await made.status()).toMatch(/^Failed: .* until 2026-01-17/);
  expect(await made.column('outcome')).toEqual(['published', 'failed']);
});

const asFlags = (settings) => Object.entries(settings).flatMap((pair) => ['--set', pair.join('=')]);

async function cloud() {
  const [storage, pubsub, work] = [await fakeStorage(), await fakePubSub(), folderOf()];
  const settings = {
    xsd: STAND_IN_XSD,
    'publish.bucket': 'exchange',
    'publish.topic': 'Inbound',
    'google.project': 'p',
    'google.storageUrl': storage.url,
    'google.pubsubHost': pubsub.host,
  };
  const night = (days) => run({ work, settings, input: fileOf(scheduled(flights(days).map(asRow))), publish: true });
  return { storage, pubsub, work, settings, night };
}

test('a hold that comes during the upload stops the notification', async () => {
  const { storage, pubsub, work, settings, night } = await cloud();
  storage.afterUpload = async () => void (await publish({ work, hold: 'Stop' }));
  expect((await night(20).catch((error) => error.result)).night.outcome).toBe('held');
  expect(pubsub.calls).toBe(0);
  await publish({ work, release: true });
  expect((await publish({ work, settings })).published).toMatchObject({ didUpload: false, didNotify: true });
});

test('a rollback that is killed and repeated goes back one delivery', async () => {
  const { pubsub, work, settings, night } = await cloud();
  const digests = [];
  for (const days of [20, 21, 22]) digests.push((await night(days)).published.digest);
  const { child, done } = startRutefly(['publish', '--rollback', '--work', work, ...asFlags(settings)]);
  pubsub.afterMessage = () => child.kill('SIGKILL') && done;
  await done;
  pubsub.afterMessage = undefined;
  expect((await status({ work })).night).toMatchObject({ outcome: 'failed', reachedTravellers: null });
  const rollBack = async (force) => (await publish({ work, settings, rollback: true, force })).published;
  expect(await rollBack()).toMatchObject({ digest: digests[1], didUpload: false });
  expect(await rollBack(true)).toMatchObject({ digest: digests[1], didNotify: true });

  // As after a kill between the last record of the sending and the command's answer.
  const { withdraws } = (await status({ work })).published;
  writeFileSync(join(work, 'ledger/unanswered-rollback.json'), JSON.stringify({ withdraws }));
  expect(await rollBack()).toMatchObject({ digest: digests[1], didUpload: false });
  expect(await rollBack()).toMatchObject({ digest: digests[0], didUpload: true });
});

test('a night that is killed in the fetch is under way, and then has failed', async () => {
  const [avinor, work] = [await fakeAvinor(() => ''), folderOf()];
  avinor.faults.OSL = FAULTS.silence;
  const settings = { airports: airportsFile('OSL'), 'fetch.url': avinor.url, 'publish.folder': folderOf() };
  const { child, done } = startRutefly(['run', '--fetch', '--publish', '--work', work, ...asFlags(settings)]);
  await vi.waitFor(() => expect(avinor.requests).not.toEqual([]), 60_000);
  expect(await status({ work })).toMatchObject({ night: null, nightUnderWay: { step: 'fetch' } });
  child.kill('SIGKILL');
  await done;
  expect((await command(['status', '--work', work])).stdout).toMatch(
    /^Failed: .* step fetch.* No delivery has gone out.*\n- It was killed.*rutefly run --fetch --publish/s,
  );
});

test("the rows behind a refusal can be queried, and a user's test over them refuses a night", async () => {
  const sqlFolder = folderOf({
    'tests/trondheim.sql': `-- Trondheim loses no departure.
      from checks.subjects where type = 'origin' and subject = 'TRD' and missing > 0`,
    'tests/bergen.sql': "-- severity: warning\nfrom checks.subjects where subject = 'BGO'",
  });
  const { night, work, settings, ...made } = await site({ sqlFolder });
  const rows = (sql) => query({ work, settings, sql });

  const refused = await night('2026-01-13', without(firstOf(15) + 3));
  expect(refused.refusals).toMatchObject([{ allow: 'test:trondheim', message: expect.stringContaining('loses no') }]);
  expect(await rows('select date::varchar as date, missing from tests.trondheim')).toEqual([
    { date: '2026-01-15', missing: 1 },
  ]);
  expect(await rows('select flight from checks.legs where not is_matched')).toEqual([{ flight: 'SK4' }]);
  expect(await rows('from tests.shrunk')).toEqual([]);
  const drawn = (await graph({ work, settings })).tests.find(({ name }) => name === 'trondheim');
  expect([drawn.isBeforePublishing, drawn.result]).toEqual([true, undefined]);
  expect((await made.publish({ allow: ['test:trondheim'] })).night.outcome).toBe('published');
});

test('the limits that sql writes to a file can be edited and used', async () => {
  const { night, work, settings } = await site();
  const path = join(folderOf({}), 'limits.csv');
  await command(['sql', 'from checks.limits', '--out', path, '--work', work]);
  expect(readFileSync(path, 'utf8')).toContain('published,0.1,0.15,0.3,0.3,0.7,,5\nordinary,0.14,');
  const strict = readFileSync(path, 'utf8').replace(/^published,.*$/m, 'published,1%,,,,,,0');
  const limited = { ...settings, 'publish.limits': fileOf(strict, 'limits.csv') };
  const refused = await night('2026-01-13', without(firstOf(15)), { settings: limited });
  expect(refused.refusals).toMatchObject([{ allow: 'shrunk:network' }]);
  expect((await publish({ work, settings })).night.outcome).toBe('published');
});

test('a refused dump lends nothing until its delivery has passed every check', async () => {
  const { night, settings, ...made } = await site({ 'fetch.borrow': '0h' });
  const { dump, refused: allow } = await night('2026-01-13', LEGS, { silent: ['TRD'] });
  const isMarked = () => existsSync(join(dump, '.refused'));
  const stale = await made.publish({ allow, settings: { ...settings, profile: 'nordic' } });
  expect([stale.refusals.map(({ kind }) => kind), isMarked()]).toEqual([['stale'], true]);
  await made.publish({ allow });
  expect(isMarked()).toBe(false);

  // To publish what is already out runs no checks, so it clears nothing.
  writeFileSync(join(dump, '.refused'), '');
  expect([(await made.publish()).night.outcome, isMarked()]).toEqual(['unchanged', true]);
});

test('the command to paste has the settings that the run was given beside its settings file', async () => {
  const { night, folder, settings, avinor, ...made } = await site({ 'fetch.borrow': '0h', maxLayover: '2h' });
  const config = fileOf(`publish:\n  folder: ${folder}\n`, 'live.yaml');
  const withKey = { ...settings, 'fetch.url': `${avinor.url}?key=opensesame123` };
  const refused = await night('2026-01-13', LEGS, { silent: ['TRD'], config, settings: withKey });
  const advised = refused.night.command;
  expect(advised).not.toMatch(/sesame|fetch\.url/);

  const lacking = await made.publish({ config, settings: { xsd: settings.xsd, maxLayover: '2h' } });
  expect(lacking.refusals[0].message).toContain(`The last run had --airports ${settings.airports}, and this command`);
  expect(await command(advised.split(' ').slice(1))).toMatchObject({ status: 0 });
});

test('a hold whose rollback fails says that it stands', async () => {
  const made = await site();
  for (const lacking of [{}, { settings: {} }]) {
    const { message } = await made.publish({ hold: 'Wrong', rollback: true, ...lacking });
    expect(message).toMatch(/(no earlier|nowhere to).*now on hold, but the rollback was not completed.*--release/s);
    expect((await made.publish({ release: true })).released).toMatchObject({ reason: 'Wrong' });
  }
});

test('a refusal for a blank airport names the quiet dates too', async () => {
  const made = await nightly('scheduled', { airports: airportsFile('OSL', 'BGO', 'TRD'), 'publish.handful': 3 });
  // No flight leaves TRD. Four go there each day, but only three on 15 January.
  const legs = without(firstOf(15) + 2).filter(({ origin }) => origin !== 'TRD');
  const { refusals } = await made.night('2026-01-12', legs);
  expect(refusals.find(({ allow }) => allow === 'blank:TRD').message).toMatch(/leave it, on 2026-01-13\.\.[\d-]+\.$/);
});

test('a night tells what was allowed earlier from what it allows, and offers no way to publish the past', async () => {
  const { night, settings, ...made } = await site({ 'fetch.borrow': '0h' });
  const { refused: allow } = await night('2026-01-13', LEGS, { silent: ['TRD'] });
  const warnings = [];
  const onProgress = ({ type, message }) => type === 'warning' && warnings.push(message);
  await made.publish({ allow, onProgress, settings: { ...settings, maxLayover: '1h' } });
  await made.publish({ allow: [...allow, 'grown:DY'], onProgress, by: 'Kari' });
  expect(warnings).toEqual(['--allow grown:DY has no effect, since there is no such refusal.']);
  await night('2026-01-14', LEGS, { silent: ['TRD'] });
  expect(await made.status()).toContain('missing_airport:TRD is still allowed from an earlier night, by Kari');
  expect((await night('2026-01-14', LEGS, { at: '05:00', faults: { OSL: FAULTS[500] } })).error).toContain(
    'Borrowing is off',
  );

  vi.setSystemTime(Date.parse('2026-03-01'));
  const outlook = await made.publish({ dryRun: true, settings: { ...settings, 'publish.folder': folderOf() } });
  expect([outlook.command, outlook.advice]).toEqual([undefined, expect.stringContaining('no coming flights')]);
});
