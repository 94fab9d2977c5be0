import { Cron } from 'croner';
import { CRON_OPTIONS } from '../settings/combinations.js';

/** Calls `work` by Oslo's clocks. A time that they skip or repeat comes once. */
export const schedule = (pattern: string, work: () => void): Cron => new Cron(pattern, CRON_OPTIONS, work);
