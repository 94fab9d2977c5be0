// Connects and logs in to PostgreSQL, with TLS or without it as psql would.

import pg from 'pg';
import { badInput, broken, Failure, messageOf } from '../../base/failure.js';
import { secretsInPassword } from '../../base/secrets/parts.js';
import { quoteOf, type Secret } from '../../base/secrets/registry.js';
import type { Parameters } from './parameters.js';
import { passwordInFile } from './password-file.js';
import { type Transport, tlsOptions, transportsOf } from './tls.js';

const CONNECTS_WITHIN_SECONDS = 20;

/** pg's words for a server that has no TLS. */
const NO_TLS = 'The server does not support SSL connections';

const BOUND_LOGIN = 'SCRAM-SHA-256-PLUS';

export interface Connected {
  client: pg.Client;
  /** The secrets that the server has got, and so may quote. A login by SCRAM gives it none. */
  sent: Secret[];
}

/** Why one way to connect failed. */
interface Refusal {
  transport: Transport;
  error: unknown;
  sent: Secret[];
  /** Set if the other way would fail too, because the server was not reached or did accept the login. */
  isFinal: boolean;
}

const codeOf = (error: unknown): string => String((error as { code?: string }).code ?? '');

const isUnreached = (error: unknown): boolean =>
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENOENT|ETIMEDOUT|E\w+UNREACH)$/.test(codeOf(error)) ||
  messageOf(error) === 'timeout expired';

/** Whether the user must mend the address, the login or a certificate, and not just try again later. */
function isUsersFault({ error }: Refusal): boolean {
  const message = messageOf(error);
  if (error instanceof Failure || message === NO_TLS) return true;
  if (!(error instanceof pg.DatabaseError))
    return !isUnreached(error) && /certificate|CRL|^ERR_SSL_|^EPROTO/.test(`${codeOf(error)}${message}`);
  // pgbouncer gives all of its errors one code.
  return /^(28|3D|42)/.test(codeOf(error)) || /authentication|no such|SSL required|unsupported startup/.test(message);
}

function causeOf({ error, sent }: Refusal): string {
  if (messageOf(error) === NO_TLS) return 'it does not offer TLS';
  if (error instanceof pg.DatabaseError) return quoteOf(error.message, sent).replace(/\.$/, '');
  // OpenSSL's message has its source file and line, and its `reason` has only the words.
  const { reason } = error as { reason?: string };
  return (reason || messageOf(error) || codeOf(error)).replace(/\.$/, '');
}

function failureOf(server: string, refusals: Refusal[]): Failure {
  // That a server has no TLS is no news if it may be reached without.
  const told = refusals.filter(({ error }) => refusals.length === 1 || messageOf(error) !== NO_TLS);
  const causes = [...new Set(told.map(causeOf))];
  const ways = told.map((refusal) => `${refusal.transport === 'tls' ? 'With' : 'Without'} TLS: ${causeOf(refusal)}.`);
  const text = causes.length === 1 ? `${server}: ${causes[0]}.` : [`${server} cannot be used.`, ...ways].join('\n');
  return told.some(isUsersFault) ? badInput(text) : broken(text);
}

/** pg sends a password through one method, whether in the clear or as an MD5 hash. */
function notePasswordsSent(client: pg.Client, sent: Secret[]): void {
  const connection = client.connection as pg.Connection & { password(text: string): void };
  const send = connection.password.bind(connection);
  connection.password = (text: string): void => {
    sent.push(...secretsInPassword(text));
    send(text);
  };
}

/** Tries one way to connect. */
async function attempt(
  parameters: Parameters,
  transport: Transport,
  signal?: AbortSignal,
): Promise<Connected | Refusal> {
  const { channel_binding: binding = 'prefer', connect_timeout: seconds = CONNECTS_WITHIN_SECONDS } = parameters;
  // A login that is bound to the TLS channel proves that nobody stands between us and the server.
  const login = { isBindingOffered: false, isProved: false, isAccepted: false };
  const unbound = badInput('channel_binding is required, and the server does not bind its login to TLS');

  function password(): string {
    if (binding === 'require' && !login.isBindingOffered) throw unbound;
    const found = parameters.password ?? passwordInFile(parameters);
    if (!found) throw badInput('it asks for a password. Give it in PGPASSWORD');
    return found;
  }

  const sent: Secret[] = [];
  let client: pg.Client | undefined;
  const stop = (): void => void client?.connection.stream.destroy();
  try {
    const config = {
      host: parameters.hostaddr ?? parameters.host,
      port: Number(parameters.port),
      user: parameters.user,
      database: parameters.dbname,
      password,
      options: parameters.options,
      application_name: parameters.application_name ?? 'rutefly',
      connectionTimeoutMillis: Number(seconds) * 1000,
      ssl: transport === 'tls' && tlsOptions(parameters),
      sslnegotiation: (transport === 'tls' && parameters.sslnegotiation) || 'postgres',
      enableChannelBinding: transport === 'tls' && binding !== 'disable',
    } as const;
    client = new pg.Client(config);
    // A lost connection also fails the query that is waiting.
    client.on('error', () => {});
    client.connection.on('authenticationSASL', ({ mechanisms }: { mechanisms: string[] }) => {
      login.isBindingOffered = transport === 'tls' && mechanisms.includes(BOUND_LOGIN);
    });
    client.connection.on('authenticationSASLFinal', () => {
      login.isProved = true;
    });
    client.connection.on('authenticationOk', () => {
      login.isAccepted = true;
    });
    notePasswordsSent(client, sent);
    signal?.addEventListener('abort', stop);
    await client.connect();
    if (binding === 'require' && !(login.isBindingOffered && login.isProved)) throw unbound;
    return { client, sent };
  } catch (error) {
    stop();
    // If we refuse a login ourselves, as for want of a password, psql does not try the other way either.
    const isOurRefusal = client !== undefined && error instanceof Failure;
    return { transport, error, sent, isFinal: login.isAccepted || isOurRefusal || isUnreached(error) };
  } finally {
    signal?.removeEventListener('abort', stop);
  }
}

/** `server` is what to call it in a message. */
export async function connect(parameters: Parameters, server: string, signal?: AbortSignal): Promise<Connected> {
  const refusals: Refusal[] = [];
  for (const transport of transportsOf(parameters)) {
    signal?.throwIfAborted();
    const outcome = await attempt(parameters, transport, signal);
    if ('client' in outcome) return outcome;
    refusals.push(outcome);
    if (outcome.isFinal) break;
  }
  throw failureOf(server, refusals);
}
