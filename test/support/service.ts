import { expect, onTestFinished, vi } from 'vitest';
import { startRutefly } from './cli.js';
import { folderOf } from './files.js';

/** Starts `rutefly serve`, and waits until it listens. */
export async function serve(args, { env, work = folderOf() } = {}) {
  const { child, output, done } = startRutefly(['serve', '--work', work, '--set', 'serve.port=0', ...args], { env });
  onTestFinished(() => child.kill('SIGKILL'));
  const logs = () =>
    output.stderr
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const logged = (message) =>
    vi.waitFor(() => {
      const entry = logs().findLast((line) => line.message === message);
      expect(entry, output.stderr).toBeDefined();
      return entry;
    }, 60_000);
  const { address, probes } = await logged('Listening');
  const get = (path) => fetch(address + path);
  const post = (query = '', headers = {}) =>
    fetch(`${address}/services/timetable/export${query}`, { method: 'POST', headers });
  return {
    child,
    done,
    work,
    address,
    probes,
    logs,
    logged,
    get,
    post,
    metrics: async () => (await get('/actuator/prometheus')).text(),
  };
}
