import type { Places } from '../formats/netex/stop-register.js';

/** What a reader of a timetable finds besides its rows. */
export interface Extras {
  files: string[];
  rows: number;
  places: Places;
  /** How many there are of each thing that has no place in the timetable tables. */
  notCarried: Map<string, number>;
}
