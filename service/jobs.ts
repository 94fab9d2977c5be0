import type { Ledger } from '../pipeline/ledger.js';
import type { GivenSettings } from '../settings/load.js';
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

/** `built` is a success with nowhere to publish to, and `unchanged` one whose delivery had already gone out. */
export const OUTCOMES = ['published', 'unchanged', 'built', 'refused', 'failed'] as const;

export interface JobResult {
  correlationId: string;
  outcome: (typeof OUTCOMES)[number];
  finishedAt: string;
  summary?: object;
  location?: string;
  isNotified?: boolean;
  refusals?: Refusal[];
  error?: string;
}

/** What a job's process tells the service while it works. */
export type JobEvent = { stage: string; milliseconds: number } | { warning: string } | { result: JobResult };

export const isSuccess = ({ outcome }: JobResult): boolean => outcome !== 'refused' && outcome !== 'failed';

/** The last results are kept in the ledger, so that the metrics outlive a restart. */
export function saveJob(ledger: Ledger, result: JobResult): void {
  ledger.exclusively(() => {
    if (isSuccess(result)) ledger.put('last-successful-job', result);
    ledger.put('last-job', result);
  });
}

export const savedJobs = (ledger?: Ledger): JobResult[] =>
  ['last-successful-job', 'last-job'].flatMap((key) => ledger?.get<JobResult>(key) ?? []);
