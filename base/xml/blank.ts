// An exporter may write a file for a subject on which it has nothing to say, with no element in it.
import { readWhole } from '../files/bundle.js';
import type { Member } from '../files/member.js';

/** A larger file is not looked into, and is left to the parser. */
const LARGEST_BYTES = 2000;

/** Whether an XML file holds nothing but its declaration, comments and white space. */
export async function isBlankXml(member: Member): Promise<boolean> {
  if (member.size > LARGEST_BYTES) return false;
  // Without its zero bytes and its byte order mark, UTF-16 reads as ASCII too.
  const text = (await readWhole(member))
    .toString('latin1')
    .replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/, '')
    .replaceAll('\0', '');
  const rest = text.replace(/<\?[^<>]*\?>/g, '').split('-->');
  return rest.every((part, index) => (index < rest.length - 1 ? /^\s*<!--/.test(part) : part.trim() === ''));
}
