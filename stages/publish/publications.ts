// A publication is one upload of a delivery (a NeTEx zip), followed by a notification to Entur if a topic is set.
// The ledger, which is the workspace's folder of records, has a list of them.
import type { Ledger } from '../../pipeline/ledger.js';
import type { Settings } from '../../settings/definitions.js';
import type { Refusal } from './refusals.js';

/** What the ledger keeps of a delivery that was uploaded. */
export interface Publication {
  /** The id by which Marduk, Entur's service for imports, knows it. */
  correlationId: string;
  /** The digest of the zip. */
  digest: string;
  destination: string;
  /** Its name within the destination. */
  handle: string;
  location: string;
  uploadedAt: string;
  /** The timestamp of the feed that it was made from. */
  feedTime?: string;
  /** The reasons not to publish it that were allowed. */
  overruled: Refusal[];
  /** The Pub/Sub topic that its notification was sent to. */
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
  /** What this invocation did. Neither is true if the delivery had gone out before. */
  didUpload: boolean;
  didNotify: boolean;
}

export const destinationOf = (settings: Settings): string | null =>
  settings['publish.bucket'] ? `gs://${settings['publish.bucket']}` : settings['publish.folder'];

/** Every upload that the ledger has, newest first. */
export const lastPublications = (ledger?: Ledger, limit?: number): Publication[] =>
  [...(ledger?.list<Publication>('publications').values() ?? [])].reverse().slice(0, limit);

/** A notification that may have arrived counts as sent. */
export const hasGoneOut = ({ isComplete, isUnconfirmed }: Publication): boolean => Boolean(isComplete || isUnconfirmed);

/** Those that went out and have not been taken back, newest first. */
export function standingPublications(ledger?: Ledger): Publication[] {
  const out = lastPublications(ledger).filter(hasGoneOut);
  const withdrawnTimes = out.flatMap(({ withdraws }) => withdraws ?? []);
  const digests = new Map(out.map(({ uploadedAt, digest }) => [uploadedAt, digest]));
  // A rollback takes back one publication, and with it every earlier one of the same bytes.
  return out.filter(
    ({ uploadedAt, digest }) => !withdrawnTimes.some((other) => other >= uploadedAt && digests.get(other) === digest),
  );
}

export const savePublication = (ledger: Ledger, publication: Publication): void =>
  ledger.append('publications', { [publication.uploadedAt]: publication });
