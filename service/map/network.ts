// The timetable's routes and stops, as the JSON that the map draws.
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { listed } from '../../base/batches.js';
import type { Database } from '../../base/database.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { withWorkDatabase } from '../../pipeline/stores.js';
import { attachTimetable, timetableVersion } from '../../realtime/plan/stores.js';
import { inTimetable } from '../../timetable/timetable.js';

const LISTS = { stops: 'service/map/stops.sql', hops: 'service/map/hops.sql' } as const;

async function* networkJson(timetable?: Database): AsyncGenerator<string> {
  let opening = '{';
  for (const [name, rows] of Object.entries(LISTS)) {
    yield `${opening}"${name}":[`;
    let separator = '';
    for await (const row of timetable ? await listed(timetable, { rows }) : []) {
      yield separator + JSON.stringify(row);
      separator = ',';
    }
    opening = '],';
  }
  yield ']}';
}

async function gzipped(text: AsyncIterable<string>): Promise<Buffer> {
  const packer = createGzip();
  const [bytes] = await Promise.all([buffer(packer), pipeline(text, packer)]);
  return bytes;
}

/** The network is made when a map first asks for it, and is kept, packed, until the timetable changes. */
export class Network {
  private made?: { version: string; json: Promise<Buffer> };

  constructor(private readonly invocation: Invocation) {}

  /** It changes when the timetable does. */
  get version(): string {
    return timetableVersion(this.invocation);
  }

  private make(): Promise<Buffer> {
    return withWorkDatabase(this.invocation, async (database) => {
      if (!(await attachTimetable(database, this.invocation))) return gzipped(networkJson());
      return inTimetable(database, 'target', (timetable) => gzipped(networkJson(timetable)));
    });
  }

  /** The JSON, packed with gzip. */
  packed(): Promise<Buffer> {
    const { version } = this;
    if (this.made?.version !== version) {
      this.made = { version, json: this.make() };
      // After a failure, the next request tries again.
      this.made.json.catch(() => {
        this.made = undefined;
      });
    }
    return this.made.json;
  }
}
