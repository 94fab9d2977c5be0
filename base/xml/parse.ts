// Streams an XML document through saxes, and turns the parser's errors into messages that say what to mend.
import { pipeline } from 'node:stream';
import { DecodeStream } from 'encoding-sniffer';
import { SaxesParser } from 'saxes';
import { badInput, EXIT, Failure } from '../failure.js';
import { LIMITS } from '../files/limits.js';
import { figure } from '../wording.js';
import { firstFault, mismatch, type Position, positionAfter, type Tag } from './faults.js';
import { type Form, Forms, LONGEST_FORM } from './forms.js';
import {
  type Attributes,
  type Cursor,
  NO_ATTRIBUTES,
  newAttributes,
  setAttribute,
  type XmlHandler,
} from './handler.js';

/** The parser's own attribute objects are hash tables, which are larger and slower to read than these. */
function compact(attributes: Attributes): Attributes {
  const copy = newAttributes();
  for (const key in attributes) setAttribute(copy, key, attributes[key] as string);
  return copy;
}

const SPACE = 32;

function isBlank(text: string): boolean {
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) > SPACE) return false;
  return true;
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

const FORMS = new Forms();

/** The text since the last whole tag, where any fault is to be found. */
class Unread {
  text = '';
  /** The position in the document at which `text` starts. */
  offset = 0;
  /** Where the last whole tag ended. */
  readonly cursor: Cursor = { line: 1, column: 0, position: 0 };
  /** How many characters have matched a form, which the parser's own position does not count. */
  skipped = 0;

  get tagEnd(): number {
    return this.cursor.position;
  }

  passTag({ line, column, position }: Cursor): void {
    this.cursor.position = position + this.skipped;
    this.cursor.line = line;
    this.cursor.column = column;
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
 * A DOCTYPE is refused, so no entity is ever expanded and no address resolved. Without `forms`, saxes reads every tag.
 */
export async function parseXmlText(
  place: string,
  chunks: AsyncIterable<string> | Iterable<string>,
  handler: XmlHandler,
  forms: Forms | null = FORMS,
): Promise<void> {
  const parser = new SaxesParser({ xmlns: false, forceXMLVersion: true, defaultXMLVersion: '1.0' });
  const unread = new Unread();
  // `from` is where the tag before each one ended.
  const open: (Tag & { from: number })[] = [];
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
    open.push({ name, line: parser.line, column: parser.column, from: unread.tagEnd });
    unread.passTag(parser);
    const own = unread.isBare(name) ? NO_ATTRIBUTES : compact(attributes);
    handler.open(name, own, depth, unread.cursor, !isBlank(text));
    text = '';
    followsChild = false;
  });
  parser.on('closetag', ({ name, isSelfClosing }) => {
    const position = parser.position + unread.skipped;
    const other = isSelfClosing ? undefined : unread.otherEndTag(name, position);
    if (other) {
      // A section or comment that ran on has swallowed the tags in between.
      const fault = firstFault(unread.sinceTag.slice(0, position - unread.tagEnd), 'in the root');
      if (fault) throw illFormed(unread.positionAt(fault.at), fault.problem);
      throw illFormed(...mismatch(open, other, handler.knows));
    }
    const { from } = open.pop() as { from: number };
    if (open.length > 0 && from >= unread.offset && position - from <= LONGEST_FORM)
      forms?.learn(name, unread.text, from - unread.offset, position - unread.offset);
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

  /** Takes the elements of known forms that come next in a chunk, and gives the index after them. */
  function takeForms(known: Forms, chunk: string, from: number): number {
    const { cursor } = unread;
    let at = from;
    for (let match = known.matchAt(chunk, at); match; match = known.matchAt(chunk, at)) {
      const form = known.last as Form;
      if (open.length + form.depth >= LIMITS.nesting) break;
      form.give(match, handler, open.length, cursor);
      at += match[0].length;
    }
    unread.skipped += at - from;
    followsChild ||= at > from;
    parser.line = cursor.line;
    parser.column = cursor.column;
    return at;
  }

  let read = 0;
  for await (const chunk of chunks) {
    await handler.read?.(chunk);
    unread.add(chunk);
    // The decoder has removed one byte order mark, and the parser would remove a second without complaint.
    if (read === 0 && chunk.startsWith('\ufeff')) refuseFault();
    // The parser is given one tag at a time, since a form may come after any tag.
    for (let at = 0; at < chunk.length; ) {
      const end = (forms ? chunk.indexOf('>', at) + 1 : 0) || chunk.length;
      parser.write(chunk.slice(at, end));
      // If the parser saw no tag end there, the `>` was in a value, a comment or the like.
      at = forms && open.length > 0 && unread.tagEnd === read + end ? takeForms(forms, chunk, end) : end;
    }
    read += chunk.length;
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
