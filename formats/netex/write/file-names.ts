import { localPart } from './objects.js';

// These names suit Marduk, Antu and OpenTripPlanner's Norwegian settings alike.

export const sharedFileName = (codespace: string): string => `_${codespace}_shared_data.xml`;

export const lineFileName = (codespace: string, lineId: string): string => `${codespace}_${localPart(lineId)}.xml`;
