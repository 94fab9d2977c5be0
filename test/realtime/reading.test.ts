// @module-tag slow
import fs, { cpSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withDatabase } from '../../base/database.js';
import { LogFiles } from '../../realtime/log-files.js';
import { LogOverlay } from '../../realtime/log-overlay.js';
import { openWatch } from '../../realtime/watch.js';
import { command } from '../support/cli.js';
import { folderOf } from '../support/files.js';
import { FEED } from '../support/gtfs.js';
import { callOn } from '../support/pipeline.js';
import { gtfsRealtime, observed, replayInto, statesIn } from '../support/realtime.js';
import { after, dumpAt, saidAt } from '../support/stories.js';

const FLIGHTS = dumpAt('03:00', 'WF1 BOO 14:00 LKN 14:25', 'SK2 OSL 18:00 BOO 19:30');
const LATE = saidAt('04:00', 'BOO', '1 WF1 D 14:00 LKN !E@14:10');
const CANCELLED = saidAt('05:00', 'OSL', '2 SK2 D 18:00 BOO !C');
const MATCHES = 'select number, flight, is_matched from observations.matched order by number';

/** As on Windows without the privilege. Copying fails too, since a log may be large. */
function forbidLinksAndCopies() {
  const refuse = () => {
    throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
  };
  for (const name of ['symlink', 'link', 'copyFile', 'cp']) {
    vi.spyOn(fs, name).mockImplementation(refuse);
    vi.spyOn(fs, `${name}Sync`).mockImplementation(refuse);
    vi.spyOn(fs.promises, name).mockImplementation(refuse);
  }
  syncBuiltinESMExports();
  onTestFinished(() => {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  });
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .sort()
    .map((name) => `${name} ${statSync(join(folder, name)).mtimeMs}`);

test.each(['behind the log', 'missing'])(
  'a reader catches up with a state that is %s, without links and without changing the workspace',
  async (fault) => {
    const work = await after(FLIGHTS, LATE);
    const mark = join(work, 'observations', '_state.json');
    const earlierMark = join(folderOf(), 'mark');
    cpSync(mark, earlierMark);
    await replayInto(work, CANCELLED);
    const states = await statesIn(work);
    expect(states).toContain('SK2 OSL departure 18:00 cancelled');

    if (fault === 'missing') rmSync(mark);
    else renameSync(earlierMark, mark);
    const before = filesIn(join(work, 'observations'));
    forbidLinksAndCopies();
    expect(await statesIn(work)).toEqual(states);
    expect(await observed(work, MATCHES)).toEqual(['1 WF1 true', '2 SK2 true']);
    expect(filesIn(join(work, 'observations'))).toEqual(before);
  },
);

test('an overlay replaces and hides files only for itself, also of a workspace with a "=" in its path', () =>
  withDatabase({}, async (database) => {
    const original = new LogFiles(join(folderOf(), 'env=prod'));
    const write = (files, day, number) =>
      files.write(database, `matches/day=2026-01-0${day}/1.parquet`, `select ${number} as number`);
    const numbersIn = (files) =>
      database.texts(`select number::varchar from ${files.rowsIn('matches', files.dayFiles('matches'))} order by day`);
    for (const day of [1, 2, 3]) await write(original, day, day);

    const overlay = new LogOverlay(folderOf(), original);
    await write(overlay, 2, 20);
    await write(overlay, 4, 40);
    overlay.remove('matches/day=2026-01-03/1.parquet');
    expect(await numbersIn(overlay)).toEqual(['1', '20', '40']);
    expect(await numbersIn(original)).toEqual(['1', '2', '3']);
  }));

test('a GTFS feed whose agency is called Aviemore is not taken for flights, nor credited to Avinor', async () => {
  const feed = {
    ...FEED,
    'agency.txt': 'agency_name,agency_url,agency_timezone\nAviemore,https://example.org,Europe/Oslo\n',
    'routes.txt': 'route_id,route_short_name,route_type\n1,1,3\n',
  };
  const update = { trip: { tripId: 'back' }, stopTimeUpdate: [{ stopId: 'C', departure: { delay: 60 } }] };
  const work = await after(feed, { 'a.pb': gtfsRealtime('2026-01-12T05:00', [{ tripUpdate: update }]) });
  expect(await observed(work, 'select distinct line_id from observations.plan')).toEqual(['AVI:Line:1']);

  const punctuality = (format) => command(['punctuality', '--work', work, '--format', format]);
  expect((await punctuality('json')).json()).toMatchObject({ isFromAvinor: false });
  const { stdout: page } = await punctuality('html');
  expect(page).toContain('By operator');
  expect(page).not.toContain('Avinor');

  // Were it taken for flights, this would be followed as an extra one.
  await replayInto(work, CANCELLED);
  expect(await observed(work, 'select is_matched from observations.matched where flight is not null')).toEqual([
    'false',
  ]);
  await expect(openWatch(await callOn(work), {})).rejects.toThrow('has no real time for it');
});

test('flights are credited to Avinor, also before its status feed has spoken of any', async () => {
  const work = await after(FLIGHTS, saidAt('04:00', 'BOO'));
  expect((await command(['punctuality', '--work', work, '--json'])).json()).toMatchObject({ isFromAvinor: true });
});
