import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { test } from 'vitest';

// Kept under another name, since the setup takes all settings out of the environment.
process.env.OFFICIAL_XSD ??= process.env.RUTEFLY_XSD ?? '';
export const XSD = resolve(process.env.OFFICIAL_XSD || 'xsd');
/** With the real data at hand, tests that repeat themselves do so more often. Tag them as slow, so that CI does that. */
export const IS_THOROUGH = Boolean(process.env.TEST_MATERIAL);
export const material = (...parts) => join(process.env.TEST_MATERIAL ?? 'no-test-material', ...parts);

const isInstalled = (program, ...args) => spawnSync(program, args, { stdio: 'ignore' }).error === undefined;

const onPath = (...names) =>
  names
    .flatMap((name) => [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'].map((folder) => join(folder, name)))
    .find(existsSync);
export const CHROMIUM = onPath('chromium', 'chromium-browser', 'google-chrome');
export const MOSQUITTO = onPath('mosquitto');
export const PGBOUNCER = onPath('pgbouncer');

/** Debian keeps PostgreSQL's programs off the PATH. */
const DEBIAN = '/usr/lib/postgresql';
const inDebian = (existsSync(DEBIAN) ? readdirSync(DEBIAN) : []).map((version) => join(DEBIAN, version, 'bin/initdb'));
export const INITDB = [onPath('initdb') ?? [], inDebian]
  .flat()
  .filter(existsSync)
  .map((path) => realpathSync(path))[0];

function hasPostgis() {
  const share =
    INITDB && spawnSync(join(dirname(INITDB), 'pg_config'), ['--sharedir'], { encoding: 'utf8' }).stdout?.trim();
  return Boolean(share) && existsSync(join(share, 'extension/postgis.control'));
}

const NEEDS = {
  postgis: ['PostgreSQL with PostGIS', hasPostgis],
  pgbouncer: ['pgbouncer', () => PGBOUNCER !== undefined],
  openssl: ['the command openssl', () => isInstalled('openssl', 'version')],
  gdal: ["GDAL's ogrinfo", () => isInstalled('ogrinfo', '--version')],
  mounts: [
    'the right to mount a small disk in a namespace of its own',
    () => spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', tmpdir()]).status === 0,
  ],
  processNamespaces: [
    'the right to start a process in a namespace of its own',
    () => spawnSync('unshare', ['-rpf', 'true']).status === 0,
  ],
  musl: ["musl's compiler", () => isInstalled('musl-gcc', '--version')],
  processes: ['a /proc that lists processes', () => existsSync('/proc/self/stat')],
  browser: ['Chromium on the PATH', () => CHROMIUM !== undefined],
  material: ['the real data (TEST_MATERIAL)', () => existsSync(material('data'))],
  xsd: [
    'the official schema (the submodule, or RUTEFLY_XSD)',
    () => existsSync(join(XSD, 'xsd/NeTEx_publication.xsd')),
  ],
  curl: ['curl', () => isInstalled('curl', '--version')],
  git: ['git', () => isInstalled('git', '--version')],
  unzip: ['unzip', () => isInstalled('unzip', '-v')],
  python: ['Python 3', () => isInstalled('python3', '--version')],
  broker: ['Mosquitto', () => MOSQUITTO !== undefined],
  xmllint: ["libxml2's xmllint", () => isInstalled('xmllint', '--version')],
  java: ['a JDK', () => isInstalled('javac', '-version')],
};

/** Some needs start a program to find out, so each is looked for once, and only by a test that runs. */
const found = new Map();

function isPresent(need) {
  const [, lookFor] = NEEDS[need];
  if (!found.has(need)) found.set(need, lookFor());
  return found.get(need);
}

/**
 * `test`, for a test that needs more than Node. It is tagged as slow. Where something is missing it is skipped with
 * its reason, or fails if REQUIRE_ALL_TESTS is set.
 */
export function testWith(...needs) {
  return (name, work, timeout) =>
    test(name, { tags: 'slow', ...(timeout && { timeout }) }, (context) => {
      const missing = needs.filter((need) => !isPresent(need)).map((need) => NEEDS[need][0]);
      if (missing.length === 0) return work(context);
      const reason = `needs ${missing.join(' and ')}`;
      if (process.env.REQUIRE_ALL_TESTS) throw new Error(reason);
      return context.skip(reason);
    });
}
