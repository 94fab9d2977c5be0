import { withDatabase } from '../../base/database.js';
import { withBundle } from '../../base/files/bundle.js';
import { readSchema } from '../../base/table-definitions.js';
import type { Feed } from '../../formats/avinor/fields.js';
import { load } from '../../formats/avinor/load.js';
import { SqlSteps } from '../../pipeline/sql-steps.js';
import type { Settings } from '../../settings/definitions.js';
import { resourcesOf } from '../../settings/resources.js';
import { sqlFor } from '../legs/stage.js';
import { gapsIn } from '../legs/warnings.js';
import { storeReference } from '../load/reference.js';

export interface StatusRow {
  airport: string;
  unique_id: string;
  flight_id: string;
  side: string;
  instant: number;
}

/** What the legs stage makes of a dump. */
export interface Survey {
  feed: Feed;
  /** The airports whose data looks missing, each with what shows it. */
  missing: Map<string, string>;
  rowsByFile: Record<string, number>;
  /** Its last time, in milliseconds. */
  endsAt: number | null;
  /** Those of the status feed, which is never more than a few weeks long. */
  statusRows: StatusRow[];
}

export const survey = (dump: string, settings: Settings, signal?: AbortSignal): Promise<Survey> =>
  withDatabase(resourcesOf(settings, undefined, signal), async (database) => {
    await database.run("attach ':memory:' as source; attach ':memory:' as target");
    await storeReference(database, { ...settings, stopRegister: null, extraFlights: null });
    const feed = (await withBundle(dump, (bundle) => load(bundle, database, () => {}))).feed as Feed;
    await (await SqlSteps.begin(database, [readSchema('schemas/legs.sql')])).fillSideBySide(sqlFor(feed, false));
    const gaps = await gapsIn(database, feed, settings.missingAirportRows);
    return {
      feed,
      missing: new Map(gaps.map(({ airport, sign }) => [airport, sign])),
      ...(await database.row<Pick<Survey, 'rowsByFile' | 'endsAt'>>(`
        select
          (select json_group_object(file, row_count) from source.dump_files) as rowsByFile,
          (select epoch_ms(max(if(side = 'arrival', arrives_at, departs_at))) from target.listings) as endsAt`)),
      statusRows: await database.rows(`
        select distinct root_airport as airport, status_rows.unique_id, flight_id, side, epoch_ms(target.feed_instant(schedule_time)) as instant
        from source.status_rows join target.status_events using (row_id) where unreadable is null order by all`),
    };
  });
