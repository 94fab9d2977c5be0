// Builds XML as a tree of plain objects, which writer.ts writes as text. For example,
// `element('Line', { id }, field('Name', name))`. A child that is false, null or undefined is left out.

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

export const streamed = <Item>(items: AsyncIterable<Item>, make: (item: Item, index: number) => Child): Streamed => ({
  items,
  make,
});
