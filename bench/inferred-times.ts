// Drives a synthetic day of a GTFS feed along its shapes, and prints how well its times are inferred from the positions,
// with the feed's shapes and without them. It then has buses report the trips of other patterns:
// node inferred-times.js FEED FOLDER DATE [SEED]
import { join } from 'node:path';
import { run } from '../index.js';
import { accuracyIn, callsOn, drivesOn, record, writeWithoutShapes } from './accuracy.js';
import { tryWrongTrips } from './wrong-trips.js';

const [input = '', folder = '', date = '', seed = '1'] = process.argv.slice(2);
await run({ input, work: join(folder, 'with shapes'), to: 'import' });
const drives = await drivesOn(join(folder, 'with shapes'), date, Number(seed));
await writeWithoutShapes(input, join(folder, 'feed'));
await run({ input: join(folder, 'feed'), work: join(folder, 'without shapes'), to: 'import' });
for (const name of ['with shapes', 'without shapes']) {
  await record(join(folder, name), drives);
  console.log(`${drives.length} journeys ${name}: ${JSON.stringify(await accuracyIn(join(folder, name), drives))}`);
  const calls = await callsOn(join(folder, name), date);
  for (const lines of ['other', 'own'] as const)
    console.log(
      `  under the trips of ${lines} lines: ${JSON.stringify(tryWrongTrips(drives, calls, lines, Number(seed)))}`,
    );
}
