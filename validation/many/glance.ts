// Glances through a delivery for the names of its elements and types, before any delivery is validated. The schema can
// then be cut down and compiled once for them all, and not again for each that brings a new name, which takes a second.
// This only saves time: a name too many does no harm, and the validation adds any that was missed.
import { withBundle, xmlMembers } from '../../base/files/bundle.js';
import type { Member } from '../../base/files/member.js';

const BYTES_PER_FILE = 2 * 2 ** 20;
const BYTES_PER_DELIVERY = 8 * 2 ** 20;
/** The name in a start tag or an `xsi:type`, without its prefix. */
const NAME = /(?:<|:type=["'])(?:[\w.-]{1,40}:)?(\w{1,100})[\s/>"']/g;
/** So much of a chunk is looked at again with the next, since a name may be split between them. */
const OVERLAP = 150;

/** Adds the names at the start of a file, and gives the number of bytes that it read. */
async function addNames(member: Member, names: Set<string>): Promise<number> {
  let read = 0;
  let text = '';
  for await (const chunk of member.bytes()) {
    text = text.slice(-OVERLAP) + chunk.toString('latin1');
    // A copy, since a slice keeps the whole chunk in memory.
    for (const [, name = ''] of text.matchAll(NAME)) if (!names.has(name)) names.add(structuredClone(name));
    read += chunk.length;
    if (read >= BYTES_PER_FILE) break;
  }
  return read;
}

/** What cannot be read gives no names. Its validation will say why. */
export async function namesIn(delivery: string): Promise<Set<string>> {
  const names = new Set<string>();
  await withBundle(delivery, async (bundle) => {
    let read = 0;
    for (const member of xmlMembers(bundle)) if (read < BYTES_PER_DELIVERY) read += await addNames(member, names);
  }).catch(() => {});
  return names;
}
