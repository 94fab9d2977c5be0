// Fetches the official NeTEx and SIRI schemas if the network allows. Set-up never waits long for them, nor fails
// without them.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const SIRI_URL = 'https://github.com/TransmodelEcosystem/SIRI';

const git = (seconds, ...args) =>
  spawnSync('git', args, {
    stdio: 'ignore',
    timeout: seconds * 1000,
    env: { ...process.env, GIT_TERMINAL_PROMPT: '0' },
  }).status === 0;

/** Runs a git command that makes the file `entry`, unless the file is there. */
function fetchSchema(name, entry, url, command) {
  if (existsSync(entry)) return;
  if (existsSync('.git') && url && git(5, 'ls-remote', url, 'HEAD')) git(180, ...command);
  if (!existsSync(entry)) console.error(`The official ${name} schema was not fetched. Later: git ${command.join(' ')}`);
}

if (!process.env.RUTEFLY_XSD) {
  const url = spawnSync('git', ['config', '--file', '.gitmodules', 'submodule.xsd.url'], { encoding: 'utf8' }).stdout;
  const command = ['submodule', 'update', '--init', '--checkout', 'xsd'];
  fetchSchema('NeTEx', 'xsd/xsd/NeTEx_publication.xsd', url?.trim(), command);
}
if (!process.env.RUTEFLY_SIRI_XSD) {
  const command = ['clone', '--depth', '1', '--branch', 'v2.0r', SIRI_URL, 'xsd-siri'];
  fetchSchema('SIRI', 'xsd-siri/xsd/siri.xsd', SIRI_URL, command);
}
