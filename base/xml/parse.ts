import { pipeline } from 'node:stream';
import { DecodeStream } from 'encoding-sniffer';
import { SaxesParser } from 'saxes';
import { badInput, EXIT, Failure } from '../failure.js';
import { LIMITS } from '../files/limits.js';
import { figure } from '../wording.js';

export type Attributes = Record<string, string>;

/** Receives a document's elements. The root has depth 0. */
export interface XmlHandler {
  open(name: string, attributes: Attributes, depth: number, line: number): void;
  /** `text` is what stands between the last tag and this end tag. */
  close(name: string, text: string, depth: number): void;
  /** For a document of many like records, which the parser would spend most of its time on. */
  records?: Records;
}

export interface Records {
  /** The end tag of one. */
  end: string;
  /** Gives a sticky pattern for the whole, well-formed element that may come next, with any white space before it. */
  next(): RegExp | undefined;
  /** Takes an element that fits the pattern, in place of `open` and `close`. */
  take(match: RegExpExecArray, line: number): void;
}

/** The file is not well-formed XML. */
export class MalformedXml extends Failure {
  constructor(
    place: string,
    readonly line: number,
    readonly problem: string,
  ) {
    super(EXIT.badInput, `${place}:${line}: ${problem}`);
  }
}

const WEB_PAGE = 'this is a web page, probably an error from the server. Fetch the data again.';

function linesIn(text: string, from: number, to: number): number {
  let lines = 0;
  for (let at = text.indexOf('\n', from); at >= 0 && at < to; at = text.indexOf('\n', at + 1)) lines += 1;
  return lines;
}

/** Takes the records that stand at a place in the text, and gives the place after them. */
function takeRecords(records: Records, parser: { line: number }, text: string, from: number): number {
  const pattern = records.next();
  if (!pattern) return from;
  let at = from;
  pattern.lastIndex = from;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const start = text.indexOf('<', at);
    parser.line += linesIn(text, at, start);
    records.take(match, parser.line);
    at = pattern.lastIndex;
    parser.line += linesIn(text, start, at);
  }
  return at;
}

/**
 * Streams a document through a handler, within the limits on nesting and text.
 * A DOCTYPE is refused, so no entity is ever expanded and no address resolved.
 */
export async function parseXml(
  place: string,
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  handler: XmlHandler,
): Promise<void> {
  const parser = new SaxesParser({ xmlns: false, forceXMLVersion: true, defaultXMLVersion: '1.0' });
  let depth = 0;
  let text = '';
  let tagEnd = 0;
  let hasEnded = false;
  const malformed = (problem: string): MalformedXml => new MalformedXml(place, parser.line, problem);

  // saxes slows down severalfold with more handlers than these.
  parser.on('opentag', ({ name, attributes }) => {
    if (depth === 0 && name.toLowerCase() === 'html') throw malformed(WEB_PAGE);
    if (depth >= LIMITS.nesting)
      throw badInput(`${place}:${parser.line}: elements are nested past the limit of ${LIMITS.nesting} levels.`);
    handler.open(name, attributes, depth++, parser.line);
    text = '';
    tagEnd = parser.position;
  });
  parser.on('closetag', ({ name }) => {
    handler.close(name, text, --depth);
    text = '';
    tagEnd = parser.position;
  });
  const addText = (more: string): void => {
    text += more;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('doctype', (doctype) => {
    throw malformed(
      /^\s*html/i.test(doctype) ? WEB_PAGE : 'a DOCTYPE is not allowed, since it can declare entities. Remove it.',
    );
  });
  parser.on('error', ({ message }) => {
    const problem = message.replace(/^\d+:\d+: |\.$/g, '');
    if (tagEnd === 0 && hasEnded && text.trim() === '' && /must contain a root/.test(problem))
      throw malformed('the file is empty. Fetch or copy it again.');
    if (hasEnded && depth > 0) throw malformed(`the file is cut short (${problem}). Fetch or copy it again.`);
    throw malformed(`this is not ${tagEnd === 0 ? '' : 'well-formed '}XML (${problem}).`);
  });

  let read = 0;
  function write(piece: string): void {
    parser.write(piece);
    read += piece.length;
  }
  const { records } = handler;
  for await (const chunk of pipeline(bytes, new DecodeStream({ defaultEncoding: 'utf-8' }), () => {})) {
    let at = 0;
    for (
      let end = records ? chunk.indexOf(records.end) : -1;
      records && end >= 0;
      end = chunk.indexOf(records.end, at)
    ) {
      write(chunk.slice(at, end + records.end.length));
      at = end + records.end.length;
      // Otherwise that was no tag, but part of a comment or the like.
      if (tagEnd === read) at = takeRecords(records, parser, chunk, at);
    }
    write(chunk.slice(at));
    if (read - tagEnd > LIMITS.textCharacters) {
      throw badInput(
        `${place}:${parser.line}: one text or tag is longer than the limit of ${figure(LIMITS.textCharacters)} characters.`,
      );
    }
  }
  hasEnded = true;
  parser.close();
}
