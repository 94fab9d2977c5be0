// A delivery's origin is what it was made from: Avinor's flights, or an imported timetable (GTFS, NeTEx or a merge).
import type { Database } from '../../base/database.js';
import { factsOf, type StageRecords } from '../../pipeline/stage.js';
import type { ProfileName } from '../../settings/definitions.js';
import type { Account } from '../../validation/report/overview.js';
import { explanationOf as whyLeftOut } from '../import/reasons.js';
import { importFacts } from '../import/stage.js';
import { explanationOf as whyDropped } from '../legs/reasons.js';
import { legs } from '../legs/stage.js';

/** What the validate stage does differently for a delivery of flights, and for one made from another timetable. */
export interface Origin {
  /** The profile to validate under, unless the setting names one. */
  profile: ProfileName;
  /** Whether schemas/delivery.xsd, rutefly's own schema, describes its deliveries. */
  isOwn: boolean;
  /** A query of the input's own timestamp. */
  timeQuery: string;
  /** How much of the input was published, and why the rest was not. */
  account(records: StageRecords): Account;
}

export const FLIGHTS: Origin = {
  profile: 'entur',
  isOwn: true,
  timeQuery: 'select max(target.feed_instant(feed_time)) from source.dump_files',
  account(records: StageRecords): Account {
    const dropped = Object.entries(factsOf(legs, records)?.dropped ?? {});
    const published = dropped.reduce((rest, [, rows]) => rest - rows, records.load?.rowsOut ?? 0);
    const fates = dropped.map(([reason, rows]) => ({ label: reason, meaning: whyDropped(reason), rows }));
    return {
      unit: 'row',
      isFromAvinor: true,
      rows: [{ label: 'published', meaning: 'in a leg of the delivery', rows: published }, ...fates],
      notCarried: {},
    };
  },
};

export const IMPORTED: Origin = {
  profile: 'nordic',
  isOwn: false,
  timeQuery: 'select published_at from target.imported_dataset',
  account(records: StageRecords): Account {
    const { leftOut = {}, notCarried = {} } = importFacts(records) ?? {};
    const fates = Object.entries(leftOut).map(([label, rows]) => ({
      label,
      meaning: whyLeftOut(label) ?? 'left out',
      rows,
    }));
    return {
      unit: 'journey',
      isFromAvinor: false,
      rows: [{ label: 'published', meaning: 'in the delivery', rows: records.import?.rowsOut ?? 0 }, ...fates],
      notCarried,
    };
  },
};

export async function originOf(database: Database): Promise<Origin> {
  const isFlights = (await database.count('target.dataset where is_flights')) > 0;
  return isFlights ? FLIGHTS : IMPORTED;
}
