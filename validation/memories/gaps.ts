// Remembers what the rules could not check in a delivery that is read as a whole. The report lists it.
import type { Id } from '../reading/delivery.js';
import { perDelivery } from '../reading/memory.js';
import type { Journey } from './journeys.js';

export const gapsOf = perDelivery(() => ({
  /** The ids that are taken to be in a register outside the delivery. */
  outside: new Set<Id>(),
  unknownDates: new Set<Journey>(),
  unknownStops: new Set<Journey>(),
  acrossZones: new Set<Journey>(),
  /** The names of the coordinate systems that could not be read. */
  unknownSystems: new Set<string>(),
  /** The stop points that journeys call at, and that have no position. */
  unplaced: new Set<Id>(),
}));

/** Whether every file could be read. If not, it is not known what the delivery lacks. Ask only after the last file. */
export const isAllRead = perDelivery(({ files }) => !files.some(({ isUnreadable }) => isUnreadable));
