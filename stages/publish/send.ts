// Sends a delivery: uploads it, and then notifies Marduk, which is Entur's service for imports. Each step is recorded
// in the ledger, so that a publication that was cut off is finished by the next.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { wallClock } from '../../base/dates.js';
import { asFailure, broken, messageOf } from '../../base/failure.js';
import { writeWhole } from '../../base/files/whole-file.js';
import { FLIGHT_TIME_ZONE } from '../../formats/avinor/flights.js';
import type { Invocation } from '../../pipeline/invocation.js';
import type { Ledger } from '../../pipeline/ledger.js';
import type { Settings } from '../../settings/definitions.js';
import { pubsubOptions, storageOptions } from '../../settings/network.js';
import { stopIfHeld } from './night/hold.js';
import {
  destinationOf,
  hasGoneOut,
  lastPublications,
  type Publication,
  type Published,
  savePublication,
} from './publications.js';

export interface Sending extends Invocation {
  ledger: Ledger;
  /** The night that sends it, whose record is told of each step. */
  tonight: { id: string; note(progress: { step: string }): void };
  /** Set for a rollback, which a hold does not stop. */
  passesHold?: boolean;
}

/** A delivery to send, and what the ledger is to say of it. */
export interface Parcel
  extends Pick<Publication, 'digest' | 'feedTime' | 'lastDate' | 'dump' | 'overruled' | 'withdraws' | 'alsoWithdraws'> {
  zip: string;
  /** Keeps a copy of it, once it has a name. */
  keep(publication: Publication): Promise<void>;
}

type Place = Pick<Publication, 'destination' | 'handle' | 'location' | 'uploadedAt'>;

/** An upload is named by its second. A name that was ever tried is not used again, since it may have arrived. */
function nextPlace({ ledger, given: { settings } }: Sending): Place {
  const tried = [lastPublications(ledger, 1)[0], ledger.get<Place>('last-upload')];
  const secondsAfter = tried.flatMap((place) => (place ? Date.parse(place.uploadedAt) + 1000 : []));
  const instant = Math.max(Date.now(), ...secondsAfter);
  const stamp = wallClock(instant, FLIGHT_TIME_ZONE).replace(/[-:]/g, '').replace(' ', '-');
  const destination = destinationOf(settings) as string;
  const handle = posix.join(settings['publish.prefix'], `avinor-netex_${stamp}.zip`);
  const location = settings['publish.bucket'] ? `${destination}/${handle}` : join(destination, handle);
  const place = { destination, handle, location, uploadedAt: new Date(instant).toISOString() };
  ledger.put('last-upload', place);
  return place;
}

/** A hold may come at any moment, so it is looked for before each step that others can see. */
function heedHold({ ledger, passesHold }: Sending): void {
  if (!passesHold) stopIfHeld(ledger);
}

/** Whatever the system refuses here is a fault of the folder, such as a share that is not mounted, and not of rutefly. */
const copyToFolder = (path: string, zip: Buffer): Promise<void> =>
  writeWhole(path, zip).catch((error: unknown) => {
    throw broken(`Cannot upload to the folder that publish.folder names (${messageOf(error)}).`);
  });

async function upload(sending: Sending, zip: Buffer): Promise<Place> {
  const { settings } = sending.given;
  // Each attempt asks for a new address, and the last one is where the delivery is.
  let place: Place | undefined;
  const nextAddress = (): string => {
    heedHold(sending);
    place = nextPlace(sending);
    return place.location;
  };
  if (settings['publish.bucket']) {
    const storage = await import('../../base/google/storage.js');
    const folder = `${destinationOf(settings)}/${settings['publish.prefix']}`;
    const controls = { warn: sending.observer?.warn };
    await storage.upload(folder, nextAddress, zip, storageOptions(settings), controls).catch((error: unknown) => {
      heedHold(sending);
      throw error;
    });
  } else await copyToFolder(nextAddress(), zip);
  return place as Place;
}

/** The message has exactly these attributes, since Marduk would act on any other too. */
const mardukAttributes = ({ handle, correlationId }: Publication, settings: Settings): Record<string, string> => ({
  RutebankenFileHandle: handle,
  RutebankenFileName: posix.basename(handle),
  RutebankenProviderId: String(settings['publish.providerId']),
  RutebankenCorrelationId: correlationId,
  RutebankenUsername: settings['publish.username'],
});

async function announce(publication: Publication, topic: string, sending: Sending): Promise<Publication> {
  sending.tonight.note({ step: 'notification' });
  heedHold(sending);
  const { notify } = await import('../../base/google/pubsub.js');
  const { settings } = sending.given;
  // The message is recorded as on its way before it is sent, so that a kill can never lead to a second one.
  function onWay(isUnconfirmed: boolean): void {
    if (isUnconfirmed) heedHold(sending);
    savePublication(sending.ledger, isUnconfirmed ? { ...publication, topic, isUnconfirmed } : publication);
  }
  const controls = { warn: sending.observer?.warn, onWay };
  await notify(topic, mardukAttributes(publication, settings), pubsubOptions(settings), controls).catch(
    (error: unknown) => {
      heedHold(sending);
      throw broken(
        `${asFailure(error).message}\n${publication.location} is uploaded, but Marduk has not been notified.`,
      );
    },
  );
  return { ...publication, topic, notifiedAt: new Date().toISOString() };
}

/** Whether these bytes were the last to be uploaded to this destination, and whether they have gone out in full. */
export function progressOf(
  ledger: Ledger | undefined,
  digest: string,
  settings: Settings,
): { uploaded?: Publication; isOut: boolean } {
  const [last] = lastPublications(ledger, 1);
  if (last?.digest !== digest || last.destination !== destinationOf(settings)) return { isOut: false };
  const topic = settings['publish.topic'];
  return { uploaded: last, isOut: hasGoneOut(last) && (!topic || last.topic === topic) };
}

/** Uploads a delivery, unless only its notification is owed, and notifies Marduk. No signal stops it, but a hold does. */
export async function send(sending: Sending, { zip, keep, ...parcel }: Parcel): Promise<Published> {
  const { ledger, workspace, tonight } = sending;
  const topic = sending.given.settings['publish.topic'];
  const { uploaded, isOut } = progressOf(ledger, parcel.digest, sending.given.settings);
  const bytes = readFileSync(zip);
  sending.signal?.throwIfAborted();
  const didUpload = !uploaded || isOut;
  tonight.note({ step: 'upload' });
  heedHold(sending);
  const sent = didUpload ? { correlationId: tonight.id, ...parcel, ...(await upload(sending, bytes)) } : uploaded;
  let publication: Publication = { ...sent, nightId: tonight.id };
  if (sending.given.settings['publish.rehearsal']) publication.isRehearsal = true;
  await keep(publication);
  savePublication(ledger, publication);
  if (topic) publication = await announce(publication, topic, sending);
  await writeWhole(workspace.published, bytes);
  publication = { ...publication, isComplete: true, isUnconfirmed: undefined };
  savePublication(ledger, publication);
  return { ...publication, didUpload, didNotify: topic !== null };
}
