import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf } from './files.js';

export const KEY_PASSWORD = 'open sesame';

const REVOKING = '[ca]\ndefault_ca = ours\n[ours]\ndatabase = index\ndefault_md = sha256\ndefault_crl_days = 2\n';

/**
 * Makes certificates, each as NAME.crt and NAME.key. `authority` has signed `server`, which is for localhost, and
 * `client`. `stranger` has signed nothing, and `self` is for 127.0.0.1 and has signed itself.
 */
export function makeCertificates() {
  const folder = folderOf({ 'revoking.cnf': REVOKING });
  const path = (name) => join(folder, name);
  const openssl = (words, ...more) =>
    execFileSync('openssl', [...words.split(' '), ...more], { cwd: folder, stdio: 'pipe' });
  const make = (name, subject, more = '') =>
    openssl(
      `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=${subject} -keyout ${name}.key -out ${name}.crt${more}`,
    );
  const signed = ' -CA authority.crt -CAkey authority.key -addext basicConstraints=CA:false';
  make('authority', 'authority');
  make('stranger', 'stranger');
  make('self', '127.0.0.1');
  make('server', 'server', `${signed} -addext subjectAltName=DNS:localhost`);
  make('client', 'with_certificate', signed);
  openssl('pkey -in client.key -aes128 -out encrypted.key -passout', `pass:${KEY_PASSWORD}`);

  const revoking = 'ca -config revoking.cnf -cert authority.crt -keyfile authority.key';
  writeFileSync(path('index'), '');
  openssl(`${revoking} -gencrl -out none.crl`);
  openssl(`${revoking} -revoke server.crt`);
  mkdirSync(path('revoked'));
  openssl(`${revoking} -gencrl -out revoked/server.crl`);
  openssl('rehash revoked');
  return { path, text: (name) => readFileSync(path(name), 'utf8') };
}
