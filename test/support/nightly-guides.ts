// What the tests of the guides to the nightly job share.
import { loopback } from './servers.js';

/** The guides replay the sample. If one ever fetched instead, it would reach only this server, and fail. */
export const offline = async () => ({
  RUTEFLY_FETCH_URL: await loopback((_, response) => response.writeHead(403).end()),
});
