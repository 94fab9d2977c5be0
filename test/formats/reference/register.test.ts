import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { refreshRegister } from '../../../formats/reference/register.js';
import { folderOf } from '../../support/files.js';
import { givenSettings } from '../../support/pipeline.js';
import { fakeStorage } from '../../support/servers.js';

async function inBucket(set) {
  const [storage, cache] = [await fakeStorage(), folderOf()];
  const given = { stopRegister: 'gs://stops/all.zip', 'google.storageUrl': storage.url, cache, ...set };
  return { storage, cache, settings: (await givenSettings(given)).settings };
}

test('a download that gets no answer fails at the time limit', async () => {
  const { storage, settings } = await inBucket({ 'publish.timeout': '1s', 'retry.times': '0' });
  storage.fault = () => {};
  await expect(refreshRegister(settings)).rejects.toThrow(/download of gs:..stops.all.zip failed: no answer within/);
});

test('an aborted download gives the reason and leaves nothing', async () => {
  const { storage, cache, settings } = await inBucket({ 'publish.timeout': '10min' });
  const stopping = new AbortController();
  storage.fault = () => stopping.abort('enough');
  await expect(refreshRegister(settings, undefined, stopping.signal)).rejects.toBe('enough');
  expect(readdirSync(cache)).toEqual([]);
});
