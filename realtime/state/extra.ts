// Builds the ids, calls and default fields of extra journeys: those that a source reports and the timetable lacks.
import { digestText } from '../../base/digest.js';
import {
  type LiveCall,
  type LiveEvent,
  type LiveJourney,
  type LiveLine,
  type LiveStop,
  UNCHANGED,
} from '../../formats/live/live-journey.js';
import { type Catalog, stopOf } from '../plan/catalog.js';

/** A source's name as part of an id. One that must be respelt gets a hash, so that two never become one. */
export const idPart = (name: string): string =>
  /^[\w-]+$/.test(name) ? name : `${name.replace(/[^\w-]+/g, '-')}-${digestText(name).slice(0, 8)}`;

/** The id of an extra journey. A name that is already the id of a ServiceJourney stays as it is. */
export const extraId = (name: string, { codespace }: Catalog): string =>
  /^[A-Z]{3}:ServiceJourney:[\w-]+$/.test(name) ? name : `${codespace}:ServiceJourney:extra-${idPart(name)}`;

export const extraCall = (
  stop: LiveStop,
  position: number,
  arrival: LiveEvent | null,
  departure: LiveEvent | null,
): LiveCall => ({
  ...stopOf(stop),
  position,
  sourceSequence: position,
  gtfsSequence: position,
  sign: null,
  onward: null,
  canBoard: true,
  ...UNCHANGED,
  arrival,
  departure,
});

export function extraJourney(
  name: string,
  date: string,
  line: LiveLine,
  calls: LiveCall[],
  catalog: Catalog,
): LiveJourney {
  const id = extraId(name, catalog);
  return {
    ...line,
    id,
    date,
    code: null,
    timeZone: catalog.timeZone,
    gtfsTrip: id,
    gtfsStart: null,
    isHeadway: false,
    isExtra: true,
    isAbroad: false,
    hasSchedule: true,
    source: null,
    sourceDate: null,
    isListed: true,
    recordedAt: null,
    calls,
  };
}
