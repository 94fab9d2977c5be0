import { posix } from 'node:path';
import { utcDate } from '../base/dates.js';
import { digestText } from '../base/digest.js';
import { badInput } from '../base/failure.js';
import { isHidden, readWhole, withBundle } from '../base/files/bundle.js';
import { groupBy } from '../base/grouping.js';
import { causeOf } from '../formats/avinor/request.js';
import type { TimedResponse } from '../formats/live/observation.js';
import { readRealTime } from '../formats/live/read.js';
import { type Poll, pollKey } from './polls.js';
import type { Recorder } from './recorder.js';

export interface SavedResponse {
  name: string;
  read(): Promise<Buffer>;
}

export interface Replayed {
  responses: number;
  /** Those that an earlier replay had recorded. */
  skipped: number;
  changes: number;
  bad: number;
  unread: number;
  errors: string[];
  /** The timestamp of the latest response. */
  lastAt?: number;
}

export interface ReplayOptions {
  /** How many responses make one file of the log. */
  chunk?: number;
  progress?(done: number, total: number): void;
}

const NOT_A_RESPONSE = /\.(md|txt|csv|zip)$|\/$|(^|\/)borrowed\.json$/i;

/** Folders that differ only in their digits are one feed. It may have vehicles or alerts beside its trip updates, and those say nothing of what is gone. */
async function parse(name: string, bytes: Buffer, { timeZone }: Recorder): Promise<TimedResponse> {
  const { at, ...response } = await readRealTime(bytes, { timeZone });
  if (at === undefined) throw new Error('it has no timestamp');
  const isEmpty = response.observations.length + response.unread === 0 && !/alert|vehicle|position/i.test(name);
  const isWhole = response.isWhole && (isEmpty || response.observations.some(({ kind }) => kind === 'journey'));
  return { ...response, at, isWhole, feed: response.airport ?? posix.dirname(name).replace(/\d+/g, '#') };
}

/** Reads each response once for its time, which is all that is kept of it. */
async function inTimeOrder(
  saved: readonly SavedResponse[],
  recorder: Recorder,
  result: Replayed,
): Promise<(SavedResponse & { at: number; digest: string })[]> {
  const replayed = recorder.state.replayed();
  const waiting = [];
  for (const response of saved) {
    try {
      const bytes = await response.read();
      const digest = digestText(bytes.toString('latin1'));
      const recordedAt = replayed.get(digest);
      const at = recordedAt ?? (await parse(response.name, bytes, recorder)).at;
      result.lastAt = Math.max(at, result.lastAt ?? 0);
      if (recordedAt === undefined) waiting.push({ ...response, at, digest });
      else result.skipped += 1;
    } catch (error) {
      result.errors.push(`${response.name}: ${causeOf(error)}`);
    }
  }
  return waiting.sort((a, b) => a.at - b.at);
}

/** Records saved responses in time order, a chunk at a time. Each chunk is recorded whole or not at all, so a replay resumes. */
export async function replay(
  saved: readonly SavedResponse[],
  recorder: Recorder,
  { chunk = 200, progress }: ReplayOptions = {},
): Promise<Replayed> {
  const result: Replayed = { responses: 0, skipped: 0, changes: 0, bad: 0, unread: 0, errors: [] };
  const waiting = await inTimeOrder(saved, recorder, result);
  for (const ofDay of groupBy(waiting, ({ at }) => utcDate(at)).values()) {
    while (ofDay.length > 0) {
      const [taken, responses]: [typeof ofDay, TimedResponse[]] = [[], []];
      for (
        let rows = 0;
        taken.length < chunk && rows < 25_000 && ofDay[0];
        rows += responses.at(-1)?.observations.length ?? 0
      ) {
        responses.push(await parse(ofDay[0].name, await ofDay[0].read(), recorder));
        taken.push(...ofDay.splice(0, 1));
      }
      const tally = await recorder.append(responses, (changes) => ({
        polls: Object.fromEntries(
          taken.map(({ at, digest }, index) => {
            const poll: Poll = {
              at: new Date(at).toISOString(),
              outcome: 'ok',
              responses: 1,
              changes: changes[index] ?? 0,
              bad: responses[index]?.bad ?? 0,
              unread: responses[index]?.unread ?? 0,
              errors: [],
            };
            return [pollKey(poll.at, digest), poll];
          }),
        ),
        replayed: Object.fromEntries(taken.map(({ at, digest }) => [digest, at])),
      }));
      result.changes += tally.changes;
      for (const count of ['bad', 'unread'] as const)
        for (const response of responses) result[count] += response[count];
      result.responses += taken.length;
      progress?.(result.responses, waiting.length);
    }
  }
  await recorder.tracker.save();
  return result;
}

/** Replays a folder, a zip or one file. */
export const replayPath = (path: string, recorder: Recorder, options?: ReplayOptions): Promise<Replayed> =>
  withBundle(path, async ({ members }) => {
    const saved = members
      .filter(({ name }) => !isHidden(name) && !NOT_A_RESPONSE.test(name))
      .map((member) => ({ name: member.name, read: () => readWhole(member) }));
    const result = await replay(saved, recorder, options);
    if (result.lastAt === undefined)
      throw badInput(`${path} holds no response that can be read${result.errors[0] ? ` (${result.errors[0]})` : ''}.`);
    return result;
  });
