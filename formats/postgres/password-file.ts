// Finds a password in PostgreSQL's password file, whose lines are HOST:PORT:DATABASE:USER:PASSWORD.
// pg can do this too, but it warns that it will stop, and it reads no `passfile` from the address.

import { readFileSync, statSync } from 'node:fs';
import { badInput } from '../../base/failure.js';
import { secretsInPassword } from '../../base/secrets/parts.js';
import { registerSecrets } from '../../base/secrets/registry.js';
import { defaultFile, type Parameters } from './parameters.js';

/** A backslash makes the next character stand for itself. */
const FIELD = /((?:\\.|[^:])*):/g;

const RIGHTS_OF_OTHERS = 0o077;

const plain = (field: string): string => field.replace(/\\(.)/g, '$1');

export function passwordInFile({ passfile, host, port, dbname, user }: Parameters): string | undefined {
  const path = passfile ?? defaultFile('.pgpass', 'pgpass.conf');
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file?.isFile()) return undefined;
  if (process.platform !== 'win32' && file.mode & RIGHTS_OF_OTHERS)
    throw badInput(`Others have access to the password file, so it is not used. Run: chmod 600 ${path}`);

  const wanted = [host.startsWith('/') ? ['localhost', host] : [host], [port], [dbname], [user]];
  for (const line of readFileSync(path, 'utf8').split(/\r?\n/)) {
    const fields = [...`${line}:`.matchAll(FIELD)].map(([, field]) => field);
    const isMatch = wanted.every((values, at) => fields[at] === '*' || values.includes(plain(fields[at] ?? '')));
    if (!isMatch || fields[4] === undefined) continue;
    const password = plain(fields[4]);
    registerSecrets(secretsInPassword(password));
    return password;
  }
  return undefined;
}
