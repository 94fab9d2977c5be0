// What `explain` tells of GTFS, NeTEx or a merge. With --json it prints these as they are.
// A `place` is where something stands in the input, such as a file and a row. The delivery is the NeTEx zip that is
// made.

/** What a fix, which is a SQL file of the user's, did to a row of a source table. */
export interface Fixed {
  fix: string;
  table: string;
  change: string;
}

/** A journey as the delivery has it. */
export interface PublishedJourney {
  id: string;
  file: string;
  calls: { stop: string; time: string }[];
  days: number;
  dates: string[];
  /** Set if a date was asked for. */
  runsOnDate?: boolean;
}

/** A trip or journey as the input has it. */
export interface InputJourney {
  id: string;
  place: string | null;
  line: string | null;
  /** Why it was left out, if it was. */
  reason: string | null;
  detail: string | null;
  /** The first few of the journeys that it became. Headways or another time zone can make several of one. */
  published: PublishedJourney[];
  /** How many journeys it became. */
  runs: number;
  /** Why it does not run on the date that was asked for. */
  whyNotOnDate?: string;
}

/** A route or line as the input has it. */
export interface InputLine {
  id: string;
  name: string | null;
  place: string | null;
  /** Its id in the delivery. This and `file` are null if none of its journeys is kept. */
  lineId: string | null;
  file: string | null;
  journeys: number;
  leftOut: { reason: string; total: number; example: string }[];
}

export interface ImportedStory {
  name: string;
  date?: string;
  lines: InputLine[];
  /** The first few of the journeys that go by the name. */
  journeys: InputJourney[];
  /** How many journeys go by the name. */
  matches: number;
  fixes: Fixed[];
}
