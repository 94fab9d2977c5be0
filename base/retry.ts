import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '../settings/definitions.js';
import { messageOf } from './failure.js';
import { elapsed } from './wording.js';

/** Trying again would not help. */
export class Hopeless extends Error {}

/** Tries `work` again after each failure, waiting longer each time, as the settings say. */
export async function withRetries<Result>(
  settings: Settings,
  what: string,
  work: () => Promise<Result>,
  warn?: (text: string) => void,
): Promise<Result> {
  for (let retries = 0; ; retries++) {
    try {
      return await work();
    } catch (error) {
      if (error instanceof Hopeless || retries >= settings['retry.times']) throw error;
      const wait = Math.min(settings['retry.delay'] * settings['retry.factor'] ** retries, 3_600_000);
      warn?.(`${what}: ${messageOf(error)}; trying again in ${elapsed(wait)}`);
      await sleep(wait);
    }
  }
}
