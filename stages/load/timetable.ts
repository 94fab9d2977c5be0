import type { Database } from '../../base/database.js';
import { passedOver, withBundle } from '../../base/files/bundle.js';
import { defineTables } from '../../base/table-definitions.js';
import { loadGtfs } from '../../formats/gtfs/load.js';
import { loadNetex } from '../../formats/netex/read/load.js';
import type { StageContext } from '../../pipeline/stage.js';
import type { TimetableFormat } from '../import/derive.js';
import { storeExtras } from '../import/store-extras.js';
import type { Loaded } from './load.js';

/** Loads a GTFS feed or a NeTEx delivery into the source store. */
export const loadTimetable = (
  path: string,
  format: TimetableFormat,
  database: Database,
  { draft, progress }: StageContext,
): Promise<Loaded> =>
  withBundle(path, async (bundle) => {
    await defineTables(database, format);
    const extras = await (format === 'gtfs'
      ? loadGtfs(bundle, database, draft.folder, progress)
      : loadNetex(bundle, database, progress));
    await storeExtras(database, extras);
    return {
      rowsOut: extras.rows,
      facts: { format, files: extras.files.length, passedOver: passedOver(bundle, extras.files), isSynthetic: false },
    };
  });
