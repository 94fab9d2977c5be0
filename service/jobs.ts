import type { GivenSettings } from '../settings/load.js';
import type { NightRecord } from '../stages/publish/night/record.js';
import type { Night } from '../stages/publish/night/wording.js';
import type { Refusal } from '../stages/publish/refusals.js';
import type { PublishChoices } from '../stages/publish/verdict.js';

/**
 * What the service tells a job's process. A job fetches a dump, runs the stages and publishes.
 * In the HTTP path, the metrics and the log it is named an export, as in Extime, the service that this one replaces.
 */
export interface JobOrder extends PublishChoices {
  /** The workspace's folder. */
  work: string;
  given: GivenSettings;
  correlationId: string;
}

/** The service's answer. All but `summary` and `isNotified` is read from the record of the night. */
export interface JobResult {
  /** Unset only if the ledger could not be opened. */
  night?: Night;
  correlationId: string;
  outcome: NightRecord['outcome'];
  finishedAt: string;
  summary?: object;
  location?: string;
  isNotified?: boolean;
  refusals?: Refusal[];
  error?: string;
}

/** What a job's process tells the service while it works. */
export type JobEvent = { stage: string; milliseconds: number } | { warning: string } | { result: JobResult };

export function resultOf(correlationId: string, night?: Night, error?: string): JobResult {
  const isOut = night?.outcome === 'published' || night?.outcome === 'unchanged';
  return {
    night,
    correlationId,
    outcome: night?.outcome ?? 'failed',
    finishedAt: night?.finishedAt ?? new Date().toISOString(),
    location: isOut ? night.lastOut?.location : undefined,
    refusals: night?.refusals.length ? night.refusals : undefined,
    error,
  };
}
