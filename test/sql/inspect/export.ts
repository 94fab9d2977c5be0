import { sqlFile } from '../../support/sql.js';

sqlFile(
  'inspect/from_register.sql',
  {
    store: 'target',
    setup: 'create table memory.register as from source.register_places',
    given: {
      'memory.register': `
      id | stop_place_id | name    | latitude | longitude | public_code | wheelchair_access
      Q  | S             | Quay    | 60       | 10        | A           | true
      S  |               | Central | 61       | 11        |             | partial
      T  |               | Port    | 62       | 12        |             |
      U  |               | Hill    | 63       | 13        |             |`,
    },
  },
  {
    'a stop without a position takes the place of its quay, and the details that it lacks': {
      given: {
        stops: `
        id | quay_id | latitude | stop_place_id | platform_code | wheelchair_access
        a  | Q       |          |               |               |
        b  | Q       |          | old           | B             | false
        c  | Q       | 50       |               |               |
        d  | other   |          | old           |               |`,
      },
      query: 'from stops',
      rows: `
        id | latitude | longitude | stop_place_id | stop_place_name | platform_code | wheelchair_access
        a  | 60       | 10        | S             | Central         | A             | true
        b  | 60       | 10        | S             | Central         | B             | false
        c  | 50       |           |               |                 |               |
        d  |          |           | old           |                 |               |`,
    },
    'the stop place of a stop is added, unless the timetable describes it': {
      given: {
        stops: [{ quay_id: 'Q' }, { quay_id: 'Q' }, { stop_place_id: 'T' }],
        stop_places: { id: 'T', latitude: 50 },
      },
      query: 'from stop_places',
      rows: `
        id | latitude | wheelchair_access
        S  | 61       | partial
        T  | 50       |`,
    },
  },
);
