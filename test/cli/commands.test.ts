// One quick test of each command from end to end. The slow tests go into the details.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { command, rutefly } from '../support/cli.js';
import { daily, scheduled, TWO_LEGS } from '../support/feeds.js';
import { fileOf, folderOf, unzip } from '../support/files.js';
import { airportsFile } from '../support/network.js';
import { builtFrom } from '../support/pipeline.js';
import { statusAt } from '../support/realtime.js';
import { STAND_IN_XSD } from '../support/schemas.js';
import { fakeAvinor } from '../support/servers.js';
import { serve } from '../support/service.js';

/** Only flights that are still to come are published. */
const FUTURE = scheduled(
  daily(7, (date) => [`SK251 ${date} OSL 07:00 BGO 07:55`, `SK252 ${date} BGO 09:00 OSL 09:55`], '2099-02-01'),
).replace('2026-01-10', '2099-01-30');

const DELAYED = { '1.xml': statusAt('2026-01-12T07:30', 'BOO', '1 WF810 D 2026-01-12T07:00 LKN !D@2026-01-12T07:22') };

async function answerTo(args, expectedStatus = 0) {
  const { status, stderr, json } = await command([...args, '--json']);
  expect(status, stderr).toBe(expectedStatus);
  return json();
}

const tested = [];

function testCommands(names, what, work) {
  tested.push(...names);
  test(`${names.join(' and ')}: ${what}`, work);
}

testCommands(['init'], 'a new folder gets a settings file and a SQL folder', async () => {
  const folder = folderOf();
  expect((await answerTo(['init', folder])).kept).toEqual([]);
  expect(readdirSync(folder)).toEqual(['rutefly.yaml', 'sql']);
});

testCommands(['graph'], 'a table is traced to those that it is made from', async () => {
  const { trace } = await answerTo(['graph', 'chains', '--work', folderOf()]);
  expect(trace.upstream.map(({ name }) => name)).toContain('target.legs');
});

testCommands(['fetch', 'run', 'status'], "Avinor's answers become a delivery that is current", async () => {
  const avinor = await fakeAvinor((airport) => (airport === 'BOO' ? TWO_LEGS : scheduled()));
  const airports = ['--airports', airportsFile('BOO', 'LKN', 'SVJ')];
  const feed = ['--set', 'fetch.feed=scheduled', '--set', `fetch.url=${avinor.url}`];
  const { dump, rows } = await answerTo(['fetch', folderOf(), ...airports, ...feed]);
  expect([readdirSync(dump), rows]).toEqual([['BOO.xml', 'LKN.xml', 'SVJ.xml'], 2]);

  const work = ['--work', folderOf(), ...airports];
  expect(await answerTo(['run', dump, ...work])).toMatchObject({ legs: 2, datedJourneys: 1 });
  expect((await answerTo(['status', ...work])).delivery.state).toBe('current');
});

testCommands(['validate'], 'a delivery passes, and fails once a reference is broken', async () => {
  const { zip } = await builtFrom(TWO_LEGS);
  expect(await answerTo(['validate', zip, '--xsd', STAND_IN_XSD])).toMatchObject({ valid: true });

  const files = await unzip(zip);
  const line = 'AVI_WF_BOO-SVJ.xml';
  const broken = folderOf({ ...files, [line]: files[line].replace(/(?<=<DayTypeRef ref="AVI:DayType:)/, 'none') });
  expect(await answerTo(['validate', broken, '--xsd', STAND_IN_XSD], 1)).toMatchObject({ valid: false });
});

testCommands(['explain', 'sql'], 'a flight is found in the stores', async () => {
  const { work } = await builtFrom(TWO_LEGS);
  const { stdout } = await command(['explain', 'WF810', '--date', '2026-01-12', '--work', work]);
  expect(stdout).toContain('AVI_WF_BOO-SVJ.xml');
  const legs = await answerTo(['sql', 'select origin from target.legs order by departs_at', '--work', work]);
  expect(legs).toEqual([{ origin: 'BOO' }, { origin: 'LKN' }]);
});

testCommands(['trip'], 'a traveller stays aboard for both legs of a flight', async () => {
  const { work } = await builtFrom(TWO_LEGS);
  const answer = await answerTo(['trip', 'BOO', 'SVJ', '--date', '2026-01-12', '--work', work]);
  expect(answer).toMatchObject({ departs: '2026-01-12T08:00:00+01:00', arrives: '2026-01-12T09:45:00+01:00' });
});

testCommands(['export', 'diff'], 'a GTFS export is compared with a later timetable', async () => {
  const [{ work }, out] = [await builtFrom(TWO_LEGS), join(folderOf(), 'feed.zip')];
  expect(await answerTo(['export', '--format', 'gtfs', '--out', out, '--work', work])).toMatchObject({ journeys: 1 });
  const later = await builtFrom(TWO_LEGS.replace('08:45', '08:50'), { to: 'journeys' });
  const { status, json } = await command(['diff', out, later.work, '--json']);
  expect([status, json().counts]).toEqual([1, { added: 0, removed: 0, retimed: 1, rerouted: 0 }]);
});

testCommands(['publish'], 'the delivery goes to its folder', async () => {
  const [{ work, zip }, folder] = [await builtFrom(FUTURE, { set: { xsd: STAND_IN_XSD } }), folderOf()];
  const settings = ['--xsd', STAND_IN_XSD, '--set', `publish.folder=${folder}`];
  const { didUpload, handle } = (await answerTo(['publish', '--work', work, ...settings])).published;
  expect([didUpload, readFileSync(join(folder, handle))]).toEqual([true, readFileSync(zip)]);
});

testCommands(['serve'], 'a request makes a job publish', async () => {
  const settings = [`fetch.replay=${fileOf(FUTURE)}`, `publish.folder=${folderOf()}`, `xsd=${STAND_IN_XSD}`];
  const service = await serve(settings.flatMap((setting) => ['--set', setting]));
  expect(await (await service.post()).json()).toMatchObject({ outcome: 'published', summary: { datedJourneys: 14 } });
});

testCommands(['backfill', 'verify'], 'a dump gets a delivery, and its legs a history', async () => {
  const [archive, work] = [folderOf({ '2026-01-10.xml': TWO_LEGS }), folderOf()];
  const { dumps } = await answerTo(['backfill', archive, '--jobs', '1', '--work', work]);
  expect(dumps).toMatchObject([{ name: '2026-01-10', state: 'built', datedJourneys: 1 }]);
  expect(await answerTo(['sql', 'select count(*) as legs from history.latest', '--work', work])).toEqual([{ legs: 2 }]);
  expect(await answerTo(['verify', '--work', work])).toMatchObject({ isWhole: true, dumps: 1 });
});

testCommands(['watch', 'punctuality'], 'a late departure is recorded and counted', async () => {
  const { work } = await builtFrom(TWO_LEGS);
  expect(await answerTo(['watch', '--replay', folderOf(DELAYED), '--work', work])).toMatchObject({ matched: 1 });
  expect((await answerTo(['punctuality', '--work', work])).all).toMatchObject({ measured: 1, within15: 0 });
});

test('every command has a test here', async () => {
  const { stdout } = await rutefly(['--help']);
  expect(tested.toSorted()).toEqual(stdout.match(/(?<=^ {2}rutefly )\w+/gm).sort());
});
