// Has a release write small workspaces from synthetic inputs, and takes down its answers. Run it by hand, once for each
// format, with the last release that wrote that format:
//
//   node test/upgrade/make.js BUILT_RELEASE OFFICIAL_XSD test/upgrade/format-N [NAME ...] && npm run format
//
// With names, it writes only those fixtures, which is how one is added to a format.
// NAME.zip has the workspace in work/, and in given/ what the test gives it later. NAME.json has the answers.
// Fixtures are never made again or edited: they stand for what users have on their disks.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import {
  createWriteStream,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { CRC32C } from '@google-cloud/storage';
import { ZipArchive } from 'archiver';
import { deflatedDigest, digestsIn, queryFor, rowsByTable, sorted } from './answers.js';
import { INPUTS, statusOf } from './inputs.js';

if (process.argv.length < 5) {
  console.error('Usage: node test/upgrade/make.js BUILT_RELEASE OFFICIAL_XSD FOLDER [NAME ...]');
  process.exit(2);
}
const [release, xsd, out] = process.argv.slice(2, 5).map((path) => resolve(path));
const chosen = process.argv.slice(5);

// Workspaces keep absolute paths, so all that they are given is reached through this folder.
const root = mkdtempSync(join(tmpdir(), 'synthetic-'));
const environment = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('RUTEFLY_'))),
  METADATA_SERVER_DETECTION: 'none',
  XDG_CACHE_HOME: join(root, 'cache'),
};

const STORE_TABLES = `
  select concat(database_name, '.', table_name) as name from duckdb_tables
  where database_name in ('source', 'target') and table_name != 'store_format'
  union all select concat(database_name, '.', view_name) from duckdb_views where database_name in ('source', 'target')
  order by name`;
const HISTORY = ['legs', 'dumps', 'latest', 'changes', 'versions'].map((view) => `history.${view}`);
const OBSERVATIONS = ['log', 'matched', 'plan', 'events', 'polls', 'gaps'].map((view) => `observations.${view}`);
const VATSIM = ['log', 'flights', 'tracks', 'polls'].map((view) => `observations.${view}`);
const IMPORTED_DATES = '(select id, date from target.imported_journeys join target.imported_dates using (calendar_id))';

/** The release, at work in a folder with these files. Each answer has what the test needs to ask again. */
function siteOf(name) {
  const folder = join(root, name);
  mkdirSync(folder);
  for (const [path, content] of Object.entries(INPUTS[name])) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  async function call(...args) {
    const command = [join(release, 'dist/cli/main.js'), ...args, '--json'];
    const { stdout } = await promisify(execFile)(process.execPath, command, { cwd: folder, env: environment });
    return JSON.parse(stdout);
  }
  async function tables(names, work = 'work') {
    const found = Object.entries(rowsByTable(names, await call('sql', queryFor(names), '--work', work)));
    const compact = (rows) => ({ columns: Object.keys(rows[0] ?? {}), rows: sorted(rows.map(Object.values)) });
    return {
      args: ['sql', '--work', work],
      answer: Object.fromEntries(found.map(([table, rows]) => [table, compact(rows)])),
    };
  }
  return {
    folder,
    call,
    tables,
    ask: async (...args) => ({ args, answer: await call(...args) }),
    stores: async (more = [], work = 'work') =>
      tables([...(await call('sql', STORE_TABLES, '--work', work)).map(({ name }) => name), ...more], work),
    async exported(format) {
      const args = ['export', '--format', format, '--out', `${format}.zip`];
      return { args, answer: await call(...args), files: await digestsIn(join(folder, `${format}.zip`)) };
    },
    delivery: (path = 'work/out/netex.zip') => digestsIn(join(folder, path)),
    async pack() {
      const archive = new ZipArchive({ zlib: { level: 9 } });
      const written = pipeline(archive, createWriteStream(join(out, `${name}.zip`), { flags: 'wx' }));
      for (const path of readdirSync(folder, { recursive: true }).sort()) {
        if (/^(work|given)\//.test(path) && !path.endsWith('lock.mdb') && statSync(join(folder, path)).isFile())
          archive.append(readFileSync(join(folder, path)), { name: path });
      }
      await Promise.all([archive.finalize(), written]);
    },
  };
}

async function withServer(work, handle) {
  const server = createServer(handle);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return work(`http://127.0.0.1:${server.address().port}`).finally(() => server.close());
}

/** Stands in for Cloud Storage. Unlike a folder, a bucket has the same name wherever the test runs. */
function withStorage(work) {
  return withServer(work, async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString('latin1');
    const part = body.split(`--${request.headers['content-type'].split('boundary=')[1]}`)[2];
    const crc = new CRC32C();
    crc.update(Buffer.from(part.slice(part.indexOf('\r\n\r\n') + 4, -2), 'latin1'));
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ crc32c: crc.toString() }));
  });
}

/** Stands in for Avinor's status feed. */
function withAvinor({ down, delay = 0 }, work) {
  return withServer(work, (request, response) => {
    const airport = new URL(request.url, 'http://loopback').searchParams.get('airport');
    if (airport === down) response.writeHead(500).end();
    else response.end(statusOf(airport, Date.now(), delay));
  });
}

const DIFF = ['diff', 'work/out/netex.zip', 'work'];

/** Each writes and packs a workspace, and gives the `questions` that leave it as it is, and what came of going on. */
const FIXTURES = {
  async flights({ call, pack, ask, stores, exported, delivery }) {
    const settings = ['--max-layover', '90min', '--set', 'fixes=given/fix.sql'];
    await call('run', 'dump.xml', ...settings);
    await pack();
    const questions = [
      await stores(),
      await ask('status'),
      await ask('explain', 'WF810'),
      await ask('explain', 'WF810', '--date', '2024-03-30'),
      await ask(...DIFF),
      await exported('netex'),
      await exported('gtfs'),
    ];
    const first = await delivery();
    await call('run', 'given/next.xml', ...settings);
    return { questions, delivery: first, next: await delivery() };
  },

  async unfinished({ call, pack, ask, stores, delivery }) {
    await call('run', 'dump', '--to', 'chains');
    await pack();
    const questions = [await stores(), await ask('status')];
    await call('run');
    return { questions, delivery: await delivery() };
  },

  async gtfs({ call, pack, ask, stores, exported, delivery }) {
    await call('run', 'feed');
    await pack();
    const questions = [await stores(), await ask('status'), await exported('gtfs')];
    return { questions, delivery: await delivery() };
  },

  async netex({ call, pack, ask, stores, exported, delivery }) {
    await call('run', 'delivery');
    await pack();
    const questions = [await stores([IMPORTED_DATES]), await ask(...DIFF), await exported('epip')];
    return { questions, delivery: await delivery() };
  },

  async publication({ folder, call, pack, ask, delivery }) {
    symlinkSync(xsd, join(folder, 'xsd'));
    const settings = ['--xsd', 'xsd', '--set', 'publish.bucket=synthetic'];
    const { published } = await withStorage((url) =>
      call('run', 'dump.xml', '--publish', ...settings, '--set', `google.storageUrl=${url}`),
    );
    await pack();
    const questions = [await ask('status')];
    const deflated = await deflatedDigest(join(folder, 'work/published/netex.zip'));
    await call('run', 'given/next.xml', ...settings);
    return { questions, published, deflated, next: await delivery() };
  },

  async observations({ call, pack, ask, tables }) {
    await call('run', 'dump.xml');
    await call('watch', '--replay', 'given/recorded');
    await call('run', 'later.xml');
    await pack();
    const questions = [await tables(OBSERVATIONS), await ask('punctuality')];
    return { questions, replayed: await call('watch', '--replay', 'given'), next: await tables(OBSERVATIONS) };
  },

  async backfill({ folder, call, pack, ask, tables, stores, delivery }) {
    await call('backfill', 'given/archive', '--until', '2024-02-01', '--keep-stores');
    await call('backfill', 'given/archive');
    await pack();
    const questions = [
      await tables(HISTORY),
      await stores([], 'work/deliveries/2024-02-01/stores'),
      await ask('backfill', 'given/archive', '--dry-run'),
    ];
    renameSync(join(folder, 'given/2024-02-03.xml'), join(folder, 'given/archive/2024-02-03.xml'));
    await call('backfill', 'given/archive');
    const deliveries = {};
    for (const name of readdirSync(join(folder, 'work/deliveries')))
      deliveries[name] = await delivery(`work/deliveries/${name}/netex.zip`);
    return { questions, deliveries, next: await tables(HISTORY) };
  },

  async fixed({ call, pack, ask, stores, delivery }) {
    await call('run', 'feed', '--set', 'fixes=given/fix.sql');
    await pack();
    const questions = [await stores(), await ask('explain', 'back')];
    return { questions, delivery: await delivery() };
  },

  async merged({ call, pack, ask, stores, exported, delivery }) {
    await call('run', 'dump.xml', 'feed', '--set', 'extraFlights=given/extra.csv');
    await pack();
    const questions = [await stores(), await ask('status'), await ask('explain', 'WF412'), await exported('gtfs')];
    return { questions, delivery: await delivery() };
  },

  async vatsim({ call, pack, tables }) {
    await call('watch', '--replay', 'given/recorded');
    await pack();
    const questions = [await tables(VATSIM)];
    return { questions, replayed: await call('watch', '--replay', 'given'), next: await tables(VATSIM) };
  },

  async trips({ call, pack, tables }) {
    await call('run', 'feed', '--to', 'import');
    await call('watch', '--replay', 'recorded');
    await pack();
    return { questions: [await tables(OBSERVATIONS)] };
  },

  // On the second fetch Oslo is down, and Bergen says that a flight from there is later.
  async borrowed({ call, pack, ask, stores, delivery }) {
    const settings = ['--set', 'fetch.interval=0ms', '--set', 'retry.times=0'];
    const fetchAndRun = (url) => call('run', '--fetch', ...settings, '--set', `fetch.url=${url}`);
    await withAvinor({}, fetchAndRun);
    await withAvinor({ down: 'OSL', delay: 30 }, fetchAndRun);
    await pack();
    const questions = [await stores(), await ask('explain', 'SK250')];
    return { questions, delivery: await delivery() };
  },
};

try {
  mkdirSync(out, { recursive: true });
  for (const name of chosen.length > 0 ? chosen : Object.keys(FIXTURES)) {
    const answers = await FIXTURES[name](siteOf(name));
    writeFileSync(join(out, `${name}.json`), `${JSON.stringify(answers)}\n`);
    console.log(name);
  }
} finally {
  rmSync(root, { recursive: true, force: true });
}
