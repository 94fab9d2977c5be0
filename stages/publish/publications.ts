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
  /** Set while its notification is on its way. If it stays set, nobody knows whether that arrived. */
  isUnconfirmed?: boolean;
  /** For a rollback, the `uploadedAt` of the publication that it took back. */
  withdraws?: string;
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

export const hasGoneOut = ({ isComplete, isUnconfirmed }: Publication): boolean => Boolean(isComplete || isUnconfirmed);

/** Those that went out and have not been taken back, newest first. */
export function standingPublications(ledger?: Ledger): Publication[] {
  const out = lastPublications(ledger).filter(hasGoneOut);
  const withdrawn = out.flatMap(({ withdraws }) => withdraws ?? []);
  const digests = new Map(out.map(({ uploadedAt, digest }) => [uploadedAt, digest]));
  // To take one back is to take back each earlier sending of the same bytes too.
  return out.filter(
    ({ uploadedAt, digest }) => !withdrawn.some((other) => other >= uploadedAt && digests.get(other) === digest),
  );
}

export const savePublication = (ledger: Ledger, publication: Publication): void =>
  ledger.append('publications', { [publication.uploadedAt]: publication });
