// Writes the elements of builder.ts as UTF-8, with an element to a line and all text escaped. It writes straight into a
// buffer, since joining millions of short strings would take twice the time.
import { badInput } from '../failure.js';
import type { Child, Streamed, XmlElement } from './builder.js';

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';
/** A streamed document comes in pieces of about this many bytes. */
const PIECE_BYTES = 1 << 18;

const ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\t': '&#9;',
  '\n': '&#10;',
  '\r': '&#13;',
};
const SPECIAL = /[&<>"]|[^ -\ufffd]/g;

function escaped(text: string): string {
  return text.replace(SPECIAL, (character) => {
    const replacement = ESCAPES[character];
    if (replacement) return replacement;
    throw badInput(
      `${JSON.stringify(text)} holds a control character, which XML cannot carry. Remove it from the source.`,
    );
  });
}

const ASCII_CODES = 128;
/** By the code of an ASCII character, 1 if it is written as it is. */
const IS_PLAIN = Uint8Array.from({ length: ASCII_CODES }, (_, code) =>
  Number(String.fromCharCode(code).search(SPECIAL) < 0),
);
const TAB = '\t'.charCodeAt(0);

function isStreamed(child: Child): boolean {
  if (!child) return false;
  if ('name' in child) return typeof child.content !== 'string' && isStreamed(child.content);
  return 'items' in child || child.some(isStreamed);
}

class Writer {
  private bytes = Buffer.allocUnsafe(1024);
  private length = 0;
  /** How many bytes `take` has given out. */
  private taken = 0;

  private makeRoom(more: number): void {
    if (this.length + more <= this.bytes.length) return;
    const larger = Buffer.allocUnsafe(2 * (this.length + more));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
  }

  /** Adds ASCII that needs no escape. */
  markup(text: string): this {
    this.makeRoom(text.length);
    const { bytes, length } = this;
    for (let at = 0; at < text.length; at++) bytes[length + at] = text.charCodeAt(at);
    this.length += text.length;
    return this;
  }

  private text(text: string): this {
    this.makeRoom(text.length);
    const { bytes, length } = this;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code >= ASCII_CODES || IS_PLAIN[code] === 0) return this.unusualText(text);
      bytes[length + at] = code;
    }
    this.length += text.length;
    return this;
  }

  private unusualText(text: string): this {
    const xml = escaped(text);
    this.makeRoom(3 * xml.length);
    this.length += this.bytes.write(xml, this.length);
    return this;
  }

  private indent(depth: number): this {
    this.makeRoom(depth);
    const { bytes, length } = this;
    for (let at = 0; at < depth; at++) bytes[length + at] = TAB;
    this.length += depth;
    return this;
  }

  /** Adds a start tag, without the `>` or `/>` at its end. */
  startTag({ name, attributes }: Pick<XmlElement, 'name' | 'attributes'>, depth: number): this {
    this.indent(depth).markup('<').text(name);
    for (const key in attributes) {
      const value = attributes[key];
      if (value !== null && value !== undefined)
        this.markup(' ').text(key).markup('="').text(String(value)).markup('"');
    }
    return this;
  }

  /** How many bytes have been written in all. */
  private get position(): number {
    return this.taken + this.length;
  }

  /** Ends an element whose start tag is from `start` to `inside`. If nothing has come since, that tag is changed. */
  private end({ name, isOptional }: XmlElement, depth: number, start: number, inside: number): void {
    if (this.position > inside) this.indent(depth).markup('</').text(name).markup('>\n');
    else if (isOptional) this.length -= inside - start;
    else {
      this.length -= '>\n'.length;
      this.markup('/>\n');
    }
  }

  add(child: Child, depth: number): this {
    if (!child) return this;
    if (Array.isArray(child)) {
      for (const item of child) this.add(item, depth);
      return this;
    }
    const element = child as XmlElement;
    const { name, content } = element;
    const start = this.position;
    this.startTag(element, depth);
    if (typeof content === 'string') return this.markup('>').text(content).markup('</').text(name).markup('>\n');
    const inside = this.markup('>\n').position;
    this.add(content, depth + 1).end(element, depth, start, inside);
    return this;
  }

  private async *addItems({ items, make }: Streamed, depth: number): AsyncGenerator<Buffer> {
    let index = 0;
    for await (const item of items) {
      const before = this.length;
      this.add(make(item, index++), depth);
      // A start tag must stay in the buffer until its element has some content.
      if (this.length > before && this.length >= PIECE_BYTES) yield this.take();
    }
  }

  /** Like `add`, for a child that may have streamed children. It gives out the bytes as they pile up. */
  async *addStreamed(child: Child, depth: number): AsyncGenerator<Buffer> {
    if (!child || !isStreamed(child)) this.add(child, depth);
    else if ('items' in child) yield* this.addItems(child, depth);
    else if ('name' in child) {
      const start = this.position;
      const inside = this.startTag(child, depth).markup('>\n').position;
      yield* this.addStreamed(child.content as Child, depth + 1);
      this.end(child, depth, start, inside);
    } else for (const item of child) yield* this.addStreamed(item, depth);
  }

  /** Gives the bytes that have been written since it was last called. */
  take(): Buffer {
    const piece = Buffer.from(this.bytes.subarray(0, this.length));
    this.taken += this.length;
    this.length = 0;
    return piece;
  }
}

/** An element's start tag, without the `>` or `/>` at its end. */
export const startTag = (element: Pick<XmlElement, 'name' | 'attributes'>): string =>
  new Writer().startTag(element, 0).take().toString();

/** A whole document. One with `streamed` children needs `xmlPieces`. */
export const xmlDocument = (root: XmlElement): string =>
  new Writer().markup(DECLARATION).add(root, 0).take().toString();

/** One child of a root element that is written piece by piece. */
export const xmlFragment = (child: XmlElement): string => new Writer().add(child, 1).take().toString();

/** The bytes of `xmlDocument`, in pieces. */
export async function* xmlPieces(root: XmlElement): AsyncGenerator<Buffer> {
  const writer = new Writer().markup(DECLARATION);
  yield* writer.addStreamed(root, 0);
  yield writer.take();
}
