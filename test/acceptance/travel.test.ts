import { expect } from 'vitest';
import { trip } from '../../index.js';
import { addDays } from '../support/feeds.js';
import { unzip } from '../support/files.js';
import { material, testWith } from '../support/needs.js';
import { runOn } from '../support/pipeline.js';

const test = testWith('material');

/** The airport trains of autumn 2018, moved 78 weeks back, to when the flights of 2017 run. */
async function trainsOf2017() {
  const files = await unzip(material('data/flytoget/gtfs.zip'));
  const moved = (_, year, month, day) => addDays(`${year}-${month}-${day}`, -78 * 7).replaceAll('-', '');
  for (const name of Object.keys(files).filter((name) => name.startsWith('calendar')))
    files[name] = files[name].replace(/(?<=,)(201[89])(\d\d)(\d\d)\b/g, moved);
  return files;
}

test('in a merge of flights and trains, there is a way from a railway station to a small airport in the north', async () => {
  const run = await runOn([material('data/avinor/scheduled-2017-02.zip'), await trainsOf2017()], { to: 'import' });
  expect(run.merge).toMatchObject({
    overlap: { dates: 43 },
    meetings: [{ places: [{ stop: 'Oslo lufthavn', otherStop: 'Oslo Lufthavn stasjon', metres: 172 }] }],
  });
  const answer = await trip({ work: run.work, from: 'Drammen stasjon', to: 'MEH', date: '2017-03-07', time: '05:00' });
  expect(answer).toMatchObject({
    departs: '2017-03-07T10:42:00+01:00',
    arrives: '2017-03-07T17:50:00+01:00',
    changes: 2,
  });
  expect(answer.rides.map(({ mode, to, walk }) => [mode, to.name, walk?.metres])).toEqual([
    ['rail', 'Oslo Lufthavn stasjon', undefined],
    ['air', 'Alta lufthavn', 172],
    ['air', 'Mehamn lufthavn', undefined],
  ]);
});

test('a delivery and its publisher’s own GTFS have all their journeys in common', async () => {
  const inputs = ['netex', 'gtfs'].map((format) => material(`data/flytoget/${format}.zip`));
  const run = await runOn(inputs, { to: 'import', set: { duplicateJourneys: 'drop' } });
  expect(run).toMatchObject({ datedJourneys: 8367, merge: { duplicates: [{ input: 'gtfs', datedJourneys: 8367 }] } });
});
