// Tells whether the inputs of a merge connect: their dates, where they meet, and the journeys that several of them have.
import type { Database } from '../../../base/database.js';

export interface MergeInputFacts {
  name: string;
  /** On how many dates it has a journey. */
  dates: number;
  firstDate: string;
  lastDate: string;
  /** The quays at which its journeys call in the merged timetable. */
  stops: number;
  stopsWithoutPosition: number;
}

export interface MeetingPlace {
  stop: string;
  otherStop: string;
  /** `shared` for one stop, `walk` for two within a walk, or `transfer` for two that only the user's table joins. */
  kind: string;
  metres: number | null;
}

export interface Meeting {
  input: string;
  otherInput: string;
  /** At how many places they meet. `places` has the first hundred. */
  count: number;
  places: MeetingPlace[];
}

/** The journeys of an input that an earlier one has too. */
export interface Duplicates {
  input: string;
  earlierInput: string;
  journeys: number;
  /** Each journey counts for each date on which the earlier input has it. */
  datedJourneys: number;
  example: string;
}

export interface MergeFacts {
  inputs: MergeInputFacts[];
  /** The dates on which every input has a journey. */
  overlap: { dates: number; firstDate: string | null; lastDate: string | null };
  meetings: Meeting[];
  /** How many walks between inputs the user's table of transfers does not have. */
  proposedTransfers: number;
  duplicates: Duplicates[];
  dropsDuplicates: boolean;
}

export const mergeFacts = async (database: Database): Promise<MergeFacts> => ({
  inputs: await database.rowsOf('formats/merged/account/inputs.sql'),
  overlap: await database.rowOf('formats/merged/account/overlap.sql'),
  meetings: await database.rowsOf('formats/merged/account/meetings.sql'),
  proposedTransfers: await database.count("target.proposed_transfers where remark = 'Proposed'"),
  duplicates: await database.rowsOf('formats/merged/account/duplicates.sql'),
  dropsDuplicates: (await database.count('target.import_settings where drops_duplicates')) > 0,
});

/** How two inputs meet at a place, such as "172 m apart". */
export function howTheyMeet({ kind, metres }: MeetingPlace): string {
  if (kind === 'shared') return 'shared';
  if (kind === 'transfer') return 'joined by your transfer';
  return metres === null ? 'in one stop place' : `${metres} m apart`;
}

/** "Oslo S" if both inputs call it so, and else both names. */
export const placeName = ({ stop, otherStop }: MeetingPlace): string =>
  stop === otherStop ? stop : `${stop} and ${otherStop}`;
