// Workspaces that earlier releases wrote must give the same answers today, and be fit to go on in. See make.js.

import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { diff } from '../../index.js';
import { command } from '../support/cli.js';
import { folderOf } from '../support/files.js';
import { decodeFeed, gtfsRealtime } from '../support/realtime.js';
import { STAND_IN_XSD } from '../support/schemas.js';
import { fakeStorage } from '../support/servers.js';
import { deflatedDigest, digest, digestsIn, filesIn, queryFor, rowsByTable, sorted } from './answers.js';

const HERE = 'test/upgrade';
const FORMATS = readdirSync(HERE).filter((name) => name.startsWith('format-'));

const listOf = (text, separator) => (text ? text.split(separator) : []);
/** In format 1, a list with nothing in it and no list are the same answer. */
const orNull = (value) => (Array.isArray(value) && value.length === 0 ? null : value);
const withoutCalendar = ({ calendar_id, ...row }) => row;

/** For each format, the columns that have changed on purpose since: what a row of that time must read as today. */
const CHANGES = {
  'format-1': {
    'target.chains': (row) => ({ ...row, stops: row.stops.split('-'), timing: row.timing.split('-').map(Number) }),
    'target.flight_routes': ({ stops, ...row }) => row,
    'observations.polls': (row) => ({ ...row, errors: listOf(row.errors, '; ') }),
    // A delay is carried on to the later calls.
    'observations.events': ({ expected_at, ...row }) => row,
    'target.row_fixes': ({ turn, ...row }) => ({ ...row, position: turn }),
    'source.netex_passing_times': ({ turn, ...row }) => ({ ...row, position: turn }),
    'source.netex_destinations': (row) => ({ ...row, via_ids: listOf(row.via_ids, '\n') }),
    'source.netex_journeys': (row) => ({ ...row, day_type_ids: listOf(row.day_type_ids, '\n') }),
    'source.netex_day_types': (row) => ({ ...row, days_of_week: listOf(row.days_of_week, ' ') }),
    // The calendars of NeTEx input have other ids. The answers also hold the join of these two, which says what counts.
    'target.imported_journeys': (row, name) => (name === 'netex' ? withoutCalendar(row) : row),
    'target.imported_dates': (row, name) => (name === 'netex' ? withoutCalendar(row) : row),
  },
};

/** The files that a workspace's settings name are not where they were when it was written, so they are named anew. */
const FILE_SETTINGS = {
  flights: { RUTEFLY_FIXES: 'given/fix.sql' },
  fixed: { RUTEFLY_FIXES: 'given/fix.sql' },
  merged: { RUTEFLY_EXTRA_FLIGHTS: 'given/extra.csv' },
};

const fixturesOf = (format) => readdirSync(join(HERE, format)).flatMap((file) => /^(.*)\.zip$/.exec(file)?.[1] ?? []);
const answersOf = (format, name) => JSON.parse(readFileSync(join(HERE, format, `${name}.json`), 'utf8'));

/** A new copy of a fixture, and today's program at work in it. */
async function unpack(format, name) {
  const folder = folderOf(await filesIn(join(HERE, format, `${name}.zip`)));
  const path = (...parts) => join(folder, ...parts);
  const env = { RUTEFLY_XSD: STAND_IN_XSD, ...FILE_SETTINGS[name] };

  async function call(args, expectedStatus = 0) {
    const { status, stderr, json } = await command([...args, '--json'], { cwd: folder, env });
    expect(status, stderr).toBe(expectedStatus);
    return json();
  }

  /** Tables may have gained columns, and their rows have no order. */
  async function expectTables({ args, answer }) {
    const tables = Object.keys(answer);
    const found = rowsByTable(tables, await call([...args, queryFor(tables)]));
    for (const [table, { columns, rows }] of Object.entries(answer)) {
      const expected = rows
        .map((values) => Object.fromEntries(columns.map((column, index) => [column, values[index]])))
        .map((row) => CHANGES[format]?.[table]?.(row, name) ?? row);
      const kept = Object.keys(expected[0] ?? {});
      // The `fields` of a fix are a row of the source, which may have gained columns too.
      const filled = (fields) => Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
      const valueIn = (row, key) => {
        if (table === 'target.source_fixes' && key === 'fields') return filled(row.fields);
        return format === 'format-1' ? orNull(row[key]) : row[key];
      };
      const comparable = (all) =>
        sorted(all.map((row) => Object.fromEntries(kept.map((key) => [key, valueIn(row, key)]))));
      expect.soft(comparable(found[table]), table).toEqual(comparable(expected));
    }
  }

  const files = () =>
    Object.fromEntries(
      readdirSync(path('work'), { recursive: true })
        .filter((file) => !file.endsWith('lock.mdb') && statSync(path('work', file)).isFile())
        .map((file) => [file, digest(readFileSync(path('work', file)))]),
    );
  const delivery = (zip = 'work/out/netex.zip') => digestsIn(path(zip));
  return { answers: answersOf(format, name), path, call, expectTables, files, delivery };
}

/** What may be published depends on the clock, so it is set to an hour after the fixture's own publication. */
function setClockAfter({ uploadedAt }) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse(uploadedAt) + 3_600_000 });
  onTestFinished(() => vi.useRealTimers());
}

/** Whether a result is current depends on the code of the day. That there is one does not. */
const COMPARISONS = {
  status(found, { stages, delivery, published, lastRun }) {
    const stateOf = (state) => (state === 'not run' ? state : expect.stringMatching(/^(current|stale)$/));
    expect(found).toMatchObject({
      stages: stages.map(({ state, reason, ...stage }) => ({ ...stage, state: stateOf(state) })),
      delivery: delivery && { path: delivery.path, state: stateOf(delivery.state) },
      published,
      lastRun,
    });
  },
  // What was not due while a source answered was then counted as planned and as without data, or else as abroad.
  // The one cancellation in the fixtures was not yet due either.
  punctuality(found, { all, airline, airport, line, day, estimated, abroad, ...rest }) {
    const known = ({ planned, noData, cancelled, ...figures }) => figures;
    const withNews = (groups) => groups.filter(({ measured }) => measured > 0).map(known);
    expect(found).toMatchObject({ ...rest, all: { ...known(all), cancelled: 0 } });
    expect(found.all.planned + found.all.upcoming + found.unwatched).toBe(all.planned);
    for (const [name, groups] of Object.entries({ airline, airport, line, day }))
      expect(withNews(found[name]), name).toMatchObject(withNews(groups));
  },
  backfill(found, { dumps }) {
    expect(found.dumps).toMatchObject(dumps.map(({ name, path, date }) => ({ name, path, date })));
    expect(found.dumps.map(({ reason }) => reason)).not.toContain('it is new');
  },
};

/** The quick tests open each fixture and read all its tables. These commands then work on what was read. */
const SLOW_QUESTIONS = ['diff', 'export', 'punctuality'];

describe.each(FORMATS)('%s', (format) => {
  describe.each(fixturesOf(format))('%s, left as it is, answers', (name) => {
    let site = null;
    beforeAll(async () => {
      site = await unpack(format, name);
    });

    for (const { args, answer, files } of answersOf(format, name).questions) {
      const [asked] = args;
      test(args.join(' '), { tags: SLOW_QUESTIONS.includes(asked) ? ['slow'] : [] }, async () => {
        const before = site.files();
        if (asked === 'sql') await site.expectTables({ args, answer });
        else if (asked in COMPARISONS) COMPARISONS[asked](await site.call(args), answer);
        else expect(await site.call(args)).toMatchObject(answer);
        // EPIP has had another form since, so it is held to the timetable of the delivery that the release wrote.
        if (answer.format === 'epip')
          expect(await diff({ old: site.path('work/out/netex.zip'), new: site.path(answer.out) })).toMatchObject({
            isSame: true,
          });
        else if (files) expect(await site.delivery(answer.out)).toEqual(files);
        expect(site.files()).toEqual(before);
      });
    }
  });
});

describe.each(FORMATS)('%s, to go on in', { tags: 'slow' }, (format) => {
  test('flights: one stage reruns on the old ones, all rerun without the dump, and a new dump goes in', async () => {
    const { answers, call, expectTables, delivery } = await unpack(format, 'flights');
    const layover = ['--max-layover', '90min'];
    expect(await call(['run', '--only', 'journeys', ...layover])).toMatchObject({ ran: ['journeys'] });
    await expectTables(answers.questions.find(({ args }) => args[0] === 'sql'));

    expect((await call(['run', ...layover])).ran).toContain('write');
    expect(await delivery()).toEqual(answers.delivery);
    await call(['run', 'given/next.xml', ...layover]);
    expect(await delivery()).toEqual(answers.next);
  });

  test('two workspaces of that format are compared with each other', async () => {
    const one = await unpack(format, 'gtfs');
    const other = await unpack(format, 'gtfs');
    expect(await one.call(['diff', one.path('work'), other.path('work')])).toMatchObject({ isSame: true });
  });

  test('a run that stopped at chains is finished without its dump', async () => {
    const { answers, call, delivery } = await unpack(format, 'unfinished');
    await call(['run']);
    expect(await delivery()).toEqual(answers.delivery);
  });

  test.each(['gtfs', 'netex'])('%s is imported again from the source store alone', async (name) => {
    const { answers, path, call, delivery } = await unpack(format, name);
    copyFileSync(path('work/out/netex.zip'), path('old.zip'));
    expect((await call(['run', '--force'])).ran).toEqual(expect.arrayContaining(['import', 'write']));
    // Since format 1, what came from GTFS has its own ids as key values, so there only the files' names stay.
    const comparable = (files) => (format === 'format-1' && name === 'gtfs' ? Object.keys(files) : files);
    expect(comparable(await delivery())).toEqual(comparable(answers.delivery));
    expect(await diff({ old: path('old.zip'), new: path('work') })).toMatchObject({ isSame: true });
  });

  test('what was published is not sent again', async ({ skip }) => {
    const { answers, path, call } = await unpack(format, 'publication');
    const isPackedAlike = (await deflatedDigest(path('work/published/netex.zip'))) === answers.deflated;
    skip(!isPackedAlike, 'needs a zlib that packs to the same bytes as the one that wrote the fixture');
    setClockAfter(answers.published);
    const storage = await fakeStorage();
    const settings = ['--set', 'publish.bucket=synthetic', '--set', `google.storageUrl=${storage.url}`];
    expect((await call(['run', '--publish', ...settings])).published).toMatchObject({
      ...answers.published,
      didUpload: false,
    });
    expect(readFileSync(path('work/out/netex.zip'))).toEqual(readFileSync(path('work/published/netex.zip')));
    expect(storage.uploads).toBe(0);
  });

  test('a delivery is held against what was published: a shrunk one is refused, and a sound one goes out', async () => {
    const { answers, path, call, delivery } = await unpack(format, 'publication');
    setClockAfter(answers.published);
    const publish = (dump, status) => call(['run', dump, '--publish', '--set', 'publish.folder=sent'], status);
    const { refusals } = await publish('given/shrunk.xml', 1);
    expect(refusals).toMatchObject([{ kind: 'shrunk', subject: 'BGO' }]);
    expect(existsSync(path('sent'))).toBe(false);

    const { published } = await publish('given/next.xml');
    expect(published).toMatchObject({ didUpload: true, overruled: [] });
    expect(await delivery(join('sent', published.handle))).toEqual(answers.next);
    expect(await delivery('work/published/netex.zip')).toEqual(answers.next);
  });

  test('a replay skips what was recorded, and adds only news to the log', async () => {
    const { answers, call, expectTables } = await unpack(format, 'observations');
    const replayed = await call(['watch', '--replay', 'given']);
    if (format !== 'format-1') {
      expect(replayed).toMatchObject(answers.replayed);
      // An extra flight of the last days is worked out anew. Its id gains its date, and its line is named as the others.
      const events = JSON.stringify(answers.next.answer['observations.events'])
        .replaceAll('extra-SK9000-BOO-1000', '$&-2024-01-12')
        .replaceAll('Bodø lufthavn-Copenhagen', 'Bodø-Copenhagen');
      const answer = { ...answers.next.answer, 'observations.events': JSON.parse(events) };
      return expectTables({ ...answers.next, answer });
    }
    // One flight is said again, since format 1 did not record its route.
    const saidAgain = format === 'format-1' ? { changes: 3, observations: 11, matched: 10 } : {};
    expect(replayed).toMatchObject({ ...answers.replayed, skipped: 5, ...saidAgain });
    const { args, answer } = answers.next;
    const only = (...views) =>
      Object.fromEntries(views.map((view) => [`observations.${view}`, answer[`observations.${view}`]]));
    await expectTables({ args, answer: only('plan', 'gaps') });
    const { columns, rows } = answer['observations.events'];
    const actuals = await call([
      'sql',
      'select actual_at from observations.events where actual_at is not null order by all',
    ]);
    expect(actuals.map(({ actual_at }) => actual_at)).toEqual(
      rows.flatMap((row) => row[columns.indexOf('actual_at')] ?? []).sort(),
    );
    expect(await call(['sql', 'select count(*) as kept from observations.log where number <= 8'])).toEqual([
      { kept: 8 },
    ]);
  });

  test('a backfill goes on with a new dump, and its history has the old ones too', async () => {
    const { answers, path, call, expectTables, delivery } = await unpack(format, 'backfill');
    // A dump that has left the archive cannot be redone, so its old files must do beside the new ones.
    rmSync(path('given/archive/2024-02-02.xml'));
    renameSync(path('given/2024-02-03.xml'), path('given/archive/2024-02-03.xml'));
    const backfill = ['backfill', 'given/archive', '--jobs', '1'];
    expect((await call(backfill)).dumps.at(-1)).toMatchObject({ name: '2024-02-03', state: 'built' });
    expect((await call([...backfill, '--dry-run'])).counts).toEqual({ 'up to date': 2 });

    await expectTables(answers.next);
    for (const [name, files] of Object.entries(answers.deliveries))
      expect(await delivery(`work/deliveries/${name}/netex.zip`), name).toEqual(files);
    expect(await delivery('work/deliveries/2024-02-01/stores/out/netex.zip')).toEqual(answers.deliveries['2024-02-01']);
  });

  test('a history is folded anew and goes on whole when all its dumps have left the archive', async () => {
    const { answers, path, call, expectTables } = await unpack(format, 'backfill');
    rmSync(path('given/archive'), { recursive: true });
    mkdirSync(path('given/archive'));
    renameSync(path('given/2024-02-03.xml'), path('given/archive/2024-02-03.xml'));
    expect((await call(['backfill', 'given/archive', '--jobs', '1'])).counts).toEqual({ built: 1 });
    await expectTables(answers.next);
  });
});

const formatsWith = (name) => FORMATS.filter((format) => fixturesOf(format).includes(name));

describe('what format 1 has no fixture of, to go on in', { tags: 'slow' }, () => {
  test.each(formatsWith('fixed'))('%s: a fix on GTFS is applied again, with the same changes', async (format) => {
    const { answers, call, expectTables, delivery } = await unpack(format, 'fixed');
    expect((await call(['run', '--force'])).ran).toContain('import');
    expect(await delivery()).toEqual(answers.delivery);
    const [{ args, answer }] = answers.questions;
    await expectTables({ args, answer: { 'target.source_fixes': answer['target.source_fixes'] } });
  });

  test.each(formatsWith('merged'))('%s: a merge is built again without its inputs', async (format) => {
    const { answers, call, delivery } = await unpack(format, 'merged');
    expect((await call(['run', '--force'])).ran).toContain('write');
    expect(await delivery()).toEqual(answers.delivery);
  });

  test.each(formatsWith('vatsim'))('%s: a flight on VATSIM goes on from its stored state', async (format) => {
    const { answers, call, expectTables } = await unpack(format, 'vatsim');
    expect(await call(['watch', '--replay', 'given'])).toMatchObject(answers.replayed);
    await expectTables(answers.next);
  });

  test.each(formatsWith('trips'))(
    '%s: a stored trip takes a new quay, and the other stays as it was',
    async (format) => {
      const { path, call } = await unpack(format, 'trips');
      const stopTimeUpdate = [{ stopId: 'A', stopTimeProperties: { assignedStopId: 'B' }, arrival: { delay: 60 } }];
      const tripUpdate = { trip: { tripId: 'back', startDate: '20240112' }, stopTimeUpdate };
      const later = folderOf({ 'later/2.pb': gtfsRealtime('2024-01-12T05:55', [{ tripUpdate }]) });
      expect(await call(['watch', '--replay', later, '--out', 'streams'])).toMatchObject({ unmatched: 0 });
      const changed = `select split_part(coalesce(assigned_stop_id, stop_id), ':', -1) as stop, kind, is_cancelled
      from observations.events where assigned_stop_id is not null or is_cancelled order by all`;
      expect((await call(['sql', changed])).map((row) => Object.values(row).join(' '))).toEqual([
        'B arrival false',
        'B arrival true',
        'B departure true',
      ]);
      const { entity } = decodeFeed(readFileSync(path('streams/trip-updates.pb')));
      expect(entity.map(({ tripUpdate }) => tripUpdate.trip.scheduleRelationship)).toEqual(['SCHEDULED', 'SCHEDULED']);
    },
  );

  test.each(formatsWith('borrowed'))('%s: a dump with borrowed.json gives the same delivery', async (format) => {
    const { answers, path, call, expectTables, delivery } = await unpack(format, 'borrowed');
    const dump = join('work/dumps', readdirSync(path('work/dumps')).sort().at(-1));
    expect(await call(['run', dump, '--work', 'new'])).toMatchObject({ borrowed: [{ airport: 'OSL' }] });
    expect(await delivery('new/out/netex.zip')).toEqual(answers.delivery);
    const [{ answer }] = answers.questions;
    const tables = ['source.borrowed_airports', 'source.moved_rows'].map((table) => [table, answer[table]]);
    await expectTables({ args: ['sql', '--work', 'new'], answer: Object.fromEntries(tables) });
  });
});
