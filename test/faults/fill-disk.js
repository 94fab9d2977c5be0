// Runs the sample in copies of a workspace, on a small disk with this much room left, and prints what came of each run.
import { cpSync, readFileSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../../dist/index.js';

const { DISK, GOOD, SERIES } = process.env;
const [work, filler] = [join(DISK, 'work'), join(DISK, 'filler')];
const zipIn = (folder) => readFileSync(join(folder, 'out/netex.zip'));
const attempt = () =>
  run({ work, sample: true }).then(
    () => 'done',
    ({ status, message }) => `${status} ${message.split('\n')[0]}`,
  );

// Each series of runs has a workspace of its own, and ends with one that has all the room.
for (const series of JSON.parse(SERIES)) {
  rmSync(work, { recursive: true });
  cpSync(GOOD, work, { recursive: true });
  for (const kilobytes of series) {
    const { bavail, bsize } = statfsSync(DISK);
    writeFileSync(filler, Buffer.alloc(bavail * bsize - kilobytes * 1024));
    const outcome = await attempt();
    console.log(zipIn(work).equals(zipIn(GOOD)) ? 'kept' : 'new', outcome);
    rmSync(filler);
  }
  console.log('then', await attempt());
}
