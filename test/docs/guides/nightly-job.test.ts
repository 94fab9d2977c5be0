import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { command } from '../../support/cli.js';
import { testWith } from '../../support/needs.js';
import { offline } from '../../support/nightly-guides.js';
import { followPage } from '../../support/pages.js';
import { freePort } from '../../support/servers.js';

testWith('curl')(
  'a reader can rehearse the nightly job',
  async () => {
    const port = String(await freePort());
    const folder = await followPage('docs/guides/nightly-job.md', {
      env: { ...(await offline()), RUTEFLY_SERVE_PORT: port },
      // The trap stops the service even if the request fails, and waits until it has ended.
      rewrite: (text) =>
        text
          .replace(':8080', `:${port}`)
          .replace(' &\n', () => " &\ntrap 'kill $!; wait' EXIT\n")
          .replace(/\nkill \$!$/, ''),
    });

    const outbox = join(folder, 'outbox/inbound/received/avi');
    const uploads = readdirSync(outbox).map((name) => readFileSync(join(outbox, name)));
    expect(uploads).toEqual([readFileSync(join(folder, 'work/out/netex.zip'))]);
    // `status` checks the live settings, and contacts nothing that they name.
    const live = await command(['status', '--config', 'live.yaml', '--work', 'live'], { cwd: folder });
    expect(live).toMatchObject({ status: 0, stdout: expect.stringContaining('no delivery yet') });
  },
  300_000,
);
