import { localPart } from '../../../timetable/ids.js';

// These names suit Marduk, Antu and OpenTripPlanner's Norwegian settings alike.

export const STOPS_FILE_NAME = '_stops.xml';

export const sharedFileName = (codespace: string): string => `_${codespace}_shared_data.xml`;

/** A line from another codespace has that in its name too, so that no two lines share a file. */
export const lineFileName = (codespace: string, lineId: string): string =>
  `${codespace}_${lineId.startsWith(`${codespace}:`) ? '' : `${lineId.slice(0, 3)}.`}${localPart(lineId)}.xml`;
