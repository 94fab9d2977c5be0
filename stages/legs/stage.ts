// Describes the legs stage to the pipeline, and legs.ts does its work. A leg is one take-off and landing of a flight.
import { readSchema, type Schema } from '../../base/table-definitions.js';
import type { Feed } from '../../formats/avinor/fields.js';
import { defineStage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import { fixDigests } from '../fixes/files.js';
import type { Reason } from './reasons.js';

/** An airport that has scheduled flights, and is neither in the airports table nor known to be abroad. */
export interface NewAirport {
  airport: string;
  airlines: string[];
  flightNumbers: string[];
  /** Each flight number counts once for each date. */
  flights: number;
  legs: number;
  firstDate: string;
  /** In the columns of data/airports.csv. The words in capitals are for the user to fill in. */
  rowToAdd: string;
}

export interface LegsFacts {
  /** How many rows of the feed are dropped for each reason, with the most common first. */
  dropped: Partial<Record<Reason, number>>;
  /** The airports whose rows are from an earlier dump. */
  borrowed?: { airport: string; cause: string; fetchedAt: string; endsAt: string }[];
  /** The rows that each fix changed or deleted. */
  fixes?: { fix: string; rows: number }[];
  /** How many of the legs are from `extraFlights`. */
  extraLegs?: number;
  /** Set if there are any. */
  newAirports?: NewAirport[];
}

const files = (...names: string[]): string[] => names.map((name) => `stages/legs/${name}.sql`);

/** For each of Avinor's two feeds, the files that fill `listings`, which has each row as the leg that it describes. */
export const LISTINGS = { scheduled: files('listings.scheduled'), status: files('status_events', 'listings.status') };
/** The files that add the user's own flights, from the setting extraFlights. */
const EXTRA = files('extra_legs', 'listings.extra');

/** The stage's SQL files for one dump, in order. */
export const sqlFor = (feed: Feed, hasExtraFlights: boolean): string[] => [
  ...LISTINGS[feed],
  ...(hasExtraFlights ? EXTRA : []),
  ...files('dropped_rows', 'legs', 'overlapping_legs', `airport_gaps.${feed}`),
];

/** What these find is told in the summary. The legs can be published all the same. */
export const TESTS = files(
  'tests/missing_airport',
  'tests/not_covered',
  'tests/unlisted_airline',
  'tests/new_airport',
  'tests/outside_validity',
  'tests/overlapping_legs',
  'tests/unreadable_rows',
);

export const schemas = (): Schema[] => [readSchema('schemas/legs.sql')];

export const legs = defineStage<LegsFacts>({
  name: 'legs',
  outputs: [FILES.target],
  work: new URL('legs.js', import.meta.url),
  schemas,
  sql: [...new Set([...sqlFor('scheduled', true), ...sqlFor('status', true)])],
  tests: TESTS,
  // A fix may read any table of the source.
  reads: (name) => name.startsWith('source.'),
  settings: ['maxUnreadable', 'missingAirportRows', 'fixes'],
  inputs: ({ settings }) => fixDigests(settings),
  counts: ['row', 'leg'],
});
