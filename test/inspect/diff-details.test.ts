// @module-tag slow
import { beforeAll, expect, test } from 'vitest';
import { diff } from '../../index.js';
import { command, startRutefly } from '../support/cli.js';
import { daily, scheduled } from '../support/feeds.js';
import { fileOf, folderOf, unzip } from '../support/files.js';
import { exported, FEED } from '../support/gtfs.js';
import { runOn } from '../support/pipeline.js';

let [flights, files] = [{}, {}];
beforeAll(async () => {
  const rows = (date) => [
    `WF1 ${date} BOO 07:00 LKN 07:25`,
    `WF1 ${date} LKN 07:45 SVJ 08:05`,
    `SK2 ${date} OSL 09:00 BOO 10:30`,
  ];
  flights = await runOn(scheduled(daily(3, rows)), { to: 'write' });
  files = await unzip(flights.zip);
});

const edited = (edit, from = files) =>
  folderOf(Object.fromEntries(Object.entries(from).map(([name, text]) => [name, edit(text, name)])));
const NONE = { added: 0, removed: 0, retimed: 0, rerouted: 0 };
const objects = (found) =>
  found.objects.map(
    ({ kind, id, field, before, after }) => `${kind} ${id.split(':').at(-1)} ${field}: ${before} > ${after}`,
  );
const details = (found) => found.lines.flatMap(({ changes }) => changes.flatMap((change) => change.details));

test('a mistyped quay, a renamed line and a stop closed for boarding are differences, told after a summary', async () => {
  const other = edited((xml) =>
    xml
      .replace('NSR:Quay:1188', 'NSR:Quay:1189')
      .replace(/(<Line .*\s*<Name>)Oslo-Bodø/, '$1Nordover')
      .replace(/ScheduledStopPointRef ref="AVI:ScheduledStopPoint:LKN"\/>/, '$&<ForBoarding>false</ForBoarding>'),
  );
  const { status, stdout } = await command(['diff', flights.work, other]);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /^Dated journeys: 0 added, 0 removed, 0 retimed, 0 rerouted, 3 altered.\n2 changes to.*By operator +altered\n +Widerøe WF +3\n.*By stop.*LKN +3\n.*By date.*2026-01-03 Sat +1\n.*name: Oslo-Bodø → Nordover\n.*quay: NSR:Quay:1188 → NSR:Quay:1189\n.*altered +WF1 on 3 days.*boarding at LKN: open → closed\n$/s,
  );
  const { json } = await command(['diff', flights.work, other, '--json']);
  expect(json()).toEqual(JSON.parse(JSON.stringify(await diff({ old: flights.work, new: other }))));
});

const TWO_ROUTES = { ...FEED, 'routes.txt': `${FEED['routes.txt']}2,2,Ring,3,\n` };
const feedWith = (file, from, to) =>
  edited((text, name) => (name === file ? text.replace(from, to) : text), TWO_ROUTES);
const against = (changed, more) => diff({ old: folderOf(TWO_ROUTES), new: changed, ...more });

test('a journey that moves to another line is seen, from either line', async () => {
  const moved = feedWith('trips.txt', '1,week,back', '2,week,back');
  const found = await against(moved, { lines: ['Ring'] });
  expect(found).toMatchObject({ isSame: false, counts: NONE, detailCounts: { moved: 20, altered: 0 } });
  expect(details(found)).toEqual([{ field: 'line', before: '1', after: '2' }]);
  expect(await against(moved, { lines: ['1'], dates: '2026-01-12..2026-01-18' })).toMatchObject({
    counts: NONE,
    detailCounts: { moved: 5 },
  });
});

test("a feed's stops, lines, agency and time zone are compared", async () => {
  const other = edited(
    (text) =>
      text
        .replace('60.01,10.0', '60.02,10.0')
        .replace('S,Sentrum,', 'S,Torget,')
        .replace('00AA00', '')
        .replace('Town Bus', 'City Bus')
        .replace('Europe/Oslo', 'Europe/London'),
    TWO_ROUTES,
  );
  expect(objects(await against(other))).toEqual([
    'line 1 colour: 00AA00 > null',
    'operator TOW name: Town Bus > City Bus',
    'stop A station name: Sentrum > Torget',
    'stop B position: 60.01, 10.0 > 60.02, 10.0',
    'timetable  time zone: Europe/Oslo > Europe/London',
  ]);
});

test('a filter leaves out other changes, and a line that stops early is removed and not uncovered', async () => {
  const shorter = await runOn(
    scheduled(
      daily(3, (date) => `SK2 ${date} OSL 09:05 BOO 10:30`),
      'WF1 2026-01-01 BOO 07:00 LKN 07:25',
      'WF1 2026-01-01 LKN 07:45 SVJ 08:05',
    ),
    { to: 'journeys' },
  );
  const between = (more) => diff({ old: flights.work, new: shorter.work, ...more });
  expect(await between({ operators: ['WF'] })).toMatchObject({
    counts: { ...NONE, removed: 2 },
    old: { journeys: 3, uncovered: { journeys: 0 } },
  });
  expect(await between({ stops: ['lkn'], dates: '..2026-01-01' })).toMatchObject({
    isSame: true,
    new: { journeys: 1 },
  });
  expect(await between({ dates: '2027-01-01..' })).toMatchObject({ isSame: false, overlaps: false });
  await expect(between({ stops: ['LKM'] })).rejects.toThrow('Did you mean LKN');
});

test('a workspace and its GTFS do not differ, and what GTFS lacks is named as not compared', async () => {
  const found = await diff({ old: flights.work, new: await exported(flights.work, 'gtfs') });
  expect(found).toMatchObject({ isSame: true, notCompared: expect.arrayContaining(['quay', 'vias']) });
  for (const absent of ['notices', 'private code', 'transfer terms']) expect(found.notCompared).not.toContain(absent);
  await expect(diff({ old: flights.work, new: fileOf(scheduled()) })).rejects.toThrow(
    'is not GTFS or NeTEx, nor a workspace',
  );
});

test('what our EPIP leaves out is compared between two EPIP files that have it, and named if only one does', async () => {
  const epip = await unzip(await exported(flights.work, 'epip'));
  const withCode = (code) =>
    edited((xml) => xml.replace('<Name>SK2</Name>', `$&<PrivateCode>${code}</PrivateCode>`), epip);
  expect(details(await diff({ old: withCode('a'), new: withCode('b') }))).toEqual([
    { field: 'private code', before: 'a', after: 'b' },
  ]);
  expect(await diff({ old: withCode('a'), new: folderOf(epip) })).toMatchObject({
    isSame: true,
    notCompared: ['private code'],
  });
});

test('a journey that is only repeated is not among those that could not be used', async () => {
  const twice = edited((xml) => xml.replace(/<ServiceJourney .*?<\/ServiceJourney>/s, '$&$&'));
  expect((await diff({ old: flights.work, new: twice })).new.unusable).toEqual({});
});

test('a filter takes the id that the feed itself has, and one that nothing passes is refused', async () => {
  const feed = edited((text) => text.replace(/\bB\b(?=,)/g, 'NSR:Quay:20'), TWO_ROUTES);
  expect(await diff({ old: feed, new: feed, stops: ['NSR:Quay:20'] })).toMatchObject({ isSame: true });
  const none = diff({ old: flights.work, new: flights.work, operators: ['SK'], stops: ['SVJ'] });
  await expect(none).rejects.toThrow('nothing to compare');
});

test("a file's own time zone moves its journeys", async () => {
  const other = edited((xml, name) => (name.includes('_SK_') ? xml.replace('Europe/Oslo', 'Europe/London') : xml));
  expect((await diff({ old: flights.work, new: other })).lines).toMatchObject([
    {
      changes: [
        { kind: 'retimed', days: 3, before: [{ departure: '10:00' }, {}], after: [{ departure: '11:00' }, {}] },
      ],
    },
  ]);
});

test('the verdict stands when the reader leaves early', async () => {
  const { child, done } = startRutefly(['diff', flights.work, edited((xml) => xml.replace('Quay:1188', 'Quay:1'))]);
  child.stdout.destroy();
  expect((await done).status).toBe(1);
});

test('between two workspaces of one feed, a stop that is put at a quay differs', async () => {
  const quays = fileOf('stop_id,quay_id\nB,NSR:Quay:5', 'quays.csv');
  const before = await runOn(FEED, { to: 'import' });
  const after = await runOn(FEED, { to: 'import', set: { quays } });
  const found = await diff({ old: before.work, new: after.work });
  expect(found).toMatchObject({ isSame: false, notCompared: [] });
  expect(JSON.stringify(found)).toContain('NSR:Quay:5');
});

test("a changed journey that has another operator counts once, under the feeds' own ids", async () => {
  const runBy = (id, name) =>
    folderOf({
      ...FEED,
      'trips.txt': FEED['trips.txt'].replace(/Sjøen|Sentrum/g, name),
      'agency.txt': `agency_id,agency_name,agency_url,agency_timezone\n${id},${name},https://example.org,Europe/Oslo\n`,
    });
  const found = await diff({ old: runBy('TOW:Authority:1', 'Town'), new: runBy('2', 'Town AS') });
  expect(found.byOperator).toMatchObject([
    { id: 'TOW:Authority:1 → 2', name: 'Town → Town AS', total: found.new.journeys },
  ]);
});
