import { sqlFile } from '../../../support/sql.js';

sqlFile(
  'stages/import/taken_ids.sql',
  {},
  {
    'a plain id is told apart from the Nordic id that it would become, within its own type': {
      given: { imported_lines: 'id\nABC:Line:12\n12\n13', imported_zones: 'id\nABC:Line:13' },
      query: "select target.object_id('ABC', 'Line', id) as id from target.imported_lines",
      rows: 'id\nABC:Line:12\nABC:Line:12-in-c20ad4\nABC:Line:13',
    },
    'journeys are not listed if all their ids have the Nordic form': {
      given: { imported_journeys: 'id | block_id\nABC:ServiceJourney:1 | ABC:Block:1' },
      rows: 'object_type | id\nBlock | ABC:Block:1',
    },
  },
);
