// A publication is one upload of a delivery (a NeTEx zip), followed by a notification to Entur if a topic is set.
// The ledger, which is the workspace's folder of records, has a list of them.
import { badInput } from '../../base/failure.js';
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
  /** The local date until which it gives a timetable. rutefly 0.1.0 did not record it. */
  lastDate?: string;
  /** The dump that it was made from. */
  dump?: string;
  /** The night that sent it, or that finished sending it. */
  nightId?: string;
  /** The reasons not to publish it that were allowed. */
  overruled: Refusal[];
  /** Set if it was sent with the setting publish.rehearsal. */
  isRehearsal?: boolean;
  /** The Pub/Sub topic that its notification was sent to. */
  topic?: string;
  notifiedAt?: string;
  /** Unset while its notification is owed. */
  isComplete?: boolean;
  /** Set while its notification is on its way. If it stays set, nobody knows whether that arrived. */
  isUnconfirmed?: boolean;
  /** For a rollback, the `uploadedAt` of the publication that it took back. */
  withdraws?: string;
  /** For a rollback that went back past several, the same of the others. */
  alsoWithdraws?: string[];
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

/**
 * A workspace publishes only in rehearsals, or never. Otherwise a rollback could send a synthetic delivery to travellers,
 * and the checks would compare real deliveries with one.
 */
export function refuseToMixRehearsals(ledger: Ledger | undefined, settings: Settings): void {
  const [last] = lastPublications(ledger, 1);
  if (!last || Boolean(last.isRehearsal) === settings['publish.rehearsal']) return;
  throw badInput(
    last.isRehearsal
      ? 'This workspace has published in a rehearsal, so it cannot publish for real.\n' +
          'Name a new workspace with --work, or set publish.rehearsal to go on rehearsing.'
      : 'This workspace has published for real, so it cannot be used for a rehearsal.\nName a new workspace with --work.',
  );
}

/** A notification that may have arrived counts as sent. */
export const hasGoneOut = ({ isComplete, isUnconfirmed }: Publication): boolean => Boolean(isComplete || isUnconfirmed);

export const unconfirmed = ({ correlationId, withdraws }: Publication): string =>
  'rutefly was stopped while it notified Marduk, so the message may not have arrived. ' +
  `If Marduk has no job ${correlationId}, run "rutefly publish${withdraws ? ' --rollback' : ''} --force".`;

/** Each publication that was taken back, with the rollback that did it, newest first. */
export function withdrawalsIn(ledger?: Ledger): { withdrawn: Publication; rollback: Publication }[] {
  const out = lastPublications(ledger).filter(hasGoneOut);
  return out.flatMap((rollback) => {
    if (!rollback.withdraws) return [];
    const times = [rollback.withdraws, ...(rollback.alsoWithdraws ?? [])];
    return out.filter(({ uploadedAt }) => times.includes(uploadedAt)).map((withdrawn) => ({ withdrawn, rollback }));
  });
}

/** Those that went out and have not been taken back, newest first. */
export function standingPublications(ledger?: Ledger): Publication[] {
  const out = lastPublications(ledger).filter(hasGoneOut);
  const takenBack = withdrawalsIn(ledger).map(({ withdrawn }) => withdrawn);
  // With a publication, a rollback takes back every earlier one of the same bytes.
  return out.filter(
    ({ uploadedAt, digest }) => !takenBack.some((other) => other.uploadedAt >= uploadedAt && other.digest === digest),
  );
}

export const savePublication = (ledger: Ledger, publication: Publication): void =>
  ledger.append('publications', { [publication.uploadedAt]: publication });
