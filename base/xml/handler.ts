// What a reader of XML is given for each element, and the object that holds its attributes.
import type { Position } from './faults.js';

export type Attributes = Record<string, string>;

/** It inherits nothing, so an attribute may have any name. V8 would make `Object.create(null)` a slow hash table. */
class OwnProperties {}
Object.setPrototypeOf(OwnProperties.prototype, null);
Reflect.deleteProperty(OwnProperties.prototype, 'constructor');

export const newAttributes = (): Attributes => new OwnProperties() as Attributes;

export const NO_ATTRIBUTES: Attributes = Object.freeze(newAttributes());

/** V8 sets a property several times as fast if the code spells its name, so the commonest names are spelt. */
export function setAttribute(attributes: Attributes, name: string, value: string): void {
  if (name === 'version') attributes.version = value;
  else if (name === 'id') attributes.id = value;
  else if (name === 'ref') attributes.ref = value;
  else attributes[name] = value;
}

/** A copy of a name that V8 compares with other names by its address, as it does the names of properties. */
export const interned = (name: string): string => Object.keys({ [name]: true })[0] as string;

/** Where the parser is: at the last character of a tag. It changes, so a handler must copy what it keeps. */
export interface Cursor extends Position {
  /** How many characters of the document have been read. */
  position: number;
}

/** The markup that many elements have in common (forms.ts). Their values are in its gaps, which count from 1. */
export interface KnownForm {
  play(values: readonly string[], handler: XmlHandler, depth: number, cursor: Cursor): void;
}

/** Receives a document's elements. The root has depth 0. */
export interface XmlHandler {
  /** `followsText` tells whether more than white space stands between the last tag and this one. */
  open(name: string, attributes: Attributes, depth: number, cursor: Cursor, followsText?: boolean): void;
  /** `text` is what stands between the last tag and this end tag. After a child, white space alone counts as none. */
  close(name: string, text: string, depth: number, cursor: Cursor): void;
  /** Is given each part of the text before it is parsed, and may hold the parser up. */
  read?(text: string): Promise<void>;
  /** Tells which of two tags that do not match is the misspelt one. */
  knows?(name: string): boolean;
  /** May take an element of a known form at once, and then gives true and is not told its tags. `values[0]` is all of it. */
  takeWhole?(form: KnownForm, values: readonly string[], depth: number, line: number): boolean;
}
