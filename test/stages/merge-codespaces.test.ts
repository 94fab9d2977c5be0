// @module-tag slow
// An agency called Aviemore gets the codespace AVI, which is also that of flights. That must not make it flights.
import { expect, test } from 'vitest';
import { diff } from '../../index.js';
import { looseEndsInNetex } from '../support/closure.js';
import { scheduled } from '../support/feeds.js';
import { fileOf, folderOf, unzip } from '../support/files.js';
import { exported, FEED } from '../support/gtfs.js';
import { runOn } from '../support/pipeline.js';

const edited = (...edits) =>
  Object.fromEntries(
    Object.entries(FEED).map(([name, text]) => [
      name,
      edits.reduce((all, [from, to]) => all.replaceAll(from, to), text),
    ]),
  );

test('at a quay that two feeds share, the stop of the first stays, though the second is called Aviemore', async () => {
  const atQuay = [/\bC\b/g, 'NSR:Quay:7'];
  const aviemore = edited(atQuay, ['TOW,Town Bus', '1,Aviemore'], ['Sjøen', 'Loch']);
  const run = await runOn([edited(atQuay), aviemore], { to: 'import' });
  expect(await run.query('select id from target.lines order by all')).toEqual(['AVI:Line:1', 'TOW:Line:1']);
  expect(await run.query("select id[1:3], name from target.stops where quay_id = 'NSR:Quay:7'")).toEqual(['TOW Sjøen']);
});

test('flights keep their ids and their airports, though an earlier input has the same ids', async () => {
  // Its stop BOO is put at the airport's quay, while its LKN, its agency WF and its line are other things.
  const aviemore = edited(
    ['TOW,Town Bus', 'WF,Aviemore'],
    [/\bB\b/g, 'BOO'],
    [/\bC\b/g, 'LKN'],
    [/^1,/gm, 'WF_BOO-LKN,'],
  );
  const quays = fileOf('stop_id,quay_id\nBOO,NSR:Quay:1188', 'quays.csv');
  const run = await runOn([aviemore, scheduled('WF1 2026-01-12 BOO 07:00 LKN 07:25')], { set: { quays } });
  expect(run).toMatchObject({ failure: undefined, datedJourneys: 41, validation: { errors: 0 } });
  const shown = async (query) => (await run.query(query)).map((row) => row.replace(/-in-[0-9a-f]{6}/g, '-in-x'));
  expect(
    await shown(`
      select lines.id, mode, operators.id, operators.name from target.lines
      join target.operators on operators.id = operator_id order by all`),
  ).toEqual([
    'AVI:Line:WF_BOO-LKN air AVI:Operator:WF Widerøe',
    'AVI:Line:WF_BOO-LKN-in-x bus AVI:Operator:WF-in-x Aviemore',
  ]);
  expect(
    await shown(`
      select stops.id, stops.name, string_agg(distinct mode, '+' order by mode) from target.stops
      join target.pattern_stops on stop_id = stops.id join target.patterns on patterns.id = pattern_id
      join target.lines on lines.id = line_id group by all order by all`),
  ).toEqual([
    'AVI:ScheduledStopPoint:A Sentrum A bus',
    'AVI:ScheduledStopPoint:BOO Bodø lufthavn air+bus',
    'AVI:ScheduledStopPoint:LKN Leknes lufthavn air',
    'AVI:ScheduledStopPoint:LKN-in-x Sjøen bus',
  ]);
  expect(await looseEndsInNetex(run.zip)).toEqual([]);
});

test('in GTFS, a stop of Aviemore goes by its national quay, and an airport by its code, also in a filtered merge', async () => {
  const aviemore = edited(['TOW,Town Bus', '1,Aviemore'], [/\bB\b/g, 'NSR:Quay:1188'], [/\bC\b/g, 'NSR:Quay:7']);
  const nationalAndAirports = async ({ work }, choices) => {
    const feed = await unzip(await exported(work, 'gtfs', choices));
    return feed['stops.txt'].match(/^(NSR[^,]*|BOO|LKN)(?=,)/gm).sort();
  };
  const merge = await runOn([aviemore, scheduled('WF1 2026-01-12 BOO 07:00 LKN 07:25')], { to: 'import' });
  expect(await nationalAndAirports(merge)).toEqual(['BOO', 'LKN', 'NSR:Quay:7']);
  expect(await nationalAndAirports(merge, { lines: ['AVI:Line:1'] })).toEqual(['BOO', 'NSR:Quay:7']);
});

test('the GTFS of such a merge, which has both LKN and AVI:ScheduledStopPoint:LKN, is read back as it was', async () => {
  const aviemore = edited(['TOW,Town Bus', 'WF,Aviemore'], [/\bC\b/g, 'LKN'], [/^1,/gm, 'WF_BOO-LKN,']);
  const { work } = await runOn([aviemore, scheduled('WF1 2026-01-12 BOO 07:00 LKN 07:25')], { to: 'import' });
  const again = await runOn(await exported(work, 'gtfs'), { to: 'import', set: { codespace: 'AVI' } });
  expect(again).toMatchObject({ failure: undefined, datedJourneys: 41, lines: 2 });
  const ends = `
    select distinct lines.mode, operators.name, stops.name from target.lines
    join target.operators on operators.id = operator_id join target.patterns on line_id = lines.id
    join target.pattern_stops on pattern_id = patterns.id join target.stops on stops.id = stop_id
    where stops.id like '%:LKN%' order by all`;
  expect(await again.query(ends)).toEqual([expect.stringMatching(/^air Widerøe Leknes/), 'bus Aviemore Sjøen']);
});

test('a plain id and its Nordic form stay two journeys, two zones and two blocks', async () => {
  const feed = {
    ...edited([/\bback\b/g, 'TOW:ServiceJourney:out']),
    'stops.txt':
      'stop_id,stop_name,stop_lat,stop_lon,zone_id\nA,A,60,10,z\nB,B,60.01,10,\nC,C,60.04,10,TOW:TariffZone:z\n',
    'trips.txt': 'route_id,service_id,trip_id,block_id\n1,week,out,b\n1,week,TOW:ServiceJourney:out,TOW:Block:b\n',
  };
  const run = await runOn(feed, { to: 'import' });
  expect(run.failure).toBeUndefined();
  const shown = async (query) => (await run.query(query)).map((row) => row.replace(/-in-[0-9a-f]{6}/g, '-in-x'));
  expect(await shown("select id, block_id, gtfs ->> 'trip_id' from target.journeys order by all")).toEqual([
    'TOW:ServiceJourney:out TOW:Block:b TOW:ServiceJourney:out',
    'TOW:ServiceJourney:out-in-x TOW:Block:b-in-x out',
  ]);
  expect(
    await shown('select stops.name, zones.id from target.stops join target.zones on zones.id in zone_ids order by all'),
  ).toEqual(['A TOW:TariffZone:z-in-x', 'C TOW:TariffZone:z']);
});

const FLIGHT = 'WF1 2026-01-12 BOO 07:00 LKN 07:25';

/** A feed whose agency, line and stop LKN have the ids of the flight's, with a transfer that names the line. */
const namesakes = (agency) => ({
  ...edited(['TOW,Town Bus', `WF,${agency}`], [/\bC\b/g, 'LKN'], [/^1,/gm, 'WF_BOO-LKN,']),
  'transfers.txt': 'from_stop_id,to_stop_id,from_route_id,to_route_id,transfer_type\nLKN,LKN,WF_BOO-LKN,WF_BOO-LKN,3\n',
});

test.each(['Aviemore', 'Town Bus'])('a merge of flights and %s is the same as its own GTFS', async (agency) => {
  const { work } = await runOn([namesakes(agency), scheduled(FLIGHT)], { to: 'import' });
  const feed = await exported(work, 'gtfs');
  const again = await runOn(feed, { to: 'import', set: { codespace: 'AVI' } });
  for (const other of [feed, again.work]) {
    expect(await diff({ old: work, new: other })).toMatchObject({ isSame: true });
    expect(await diff({ old: other, new: work })).toMatchObject({ isSame: true });
  }
});

test.each(['netex', 'epip'])('a merge with namesakes is the same as its own %s', async (format) => {
  const { work } = await runOn([namesakes('Aviemore'), scheduled(FLIGHT)], { to: 'import' });
  const delivery = await exported(work, format);
  expect(await diff({ old: work, new: delivery })).toMatchObject({ isSame: true });
  expect(await diff({ old: delivery, new: work })).toMatchObject({ isSame: true });
});

test('a bus that moves from its stop LKN to the airport LKN is rerouted', async () => {
  const { work } = await runOn([namesakes('Aviemore'), scheduled(FLIGHT)], { to: 'import' });
  const feed = await unzip(await exported(work, 'gtfs'));
  const moved = feed['stop_times.txt'].replace(/^(out,.*),LKN,/m, '$1,AVI:ScheduledStopPoint:LKN,');
  const changed = folderOf({ ...feed, 'stop_times.txt': moved });
  const counts = { added: 0, removed: 0, retimed: 0, rerouted: 20 };
  expect(await diff({ old: work, new: changed })).toMatchObject({ counts });
  expect(await diff({ old: changed, new: work })).toMatchObject({ counts });
});

/** A feed's NeTEx without key values, so that nothing remembers the ids that it had in GTFS. */
async function plainNetex(feed, set = {}) {
  const { work } = await runOn(feed, { to: 'import', set });
  const files = Object.entries(await unzip(await exported(work, 'netex')));
  return Object.fromEntries(files.map(([name, xml]) => [name, xml.replace(/<keyList>.*?<\/keyList>/gs, '')]));
}

test('a stop that gets its plain id back in GTFS is not taken for the namesake that goes by its national quay', async () => {
  const netex = await plainNetex(FEED, { quays: fileOf('stop_id,quay_id\nC,NSR:Quay:7', 'quays.csv') });
  const { work } = await runOn([netex, edited(['Sjøen', 'Loch'], ['60.04', '61.04'])], { to: 'import' });
  const feed = await unzip(await exported(work, 'gtfs'));
  expect(feed['stops.txt'].match(/^(C|NSR:Quay:7),,[^,]*/gm).sort()).toEqual(['C,,Loch', 'NSR:Quay:7,,Sjøen']);
  const same = folderOf(feed);
  expect(await diff({ old: work, new: same })).toMatchObject({ isSame: true });
  expect(await diff({ old: same, new: work })).toMatchObject({ isSame: true });
  const moved = folderOf({
    ...feed,
    'stop_times.txt': feed['stop_times.txt'].replace(/^(out,.*),C,/m, '$1,NSR:Quay:7,'),
  });
  expect(await diff({ old: work, new: moved })).toMatchObject({ counts: { rerouted: 20 } });
});

test('a renamed stop is only renamed, though its namesake goes by a national quay', async () => {
  const netex = await plainNetex(FEED, { quays: fileOf('stop_id,quay_id\nC,NSR:Quay:7', 'quays.csv') });
  const { work } = await runOn([netex, edited(['Sjøen', 'Loch'], ['60.04', '61.04'])], { to: 'import' });
  const feed = await unzip(await exported(work, 'gtfs'));
  const renamed = folderOf({ ...feed, 'stops.txt': feed['stops.txt'].replace('Loch', 'Ness') });
  const change = (before, after) => ({ counts: { rerouted: 0 }, objects: [{ field: 'name', before, after }] });
  expect(await diff({ old: work, new: renamed })).toMatchObject(change('Loch', 'Ness'));
  expect(await diff({ old: renamed, new: work })).toMatchObject(change('Ness', 'Loch'));
});

test.each(['netex', 'epip'])('a merge of two codespaces has the same stations as its own %s', async (format) => {
  const { work } = await runOn([FEED, edited(['TOW,Town', 'BUS,Big'], [',60.', ',61.'])], { to: 'import' });
  expect(await diff({ old: work, new: await exported(work, format) })).toMatchObject({ isSame: true });
});

test.each(['netex', 'epip'])('the %s of a merge reads back with the ids that the merge gave', async (format) => {
  // Only the second input's journey `out` has a notice.
  const second = await plainNetex(edited(['Sjøen', 'Loch'], [',60.', ',61.'], [',7:', ',8:']));
  for (const name of Object.keys(second))
    second[name] = second[name].replace(
      /(<ServiceJourney [^>]*ServiceJourney:out"[^>]*>)/,
      '$1<noticeAssignments><NoticeAssignment id="TOW:NoticeAssignment:1" version="1" order="1">' +
        '<Notice id="TOW:Notice:1" version="1"><Text>No bicycles</Text></Notice></NoticeAssignment></noticeAssignments>',
    );
  const merge = await runOn([FEED, second], { to: 'import' });
  const delivery = await exported(merge.work, format);
  const again = await runOn(delivery, { to: 'import' });
  const journeys = 'select id, len(notice_ids) from target.journeys order by id';
  expect(await merge.query('select text from target.notices')).toEqual(['No bicycles']);
  expect(again.failure).toBeUndefined();
  expect(await again.query(journeys)).toEqual(await merge.query(journeys));
  expect(await again.query("select message from target.import_notes where kind = 'repeated_id'")).toEqual([]);
  expect(await diff({ old: merge.work, new: delivery })).toMatchObject({ isSame: true });
});

test('two journeys with one id both stay, though the later one is in a shared file', async () => {
  const netex = await plainNetex(FEED);
  const [, line] = Object.entries(netex).find(([name]) => !name.startsWith('_'));
  const run = await runOn({ ...netex, '_more.xml': line.replaceAll('07:00:00', '06:00:00') }, { to: 'import' });
  expect(run.failure).toBeUndefined();
  expect(await run.query("select count(distinct id) from target.journeys where id like '%:back%'")).toEqual(['2']);
});
