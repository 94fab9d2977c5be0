import { execFileSync } from 'node:child_process';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { afterAll, onTestFinished, vi } from 'vitest';
import { execute, start } from './cli.js';
import { INITDB, PGBOUNCER } from './needs.js';
import { freePort } from './servers.js';

export const PASSWORD = 'hunter2';

/** Neither PostgreSQL nor pgbouncer runs as root. */
const USER = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

/** A new folder with these files, all of which belong to the servers' user alone. */
function serverFolder(files) {
  const folder = mkdtempSync(join(tmpdir(), 'rutefly-postgres-'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content, { mode: 0o600 });
  if (USER.uid) for (const name of ['.', ...Object.keys(files)]) chownSync(join(folder, name), USER.uid, USER.gid);
  return folder;
}

/** Starts a server in its folder, and gives a function that stops it and removes the folder. */
async function serve(program, args, folder, { readyWords, signal }) {
  const server = start(program, args, { ...USER, cwd: folder });
  await vi.waitUntil(() => {
    if (server.child.exitCode !== null) throw new Error(server.output.stderr);
    return server.output.stderr.includes(readyWords);
  }, 60_000);
  return async () => {
    server.child.kill(signal);
    await server.done;
    rmSync(folder, { recursive: true });
  };
}

export const psql = (args, options) => execute(join(dirname(INITDB), 'psql'), ['-XAtqw', ...args], options);

/** A server on loopback, with a socket in its `folder`. `files` gives a file's content for each setting that names one. */
export async function startPostgres({ settings = {}, files = {} } = {}) {
  const folder = serverFolder({ password: PASSWORD, ...files });
  const cluster = '-D data -U tester -A scram-sha-256 --pwfile password -E UTF8 --locale C --no-sync';
  execFileSync(INITDB, cluster.split(' '), { ...USER, cwd: folder });
  const port = await freePort();
  const paths = Object.keys(files).map((name) => [name, join(folder, name)]);
  const chosen = [...Object.entries(settings), ...paths].map(([name, value]) => `--${name}=${value}`);
  const args = ['-D', 'data', '-h', '127.0.0.1', '-p', port, '-k', folder, '-F', ...chosen];
  const stop = await serve(join(dirname(INITDB), 'postgres'), args, folder, {
    readyWords: 'ready to accept',
    signal: 'SIGINT',
  });
  return { address: `postgres://tester:${PASSWORD}@127.0.0.1:${port}/postgres`, port, folder, stop };
}

/** pgbouncer in transaction mode, in front of the server at `address`, for the length of the test. Gives its address. */
export async function pgbouncer(address, { settings = {}, files = {} } = {}) {
  const port = await freePort();
  const all = {
    listen_addr: '127.0.0.1',
    listen_port: port,
    unix_socket_dir: '',
    auth_type: 'scram-sha-256',
    auth_file: 'users',
    pool_mode: 'transaction',
    // Each transaction then gets the connection that has been idle longest, and not the one that it had last.
    server_round_robin: 1,
    ...Object.fromEntries(Object.keys(files).map((name) => [name, name])),
    ...settings,
  };
  const lines = [
    '[databases]',
    `postgres = host=127.0.0.1 port=${new URL(address).port}`,
    '[pgbouncer]',
    ...Object.entries(all).map(([name, value]) => `${name} = ${value}`),
  ];
  const folder = serverFolder({ ...files, users: `"tester" "${PASSWORD}"\n`, ini: `${lines.join('\n')}\n` });
  onTestFinished(await serve(PGBOUNCER, ['ini'], folder, { readyWords: 'process up', signal: 'SIGQUIT' }));
  return Object.assign(new URL(address), { port }).href;
}

/** A connection for the length of the test, as a function that gives each row of a query as its values with spaces between. */
export async function connectedTo(config) {
  const client = new pg.Client(config);
  client.on('error', () => {});
  await client.connect();
  onTestFinished(() => client.end());
  return async (text) =>
    (await client.query({ text, rowMode: 'array', types: { getTypeParser: () => String } })).rows?.map((row) =>
      row.filter((value) => value !== null).join(' '),
    );
}

/** Gives a function that connects to a server on loopback, which lasts as long as the file's tests. Each call has a schema of its own. */
export function ownPostgres() {
  let [starting, schemas] = [null, 0];
  afterAll(async () => (await starting)?.stop());
  return async () => {
    starting ??= startPostgres();
    const { address } = await starting;
    const schema = `test_${++schemas}`;
    const sql = await connectedTo(address);
    await sql(`set search_path = ${schema}, public; set timezone = 'UTC'`);
    return { address, schema, sql };
  };
}
