import type { Database } from '../../base/database.js';
import type { Place, Places } from '../../formats/netex/stop-register.js';
import { factsOf, type StageRecords } from '../../pipeline/stage.js';
import type { Choices } from '../../validation/any-delivery.js';
import type { Account } from '../../validation/report/overview.js';
import { importFacts } from '../import/stage.js';
import { REASONS, type Reason } from '../legs/reasons.js';
import { legs } from '../legs/stage.js';

/** What the validate stage must know about where a delivery came from. */
interface Origin {
  choices(database: Database): Promise<Choices>;
  account(records: StageRecords): Account;
}

async function places(database: Database, query: string): Promise<Places> {
  const rows = await database.rows<Place>(query);
  return new Map(
    rows.map((row) => [row.id, Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)) as Place]),
  );
}

const FLIGHTS: Origin = {
  async choices(database: Database): Promise<Choices> {
    const register = await places(database, 'from source.register_places');
    const expected = {
      LINE_3: 'Flights have numbers, but their lines do not.',
      DUPLICATE_LINE_NAME: 'A line is named after its end airports, and several airlines fly between the same two.',
    };
    return { isOwn: true, expected, register: register.size > 0 ? register : undefined };
  },
  account(records: StageRecords): Account {
    const dropped = Object.entries(factsOf(legs, records)?.dropped ?? {}) as [Reason, number][];
    const published = dropped.reduce((rest, [, rows]) => rest - rows, records.load?.rowsOut ?? 0);
    const fates = dropped.map(([reason, rows]) => ({ label: reason, meaning: REASONS[reason], rows }));
    return {
      unit: 'row',
      isFromAvinor: true,
      rows: [{ label: 'published', meaning: 'in a leg of the delivery', rows: published }, ...fates],
    };
  },
};

const OF_ENTUR = "This concerns only Entur's registers and codespaces.";
const NO_ADDRESS = 'The input gives no web address, which only Entur asks for. The setting authorityUrl supplies one.';

const IMPORTED: Origin = {
  choices: async (database) => ({
    codespace: (await database.row<{ codespace: string }>('from target.dataset')).codespace,
    // The timetable's own quays stand in for the register, so any other dangling reference is still an error.
    register: await places(database, 'select quay_id as id, name, latitude, longitude from target.stops'),
    expected: {
      NETEX_ID_4: OF_ENTUR,
      HIGH_SPEED: "These are the input's own times and places.",
      AUTHORITY_4: NO_ADDRESS,
      AUTHORITY_5: NO_ADDRESS,
    },
  }),
  account(records: StageRecords): Account {
    const fates = Object.entries(importFacts(records)?.leftOut ?? {}).map(([label, rows]) => ({
      label,
      meaning: 'left out',
      rows,
    }));
    return {
      unit: 'journey',
      isFromAvinor: false,
      rows: [{ label: 'published', meaning: 'in the delivery', rows: records.import?.rowsOut ?? 0 }, ...fates],
    };
  },
};

export const ORIGINS = { flights: FLIGHTS, timetable: IMPORTED };
