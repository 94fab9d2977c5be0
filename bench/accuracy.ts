// Measures how near the times that are inferred from positions come to the true times of a synthetic day.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { readWhole, withBundle } from '../base/files/bundle.js';
import { query } from '../index.js';
import { invocationOf } from '../pipeline/invocation.js';
import { withStores } from '../pipeline/stores.js';
import { replay } from '../realtime/replay.js';
import { openWatch } from '../realtime/watch.js';
import { type Call, type Drive, driveDay, responsesOf } from './synthetic-buses.js';

export interface Accuracy {
  events: number;
  /** The share of the events that got a time. The other shares are of those. */
  withTime: number;
  within30: number;
  withinUncertainty: number;
  /** The errors, in seconds. */
  median: number;
  worst: number;
}

export async function callsOn(work: string, date: string): Promise<Call[]> {
  return withStores(await invocationOf({ work }), (stores) => stores.rowsOf('bench/ways_of_day.sql', { date }));
}

/** Drives one day of a workspace's timetable. */
export async function drivesOn(work: string, date: string, seed = 1): Promise<Drive[]> {
  return driveDay(await callsOn(work, date), date, seed);
}

export async function writeWithoutShapes(input: string, folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  await withBundle(input, async ({ members }) => {
    for (const member of members.filter(({ name }) => name !== 'shapes.txt')) {
      const rows: Record<string, string>[] = parse(await readWhole(member), { columns: true, bom: true });
      const kept = rows.map(({ shape_id, shape_dist_traveled, ...row }) => row);
      if (kept.length > 0) writeFileSync(join(folder, member.name), stringify(kept, { header: true }));
    }
  });
}

/** Records the drives' positions in a workspace that has their timetable. */
export async function record(work: string, drives: readonly Drive[]): Promise<void> {
  const recorder = await openWatch(await invocationOf({ work }), { replay: work });
  await replay(responsesOf(drives), recorder).finally(() => recorder.close());
}

const INFERRED = `
  select journey_id, concat(position, ' ', kind) as event, epoch(inferred_at) as time, uncertainty
  from observations.events where inferred_at is not null`;

/** Compares the times that a workspace has inferred with the truth. */
export async function accuracyIn(work: string, drives: readonly Drive[]): Promise<Accuracy> {
  const truths = new Map(drives.map(({ journey, truth }) => [journey, truth]));
  const rows = (await query({ work, sql: INFERRED })).map(({ journey_id, event, time, uncertainty }) => ({
    error: Math.abs(Number(time) - (truths.get(String(journey_id))?.get(String(event)) ?? Infinity)),
    uncertainty: Number(uncertainty),
  }));
  const errors = rows.map(({ error }) => error).sort((a, b) => a - b);
  const events = drives.reduce((sum, { truth }) => sum + truth.size, 0);
  return {
    events,
    withTime: rows.length / events,
    within30: errors.filter((error) => error <= 30).length / rows.length,
    withinUncertainty: rows.filter(({ error, uncertainty }) => error <= uncertainty).length / rows.length,
    median: errors[errors.length >> 1] ?? 0,
    worst: errors.at(-1) ?? 0,
  };
}
