import { isUtf8 } from 'node:buffer';
import { getEncoding } from 'encoding-sniffer';
import type { Member } from '../files/member.js';
import { STRAY_BYTE } from './faults.js';

/** How many bytes at the end may be the start of a character. */
const unfinished = (bytes: Buffer): number =>
  /[\xc0-\xff][\x80-\xbf]{0,2}$/.exec(bytes.toString('latin1', Math.max(0, bytes.length - 3)))?.[0].length ?? 0;

function marked(bytes: Buffer): Buffer {
  if (isUtf8(bytes)) return bytes;
  const mended = Buffer.from(bytes.toString());
  const at = bytes.findIndex((byte, index) => byte !== mended[index]);
  const sound = bytes.subarray(0, at < 0 ? undefined : at);
  return Buffer.concat([
    sound.subarray(0, sound.length - (isUtf8(sound) ? 0 : unfinished(sound))),
    Buffer.from(STRAY_BYTE),
  ]);
}

/** The bytes of an XML file, such that the parser refuses the first that is not the UTF-8 that the file says it is. */
export async function* checkedXmlBytes({ bytes }: Pick<Member, 'bytes'>): AsyncGenerator<Buffer> {
  let isDeclared: boolean | undefined;
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of bytes()) {
    isDeclared ??= /utf-8/i.test(getEncoding(chunk, { defaultEncoding: 'utf-8' }));
    const all = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk;
    const end = all.length - (isDeclared ? unfinished(all) : 0);
    rest = all.subarray(end);
    yield isDeclared ? marked(all.subarray(0, end)) : all;
  }
  if (rest.length > 0) yield marked(rest);
}
