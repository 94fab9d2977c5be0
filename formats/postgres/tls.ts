// What sslmode and the other parameters of TLS mean to psql, as options for Node's TLS.
// pg's own reading differs: it never tries both ways, and reads neither the variables nor the files in ~/.postgresql.
import { X509Certificate } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { join } from 'node:path';
import { type ConnectionOptions, createSecureContext, type PeerCertificate, type SecureContextOptions } from 'node:tls';
import { badInput, messageOf, unreadable } from '../../base/failure.js';
import { defaultFile, type Parameters } from './parameters.js';

export type Transport = 'tls' | 'plain';

const TRANSPORTS: Record<Parameters['sslmode'], Transport[]> = {
  disable: ['plain'],
  allow: ['plain', 'tls'],
  prefer: ['tls', 'plain'],
  require: ['tls'],
  'verify-ca': ['tls'],
  'verify-full': ['tls'],
};

/** The ways to connect, in the order in which they are tried. */
export function transportsOf({ host, hostaddr = host, sslmode, sslrootcert, sslnegotiation }: Parameters): Transport[] {
  // Anyone can get a certificate from a public authority, so only the name in it proves something.
  if (sslrootcert === 'system' && sslmode !== 'verify-full')
    throw badInput(`sslrootcert=system needs sslmode=verify-full, not ${sslmode}.`);
  if (sslnegotiation === 'direct' && TRANSPORTS[sslmode].includes('plain'))
    throw badInput(`sslnegotiation=direct needs sslmode=require or stronger, not ${sslmode}.`);
  const isUnixSocket = hostaddr.startsWith('/');
  return isUnixSocket ? ['plain'] : TRANSPORTS[sslmode];
}

const ownFile = (name: string): string => defaultFile(join('.postgresql', name), name);

function textOf(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** The lists of revoked certificates. In a folder, they are the files that `openssl rehash` has named. */
function revocations({ sslcrl, sslcrldir }: Parameters): string[] {
  const paths = sslcrl || !sslcrldir ? [sslcrl ?? ownFile('root.crl')] : [];
  if (sslcrldir && existsSync(sslcrldir))
    for (const name of readdirSync(sslcrldir)) if (/\.r\d+$/.test(name)) paths.push(join(sslcrldir, name));
  return paths
    .filter((path) => existsSync(path))
    .flatMap((path) => textOf(path).match(/-----BEGIN X509 CRL-----.*?-----END X509 CRL-----/gs) ?? []);
}

/** Whom the server's certificate must be signed by. In any mode it is checked if there is a file of authorities. */
function trusted(parameters: Parameters): SecureContextOptions | undefined {
  const { sslmode, sslrootcert = ownFile('root.crt') } = parameters;
  if (sslrootcert === 'system') return {};
  if (existsSync(sslrootcert)) {
    const ca = textOf(sslrootcert);
    if (!/-----BEGIN (\w+ )?CERTIFICATE-----/.test(ca)) throw badInput(`${sslrootcert} has no certificate in PEM.`);
    return { ca, crl: revocations(parameters) };
  }
  if (!sslmode.startsWith('verify')) return undefined;
  throw badInput(
    `sslmode=${sslmode} needs the certificate of the server's authority, and there is no ${sslrootcert}.\n` +
      'Name its file in sslrootcert or PGSSLROOTCERT. For a public authority, write sslrootcert=system.',
  );
}

/** Our own certificate, if there is one, for a server that asks for it. */
function identity({ sslcert, sslkey, sslpassword }: Parameters): SecureContextOptions {
  const certificatePath = sslcert ?? ownFile('postgresql.crt');
  if (!existsSync(certificatePath)) return {};
  const keyPath = sslkey ?? ownFile('postgresql.key');
  const options = { cert: textOf(certificatePath), key: textOf(keyPath), passphrase: sslpassword };
  try {
    createSecureContext(options);
    return options;
  } catch (error) {
    throw badInput(
      `The certificate ${certificatePath} cannot be used with the key ${keyPath} (${messageOf(error)}).\n` +
        'Both must be in PEM. If the key is encrypted, give sslpassword.',
    );
  }
}

/** Unlike Node's own check, this also takes an IP address that is written as a name, as psql does. */
function isFor(host: string, certificate: X509Certificate): boolean {
  if (!isIP(host)) return certificate.checkHost(host, { partialWildcards: false }) !== undefined;
  const subject = certificate.subjectAltName?.includes('IP Address:') ? 'never' : 'always';
  return (certificate.checkIP(host) ?? certificate.checkHost(host, { subject, wildcards: false })) !== undefined;
}

function wrongName(host: string, { raw }: PeerCertificate): Error | undefined {
  const certificate = new X509Certificate(raw);
  if (isFor(host, certificate)) return undefined;
  const names = certificate.subjectAltName ?? certificate.subject.replaceAll('\n', ', ');
  return new Error(`its certificate is for ${names}, and not for ${host}`);
}

export function tlsOptions(parameters: Parameters): ConnectionOptions {
  const { host, sslmode } = parameters;
  const authorities = trusted(parameters);
  return {
    ...authorities,
    ...identity(parameters),
    minVersion: parameters.ssl_min_protocol_version,
    maxVersion: parameters.ssl_max_protocol_version,
    // Hosted databases find the server by this name, which pg does not know when `hostaddr` is given.
    servername: isIP(host) ? undefined : host,
    rejectUnauthorized: authorities !== undefined,
    checkServerIdentity: (_, certificate) => (sslmode === 'verify-full' ? wrongName(host, certificate) : undefined),
  };
}
