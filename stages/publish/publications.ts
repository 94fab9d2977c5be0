import type { Ledger } from '../../pipeline/ledger.js';
import type { Settings } from '../../settings/definitions.js';
import type { Refusal } from './refusals.js';

/** What the ledger keeps of a delivery that was uploaded. */
export interface Publication {
  correlationId: string;
  digest: string;
  destination: string;
  /** Its name within the destination. */
  handle: string;
  location: string;
  uploadedAt: string;
  /** The timestamp of the feed that it was made from. */
  feedTime?: string;
  overruled: Refusal[];
  topic?: string;
  notifiedAt?: string;
  /** Unset while its notification is owed. */
  isComplete?: boolean;
}

export interface Published extends Publication {
  /** What this call did. Neither is true if the delivery had gone out before. */
  didUpload: boolean;
  didNotify: boolean;
}

export const destinationOf = (settings: Settings): string | null =>
  settings['publish.bucket'] ? `gs://${settings['publish.bucket']}` : settings['publish.folder'];

/** Newest first. */
export const lastPublications = (ledger?: Ledger, limit?: number): Publication[] =>
  [...(ledger?.list<Publication>('publications').values() ?? [])].reverse().slice(0, limit);

export const savePublication = (ledger: Ledger, publication: Publication): void =>
  ledger.append('publications', { [publication.uploadedAt]: publication });
