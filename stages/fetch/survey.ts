// Summarises a dump, which is a folder with one file of Avinor's flights for each airport. When a fetch gets no good
// file for an airport, it uses these summaries to borrow one from an earlier dump.
import { withDatabase } from '../../base/database.js';
import { withBundle } from '../../base/files/bundle.js';
import type { RowOf } from '../../base/sql-files.js';
import { readSchema } from '../../base/table-definitions.js';
import type { Feed } from '../../formats/avinor/fields.js';
import { load } from '../../formats/avinor/load.js';
import { SqlSteps } from '../../pipeline/sql-steps.js';
import type { Settings } from '../../settings/definitions.js';
import { resourcesOf } from '../../settings/resources.js';
import { sqlFor } from '../legs/stage.js';
import { storeReference } from '../load/reference.js';

export type StatusRow = RowOf<'stages/fetch/status_rows.sql'>;

/** What a dump holds, as far as that decides whether an airport's file must be borrowed, or can be lent. */
export interface Survey {
  feed: Feed;
  /** The airports whose data looks missing, each with what shows it. */
  missing: Map<string, string>;
  rowsByFile: Map<string, number>;
  /** The last time that it lists, in milliseconds. */
  endsAt: number | null;
  /** Empty for the scheduled feed. The status feed is only a few weeks long, so its rows fit in memory. */
  statusRows: StatusRow[];
}

/** Reads a dump as the stages `load` and `legs` would, in memory. */
export const survey = (dump: string, settings: Settings, signal?: AbortSignal): Promise<Survey> =>
  withDatabase(resourcesOf(settings, undefined, signal), async (database) => {
    await database.run("attach ':memory:' as source; attach ':memory:' as target");
    await storeReference(database, { ...settings, stopRegister: null, extraFlights: null });
    const feed = (await withBundle(dump, (bundle) => load(bundle, database, () => {}))).feed as Feed;
    await (await SqlSteps.begin(database, [readSchema('schemas/legs.sql')])).fill(sqlFor(feed, false));
    const gaps = await database.rowsOf('stages/fetch/missing_airports.sql', { least: settings.missingAirportRows });
    const files = await database.tableRows('source.dump_files');
    return {
      feed,
      missing: new Map(gaps.map(({ airport, sign }) => [airport, sign])),
      rowsByFile: new Map(files.map(({ file, row_count }) => [file, row_count])),
      endsAt: (await database.rowOf('stages/fetch/last_time.sql')).instant,
      statusRows: await database.rowsOf('stages/fetch/status_rows.sql'),
    };
  });
