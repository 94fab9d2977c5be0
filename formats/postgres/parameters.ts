// Reads where and how to connect, from the places that psql reads and in its order: the address, then the service
// that is named, then PostgreSQL's environment variables. The names and meanings are those of libpq, psql's client.

import { existsSync, readFileSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { join } from 'node:path';
import { unescape as unescaped } from 'node:querystring';
import { badInput } from '../../base/failure.js';
import { secretsInPassword } from '../../base/secrets/parts.js';
import { registerSecrets } from '../../base/secrets/registry.js';
import { nearMatches } from '../../base/wording.js';

/** The parameters that we act on, each with its environment variable if it has one. */
const VARIABLES = {
  host: 'PGHOST',
  hostaddr: 'PGHOSTADDR',
  port: 'PGPORT',
  dbname: 'PGDATABASE',
  user: 'PGUSER',
  password: 'PGPASSWORD',
  passfile: 'PGPASSFILE',
  service: 'PGSERVICE',
  options: 'PGOPTIONS',
  application_name: 'PGAPPNAME',
  connect_timeout: 'PGCONNECT_TIMEOUT',
  sslmode: 'PGSSLMODE',
  sslrootcert: 'PGSSLROOTCERT',
  sslcrl: 'PGSSLCRL',
  sslcrldir: 'PGSSLCRLDIR',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
  sslpassword: undefined,
  sslnegotiation: 'PGSSLNEGOTIATION',
  ssl_min_protocol_version: 'PGSSLMINPROTOCOLVERSION',
  ssl_max_protocol_version: 'PGSSLMAXPROTOCOLVERSION',
  channel_binding: 'PGCHANNELBINDING',
  gssencmode: 'PGGSSENCMODE',
  require_auth: 'PGREQUIREAUTH',
  requirepeer: 'PGREQUIREPEER',
  sslcertmode: 'PGSSLCERTMODE',
} as const;

type Name = keyof typeof VARIABLES;

const NAMES = Object.keys(VARIABLES) as Name[];

/** libpq has these too. They change neither whom we trust nor what is stored, so they are passed over. */
const PASSED_OVER = [
  'client_encoding',
  'fallback_application_name',
  'gssdelegation',
  'gsslib',
  'keepalives',
  'keepalives_count',
  'keepalives_idle',
  'keepalives_interval',
  'krbsrvname',
  'load_balance_hosts',
  'sslcompression',
  'sslsni',
  'target_session_attrs',
  'tcp_user_timeout',
];

/** These ask for a check of the server that we cannot make, so to pass over them would be unsafe. */
const UNSUPPORTED: Name[] = ['require_auth', 'requirepeer', 'sslcertmode'];

const TLS_VERSIONS = ['TLSv1', 'TLSv1.1', 'TLSv1.2', 'TLSv1.3'] as const;

const CHOICES = {
  sslmode: ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'],
  sslnegotiation: ['postgres', 'direct'],
  ssl_min_protocol_version: TLS_VERSIONS,
  ssl_max_protocol_version: TLS_VERSIONS,
  channel_binding: ['disable', 'prefer', 'require'],
  // We have no GSSAPI, so it cannot be required.
  gssencmode: ['disable', 'prefer'],
} as const;

type Given = { [Each in Name]?: Each extends keyof typeof CHOICES ? (typeof CHOICES)[Each][number] : string };

export type Parameters = Given & Required<Pick<Given, 'host' | 'port' | 'user' | 'dbname' | 'sslmode'>>;

/** A parameter as it was given. `place` says where, for a message. */
interface Entry {
  name: string;
  value: string;
  place: string;
}

/** Where psql looks for a file by default. It has other places on Windows. */
export function defaultFile(inHome: string, onWindows: string): string {
  if (process.platform === 'win32') return join(process.env.APPDATA ?? '', 'postgresql', onWindows);
  return join(process.env.HOME || homedir(), inHome);
}

const ADDRESS =
  /^postgres(?:ql)?:\/\/(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?(?<server>[^/?]*)(?:\/(?<dbname>[^?]*))?(?:\?(?<query>.*))?$/is;

const SERVER = /^(?:\[(?<ipv6>[^\]]*)\]|(?<host>[^:]*))(?::(?<port>.*))?$/s;

/** As in `postgres://user:pass/word@host`. */
const BROKEN_PASSWORD = /^[^/]*\/\/[^/?#]*:[^/?#@]*[/?#].*@/;

/** As in `postgres://host:5432/db?user=a@b`, which looks like a broken password and is not. */
const PORT_AND_QUERY = /^[^/]*\/\/[^/?#]*:\d+(\/[^?#@]*)?\?/;

/** As in `postgres://user:p@ss/word@host`. */
const BROKEN_AFTER_AT = /^[^/]*\/\/[^/?#]*:[^/?#]*([/#][^?]*|\?[^=]*)@/;

/** An address that `parametersOf` has accepted, without its password and its parameters. */
export function shownAddress(address: string): string {
  const { user, server, dbname } = ADDRESS.exec(address)?.groups ?? {};
  return `${address.slice(0, address.indexOf('//'))}//${user ? `${user}@` : ''}${server}${dbname ? `/${dbname}` : ''}`;
}

function entriesOfQuery(query: string): Entry[] {
  const entries: Entry[] = [];
  for (const pair of query.split('&').filter(Boolean)) {
    // libpq takes `ssl=true`, as JDBC writes it, for `sslmode=require`.
    const [name = '', ...values] = (pair === 'ssl=true' ? 'sslmode=require' : pair)
      .split('=')
      .map((part) => unescaped(part));
    // The message about an unknown name would show the rest of such a password.
    if (entries.at(-1)?.name.endsWith('password') && !isKnown(name))
      throw badInput('In --out, what follows the password is not a PostgreSQL parameter. Write an & in it as %26.');
    entries.push({ name, value: values.join('='), place: `${name} in --out` });
  }
  return entries;
}

function entriesOfAddress(address: string): Entry[] {
  const { user, password, server, dbname, query = '' } = ADDRESS.exec(address)?.groups ?? {};
  if (server === undefined)
    throw badInput('With --format postgres, --out is an address such as postgres://USER@HOST/DATABASE.');
  // Part of the password would otherwise be taken for the host, and be sent and shown as that.
  if ((BROKEN_PASSWORD.test(address) && !PORT_AND_QUERY.test(address)) || BROKEN_AFTER_AT.test(address))
    throw badInput('The password in --out has a /, ? or #. Write those as %2F, %3F and %23, or give it in PGPASSWORD.');
  const { ipv6, host = ipv6, port } = SERVER.exec(server)?.groups ?? {};
  const parts = Object.entries({ user, password, host, port, dbname }).flatMap(([name, value]) =>
    value ? { name, value: unescaped(value), place: `The ${name} in --out` } : [],
  );
  return [...parts, ...entriesOfQuery(query)];
}

/** A service is a section of a file, with a parameter on each line. */
function entriesOfService(service: string): Entry[] {
  const { PGSERVICEFILE, PGSYSCONFDIR } = process.env;
  const paths = [PGSERVICEFILE ?? defaultFile('.pg_service.conf', '.pg_service.conf')];
  if (PGSYSCONFDIR) paths.push(join(PGSYSCONFDIR, 'pg_service.conf'));
  for (const path of paths.filter((each) => existsSync(each))) {
    const sections = readFileSync(path, 'utf8').split(/^\s*\[/m);
    const section = sections.find((each) => each.startsWith(`${service}]`));
    if (section === undefined) continue;
    const lines = section.split('\n').map((line) => line.trim());
    return lines.slice(1).flatMap((line) => {
      if (line === '' || line.startsWith('#')) return [];
      const [, name, value = ''] = /^(\w+)=(.*)$/.exec(line) ?? [];
      if (!name) throw badInput(`In ${path}, the service ${service} has a line that is not NAME=VALUE.`);
      return { name, value, place: `${name} in ${path}` };
    });
  }
  throw badInput(`PostgreSQL's service ${service} is not in ${paths.join(' or ')}.`);
}

function entriesOfEnvironment(): Entry[] {
  const entries: Entry[] = [];
  if (process.env.PGREQUIRESSL?.startsWith('1'))
    entries.push({ name: 'sslmode', value: 'require', place: 'PGREQUIRESSL' });
  for (const [name, variable] of Object.entries(VARIABLES)) {
    const value = variable && process.env[variable];
    if (variable && value !== undefined) entries.push({ name, value, place: variable });
  }
  return entries;
}

const isKnown = (name: string): boolean => Object.hasOwn(VARIABLES, name) || PASSED_OVER.includes(name);

/** A mistyped name or value is refused, since it may be the one that was to ask for TLS. */
function check({ name, value, place }: Entry): void {
  if (!isKnown(name)) {
    const [near] = nearMatches(name, NAMES);
    throw badInput(`${place} is not a PostgreSQL parameter.${near ? ` Did you mean ${near}?` : ''}`);
  }
  if (value && UNSUPPORTED.includes(name as Name))
    throw badInput(`${place} is not supported by rutefly. Leave it out.`);
  const choices: readonly string[] | undefined = CHOICES[name as keyof typeof CHOICES];
  if (choices && !choices.includes(value))
    throw badInput(`${place} must be one of ${choices.join(', ')}, not "${value}".`);
  if (/^(host|hostaddr|port)$/.test(name) && value.includes(','))
    throw badInput(`${place} names several servers. Name only the one to load.`);
  // Without an @, a password is read as the port. So the value is not shown.
  if (name === 'port' && !(/^\d*$/.test(value) && Number(value) <= 65_535))
    throw badInput(`${place} must be a number up to 65535.`);
  if (name === 'connect_timeout' && !/^-?\d*$/.test(value))
    throw badInput(`${place} must be a number of seconds, not "${value}".`);
}

export function parametersOf(address: string): Parameters {
  const ofAddress = entriesOfAddress(address);
  const ofEnvironment = entriesOfEnvironment();
  const service = [...ofEnvironment, ...ofAddress].findLast(({ name }) => name === 'service')?.value;
  // Of those with one name, the last wins.
  const entries = [...ofEnvironment, ...(service ? entriesOfService(service) : []), ...ofAddress];
  const winners = [...new Map(entries.map((entry) => [entry.name, entry])).values()];
  for (const entry of winners) check(entry);

  const given: Given = Object.fromEntries(winners.filter(({ value }) => value).map(({ name, value }) => [name, value]));
  registerSecrets([given.password, given.sslpassword].flatMap((password) => secretsInPassword(password ?? '')));
  const user = given.user ?? userInfo().username;
  const sslmode = given.sslrootcert === 'system' ? 'verify-full' : 'prefer';
  return { host: given.hostaddr ?? 'localhost', port: '5432', user, dbname: user, sslmode, ...given };
}
