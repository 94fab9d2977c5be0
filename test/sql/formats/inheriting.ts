import { sqlFile } from '../../support/sql.js';

sqlFile(
  'formats/netex/read/inherit.sql',
  { defaults: { netex_journeys: { is_template: false } } },
  {
    'a dated journey with another departure is its journey, moved; one with the same is not': {
      given: {
        netex_journeys: { row_id: 1, id: 'J' },
        netex_passing_times: [1, 2].map((position) => ({ journey_row_id: 1, position, departure: `0${position}:00` })),
        netex_dated_journeys: `
        id   | journey_id | departure
        late | J          | 01:30
        same | J          | 01:00`,
      },
      query: `select id, departure, times from source.netex_journeys as journey
        join (select journey_row_id as row_id, list(departure // 60 order by position) as times from source.netex_passing_times group by all) using (row_id)`,
      rows: `
        id   | times
        J    | [60, 120]
        late | [90, 150]`,
    },
  },
);

sqlFile(
  'formats/netex/read/line_copies.sql',
  {},
  {
    'a line that is given twice has the conditions of both': {
      given: {
        netex_lines: ['[1]', '[2]'].map((validity_ids) => ({ id: 'L', validity_ids })),
        netex_validities: [1, 2].map((id) => ({ id, condition_id: `c${id}` })),
      },
      query:
        'select distinct condition_id from source.netex_lines join source.netex_validities as validities on [validities.id] = validity_ids',
      rows: [{ condition_id: 'c1' }, { condition_id: 'c2' }],
    },
  },
);

sqlFile(
  'formats/merged/import/import_losses.merged.sql',
  {},
  {
    'what two inputs say otherwise of one stop is counted, and what only one says is not': {
      given: {
        shared_stops: ['a', 'b'].map((id) => ({ id, shared_id: 'a' })),
        merged_stops: `
        id | name   | url | wheelchair_access
        a  | Centre | x   | true
        b  | Centre |     | false`,
      },
      rows: { total: 1 },
    },
  },
);
