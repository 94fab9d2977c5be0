import type { Settings } from '../../settings/definitions.js';
import type { ChangeTimes } from './changes.js';

/** What a traveller is taken to manage, where the timetable does not say. */
export interface Terms {
  maxWalkMetres: number;
  changeTimes: ChangeTimes;
}

export const TERM_SETTINGS = ['maxWalk', 'changeTime', 'flightChangeTime'] as const;

export const termsOf = (settings: Pick<Settings, (typeof TERM_SETTINGS)[number]>): Terms => ({
  maxWalkMetres: settings.maxWalk,
  changeTimes: {
    flight: Math.round(settings.flightChangeTime / 1000),
    other: Math.round(settings.changeTime / 1000),
  },
});
