import { sqlFile } from '../../support/sql.js';

const shared = {
  given: { chain_settings: { max_layover_seconds: 3 * 3600 } },
  defaults: { legs: { airline: 'WF', flight_number: '1', suffix: '' } },
};

sqlFile('stages/chains/leg_links.sql', shared, {
  'a leg continues the one that landed at its origin, also on a round trip and over midnight': {
    given: {
      legs: `
      leg_id | origin | destination | departs_at       | arrives_at
      3      | BOO    | RET         | 22:00            | 22:30
      2      | RET    | BOO         | 23:00            | 23:50
      1      | BOO    | RET         | 2026-01-13 00:10 | 2026-01-13 00:40`,
    },
    rows: `
      leg_id | previous_leg_id
      2      | 3
      1      | 2`,
  },
  'the layover is from nothing up to, but not including, the limit': {
    given: {
      legs: `
      leg_id | origin | destination | departs_at | arrives_at
      1      | BOO    | RET         | 01:00      | 02:00
      2      | RET    | LKN         | 02:00      | 03:00
      3      | LKN    | SVJ         | 05:59:59   | 07:00
      4      | SVJ    | EVE         | 10:00      | 11:00
      5      | EVE    | TOS         | 10:59:59   | 12:00`,
    },
    rows: `
      leg_id | previous_leg_id
      2      | 1
      3      | 2`,
  },
  'another airline, number, suffix or airport is not continued': {
    given: {
      legs: `
      leg_id | airline | flight_number | suffix | origin | destination | departs_at | arrives_at
      1      | WF      | 1             | ''     | BOO    | RET         | 07:00      | 08:00
      2      | SK      | 1             | ''     | RET    | LKN         | 08:30      | 09:00
      3      | WF      | 01            | ''     | RET    | LKN         | 08:30      | 09:00
      4      | WF      | 1             | A      | RET    | LKN         | 08:30      | 09:00
      5      | WF      | 1             | ''     | SVJ    | LKN         | 08:30      | 09:00`,
    },
    rows: [],
  },
  'the later of two arrivals is continued first, and the earlier by the next departure': {
    given: {
      legs: `
      leg_id | origin | destination | departs_at | arrives_at
      1      | BOO    | RET         | 07:00      | 08:00
      2      | SVJ    | RET         | 06:00      | 08:10
      3      | RET    | LKN         | 08:30      | 09:00
      4      | RET    | EVE         | 08:40      | 09:10`,
    },
    rows: `
      leg_id | previous_leg_id
      3      | 2
      4      | 1`,
  },
  'an arrival is continued once, and a departure before it takes nothing': {
    given: {
      legs: `
      leg_id | origin | destination | departs_at | arrives_at
      1      | RET    | SVJ         | 06:00      | 06:30
      2      | BOO    | RET         | 07:00      | 08:00
      3      | RET    | LKN         | 08:30      | 09:00
      4      | RET    | EVE         | 08:40      | 09:10`,
    },
    rows: { leg_id: 3, previous_leg_id: 2 },
  },
  'of two that land together the first to have left is continued, by the first to land of two that leave together': {
    given: {
      legs: `
      leg_id | flight_number | origin | destination | departs_at | arrives_at
      1      | 1             | BOO    | RET         | 07:30      | 08:00
      2      | 1             | SVJ    | RET         | 07:00      | 08:00
      3      | 1             | RET    | LKN         | 08:30      | 09:00
      4      | 2             | BOO    | RET         | 07:00      | 08:00
      5      | 2             | RET    | EVE         | 08:30      | 09:30
      6      | 2             | RET    | LKN         | 08:30      | 09:00`,
    },
    rows: `
      leg_id | previous_leg_id
      3      | 2
      6      | 4`,
  },
  'the limit is the setting': {
    given: {
      chain_settings: { max_layover_seconds: 600 },
      legs: `
        leg_id | origin | destination | departs_at | arrives_at
        1      | BOO    | RET         | 07:00      | 08:00
        2      | RET    | LKN         | 08:09      | 09:00
        3      | LKN    | SVJ         | 09:10      | 10:00`,
    },
    rows: { leg_id: 2, previous_leg_id: 1 },
  },
});

/** Legs 1 to `length`, each continuing the one before. */
function chainOf(length) {
  const legs = Array.from({ length }, (_, index) => ({ leg_id: index + 1 }));
  return { legs, leg_links: legs.slice(1).map(({ leg_id }) => ({ leg_id, previous_leg_id: leg_id - 1 })) };
}

sqlFile(
  'stages/chains/chain_legs.sql',
  {},
  {
    'each leg is in one chain, which has the id of its first leg': {
      given: {
        legs: [1, 2, 3, 4].map((leg_id) => ({ leg_id })),
        leg_links: `
        leg_id | previous_leg_id
        1      | 3
        2      | 1`,
      },
      rows: `
      chain_id | position | leg_id
      3        | 1        | 3
      3        | 2        | 1
      3        | 3        | 2
      4        | 1        | 4`,
    },
    'a chain of 201 legs is refused': {
      given: chainOf(201),
      fails: 'The flight that starts in row 1 goes on for more than the limit of 200 legs',
    },
  },
);

sqlFile('stages/chains/chains.sql', shared, {
  'a chain lists its stops in order, and its times in seconds from the first departure': {
    given: {
      legs: `
        leg_id | origin | destination | departs_at       | arrives_at
        1      | LKN    | BOO         | 2026-01-13 00:20 | 2026-01-13 01:00
        2      | RET    | LKN         | 23:40            | 2026-01-13 00:05
        3      | BOO    | RET         | 23:00            | 23:25
        4      | OSL    | TOS         | 07:00            | 09:00`,
      leg_links: [{ leg_id: 1 }, { leg_id: 2 }],
      chain_legs: `
        chain_id | position | leg_id
        3        | 3        | 1
        3        | 2        | 2
        3        | 1        | 3
        4        | 1        | 4`,
    },
    rows: `
      chain_id | airline | flight_number | departs_at | stops                | timing
      3        | WF      | 1             | 23:00      | [BOO, RET, LKN, BOO] | [0, 1500, 2400, 3900, 4800, 7200]
      4        | WF      | 1             | 07:00      | [OSL, TOS]           | [0, 7200]`,
  },
});

sqlFile('stages/chains/chain_breaks.sql', shared, {
  'a leg that starts a chain soon after another of its number says why': {
    given: {
      legs: `
      leg_id | flight_number | suffix | origin | destination | departs_at | arrives_at
      1      | 1             | ''     | BOO    | RET         | 07:00      | 08:00
      2      | 1             | ''     | SVJ    | LKN         | 08:30      | 09:00
      3      | 2             | ''     | BOO    | RET         | 07:00      | 08:00
      4      | 2             | A      | RET    | LKN         | 08:30      | 09:00
      5      | 3             | ''     | BOO    | RET         | 07:00      | 08:00
      6      | 3             | ''     | RET    | LKN         | 07:59      | 09:00
      7      | 4             | ''     | BOO    | RET         | 07:00      | 08:00
      8      | 4             | ''     | RET    | LKN         | 11:00      | 12:00
      9      | 5             | ''     | BOO    | RET         | 07:00      | 08:00
      10     | 5             | ''     | RET    | LKN         | 10:59      | 12:00`,
    },
    rows: `
      leg_id | other_leg_id | reason
      2      | 1            | other_airport
      4      | 3            | other_suffix
      6      | 5            | overlap
      8      | 7            | long_layover
      10     | 9            | not_linked`,
  },
  'a leg is held against the last to land at its origin, and not against a later one elsewhere': {
    given: {
      legs: `
        leg_id | origin | destination | departs_at | arrives_at
        1      | BOO    | RET         | 07:00      | 08:00
        2      | RET    | LKN         | 08:30      | 09:00
        3      | RET    | EVE         | 09:30      | 10:00`,
      leg_links: { leg_id: 2, previous_leg_id: 1 },
    },
    rows: { leg_id: 3, other_leg_id: 1, reason: 'continued_by_other' },
  },
  'an arrival that a later one has displaced names the departure that it lost': {
    given: {
      legs: `
        leg_id | origin | destination | departs_at | arrives_at
        1      | BOO    | RET         | 07:00      | 08:00
        2      | SVJ    | RET         | 07:30      | 08:10
        3      | RET    | LKN         | 08:30      | 09:00`,
      leg_links: { leg_id: 3, previous_leg_id: 2 },
    },
    rows: `
      leg_id | other_leg_id | reason
      1      | 3            | lost_to_other_arrival
      2      | 1            | other_airport`,
  },
  'a leg 12 hours after the last landing is a new flight, and needs no reason': {
    given: {
      legs: `
      leg_id | flight_number | origin | destination | departs_at | arrives_at
      1      | 1             | BOO    | RET         | 07:00      | 08:00
      2      | 1             | RET    | LKN         | 20:00      | 21:00
      3      | 2             | BOO    | RET         | 07:00      | 08:00
      4      | 2             | RET    | LKN         | 19:59      | 21:00`,
    },
    rows: { leg_id: 4, other_leg_id: 3, reason: 'long_layover' },
  },
  'a long limit looks back twice as far as itself': {
    given: {
      chain_settings: { max_layover_seconds: 8 * 3600 },
      legs: `
        leg_id | origin | destination | departs_at | arrives_at
        1      | BOO    | RET         | 01:00      | 02:00
        2      | RET    | LKN         | 17:59      | 19:00`,
    },
    rows: { leg_id: 2, other_leg_id: 1, reason: 'long_layover' },
  },
});
