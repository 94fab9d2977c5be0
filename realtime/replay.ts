// Records saved responses as if they had been polled, going by their own timestamps.
import { posix } from 'node:path';
import { utcDate } from '../base/dates.js';
import { digestText } from '../base/digest.js';
import { badInput } from '../base/failure.js';
import { isHidden, readWhole, withBundle } from '../base/files/bundle.js';
import type { Member } from '../base/files/member.js';
import { groupBy } from '../base/grouping.js';
import { causeOf } from '../formats/avinor/request.js';
import type { TimedResponse } from '../formats/live/observation.js';
import { readRealTime } from '../formats/live/read.js';
import { isVatsimText } from '../formats/vatsim/older.js';
import { journeysReshapedBy, monitorsAnyOf } from './monitored-calls.js';
import { type Poll, pollKey } from './polls.js';
import type { Recorder } from './recorder.js';
import type { Progress } from './watch-state.js';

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

const NOT_A_RESPONSE = /\.(md|csv|zip)$|\/$|(^|\/)borrowed\.json$/i;

/** A chunk also ends when it has this many observations, since it is held in memory. */
const MOST_OBSERVATIONS_PER_CHUNK = 25_000;

/** A response that is yet to be recorded. Its digest tells a later replay that it has been. */
interface Waiting extends SavedResponse {
  at: number;
  digest: string;
}

async function parse(name: string, bytes: Buffer, { timeZone }: Recorder): Promise<TimedResponse> {
  const { at, ...response } = await readRealTime(bytes, { timeZone });
  if (at === undefined) throw new Error('it has no timestamp');
  // A feed may have files of vehicles or alerts beside its trip updates. Those do not say that a trip is gone.
  const isEmpty = response.observations.length + response.unread === 0 && !/alert|vehicle|position/i.test(name);
  const isWhole = response.isWhole && (isEmpty || response.observations.some(({ kind }) => kind === 'journey'));
  // Nor do its files of trip updates or alerts say that a vehicle is gone.
  const hasNothing = response.observations.length + response.unread === 0 && !/alert|trip|update/i.test(name);
  const hasPositions = response.observations.some(({ kind }) => kind === 'position');
  const hasAllVehicles = response.hasAllVehicles && (hasNothing || hasPositions);
  // Folders whose names differ only in their digits, such as one for each day, are one feed.
  const feed = response.airport ?? posix.dirname(name).replace(/\d+/g, '#');
  return { ...response, at, isWhole, hasAllVehicles, feed };
}

/** The current positions are not stored. So the last of the responses that were recorded before are read for them. */
async function recallPositions(recorded: Waiting[], recorder: Recorder, lastAt: number): Promise<void> {
  const { fleet } = recorder;
  const recent = recorded.filter(({ at }) => at > lastAt - fleet.maxAge).sort((a, b) => a.at - b.at);
  for (const { name, read } of recent) fleet.hear(await parse(name, await read(), recorder));
}

/** Sorts the responses that have not been recorded by their time. The others, and the unreadable, go in `result`. */
async function inTimeOrder(saved: readonly SavedResponse[], recorder: Recorder, result: Replayed): Promise<Waiting[]> {
  const replayed = recorder.state.replayed();
  const waiting: Waiting[] = [];
  const skipped: Waiting[] = [];
  for (const response of saved) {
    try {
      const bytes = await response.read();
      const digest = digestText(bytes.toString('latin1'));
      const recordedAt = replayed.get(digest);
      const at = recordedAt ?? (await parse(response.name, bytes, recorder)).at;
      result.lastAt = Math.max(at, result.lastAt ?? 0);
      (recordedAt === undefined ? waiting : skipped).push({ ...response, at, digest });
    } catch (error) {
      result.errors.push(`${response.name}: ${causeOf(error)}`);
    }
  }
  result.skipped = skipped.length;
  await recallPositions(skipped, recorder, result.lastAt ?? 0);
  return waiting.sort((a, b) => a.at - b.at);
}

type Chunk = { response: TimedResponse; digest: string }[];

/** Takes up to `size` responses off the front of a queue, and reads them. */
async function takeChunk(queue: Waiting[], size: number, recorder: Recorder): Promise<Chunk> {
  const chunk: Chunk = [];
  const reshaped = new Set<string>();
  let observations = 0;
  while (chunk.length < size && observations < MOST_OBSERVATIONS_PER_CHUNK) {
    const [next] = queue;
    if (!next) break;
    const response = await parse(next.name, await next.read(), recorder);
    // A monitored call is named by the state, which must first have what the chunk adds to its journey.
    if (monitorsAnyOf(response, reshaped)) break;
    for (const journey of journeysReshapedBy(response)) reshaped.add(journey);
    queue.shift();
    chunk.push({ response, digest: next.digest });
    observations += response.observations.length;
  }
  return chunk;
}

/**
 * What the ledger keeps of a chunk: each response as a poll, and its digest. `changes` has each one's
 * count of rows.
 */
function progressOf(chunk: Chunk, changes: number[]): Progress {
  const polls: Record<string, Poll> = {};
  const replayed: Record<string, number> = {};
  for (const [index, { response, digest }] of chunk.entries()) {
    const { bad, unread } = response;
    const at = new Date(response.at).toISOString();
    polls[pollKey(at, digest)] = {
      at,
      outcome: 'ok',
      responses: 1,
      changes: changes[index] ?? 0,
      bad,
      unread,
      errors: [],
    };
    replayed[digest] = response.at;
  }
  return { polls, replayed };
}

/**
 * Records saved responses in time order.
 * Each chunk is recorded whole or not at all, so a stopped replay can resume.
 */
export async function replay(
  saved: readonly SavedResponse[],
  recorder: Recorder,
  { chunk: size = 200, progress }: ReplayOptions = {},
): Promise<Replayed> {
  const result: Replayed = { responses: 0, skipped: 0, changes: 0, bad: 0, unread: 0, errors: [] };
  const waiting = await inTimeOrder(saved, recorder, result);
  for (const ofDay of groupBy(waiting, ({ at }) => utcDate(at)).values()) {
    while (ofDay.length > 0) {
      const chunk = await takeChunk(ofDay, size, recorder);
      const responses = chunk.map(({ response }) => response);
      const tally = await recorder.append(responses, (changes) => progressOf(chunk, changes));
      result.changes += tally.changes;
      for (const { bad, unread } of responses) {
        result.responses += 1;
        result.bad += bad;
        result.unread += unread;
      }
      progress?.(result.responses, waiting.length);
    }
  }
  await recorder.tracker.save({ withOpenTrails: true });
  return result;
}

/** A text file may be VATSIM's, or a note or a timetable that lies beside the responses. */
async function isResponse({ name, bytes }: Member): Promise<boolean> {
  if (isHidden(name) || NOT_A_RESPONSE.test(name)) return false;
  if (!/\.txt$/i.test(name)) return true;
  try {
    for await (const start of bytes()) return isVatsimText(start);
    return false;
  } catch {
    // It is then named among the responses that cannot be read.
    return true;
  }
}

/** Replays a folder, a zip or one file. */
export const replayPath = (path: string, recorder: Recorder, options?: ReplayOptions): Promise<Replayed> =>
  withBundle(path, async ({ members }) => {
    const saved: SavedResponse[] = [];
    for (const member of members)
      if (await isResponse(member)) saved.push({ name: member.name, read: () => readWhole(member) });
    const result = await replay(saved, recorder, options);
    if (result.lastAt === undefined)
      throw badInput(`${path} holds no response that can be read${result.errors[0] ? ` (${result.errors[0]})` : ''}.`);
    return result;
  });
