import { sqlFile } from '../../support/sql.js';

// The steps of a comparison that put a part of one timetable in words.

sqlFile(
  'timetable/compare/notice_texts.sql',
  { store: 'target' },
  {
    'each list of notices on a line, a call or a journey has its texts once, in their own order': {
      given: {
        notices: [
          { id: 'a', text: 'School days' },
          { id: 'b', text: 'Book ahead' },
        ],
        lines: [{ notice_ids: '[a, b]' }, { notice_ids: null }],
        pattern_stops: { notice_ids: '[a]' },
        journeys: [{ notice_ids: '[a, b]' }, { notice_ids: '[b]' }],
      },
      rows: `
        notice_ids | notices
        [a, b]     | Book ahead / School days
        [a]        | School days
        [b]        | Book ahead`,
    },
  },
);

const SHORT_IDS = ['T:Stop:b', 'T:Journey:J', 'T:Line:L', 'T:StopPlace:hub', ...'KLMNOP'].map((id) => ({
  id,
  short_id: id.split(':').at(-1),
}));

const toLines = (from_quay_id, lines) => [...lines].map((to_line_id) => ({ from_quay_id, to_line_id }));

sqlFile(
  'timetable/compare/stop_transfers.sql',
  {
    store: 'target',
    setup: `
      create table side_short_ids (id varchar, short_id varchar);
      create table split_lines (line_id varchar, whole_id varchar)`,
    after: ['timetable/views.sql'],
    given: { stops: { id: 'T:Stop:b', quay_id: 'B' }, side_short_ids: SHORT_IDS },
    defaults: { transfers: { from_quay_id: 'A', to_quay_id: 'B', kind: 'recommended' } },
  },
  {
    'the transfers from a place are told without codespaces, and their terms apart': {
      given: {
        transfers: [
          { kind: 'minimum_time', minimum_seconds: 120 },
          {
            from_journey_id: 'T:Journey:J',
            to_line_id: 'T:Line:L',
            is_guaranteed: true,
            longest_wait: 300,
            priority: 2,
          },
          {
            from_quay_id: null,
            from_stop_place_id: 'S',
            to_quay_id: null,
            to_stop_place_id: 'T:StopPlace:hub',
            kind: 'forbidden',
          },
        ],
      },
      rows: `
        place_id | transfers                                            | terms
        A        | from J to L at b guaranteed; to b minimum time 120 s | from J to L at b waits 300 s priority 2
        S        | to hub forbidden                                     |`,
    },
    'more than four are told by their number and a hash, which is the same for the same transfers': {
      given: {
        transfers: [
          ...toLines('four', 'KLMN'),
          ...toLines('five', 'KLMNO'),
          ...toLines('same', 'ONMLK'),
          ...toLines('other', 'KLMNP'),
        ],
      },
      query:
        'select list(place_id order by place_id) as places, transfers[1:3] as start from own_rows group by transfers',
      rows: [
        { places: '[four]', start: 'to ' },
        { places: '[five, same]', start: '5 (' },
        { places: '[other]', start: '5 (' },
      ],
    },
  },
);
