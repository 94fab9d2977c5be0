import { factsOf, type StageRecords } from '../../pipeline/stage.js';
import type { ProfileName } from '../../settings/definitions.js';
import type { Account } from '../../validation/report/overview.js';
import { explanationOf } from '../import/reasons.js';
import { importFacts } from '../import/stage.js';
import { REASONS, type Reason } from '../legs/reasons.js';
import { legs } from '../legs/stage.js';

/** What the validate stage must know about where a delivery came from. */
export interface Origin {
  /** Unless the setting says otherwise. */
  profile: ProfileName;
  /** Whether the contract schema describes its deliveries. */
  isOwn: boolean;
  /** A query of the input's own time. */
  time: string;
  account(records: StageRecords): Account;
}

const FLIGHTS: Origin = {
  profile: 'entur',
  isOwn: true,
  time: 'select max(target.feed_instant(feed_time)) from source.dump_files',
  account(records: StageRecords): Account {
    const dropped = Object.entries(factsOf(legs, records)?.dropped ?? {}) as [Reason, number][];
    const published = dropped.reduce((rest, [, rows]) => rest - rows, records.load?.rowsOut ?? 0);
    const fates = dropped.map(([reason, rows]) => ({ label: reason, meaning: REASONS[reason], rows }));
    return {
      unit: 'row',
      isFromAvinor: true,
      rows: [{ label: 'published', meaning: 'in a leg of the delivery', rows: published }, ...fates],
      notCarried: {},
    };
  },
};

const IMPORTED: Origin = {
  profile: 'nordic',
  isOwn: false,
  time: 'select published_at from target.imported_dataset',
  account(records: StageRecords): Account {
    const { leftOut = {}, notCarried = {} } = importFacts(records) ?? {};
    const fates = Object.entries(leftOut).map(([label, rows]) => ({
      label,
      meaning: explanationOf(label) ?? 'left out',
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

export const ORIGINS = { flights: FLIGHTS, timetable: IMPORTED };
