// Builds XML as a tree of plain objects, and writes it as indented text. For example,
// `element('Line', { id }, field('Name', name))`. A child that is false, null or undefined is left out.
import { badInput } from '../failure.js';

export type AttributeValues = Record<string, string | number | null | undefined>;
export type Child = XmlElement | false | null | undefined | readonly Child[] | Streamed;

export interface XmlElement {
  readonly name: string;
  readonly attributes: AttributeValues;
  readonly content: string | readonly Child[];
  /** Set if it is left out when it turns out to have no content. */
  readonly isOptional?: boolean;
}

/** Children that are made only as they are written, so that a long list is never in memory at once. */
export interface Streamed {
  readonly items: AsyncIterable<unknown>;
  make(item: unknown, index: number): Child;
}

export const element = (name: string, attributes: AttributeValues, ...children: Child[]): XmlElement => ({
  name,
  attributes,
  content: children,
});

/** An element that holds text, or nothing if there is no text. */
export const field = (
  name: string,
  value: string | number | boolean | null | undefined,
  attributes: AttributeValues = {},
): XmlElement | undefined =>
  value === null || value === undefined || value === '' ? undefined : { name, attributes, content: String(value) };

const hasElement = (child: Child): boolean => (Array.isArray(child) ? child.some(hasElement) : Boolean(child));

/** An element without attributes, or nothing if it would be empty. */
export const group = (name: string, ...children: Child[]): XmlElement | undefined =>
  hasElement(children) ? { name, attributes: {}, content: children, isOptional: true } : undefined;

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
  if (text.search(SPECIAL) < 0) return text;
  return text.replace(SPECIAL, (character) => {
    const replacement = ESCAPES[character];
    if (replacement) return replacement;
    throw badInput(
      `${JSON.stringify(text)} holds a control character, which XML cannot carry. Remove it from the source.`,
    );
  });
}

/** An element's start tag, without the `>` or `/>` at its end. */
export function startTag({ name, attributes }: Pick<XmlElement, 'name' | 'attributes'>, indent = ''): string {
  let xml = `${indent}<${name}`;
  for (const key in attributes) {
    const value = attributes[key];
    if (value !== null && value !== undefined) xml += ` ${key}="${escaped(String(value))}"`;
  }
  return xml;
}

function render(child: Child, indent: string): string {
  if (!child) return '';
  if (!('name' in child)) {
    let xml = '';
    for (const item of child as Child[]) xml += render(item, indent);
    return xml;
  }
  const { name, content } = child;
  if (typeof content === 'string') return `${startTag(child, indent)}>${escaped(content)}</${name}>\n`;
  const inner = render(content, `${indent}\t`);
  return inner === '' ? `${startTag(child, indent)}/>\n` : `${startTag(child, indent)}>\n${inner}${indent}</${name}>\n`;
}

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** A whole document, an element to a line, with all text escaped. One with `streamed` children needs `xmlPieces`. */
export const xmlDocument = (root: XmlElement): string => DECLARATION + render(root, '');

/** One child of a root element that is written piece by piece. */
export const xmlFragment = (child: XmlElement): string => render(child, '\t');

export const streamed = <Item>(items: AsyncIterable<Item>, make: (item: Item, index: number) => Child): Streamed => ({
  items,
  make,
});

function isStreamed(child: Child): boolean {
  if (!child) return false;
  if ('name' in child) return typeof child.content !== 'string' && isStreamed(child.content);
  return 'items' in child || child.some(isStreamed);
}

const PIECE_LENGTH = 1 << 16;

async function* streamedPieces({ items, make }: Streamed, indent: string): AsyncGenerator<string> {
  let xml = '';
  let index = 0;
  for await (const item of items) {
    xml += render(make(item, index++), indent);
    if (xml.length < PIECE_LENGTH) continue;
    yield xml;
    xml = '';
  }
  yield xml;
}

async function* elementPieces(parent: XmlElement, indent: string): AsyncGenerator<string> {
  let isOpen = false;
  for await (const piece of pieces(parent.content as Child, `${indent}\t`)) {
    if (piece === '') continue;
    yield isOpen ? piece : `${startTag(parent, indent)}>\n${piece}`;
    isOpen = true;
  }
  if (isOpen) yield `${indent}</${parent.name}>\n`;
  else if (!parent.isOptional) yield `${startTag(parent, indent)}/>\n`;
}

async function* pieces(child: Child, indent: string): AsyncGenerator<string> {
  if (!child || !isStreamed(child)) yield render(child, indent);
  else if ('name' in child) yield* elementPieces(child, indent);
  else if ('items' in child) yield* streamedPieces(child, indent);
  else for (const item of child) yield* pieces(item, indent);
}

/** The same text as `xmlDocument`, in pieces. */
export async function* xmlPieces(root: XmlElement): AsyncGenerator<string> {
  yield DECLARATION;
  yield* pieces(root, '');
}
