// Streams an XML document through saxes, and turns the parser's errors into messages that say what to mend.
import { pipeline } from 'node:stream';
import { DecodeStream } from 'encoding-sniffer';
import { SaxesParser } from 'saxes';
import { badInput, EXIT, Failure } from '../failure.js';
import { LIMITS } from '../files/limits.js';
import { figure } from '../wording.js';
import { firstFault, mismatch, type Position, positionAfter, type Tag } from './faults.js';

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

/** The parser's own attribute objects are hash tables, which are larger and slower to read than these. */
function compact(attributes: Attributes): Attributes {
  const copy = newAttributes();
  for (const key in attributes) setAttribute(copy, key, attributes[key] as string);
  return copy;
}

/** A copy of a name that V8 compares with other names by its address, as it does the names of properties. */
export const interned = (name: string): string => Object.keys({ [name]: true })[0] as string;

const SPACE = 32;

function isBlank(text: string): boolean {
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) > SPACE) return false;
  return true;
}

/** Where the parser is: at the last character of a tag. It changes, so a handler must copy what it keeps. */
export interface Cursor extends Position {
  /** How many characters of the document have been read. */
  position: number;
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
  /** A shortcut for a document that is mostly records of one form: a pattern reads those faster than the parser. */
  records?: Records;
}

export interface Records {
  /** The tag after which a record may come, such as the end tag of the record before. */
  after: string;
  /** Gives a sticky pattern for the whole, well-formed element that may come next, with any white space before it. */
  next(): RegExp | undefined;
  /**
   * Takes an element that fits the pattern, in place of `open` and `close`. The cursor is just before its start tag.
   */
  take(match: RegExpExecArray, cursor: Cursor): void;
}

/** The file is not well-formed XML. */
export class MalformedXml extends Failure {
  readonly at: Position;

  constructor(
    place: string,
    { line, column }: Position,
    readonly problem: string,
  ) {
    super(EXIT.badInput, `${place}:${line}:${column}: ${problem}`);
    this.at = { line, column };
  }
}

const WEB_PAGE = 'this is a web page, probably an error from the server. Fetch the data again.';

/** Moves a cursor past part of a text in which each character is one column. */
function advance(cursor: Cursor, text: string, from: number, to: number): void {
  cursor.column += to - from;
  cursor.position += to - from;
  for (let at = text.indexOf('\n', from); at >= 0 && at < to; at = text.indexOf('\n', at + 1)) {
    cursor.line += 1;
    cursor.column = to - at - 1;
  }
}

/** Takes the records that stand at a place in the text, and gives the place after them. */
function takeRecords(records: Records, cursor: Cursor, text: string, from: number): number {
  const pattern = records.next();
  if (!pattern) return from;
  let at = from;
  pattern.lastIndex = from;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const start = text.indexOf('<', at);
    advance(cursor, text, at, start);
    records.take(match, cursor);
    at = pattern.lastIndex;
    advance(cursor, text, start, at);
  }
  return at;
}

/** The text since the last whole tag, where any fault is to be found. */
class Unread {
  text = '';
  /** The position in the document at which `text` starts. */
  offset = 0;
  tagEnd = 0;
  /**
   * Where the last whole tag ended. Unlike the parser's own position, it counts the records that bypassed the parser.
   */
  readonly cursor: Cursor = { line: 1, column: 0, position: 0 };

  passTag({ line, column, position }: Cursor): void {
    this.cursor.position += position - this.tagEnd;
    this.cursor.line = line;
    this.cursor.column = column;
    this.tagEnd = position;
  }

  get sinceTag(): string {
    return this.text.slice(this.tagEnd - this.offset);
  }

  add(more: string): void {
    this.text = this.sinceTag + more;
    this.offset = this.tagEnd;
  }

  positionAt(index: number): Position {
    return positionAfter({ line: this.cursor.line, column: this.cursor.column + 1 }, this.sinceTag.slice(0, index));
  }

  /** Whether the start tag that was just read has no attributes. This is faster than looking in the parser's object. */
  isBare(name: string): boolean {
    return this.text[this.tagEnd - this.offset - name.length - 2] === '<';
  }

  /** The end tag that was just read, if its name is not the expected one. The parser reports only the expected name. */
  otherEndTag(name: string, position: number): Tag | undefined {
    const end = position - this.offset - 1;
    if (this.text[end - name.length - 1] === '/' && this.text.startsWith(name, end - name.length)) return undefined;
    const start = this.text.lastIndexOf('</', end);
    const found = this.text.slice(start + 2, end).trim();
    return found === name ? undefined : { name: found, ...this.positionAt(start + this.offset - this.tagEnd) };
  }
}

/** `parseXmlText` for a document that is still bytes. */
export const parseXml = (
  place: string,
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  handler: XmlHandler,
): Promise<void> =>
  parseXmlText(
    place,
    pipeline(bytes, new DecodeStream({ defaultEncoding: 'utf-8' }), () => {}),
    handler,
  );

/**
 * Streams a document through a handler, within the limits on nesting and text.
 * A DOCTYPE is refused, so no entity is ever expanded and no address resolved.
 */
export async function parseXmlText(
  place: string,
  chunks: AsyncIterable<string> | Iterable<string>,
  handler: XmlHandler,
): Promise<void> {
  const parser = new SaxesParser({ xmlns: false, forceXMLVersion: true, defaultXMLVersion: '1.0' });
  const unread = new Unread();
  const open: Tag[] = [];
  let text = '';
  let followsChild = false;
  let hasEnded = false;
  const malformed = (problem: string, at: Position = parser): MalformedXml => new MalformedXml(place, at, problem);
  const illFormed = (at: Position, problem: string): MalformedXml =>
    malformed(`this is not well-formed XML: ${problem}`, at);

  function refuseFault(): void {
    const part = open.length > 0 ? 'in the root' : unread.tagEnd > 0 ? 'after the root' : 'before the root';
    if (part === 'before the root' && !unread.text.includes('<'))
      throw unread.text.trim() === ''
        ? malformed('the file is empty. Fetch or copy it again.', unread.positionAt(0))
        : malformed('this is not XML: it starts with no tag.', unread.positionAt(0));
    const fault = firstFault(unread.sinceTag, part);
    if (fault) throw illFormed(unread.positionAt(fault.at), fault.problem);
  }

  // saxes slows down severalfold with more handlers than these.
  parser.on('opentag', ({ name, attributes }) => {
    const depth = open.length;
    if (depth === 0 && name.toLowerCase() === 'html') throw malformed(WEB_PAGE);
    if (depth >= LIMITS.nesting)
      throw badInput(`${place}:${parser.line}: elements are nested past the limit of ${LIMITS.nesting} levels.`);
    open.push({ name, line: parser.line, column: parser.column });
    unread.passTag(parser);
    const own = unread.isBare(name) ? NO_ATTRIBUTES : compact(attributes);
    handler.open(name, own, depth, unread.cursor, !isBlank(text));
    text = '';
    followsChild = false;
  });
  parser.on('closetag', ({ name, isSelfClosing }) => {
    const other = isSelfClosing ? undefined : unread.otherEndTag(name, parser.position);
    if (other) {
      // A section or comment that ran on has swallowed the tags in between.
      const fault = firstFault(unread.sinceTag.slice(0, parser.position - unread.tagEnd), 'in the root');
      if (fault) throw illFormed(unread.positionAt(fault.at), fault.problem);
      throw illFormed(...mismatch(open, other, handler.knows));
    }
    open.pop();
    unread.passTag(parser);
    handler.close(name, followsChild && isBlank(text) ? '' : text, open.length, unread.cursor);
    text = '';
    followsChild = true;
  });
  const addText = (more: string): void => {
    text += more;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('doctype', (doctype) => {
    throw malformed(
      /^\s*html/i.test(doctype) ? WEB_PAGE : 'a DOCTYPE is not allowed, since it can declare entities. Remove it.',
      unread.positionAt(unread.sinceTag.indexOf('<!DOCTYPE')),
    );
  });
  parser.on('error', ({ message }) => {
    if (/^\s*<!doctype\s+html/i.test(unread.text)) throw malformed(WEB_PAGE);
    refuseFault();
    const inside = open.length > 0 ? `, inside <${open.at(-1)?.name}>` : '';
    if (hasEnded)
      throw malformed(`the file is cut short${inside}. Fetch or copy it again.`, unread.positionAt(Infinity));
    throw illFormed(parser, message.replace(/^\d+:\d+: /, ''));
  });

  let read = 0;
  function write(piece: string): void {
    unread.add(piece);
    // The decoder has removed one byte order mark, and the parser would remove a second without complaint.
    if (read === 0 && piece.startsWith('\ufeff')) refuseFault();
    parser.write(piece);
    read += piece.length;
  }
  const { records } = handler;
  for await (const chunk of chunks) {
    await handler.read?.(chunk);
    let at = 0;
    for (
      let end = records ? chunk.indexOf(records.after) : -1;
      records && end >= 0;
      end = chunk.indexOf(records.after, at)
    ) {
      write(chunk.slice(at, end + records.after.length));
      at = end + records.after.length;
      // If the parser saw no tag end here, the text was inside a comment or the like, and no record follows.
      if (unread.tagEnd !== read) continue;
      const after = takeRecords(records, unread.cursor, chunk, at);
      followsChild ||= after > at;
      at = after;
      parser.line = unread.cursor.line;
      parser.column = unread.cursor.column;
    }
    write(chunk.slice(at));
    if (read - unread.tagEnd > LIMITS.textCharacters) {
      refuseFault();
      throw badInput(
        `${place}:${parser.line}: one text or tag is longer than the limit of ${figure(LIMITS.textCharacters)} characters.`,
      );
    }
  }
  hasEnded = true;
  parser.close();
}
