// Decodes a file as its XML declaration says, and refuses one that is not in that encoding. The readers that import a
// timetable decode as a browser does, which forgives a wrong declaration. Other people's validators do not.
import { checkedXmlBytes } from '../../base/xml/checked-bytes.js';
import { positionAfter } from '../../base/xml/faults.js';
import { MalformedXml } from '../../base/xml/parse.js';

const START = { line: 1, column: 1 };
/** The declaration is looked for in this many bytes. */
const HEAD_BYTES = 8192;
const DECLARED = /^<\?xml\s[^>]*encoding\s*=\s*["']([\w.-]+)["']/;
const UTF_8_MARK = Buffer.from('\ufeff');
const STREAM = { stream: true };

/** The encoding in which the declaration can be read. The first two bytes are a byte order mark, or the `<`. */
function familyOf(head: Buffer): string {
  const start = head.toString('hex', 0, 2);
  if (start === 'fffe' || start === '3c00') return 'utf-16le';
  return start === 'feff' || start === '003c' ? 'utf-16be' : 'utf-8';
}

/** The encoding that a label names, or undefined if it is unknown. "UTF-16" leaves the byte order to the file. */
function encodingOf(label: string, family: string): string | undefined {
  try {
    const { encoding } = new TextDecoder(label);
    return encoding === 'utf-16le' && family === 'utf-16be' && !/le$/i.test(label) ? family : encoding;
  } catch {
    return undefined;
  }
}

/** Some bytes as text, and the index of the first character that the encoding does not have, or -1. */
type Decode = (bytes?: Buffer) => { text: string; stray: number };

/**
 * TextDecoder reads ASCII and some ISO encodings as a Windows code page, and reads a page's unused bytes as control
 * characters. In ISO's encodings, the bytes from 0x80 to 0x9F really are those control characters.
 */
function singleByteDecoder(label: string): Decode {
  const decoder = new TextDecoder(label);
  const isAscii = /ascii|^ansi_x3/i.test(label);
  const isWindows = /125\d$|874$/.test(label);
  const foreign = isAscii ? /\P{ASCII}/u : isWindows ? /[\x80-\x9f\ufffd]/ : /\ufffd/;
  return (bytes = Buffer.alloc(0)) => {
    const asControl = (character: string, at: number): string =>
      (bytes[at] as number) < 0xa0 ? String.fromCharCode(bytes[at] as number) : character;
    const decoded = decoder.decode(bytes, STREAM);
    const text = isWindows ? decoded : decoded.replace(/\P{ASCII}/gu, asControl);
    return { text, stray: text.search(foreign) };
  };
}

/** The strict decoder tells whether there is a fault, and the other one where, by the U+FFFD that it writes. */
function strictDecoder(encoding: string): Decode {
  const strict = new TextDecoder(encoding, { fatal: true });
  const lenient = new TextDecoder(encoding);
  return (bytes) => {
    const options = { stream: bytes !== undefined };
    const text = lenient.decode(bytes, options);
    try {
      strict.decode(bytes, options);
      return { text, stray: -1 };
    } catch {
      return { text, stray: Math.max(0, text.indexOf('\ufffd')) };
    }
  };
}

/** The same bytes, with at least `HEAD_BYTES` in the first chunk if there are so many. There is always one chunk. */
async function* withWholeHead(bytes: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let head: Buffer | undefined = Buffer.alloc(0);
  for await (const chunk of bytes) {
    const all: Buffer = head ? Buffer.concat([head, chunk]) : chunk;
    head = head && all.length < HEAD_BYTES ? all : undefined;
    if (!head) yield all;
  }
  if (head) yield head;
}

/** `checkedXmlBytes` gives whole characters, and marks a byte that is not UTF-8 so that the parser stops there. */
async function* utf8Text(bytes: AsyncIterable<Buffer>): AsyncGenerator<string> {
  for await (const chunk of checkedXmlBytes({ bytes: () => bytes }, true)) yield chunk.toString();
}

/** `refuse` is called after the text before a fault is given, so that the parser can first report one of its own. */
async function* otherText(bytes: AsyncIterable<Buffer>, decode: Decode, refuse: Refuse): AsyncGenerator<string> {
  let position = START;
  function* decoded(chunk?: Buffer): Generator<string> {
    const { text, stray } = decode(chunk);
    const sound = stray < 0 ? text : text.slice(0, stray);
    yield sound;
    position = positionAfter(position, sound);
    if (stray >= 0) refuse(position, 'and this character is not');
  }
  for await (const chunk of bytes) yield* decoded(chunk);
  yield* decoded();
}

type Refuse = (at: typeof START, problem: string) => never;

/** The text of an XML file, without its byte order mark. `place` names the file in messages. */
export async function* declaredText(place: string, bytes: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const chunks = withWholeHead(bytes);
  try {
    const head = (await chunks.next()).value as Buffer;
    const family = familyOf(head);
    const start = new TextDecoder(family).decode(head.subarray(0, HEAD_BYTES));
    const label = DECLARED.exec(start)?.[1] ?? family.toUpperCase();
    const refuse: Refuse = (at, problem) => {
      const message = `the file says that it is ${label}, ${problem}. Save it as UTF-8, and declare that.`;
      throw new MalformedXml(place, at, message);
    };
    const encoding = encodingOf(label, family);
    if (!encoding || family !== (encoding.startsWith('utf-16') ? encoding : 'utf-8')) {
      // The start tells what kind of file this is.
      yield start;
      const at = positionAfter(START, start.slice(0, start.indexOf(label)));
      refuse(at, encoding ? 'and is not' : 'which is no known encoding');
    }

    // libxml2 and Xerces both pass over UTF-8's byte order mark, even before the name of another encoding.
    const hasMark = head.subarray(0, UTF_8_MARK.length).equals(UTF_8_MARK);
    async function* all(): AsyncGenerator<Buffer> {
      yield hasMark ? head.subarray(UTF_8_MARK.length) : head;
      yield* chunks;
    }
    if (encoding === 'utf-8') return yield* utf8Text(all());
    yield* otherText(
      all(),
      encoding.startsWith('windows-') ? singleByteDecoder(label) : strictDecoder(encoding),
      refuse,
    );
  } finally {
    await chunks.return(undefined);
  }
}
