// What each journey planner does not read of what we write. This is the only statement of that: the summaries of a run
// and of an export, the report and the table in docs/reference/planners.md all come from it.
//
// The facts are from the source of OpenTripPlanner 2 and of nigiri, which loads timetables for MOTIS.
// What a format has no place for at all is in carried/columns.ts instead.
import type { OutputFormatName } from '../formats.js';

export const PLANNERS = ['OpenTripPlanner', 'MOTIS'] as const;

export type Planner = (typeof PLANNERS)[number];

export interface Limit {
  /** Its name in the summary, after "will not read". */
  what: string;
  /** What follows for the traveller, for the docs. */
  effect: string;
  /** The formats in which each planner has this limit. */
  formats: Partial<Record<Planner, OutputFormatName[]>>;
  /** The rows that are not read, as what follows `from` in a query of the timetable and of views.sql. */
  rows: string;
  /** Set if travellers may be stranded or misled. The summary then names some rows, by their column `label`. */
  isNamed?: boolean;
}

const IN_BOTH_PROFILES: Limit['formats'] = { OpenTripPlanner: ['netex', 'epip'] };
const IN_NORDIC: Limit['formats'] = { OpenTripPlanner: ['netex'] };
const IN_EPIP: Limit['formats'] = { OpenTripPlanner: ['epip'] };
const MOTIS: Limit['formats'] = { MOTIS: ['epip'] };

const ZONES = {
  what: 'tariff zones of stops whose station has others too',
  effect: 'The stop has no zone, since zones are read only from the stop place.',
};

/** The gravest come first. */
export const LIMITS: Limit[] = [
  {
    what: 'lines of unknown mode',
    effect: 'The line and all its journeys are dropped.',
    formats: IN_BOTH_PROFILES,
    rows: 'labelled_lines where not is_known',
    isNamed: true,
  },
  {
    what: 'journeys of unknown mode',
    effect: 'The journey is dropped.',
    formats: IN_BOTH_PROFILES,
    rows: 'journeys_of_unknown_mode',
    isNamed: true,
  },
  {
    what: 'stops without a position',
    effect: 'Each journey that serves the stop is dropped.',
    formats: IN_NORDIC,
    rows: 'labelled_stops where not is_placed',
    isNamed: true,
  },
  {
    what: 'the mode of miscellaneous routes',
    effect: 'A route of a type from 1600 to 1799 is taken for a bus.',
    formats: { OpenTripPlanner: ['gtfs'] },
    rows: 'labelled_lines where id in (select line_id from route_ids where route_type between 1600 and 1799)',
    isNamed: true,
  },
  {
    what: 'the right times of journeys at a clock change',
    effect: 'Each time is read as local time, so the times on one side of the clock change are an hour wrong.',
    formats: MOTIS,
    rows: 'journeys_off_the_clock',
    isNamed: true,
  },
  {
    what: 'bans on changing that are not between two journeys',
    effect: 'The planner may propose the forbidden change.',
    formats: IN_NORDIC,
    rows: "labelled_transfers where kind = 'forbidden' and not is_interchange",
    isNamed: true,
  },
  {
    what: 'the stops of transfers in one vehicle in mid-journey',
    effect: 'The planner joins the end of the first journey to the start of the second.',
    formats: MOTIS,
    rows: 'seated_on_the_way',
    isNamed: true,
  },
  {
    what: 'transfers that are not between two journeys',
    effect: 'The planner uses its own times for walking and changing, and knows of no guarantee.',
    formats: IN_NORDIC,
    rows: "labelled_transfers where kind != 'forbidden' and not is_interchange",
  },
  {
    what: 'transfers between places',
    effect: 'The planner uses its own times for walking and changing.',
    formats: { ...IN_EPIP, ...MOTIS },
    rows: "labelled_transfers where kind != 'forbidden' and is_connection",
  },
  {
    what: 'minimum times of transfers between two journeys',
    effect: 'The planner uses its own time for changing.',
    formats: { ...IN_BOTH_PROFILES, ...MOTIS },
    rows: "labelled_transfers where kind != 'forbidden' and is_interchange and minimum_seconds > 0",
  },
  {
    what: 'longest waits of transfers that are not guaranteed',
    effect: 'The onward journey is not expected to wait.',
    formats: IN_NORDIC,
    rows: 'labelled_transfers where is_interchange and longest_wait is not null and is_guaranteed is not true',
  },
  {
    what: 'blocks',
    effect: 'Travellers stay seated from one journey to the next only where a transfer says so.',
    formats: IN_NORDIC,
    rows: 'blocks',
  },
  { ...ZONES, formats: IN_NORDIC, rows: 'stops_with_own_zones(nordic_parts)' },
  { ...ZONES, formats: IN_EPIP, rows: 'stops_with_own_zones(epip_parts)' },
  {
    what: "names of stops that are not their station's",
    effect: "The stop is shown with its station's name.",
    formats: IN_BOTH_PROFILES,
    rows: 'labelled_stops where has_own_name',
  },
  {
    what: 'numbers of journeys',
    effect: 'The journey has no number, since EPIP has no `PublicCode` for it.',
    formats: IN_EPIP,
    rows: 'journeys where public_code is not null',
  },
  {
    what: 'numbers of journeys that give no integer',
    effect: 'The journey has the number 0.',
    formats: MOTIS,
    rows: 'journeys_without_integer',
  },
  {
    what: 'directions of patterns',
    effect: 'The direction is unknown, since it is read only from a `Route`.',
    formats: IN_EPIP,
    rows: 'patterns where direction is not null',
  },
  {
    what: 'shapes between stops',
    effect: 'The map does not follow the shape.',
    formats: { ...IN_EPIP, ...MOTIS },
    rows: 'links where points is not null',
  },
  {
    what: 'signs with vias',
    effect: 'The sign is shown without its vias.',
    formats: { ...IN_EPIP, ...MOTIS },
    rows: 'destinations where len(via_ids) > 0',
  },
  {
    what: 'notices',
    effect: 'The notice is not shown.',
    formats: IN_EPIP,
    rows: 'notices',
  },
  {
    what: 'notices of lines and journeys',
    effect: 'The notice is not shown. Only notices of calls are.',
    formats: MOTIS,
    rows: 'notices where id in (select unnest(notice_ids) from lines union select unnest(notice_ids) from journeys)',
  },
];
