// An address and PostgreSQL's variables must mean what they mean to psql, so each case is put to both.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { Failure } from '../../../base/failure.js';
import { parametersOf } from '../../../formats/postgres/parameters.js';
import { Server } from '../../../formats/postgres/server.js';
import { KEY_PASSWORD, makeCertificates } from '../../support/certificates.js';
import { rutefly } from '../../support/cli.js';
import { folderOf } from '../../support/files.js';
import { FEED } from '../../support/gtfs.js';
import { testWith } from '../../support/needs.js';
import { builtFrom } from '../../support/pipeline.js';
import { PASSWORD, pgbouncer, psql, startPostgres } from '../../support/postgres.js';

const testWithTls = testWith('postgis', 'openssl');

const RULES = `
  local all all trust
  hostssl all tester 127.0.0.1/32 scram-sha-256
  hostssl all with_certificate 127.0.0.1/32 cert
  hostnossl all plain_only 127.0.0.1/32 trust
  host all either 127.0.0.1/32 trust
  host all in_clear 127.0.0.1/32 password
  host all odd 127.0.0.1/32 scram-sha-256`;

const ODD_PASSWORD = 'a+b c:d\\e@f/ø%';

const USERS = `
  create user with_certificate;
  create user plain_only;
  create user either;
  create user in_clear password '${PASSWORD}';
  create user odd password '${ODD_PASSWORD}'`;

/** On `signed` and `selfSigned`, the user tester must use TLS. `plain` has none. */
async function startServers() {
  const certificates = makeCertificates();
  const { text } = certificates;
  const withTls = (name) =>
    startPostgres({
      settings: { ssl: 'on', ssl_max_protocol_version: name === 'self' ? 'TLSv1.2' : 'TLSv1.3' },
      files: {
        hba_file: RULES,
        ssl_cert_file: text(`${name}.crt`),
        ssl_key_file: text(`${name}.key`),
        ssl_ca_file: text('authority.crt'),
      },
    });
  const servers = { signed: await withTls('server'), selfSigned: await withTls('self'), plain: await startPostgres() };
  expect(await psql([servers.signed.address, '-c', USERS])).toMatchObject({ status: 0 });
  return { ...certificates, ...servers, servers };
}

let starting = null;
function site() {
  starting ??= startServers();
  return starting;
}
afterAll(async () => Promise.all(Object.values((await starting)?.servers ?? {}).map(({ stop }) => stop())));

const HOW = "select case when ssl then 'tls' else 'plain' end as how from pg_stat_ssl where pid = pg_backend_pid()";

async function withEnvironment(env, work) {
  for (const [name, value] of Object.entries({ HOME: '/nonexistent', ...env })) vi.stubEnv(name, value);
  try {
    return await work();
  } finally {
    vi.unstubAllEnvs();
  }
}

/** `tls` or `plain`, or else the failure. */
const ours = (address, env) =>
  withEnvironment(env, () => Server.use(address, undefined, async (server) => (await server.rows(HOW))[0].how)).catch(
    (error) => error,
  );

/** Checks that we connect as psql does, and gives how: `tls`, `plain` or `refused`. */
async function asPsql(address, env = {}) {
  const { stdout, stderr } = await psql([address, '-c', HOW], { env: { HOME: '/nonexistent', ...env } });
  const expected = stdout.trim() || 'refused';
  const found = await ours(address, env);
  const isRefused = found instanceof Failure && found.kind === 'badInput';
  expect.soft(isRefused ? 'refused' : found, `${address} ${JSON.stringify(env)} ${stderr} ${found}`).toBe(expected);
  return expected;
}

const at = ({ port }, user, query = '', host = '127.0.0.1') =>
  `postgres://${user}:${PASSWORD}@${host}:${port}/postgres${query && `?${query}`}`;

const MODES = [undefined, 'disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full', 'requier', ''];

testWithTls('each sslmode connects as in psql, from the address and from the variables', async () => {
  const { signed, selfSigned, plain, path } = await site();
  const logins = [
    [signed, 'tester', 'localhost'],
    [signed, 'either', '127.0.0.1'],
    [signed, 'plain_only', 'localhost'],
    [selfSigned, 'tester', '127.0.0.1'],
    [plain, 'tester', '127.0.0.1'],
  ];
  const outcomes = new Set();
  for (const [server, user, host] of logins) {
    const right = path(server === selfSigned ? 'self.crt' : 'authority.crt');
    for (const sslrootcert of [undefined, right, path('stranger.crt'), path('missing.crt')])
      for (const sslmode of MODES) {
        const given = Object.entries({ sslmode, sslrootcert }).filter(([, value]) => value !== undefined);
        const env = Object.fromEntries(given.map(([name, value]) => [`PG${name.toUpperCase()}`, value]));
        outcomes.add(await asPsql(at(server, user, given.map((pair) => pair.join('=')).join('&'), host)));
        outcomes.add(await asPsql(at(server, user, '', host), env));
      }
  }
  expect([...outcomes].sort()).toEqual(['plain', 'refused', 'tls']);
});

testWithTls('the other parameters of TLS mean what they do to psql', async () => {
  const { signed, selfSigned, plain, path, text } = await site();
  const root = `sslrootcert=${path('authority.crt')}`;
  const full = `sslmode=verify-full&${root}`;
  const client = `sslcert=${path('client.crt')}&sslkey=`;
  const homeWith = (files) => {
    const HOME = folderOf(
      Object.fromEntries(Object.entries(files).map(([name, from]) => [`.postgresql/${name}`, text(from)])),
    );
    for (const name of Object.keys(files)) chmodSync(join(HOME, '.postgresql', name), 0o600);
    return { HOME };
  };
  const cases = [
    ['plain', at(signed, 'either', 'sslmode=disable'), { PGSSLMODE: 'requier' }],
    ['tls', at(signed, 'either', 'sslmode=disable&sslmode=require')],
    ['refused', at(signed, 'either', 'sslmod=require')],
    ['refused', at(signed, 'either', 'sslmode=no-verify')],
    ['refused', at(plain, 'tester', 'ssl=true')],
    ['tls', at(selfSigned, 'tester', 'ssl=true')],
    ['refused', at(plain, 'tester'), { PGREQUIRESSL: '1' }],
    ['plain', `postgres://either@/postgres?host=${signed.folder}&port=${signed.port}&sslmode=verify-full`],
    ['tls', at(signed, 'tester', `${full}&hostaddr=127.0.0.1`, 'localhost')],
    ['refused', at(signed, 'tester', `${full}&hostaddr=127.0.0.1`, 'other.invalid')],
    ['refused', at(signed, 'tester', `sslmode=require&sslrootcert=${path('client.key')}`)],

    ['tls', at(signed, 'tester', 'sslmode=verify-ca'), homeWith({ 'root.crt': 'authority.crt' })],
    ['refused', at(signed, 'tester', 'sslmode=require'), homeWith({ 'root.crt': 'stranger.crt' })],
    ['refused', at(signed, 'tester', root), homeWith({ 'root.crl': 'revoked/server.crl' })],
    ['tls', at(signed, 'tester', `${root}&sslcrl=${path('none.crl')}`)],
    ['refused', at(signed, 'tester', root), { PGSSLCRL: path('revoked/server.crl') }],
    ['refused', at(signed, 'tester', `${root}&sslcrldir=${path('revoked')}`)],

    ['refused', at(signed, 'with_certificate')],
    ['tls', at(signed, 'with_certificate', client + path('client.key'))],
    ['tls', at(signed, 'with_certificate'), { PGSSLCERT: path('client.crt'), PGSSLKEY: path('client.key') }],
    [
      'tls',
      at(signed, 'with_certificate'),
      homeWith({ 'postgresql.crt': 'client.crt', 'postgresql.key': 'client.key' }),
    ],
    ['tls', at(signed, 'with_certificate', `${client + path('encrypted.key')}&sslpassword=${encodeURI(KEY_PASSWORD)}`)],
    ['refused', at(signed, 'with_certificate', `${client + path('encrypted.key')}&sslpassword=wrong`)],
    ['refused', at(signed, 'with_certificate', client + path('stranger.key'))],
    ['refused', at(signed, 'with_certificate', `sslcert=${path('stranger.crt')}&sslkey=${path('stranger.key')}`)],

    ['tls', at(signed, 'tester', 'ssl_min_protocol_version=TLSv1.3')],
    ['refused', at(selfSigned, 'tester', 'sslmode=require'), { PGSSLMINPROTOCOLVERSION: 'TLSv1.3' }],
    ['tls', at(selfSigned, 'tester', 'channel_binding=require')],
    ['refused', at(signed, 'either', 'channel_binding=require')],
    ['refused', at(signed, 'in_clear'), { PGCHANNELBINDING: 'require' }],
    ['refused', at(plain, 'tester', 'channel_binding=require')],
    ['refused', at(signed, 'tester', 'gssencmode=require')],
  ];
  for (const [expected, address, env] of cases) expect.soft(await asPsql(address, env), address).toBe(expected);
});

testWithTls('a password and a service are found where psql finds them', async () => {
  const { signed, plain } = await site();
  const bare = `postgres://odd@127.0.0.1:${signed.port}/postgres`;
  const inFile = ODD_PASSWORD.replace(/[:\\]/g, '\\$&');
  const passwords = `# Ours\r\n*:1:*:odd:wrong\r\n127.0.0.1:${signed.port}:*:odd:${inFile}\r\n*:*:*:*:wrong\r\n`;
  const services = `[other]\nport=1\n\n[ours]\n# Ours\nhost=127.0.0.1\nport=${plain.port}\nsslmode=require\n`;
  const HOME = folderOf({ '.pgpass': passwords, open: passwords, '.pg_service.conf': services });
  chmodSync(join(HOME, '.pgpass'), 0o600);
  chmodSync(join(HOME, 'open'), 0o644);
  // The service outranks these, which would lead to a server that has TLS.
  const elsewhere = { HOME, PGHOST: '127.0.0.1', PGPORT: String(signed.port) };
  const byService = `postgres://tester:${PASSWORD}@/postgres`;
  const cases = [
    ['refused', bare],
    ['tls', bare, { PGPASSWORD: ODD_PASSWORD }],
    ['tls', bare.replace('@', `:${encodeURIComponent(ODD_PASSWORD)}@`), { PGPASSWORD: 'wrong' }],
    ['tls', `${bare}?password=${encodeURIComponent(ODD_PASSWORD).replace('%2B', '+')}`],
    ['tls', bare, { HOME }],
    ['tls', `${bare}?passfile=${HOME}/.pgpass`],
    ['refused', bare, { PGPASSFILE: `${HOME}/open` }],
    ['refused', byService, { ...elsewhere, PGSERVICE: 'ours', PGSSLMODE: 'disable' }],
    ['plain', `${byService}?service=ours&sslmode=prefer`, elsewhere],
    ['refused', at(plain, 'tester', 'service=unknown'), { HOME }],
  ];
  for (const [expected, address, env] of cases) expect.soft(await asPsql(address, env), address).toBe(expected);
});

testWithTls('a refusal names its cause', async () => {
  const { signed, selfSigned, plain, path } = await site();
  const cases = [
    [at(plain, 'tester', 'sslmode=require'), /postgres: it does not offer TLS\.$/],
    [at(plain, 'nobody'), /postgres: password authentication failed for user "nobody"\.$/],
    [
      at(signed, 'tester').replace(PASSWORD, 'mistyped'),
      /With TLS: password auth.*\nWithout TLS: no pg_hba.conf entry/,
    ],
    [at(signed, 'tester').replace(`:${PASSWORD}`, ''), /it asks for a password\. Give it in PGPASSWORD\.$/],
    [at(signed, 'tester', 'sslmode=verify-full'), /there is no \S+root\.crt\.\nName its file.*sslrootcert=system\.$/],
    [
      at(signed, 'tester', `sslmode=verify-full&sslrootcert=${path('authority.crt')}`),
      /its certificate is for DNS:localhost, and not for 127\.0\.0\.1\.$/,
    ],
    [at(selfSigned, 'tester', 'sslrootcert=system'), /self.signed certificate/],
    [at(signed, 'tester', 'sslrootcert=system&sslmode=require'), /needs sslmode=verify-full, not require/],
  ];
  for (const [address, cause] of cases) expect.soft((await ours(address)).message).toMatch(cause);
});

testWith(
  'postgis',
  'openssl',
  'pgbouncer',
)('the command exports where TLS is demanded, also by pgbouncer', async () => {
  const { signed, selfSigned, path, text } = await site();
  const { work } = await builtFrom(FEED, { to: 'import' });
  const pooled = await pgbouncer(signed.address, {
    settings: { client_tls_sslmode: 'require', server_tls_sslmode: 'require' },
    files: { client_tls_cert_file: text('self.crt'), client_tls_key_file: text('self.key') },
  });
  for (const mode of MODES) await asPsql(`${pooled}${mode ? `?sslmode=${mode}` : ''}`);
  expect(await asPsql(pooled.replace(PASSWORD, 'mistyped'))).toBe('refused');

  const exports = [
    [selfSigned.address, {}],
    [`${selfSigned.address}?sslmode=require`, {}],
    [pooled, { PGSSLMODE: 'verify-full', PGSSLROOTCERT: path('self.crt') }],
    [at(signed, 'tester', 'sslrootcert=system', 'localhost'), { NODE_EXTRA_CA_CERTS: path('authority.crt') }],
  ];
  for (const [out, env] of exports) {
    const args = ['export', '--format', 'postgres', '--out', out, '--work', work, '--json'];
    const { status, stderr, json } = await rutefly(args, { env: { HOME: '/nonexistent', ...env } });
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(json().sent.stops).toBe(3);
  }
});

test.each([
  ['postgres://h/db', { PGSSLMODE: 'requier' }, 'PGSSLMODE must be one of disable, allow, prefer, require, verify-ca'],
  ['postgres://h/db?sslmod=require', {}, 'sslmod in --out is not a PostgreSQL parameter. Did you mean sslmode?'],
  ['postgres://h/db?require_auth=md5', {}, 'require_auth in --out is not supported'],
  ['postgres://a:1,b:2/db', {}, 'names several servers'],
  ['postgres://user:word/db', {}, 'The port in --out must be a number up to 65535.'],
  ['postgres://u:p@ss/word@h/db', {}, 'The password in --out has a /'],
  ['postgres://h/db?password=one&half', {}, 'what follows the password is not a PostgreSQL parameter'],
])('%s with %j is refused before any connection', (address, env, message) =>
  withEnvironment(env, () => expect(() => parametersOf(address)).toThrow(message)),
);

test.each([
  [
    'postgresql://me:p%40ss@[::1]:6432/my%20db',
    { user: 'me', password: 'p@ss', host: '::1', port: '6432', dbname: 'my db' },
  ],
  ['postgres://me@corp:p@ss@h', { user: 'me@corp', password: 'p@ss', host: 'h', port: '5432', dbname: 'me@corp' }],
  ['postgres://%2Frun%2Fpg/db?user=a@b&keepalives=1', { host: '/run/pg', user: 'a@b', sslmode: 'prefer' }],
])('%s is read', (address, parameters) => expect(parametersOf(address)).toMatchObject(parameters));
