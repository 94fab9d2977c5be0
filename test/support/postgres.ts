import { execFileSync } from 'node:child_process';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { afterAll, onTestFinished, vi } from 'vitest';
import { start } from './cli.js';
import { INITDB } from './needs.js';
import { freePort } from './servers.js';

export const PASSWORD = 'hunter2';

/** PostgreSQL does not run as root. */
const USER = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

async function startServer() {
  const folder = mkdtempSync(join(tmpdir(), 'rutefly-postgres-'));
  const [data, password, options] = [join(folder, 'data'), join(folder, 'password'), { ...USER, cwd: folder }];
  writeFileSync(password, PASSWORD);
  if (USER.uid) chownSync(folder, USER.uid, USER.gid);
  execFileSync(
    INITDB,
    [
      '-D',
      data,
      '-U',
      'tester',
      '-A',
      'scram-sha-256',
      '--pwfile',
      password,
      '-E',
      'UTF8',
      '--locale',
      'C',
      '--no-sync',
    ],
    options,
  );
  const port = await freePort();
  const server = start(
    join(dirname(INITDB), 'postgres'),
    ['-D', data, '-h', '127.0.0.1', '-p', port, '-k', '', '-F'],
    options,
  );
  await vi.waitUntil(() => server.output.stderr.includes('ready to accept'), 60_000);
  async function stop() {
    server.child.kill('SIGINT');
    await server.done;
    rmSync(folder, { recursive: true });
  }
  return { address: `postgres://tester:${PASSWORD}@127.0.0.1:${port}/postgres`, stop };
}

/** Gives a function that connects to a server on loopback, which lasts as long as the file's tests. Each call has a schema of its own. */
export function ownPostgres() {
  let [starting, schemas] = [null, 0];
  afterAll(async () => (await starting)?.stop());
  return async () => {
    starting ??= startServer();
    const { address } = await starting;
    const [client, schema] = [new pg.Client(address), `test_${++schemas}`];
    await client.connect();
    onTestFinished(() => client.end());
    await client.query(`set search_path = ${schema}, public; set timezone = 'UTC'`);
    const sql = async (text) =>
      (await client.query({ text, rowMode: 'array', types: { getTypeParser: () => String } })).rows?.map((row) =>
        row.filter((value) => value !== null).join(' '),
      );
    return { address, schema, sql };
  };
}
