import { createHash } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { Database } from '../../../base/database.js';
import { lowerVersionsOf, Versions } from '../../../formats/netex/read/versions.js';
import { versionOf } from '../../../formats/netex/version-number.js';

test('each lower version gets a suffix of its own, which SQL can take off again', async () => {
  const database = await Database.open({ cores: 1 });
  onTestFinished(() => database.close());
  const nodes = ['2', '3', '1'].map((version) => ({ name: 'Line', attributes: { id: 'L', version } }));
  const versions = new Versions();
  for (const node of nodes) versions.note(node);
  const again = new Versions(await lowerVersionsOf(versions.several, database));
  const ids = nodes.map((node) => again.idOf('L', node));
  const hashOf = (node) =>
    createHash('sha256')
      .update(String(versionOf(node)))
      .digest('hex');
  expect(ids).toEqual([`L-in-${hashOf(nodes[0]).slice(0, 6)}`, 'L', `L-in-${hashOf(nodes[2]).slice(0, 6)}`]);
  expect(await database.texts('select without_id_suffix(unnest($ids::varchar[]))', { ids })).toEqual(['L', 'L', 'L']);
});
