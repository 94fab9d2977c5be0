// A decoder turns a byte that is not UTF-8 into U+FFFD without a word, which would garble a name. So the first such
// byte is replaced by a character that XML forbids, and the parser then stops there, with the line and column.
import { isUtf8 } from 'node:buffer';
import { getEncoding } from 'encoding-sniffer';
import type { Member } from '../files/member.js';
import { STRAY_BYTE } from './faults.js';

/** How many bytes at the end may be the start of a character. */
const unfinished = (bytes: Buffer): number =>
  /[\xc0-\xff][\x80-\xbf]{0,2}$/.exec(bytes.toString('latin1', Math.max(0, bytes.length - 3)))?.[0].length ?? 0;

/** The bytes up to the first that is not UTF-8, followed by the forbidden character. */
function marked(bytes: Buffer): Buffer {
  const mended = Buffer.from(bytes.toString());
  const at = bytes.findIndex((byte, index) => byte !== mended[index]);
  const sound = bytes.subarray(0, at < 0 ? undefined : at);
  return Buffer.concat([
    sound.subarray(0, sound.length - (isUtf8(sound) ? 0 : unfinished(sound))),
    Buffer.from(STRAY_BYTE),
  ]);
}

/**
 * The bytes of an XML file. They are only checked if the file declares UTF-8, or declares no encoding. A caller that
 * already knows whether it does gives `isDeclared`.
 */
export async function* checkedXmlBytes({ bytes }: Pick<Member, 'bytes'>, isDeclared?: boolean): AsyncGenerator<Buffer> {
  let first: Buffer | undefined;
  const checked = (some: Buffer): Buffer => {
    if (isUtf8(some)) return some;
    isDeclared ??= /utf-8/i.test(getEncoding(first ?? some, { defaultEncoding: 'utf-8' }));
    return isDeclared ? marked(some) : some;
  };
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of bytes()) {
    first ??= chunk;
    const all = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk;
    rest = all.subarray(all.length - unfinished(all));
    yield checked(all.subarray(0, all.length - rest.length));
  }
  if (rest.length > 0) yield checked(rest);
}
