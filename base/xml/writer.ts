// Writes the elements of builder.ts as text, with an element to a line and all text escaped.
import { badInput } from '../failure.js';
import type { Child, Filled, Markup, Streamed, XmlElement } from './builder.js';

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';
/** A streamed document comes in pieces of about this many bytes. */
const PIECE_BYTES = 1 << 20;
const FIRST_BYTES = 1 << 16;
const MOST_BYTES_PER_CHARACTER = 3;

const ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\t': '&#9;',
  '\n': '&#10;',
  '\r': '&#13;',
};
const SPECIAL = /[&<>"]|[^ -\ufffd]/;
const EACH_SPECIAL = new RegExp(SPECIAL, 'g');

function escaped(text: string): string {
  if (!SPECIAL.test(text)) return text;
  return text.replace(EACH_SPECIAL, (character) => {
    const replacement = ESCAPES[character];
    if (replacement) return replacement;
    throw badInput(
      `${JSON.stringify(text)} holds a control character, which XML cannot carry. Remove it from the source.`,
    );
  });
}

const INDENTS: string[] = [];

function indent(depth: number): string {
  INDENTS[depth] ??= '\t'.repeat(depth);
  return INDENTS[depth];
}

/** An element's start tag, without the `>` or `/>` at its end. */
export function startTag({ name, attributes }: Pick<XmlElement, 'name' | 'attributes'>): string {
  // An element may be named after a part of its id.
  let tag = `<${escaped(name)}`;
  for (const key in attributes) {
    const value = attributes[key];
    if (value !== null && value !== undefined) tag += ` ${key}="${escaped(String(value))}"`;
  }
  return tag;
}

const opening = (element: XmlElement, depth: number): string => `${indent(depth)}${startTag(element)}>\n`;
const closing = ({ name }: XmlElement, depth: number): string => `${indent(depth)}</${name}>\n`;

/** An element whose children have turned out to be nothing. */
const emptied = (element: XmlElement, depth: number): string =>
  element.isOptional ? '' : `${indent(depth)}${startTag(element)}/>\n`;

/** A template is built with these characters for its values. They are for private use, so no markup has them. */
const FIRST_GAP = 0xe000;
const GAP = /[\ue000-\ue0ff]/g;

function markupOf({ template, values }: Filled, depth: number): Markup {
  let key = depth;
  for (const value of values) key = 2 * key + (value === '' ? 0 : 1);
  let markup = template.markups.get(key);
  if (!markup) {
    const marks = values.map((value, index) => value && String.fromCharCode(FIRST_GAP + index));
    const text = textOf(template.build(...marks), depth);
    const gaps = (text.match(GAP) ?? []).map((mark) => mark.charCodeAt(0) - FIRST_GAP);
    // The marks have made V8 store the text in two bytes a character, which would slow down all that is joined to it.
    const parts = text.split(GAP).map((part) => Buffer.from(part).toString());
    markup = { parts, gaps, lastValues: [], lastTexts: [] };
    template.markups.set(key, markup);
  }
  return markup;
}

function filledText(filled: Filled, depth: number): string {
  const { parts, gaps, lastValues, lastTexts } = markupOf(filled, depth);
  let text = parts[0] as string;
  for (let index = 0; index < gaps.length; index++) {
    const value = filled.values[gaps[index] as number] as string;
    if (value !== lastValues[index]) {
      lastTexts[index] = escaped(value) + parts[index + 1];
      lastValues[index] = value;
    }
    text += lastTexts[index];
  }
  return text;
}

/** The child must have no streamed children. */
function textOf(child: Child, depth: number): string {
  if (!child) return '';
  if (Array.isArray(child)) {
    let text = '';
    for (const item of child) text += textOf(item, depth);
    return text;
  }
  const element = child as XmlElement | Filled;
  if (element.name === undefined) return filledText(element, depth);
  const { name, content } = element;
  if (typeof content === 'string') return `${indent(depth)}${startTag(element)}>${escaped(content)}</${name}>\n`;
  const inside = textOf(content, depth + 1);
  return inside === '' ? emptied(element, depth) : opening(element, depth) + inside + closing(element, depth);
}

function isStreamed(child: Child): boolean {
  if (!child || 'template' in child) return false;
  if ('name' in child) return typeof child.content !== 'string' && isStreamed(child.content);
  return 'items' in child || child.some(isStreamed);
}

/** Writes a document that has streamed children. Each is made into bytes at once, before its many parts grow old. */
class StreamWriter {
  private bytes = Buffer.allocUnsafe(FIRST_BYTES);
  private length = 0;
  /** The start tags of the open elements that have no content yet. */
  private readonly waiting: string[] = [];

  add(more: string): void {
    if (more === '') return;
    const text = this.waiting.length > 0 ? this.waiting.splice(0).join('') + more : more;
    const room = this.length + MOST_BYTES_PER_CHARACTER * text.length;
    if (room > this.bytes.length) {
      const larger = Buffer.allocUnsafe(2 * room);
      this.bytes.copy(larger, 0, 0, this.length);
      this.bytes = larger;
    }
    this.length += this.bytes.write(text, this.length);
  }

  private async *addItems({ items, make }: Streamed, depth: number): AsyncGenerator<Buffer> {
    let index = 0;
    for await (const item of items) {
      this.add(textOf(make(item, index++), depth));
      if (this.length >= PIECE_BYTES) yield this.take();
    }
  }

  private async *addElement(element: XmlElement, depth: number): AsyncGenerator<Buffer> {
    this.waiting.push(opening(element, depth));
    yield* this.addStreamed(element.content as Child, depth + 1);
    this.add(this.waiting.pop() === undefined ? closing(element, depth) : emptied(element, depth));
  }

  /** Gives out the bytes as they pile up. */
  async *addStreamed(child: Child, depth: number): AsyncGenerator<Buffer> {
    if (!child || !isStreamed(child)) this.add(textOf(child, depth));
    else if ('items' in child) yield* this.addItems(child, depth);
    else if ('content' in child) yield* this.addElement(child, depth);
    else for (const item of child as Child[]) yield* this.addStreamed(item, depth);
  }

  /** Gives the bytes that have been written since it was last called. */
  take(): Buffer {
    const piece = Buffer.from(this.bytes.subarray(0, this.length));
    this.length = 0;
    return piece;
  }
}

/** A whole document. One with `streamed` children needs `xmlPieces`. */
export const xmlDocument = (root: XmlElement): string => DECLARATION + textOf(root, 0);

/** One child of a root element that is written piece by piece. */
export const xmlFragment = (child: XmlElement): string => textOf(child, 1);

/** The bytes of `xmlDocument`, in pieces. */
export async function* xmlPieces(root: XmlElement): AsyncGenerator<Buffer> {
  const writer = new StreamWriter();
  writer.add(DECLARATION);
  yield* writer.addStreamed(root, 0);
  yield writer.take();
}
