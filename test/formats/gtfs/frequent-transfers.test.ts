// @module-tag slow
import { expect, test } from 'vitest';
import { trip } from '../../../index.js';
import { exported, FEED, tablesOf } from '../../support/gtfs.js';
import { delivery, journey, NETWORK, ON_MONDAY, object, passingTimes, read, ref, tag } from '../../support/netex.js';
import { runOn } from '../../support/pipeline.js';

/** `in` gets to B at 06:10, 06:40 and 07:10, and `on` leaves there at 06:12, 06:32 and 06:52. `one` leaves at 06:45. */
const feedWith = (transfer, periods = 'in,6:00:00,7:30:00,1800\non,6:12:00,7:00:00,1200') => ({
  ...FEED,
  'trips.txt': 'route_id,service_id,trip_id\n1,week,in\n1,week,on\n1,week,one\n',
  'stop_times.txt': `trip_id,arrival_time,departure_time,stop_id,stop_sequence
in,6:00:00,6:00:00,A,1\nin,6:10:00,6:10:00,B,2\non,6:00:00,6:00:00,B,1\non,6:10:00,6:10:00,C,2
one,6:45:00,6:45:00,B,1\none,6:55:00,6:55:00,C,2\n`,
  'frequencies.txt': `trip_id,start_time,end_time,headway_secs\n${periods}\n`,
  'transfers.txt': `from_stop_id,to_stop_id,from_trip_id,to_trip_id,transfer_type,min_transfer_time\nB,B,${transfer}\n`,
});

/** A run goes by its first departure, such as 630, and any other journey by its id. */
const nameOf = (column) => `regexp_replace(${column}, '.*:(\\w+-0(\\d+)00|(\\w+))$', '\\2\\3')`;
const PAIRS = {
  pairs: `select concat_ws('>', ${nameOf('from_journey_id')}, ${nameOf('to_journey_id')}) from target.transfers order by all`,
};

test.each([
  ['a ban', 'in,on,3,', '600>612 600>632 600>652 630>612 630>632 630>652 700>612 700>632 700>652'],
  ['a recommendation', 'in,on,0,', '600>612 630>652 700>612'],
  ['a minimum time', 'in,on,2,300', '600>612 600>632 630>652 700>612'],
  ['a guarantee', 'in,on,1,', '600>612 630>652'],
  ['a guarantee of an ordinary trip', 'in,one,1,', '630>one'],
  ['staying seated', 'in,on,4,', '600>612 630>652'],
  ['a ban that names one trip', 'in,,3,', '600 630 700'],
])('%s holds for the runs that it can mean', async (_, transfer, pairs) =>
  expect((await read(feedWith(transfer), PAIRS)).pairs.join(' ')).toBe(pairs),
);

test("nobody stays seated from a day's last run to the next day's first, unless nothing else can be meant", async () => {
  const pairsOf = async (periods) => (await read(feedWith('in,on,4,', periods), PAIRS)).pairs;
  expect(await pairsOf('in,6:00:00,7:00:00,1800\non,5:45:00,6:30:00,1800')).toEqual(['600>615']);
  expect(await pairsOf('in,6:00:00,7:00:00,1800\non,5:00:00,6:00:00,1800')).toEqual(['630>500']);
});

test('trip does not offer a forbidden change between runs, and GTFS gets the one row back', async () => {
  const { work } = await runOn(feedWith('in,on,3,'), { to: 'import' });
  const { arrives } = await trip({ work, from: 'Sentrum A', to: 'Sjøen', date: '2026-01-12', time: '05:00' });
  expect(arrives).toBe('2026-01-12T06:55:00+01:00');
  expect((await tablesOf(await exported(work, 'gtfs'))).transfers).toMatchObject([
    { from_trip_id: 'in', to_trip_id: 'on', transfer_type: '3' },
  ]);
});

test('only bans give runs times runs, and too many of those are refused', async () => {
  const often = 'in,6:00:00,16:00:00,20\non,6:00:00,16:00:00,20';
  expect((await read(feedWith('in,on,0,', often), PAIRS)).pairs).toHaveLength(1800);
  await expect(read(feedWith('in,on,3,', often))).rejects.toThrow('limit of 2 million pairs of runs');
});

test('a ban on a NeTEx template holds for each of its runs', async () => {
  const group = object(
    'HeadwayJourneyGroup',
    'G',
    tag('FirstDepartureTime', '06:00:00'),
    tag('LastDepartureTime', '06:30:00'),
    tag('ScheduledHeadwayInterval', 'PT30M'),
  );
  const times = passingTimes('06:00', '06:10', '06:20');
  const template = journey('T', ON_MONDAY, times, tag('frequencyGroups', group));
  const ends = [ref('FromPoint', 'B'), ref('ToPoint', 'B'), ref('FromJourney', 'T'), ref('ToJourney', 'J')];
  const members = [
    NETWORK,
    template.replace(/(<\/?)ServiceJourney\b/g, '$1TemplateServiceJourney'),
    journey('J', ON_MONDAY, times),
    object('ServiceJourneyInterchange', 'I', tag('Priority', -1), ...ends),
  ];
  expect((await read(delivery(members), PAIRS)).pairs).toEqual(['600>J', '630>J']);
});
