// Builds XML as a tree of plain objects, which writer.ts writes as text. For example,
// `element('Line', { id }, field('Name', name))`. A child that is false, null or undefined is left out.

export type AttributeValues = Record<string, string | number | null | undefined>;
export type Child = XmlElement | false | null | undefined | readonly Child[] | Streamed | Filled;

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

/** An element that is written so often that its markup is worth making only once. */
export interface Template {
  build(...values: string[]): XmlElement;
  /** The writer keeps its markup here, one for each depth of the element and each set of empty values. */
  readonly markups: Map<number, Markup>;
}

/** The text around the gaps of a template. `gaps` has the index of the value that goes after each part but the last. */
export interface Markup {
  parts: string[];
  gaps: number[];
  /** What each gap was last filled with, and that escaped with the part after it. It is often the same again. */
  lastValues: string[];
  lastTexts: string[];
}

export interface Filled {
  readonly name?: undefined;
  readonly template: Template;
  readonly values: readonly string[];
}

/**
 * Gives a function that is written just as `build` would be, but several times as fast. `build` may put each value
 * anywhere in a text or an attribute, and may ask whether it is empty. It must not look at it in any other way.
 */
export function template<Values extends string[]>(
  build: (...values: Values) => XmlElement,
): (...values: Values) => Filled {
  const own: Template = { build: build as Template['build'], markups: new Map() };
  return (...values) => ({ template: own, values });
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
