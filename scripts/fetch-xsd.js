// Checks out the official NeTEx schema if the network allows. Set-up never waits long for it, nor fails without it.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const isPresent = () => existsSync('xsd/xsd/NeTEx_publication.xsd');
const git = (seconds, ...args) =>
  spawnSync('git', args, {
    stdio: 'ignore',
    timeout: seconds * 1000,
    env: { ...process.env, GIT_TERMINAL_PROMPT: '0' },
  }).status === 0;

if (!isPresent() && !process.env.RUTEFLY_XSD) {
  const url = spawnSync('git', ['config', '--file', '.gitmodules', 'submodule.xsd.url'], { encoding: 'utf8' }).stdout;
  if (existsSync('.git') && url && git(5, 'ls-remote', url.trim(), 'HEAD')) {
    git(180, 'submodule', 'update', '--init', '--checkout', 'xsd');
  }
  if (!isPresent()) {
    console.error('The official NeTEx schema was not fetched. Later: git submodule update --init --checkout xsd');
  }
}
