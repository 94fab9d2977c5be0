import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { testWith } from '../../support/needs.js';
import { followPage } from '../../support/pages.js';
import { freePort } from '../../support/servers.js';
import { boardOf } from '../../support/streaming.js';

testWith('curl')(
  'a reader can record a response, see it on a board, and measure punctuality',
  async () => {
    const port = String(await freePort());
    // The block that starts the service also does what the reader does by hand: it opens the board, and stops it.
    const withBoard = (block) =>
      `${block.replace(' &\n', () => " &\ntrap 'kill $!; wait' EXIT\n")}\ncurl -s -o board.html http://127.0.0.1:8080/board/OSL`;
    const folder = await followPage('docs/guides/realtime.md', {
      env: { RUTEFLY_SERVE_PORT: port },
      rewrite: (text) => (text.includes(' &\n') ? withBoard(text) : text).replaceAll(':8080', `:${port}`),
    });

    const rows = await boardOf(async () => new Response(readFileSync(join(folder, 'board.html'))), 'OSL');
    expect(rows).toContainEqual(expect.stringMatching(/WF113 .*Cancelled/));
    expect(rows).toContainEqual(expect.stringMatching(/DY104 .*New time 10:40/));
  },
  300_000,
);
