import { readLedger } from '../pipeline/ledger.js';
import type { Workspace } from '../pipeline/workspace.js';
import { type SettingKey, showSetting } from '../settings/definitions.js';
import type { GivenSettings } from '../settings/load.js';

/** A reminder of the settings that the workspace was built with and this call leaves out, since `run` remembers none. */
export async function unrepeatedSettings(workspace: Workspace, given: GivenSettings): Promise<string | undefined> {
  const earlier = await readLedger(workspace.ledger, (ledger) => ledger?.contents.settings ?? {});
  const built = { ...given.settings, ...earlier };
  const left = (Object.keys(earlier) as SettingKey[])
    .filter(
      (key) =>
        key in given.settings &&
        !(key in given.explicit) &&
        showSetting(key, built) !== showSetting(key, given.settings),
    )
    .map((key) => `${key}=${showSetting(key, built)}`);
  return left.length > 0 ? left.join(', ') : undefined;
}
