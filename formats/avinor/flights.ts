// What is true of every timetable that is made from Avinor's flights. A timetable's readers take these facts from its
// `dataset` table, which is filled from here. Only code that has flights and no timetable imports them.
import { localDate, wallClock } from '../../base/dates.js';

export const FLIGHT_CODESPACE = 'AVI';

export const FLIGHT_TIME_ZONE = 'Europe/Oslo';

/** A stored time as messages give it: "2026-01-12 03:58", on Oslo's clocks. */
export const osloMinute = (time: string): string => wallClock(Date.parse(time), FLIGHT_TIME_ZONE).slice(0, 16);

/** The date in Oslo at an instant. */
export const osloDate = (instant: number): string => localDate(instant, FLIGHT_TIME_ZONE);
