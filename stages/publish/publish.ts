import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { wallClock } from '../../base/dates.js';
import { asFailure, badInput, broken } from '../../base/failure.js';
import { writeWhole } from '../../base/files/whole-file.js';
import { asStage } from '../../base/progress.js';
import type { Call } from '../../pipeline/call.js';
import type { Ledger } from '../../pipeline/ledger.js';
import { withWorkspace } from '../../pipeline/runner.js';
import { statusIn } from '../../pipeline/status.js';
import { withStores } from '../../pipeline/stores.js';
import { FILES } from '../../pipeline/workspace.js';
import type { Settings } from '../../settings/definitions.js';
import { pubsubOptions, storageOptions } from '../../settings/network.js';
import { formatIn, STAGES } from '../stages.js';
import { destinationOf, lastPublications, type Publication, type Published, savePublication } from './publications.js';
import { feedTimeIn, publishChecks } from './publish-checks.js';
import { canBeForced, hardRefusals, type Refusal, Refused } from './refusals.js';

export interface PublishRequest extends Call {
  force?: boolean;
  correlationId?: string;
  now?: number;
}

async function uploadNew(
  request: PublishRequest,
  digest: string,
  overruled: Refusal[],
  last?: Publication,
): Promise<Publication> {
  const { workspace, observer } = request;
  const { settings } = request.given;
  // Names count seconds, and two deliveries must not share one.
  const instant = Math.max(Date.now(), Date.parse(last?.uploadedAt ?? '') + 1000 || 0);
  const handle = posix.join(
    settings['publish.prefix'],
    `avinor-netex_${wallClock(instant).replace(/[-:]/g, '').replace(' ', '-')}.zip`,
  );
  const destination = destinationOf(settings) as string;
  const zip = readFileSync(workspace.path(FILES.delivery));
  const location = settings['publish.bucket'] ? `${destination}/${handle}` : join(destination, handle);
  if (settings['publish.bucket'])
    await (await import('../../base/google/storage.js')).upload(location, zip, storageOptions(settings), {
      warn: observer?.warn,
    });
  else await writeWhole(location, zip);
  const correlationId = request.correlationId ?? randomUUID();
  return {
    correlationId,
    digest,
    destination,
    handle,
    location,
    overruled,
    feedTime: await withStores({ ...request, signal: undefined }, feedTimeIn),
    uploadedAt: new Date(instant).toISOString(),
  };
}

/** Marduk acts on any other attribute too, so there must be none. */
const mardukAttributes = ({ handle, correlationId }: Publication, settings: Settings): Record<string, string> => ({
  RutebankenFileHandle: handle,
  RutebankenFileName: posix.basename(handle),
  RutebankenProviderId: String(settings['publish.providerId']),
  RutebankenCorrelationId: correlationId,
  RutebankenUsername: settings['publish.username'],
});

async function announce(
  publication: Publication,
  topic: string,
  { given: { settings }, observer }: PublishRequest,
): Promise<Publication> {
  const { notify } = await import('../../base/google/pubsub.js');
  await notify(topic, mardukAttributes(publication, settings), pubsubOptions(settings), { warn: observer?.warn }).catch(
    (error: unknown) => {
      throw broken(
        `${asFailure(error).message}\n${publication.location} is uploaded. "rutefly publish" sends the notification again.`,
      );
    },
  );
  return { ...publication, topic, notifiedAt: new Date().toISOString() };
}

async function publishClaimed(request: PublishRequest, ledger: Ledger): Promise<Published> {
  const { workspace, given, force, now = Date.now() } = request;
  const status = statusIn(ledger, STAGES, workspace, given);
  if (!ledger.contents.stages.write)
    throw badInput(`${workspace.folder} has no delivery to publish.\nMake one with: rutefly run DUMP`);
  const digest = ledger.contents.files[FILES.delivery] ?? '';
  const topic = given.settings['publish.topic'];
  const publications = lastPublications(ledger);
  const [last] = publications;
  const isUploaded = last?.digest === digest && last.destination === destinationOf(given.settings);
  const isOut = isUploaded && last.isComplete === true && (!topic || last.topic === topic);

  const refusals = hardRefusals(status);
  const lastOut = publications.find(({ isComplete }) => isComplete);
  if (status.records.write) refusals.push(...(await publishChecks(request, status.records, lastOut, now)));
  // What was overruled for the upload stays overruled for its notification.
  const isOverruled = (refusal: Refusal): boolean =>
    canBeForced(refusal) &&
    (force === true || (isUploaded && !isOut && last.overruled.some(({ kind }) => kind === refusal.kind)));
  if (!refusals.every(isOverruled)) throw new Refused(refusals.filter((refusal) => !isOverruled(refusal)));
  if (isOut && !force) return { ...last, didUpload: false, didNotify: false };

  // From here on it is not stopped, since an upload must be followed by its notification.
  request.signal?.throwIfAborted();
  const didUpload = !isUploaded || isOut;
  let publication = didUpload ? await uploadNew(request, digest, refusals, last) : last;
  savePublication(ledger, publication);
  if (topic) publication = await announce(publication, topic, request);
  await writeWhole(workspace.published, readFileSync(workspace.path(FILES.delivery)));
  publication = { ...publication, isComplete: true };
  savePublication(ledger, publication);
  return { ...publication, didUpload, didNotify: topic !== null };
}

export function refuseWithoutDestination(settings: Settings): void {
  if (!destinationOf(settings))
    throw badInput('There is nowhere to publish to.\nSet publish.folder or publish.bucket.');
}

/** Uploads the workspace's delivery, and only then notifies Marduk. */
export async function publishDelivery(request: PublishRequest): Promise<Published> {
  refuseWithoutDestination(request.given.settings);
  if ((await formatIn(request.workspace)).holds !== 'flights')
    throw badInput(`${request.workspace.folder} was made from GTFS or NeTEx, and publish sends only Avinor's flights.`);
  return asStage(request.observer, 'publish', () =>
    withWorkspace(STAGES, request.workspace, (ledger) => publishClaimed(request, ledger)),
  );
}
