import type { Ledger } from '../pipeline/ledger.js';
import type { GivenSettings } from '../settings/load.js';
import type { Refusal } from '../stages/publish/refusals.js';

export interface ExportOrder {
  work: string;
  given: GivenSettings;
  force: boolean;
  correlationId: string;
}

/** `built` is a success with nowhere to publish to, and `unchanged` one whose delivery had already gone out. */
export const OUTCOMES = ['published', 'unchanged', 'built', 'refused', 'failed'] as const;

export interface ExportResult {
  correlationId: string;
  outcome: (typeof OUTCOMES)[number];
  finishedAt: string;
  summary?: object;
  location?: string;
  isNotified?: boolean;
  refusals?: Refusal[];
  error?: string;
}

export type ExportEvent = { stage: string; milliseconds: number } | { warning: string } | { result: ExportResult };

export const isSuccess = ({ outcome }: ExportResult): boolean => outcome !== 'refused' && outcome !== 'failed';

/** Kept in the ledger, so that the metrics outlive a restart. */
export function saveExport(ledger: Ledger, result: ExportResult): void {
  ledger.exclusively(() => {
    if (isSuccess(result)) ledger.put('last-successful-job', result);
    ledger.put('last-job', result);
  });
}

export const savedExports = (ledger?: Ledger): ExportResult[] =>
  ['last-successful-job', 'last-job'].flatMap((key) => ledger?.get<ExportResult>(key) ?? []);
