import { writeWhole } from '../../base/files/whole-file.js';
import type { RetryControls } from '../../base/retry.js';
import type { Settings } from '../../settings/definitions.js';
import { storageOptions } from '../../settings/network.js';
import { registerPath } from '../../settings/paths.js';

/** If the setting stopRegister names a file in a Google bucket, downloads it to the path that it is read from. */
export async function refreshRegister(
  settings: Settings,
  observer?: Pick<RetryControls, 'warn'>,
  signal?: AbortSignal,
): Promise<void> {
  const path = registerPath(settings);
  if (!path || !settings.stopRegister?.startsWith('gs://')) return;
  const { download } = await import('../../base/google/storage.js');
  const controls = { warn: observer?.warn, signal };
  await writeWhole(path, await download(settings.stopRegister, storageOptions(settings), controls));
}
