// Explains why an XML document is not well-formed, and how to mend it. The parser only knows where it gave up, so the
// text since the last whole tag is scanned again here to find the cause.
import { matchAt } from '../match-at.js';

/** The line and the column both count from 1. */
export interface Position {
  line: number;
  column: number;
}

export interface Fault {
  /** An index into the text. */
  at: number;
  problem: string;
}

/** What stands in for a byte that is not UTF-8. No document may have it, so the parser stops right there. */
export const STRAY_BYTE = '\uffff';

/** The problem of a text that ends in the middle of something. The caller words that itself. */
const CUT_SHORT = 'cut short';
const NAME = /[\p{L}_:][\p{L}\p{N}\p{M}_:.·-]*/uy;
const SPACE = /[ \t\r\n]*/y;
const REFERENCE = /&(#x[\da-fA-F]+|#\d+|[A-Za-z_][\w.-]*);/y;
const FORBIDDEN = /[^\t\n\r -\ufffd]/;
const AS_TEXT = 'If it is text, write &lt; for <.';

/** The position of the character that follows a text. */
export function positionAfter({ line, column }: Position, text: string): Position {
  const lines = text.split(/\r\n?|\n/);
  const width = [...(lines.at(-1) ?? '')].length;
  return lines.length > 1 ? { line: line + lines.length - 1, column: width + 1 } : { line, column: column + width };
}

const codeOf = (text: string, at: number): string =>
  `U+${text.charCodeAt(at).toString(16).toUpperCase().padStart(4, '0')}`;

function isCharacter(code: number): boolean {
  return code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) && !FORBIDDEN.test(String.fromCodePoint(code));
}

function referenceFault(text: string, at: number): Fault | undefined {
  const reference = matchAt(REFERENCE, text, at);
  if (!reference) return { at, problem: 'a bare & stands here. Write it as &amp;.' };
  if (reference[1] === '#')
    return isCharacter(Number(`0${reference.slice(2, -1)}`))
      ? undefined
      : { at, problem: `${reference} is no character that XML allows. Remove it.` };
  return /^&(amp|lt|gt|quot|apos);$/.test(reference)
    ? undefined
    : { at, problem: `XML does not know ${reference}. Write the character itself, or &amp; if you mean an &.` };
}

function referencesFault(text: string, from: number, to: number): Fault | undefined {
  for (let at = text.indexOf('&', from); at >= 0 && at < to; at = text.indexOf('&', at + 1)) {
    const fault = referenceFault(text, at);
    if (fault) return fault;
  }
  return undefined;
}

/** What each `scan` function below gives: the index after what it read, or the fault that it found. */
type Scan = Fault | number;

function scanValue(text: string, at: number, name: string): Scan {
  const quote = text[at];
  if (quote !== '"' && quote !== "'")
    return { at, problem: `the value of ${name} is not in straight quotes. Write ${name}="…".` };
  const end = text.indexOf(quote, at + 1);
  const value = text.slice(at + 1, end < 0 ? undefined : end);
  // A closing quote is followed by a space or by the end of the tag. Any other is probably not the closing one.
  const isFollowedWell = /[\s/>]/.test(text[end + 1] ?? ' ');
  if (/>[^<]*</.test(value.slice(0, value.indexOf('<') + 1)) || (value.endsWith('=') && !isFollowedWell))
    return { at, problem: `the value of ${name} has no closing quote. Add a ${quote} at its end.` };
  if (value.includes('<'))
    return { at: at + 1 + value.indexOf('<'), problem: `the value of ${name} has a <. Write it as &lt;.` };
  if (end < 0) return { at: text.length, problem: CUT_SHORT };
  if (isFollowedWell) return referencesFault(text, at, end) ?? end + 1;
  return text[end + 1 + matchAt(NAME, text, end + 1).length] === '='
    ? { at: end + 1, problem: `no space follows the attribute ${name}. Add one.` }
    : {
        at: end,
        problem: `the value of ${name} has a quote in it. Write it as ${quote === '"' ? '&quot;' : '&apos;'}.`,
      };
}

function scanStartTag(text: string, start: number): Scan {
  const tag = matchAt(NAME, text, start + 1);
  if (!tag) return { at: start, problem: `this < starts no tag. ${AS_TEXT}` };
  const names = new Set<string>();
  for (let end = start + 1 + tag.length; ; ) {
    const at = end + matchAt(SPACE, text, end).length;
    const name = matchAt(NAME, text, at);
    const equals = matchAt(/\s*=\s*/y, text, at + name.length);
    if (/^\/?>/.test(text.slice(at, at + 2))) return text.indexOf('>', at) + 1;
    if (/^\/?\s*$/.test(text.slice(at + name.length + equals.length))) return { at: text.length, problem: CUT_SHORT };
    if (text[at] === '<' || (!equals && names.size > 0 && text[at + name.length] === '<'))
      return { at: end, problem: `the tag <${tag} does not end. Add > or />.` };
    if (!name && /\s/.test(text[at] ?? ''))
      return {
        at,
        problem: `the tag <${tag} has the blank ${codeOf(text, at)} here. Type a plain space in its place.`,
      };
    if (!name) return { at, problem: `the tag <${tag} cannot have a ${text[at]} here. Remove it. ${AS_TEXT}` };
    if (!equals)
      return {
        at,
        problem: `${name} in the tag <${tag} has no value. Write ${name}="…", or end the tag with >. ${AS_TEXT}`,
      };
    if (names.has(name)) return { at, problem: `<${tag}> has the attribute ${name} twice. Remove one.` };
    names.add(name);
    const value = scanValue(text, at + name.length + equals.length, name);
    if (typeof value !== 'number') return value;
    end = value;
  }
}

function scanEndTag(text: string, at: number): Scan {
  const tag = matchAt(NAME, text, at + 2);
  const end = at + 2 + tag.length + matchAt(SPACE, text, at + 2 + tag.length).length;
  if (end === text.length) return { at: end, problem: CUT_SHORT };
  if (tag && text[end] === '>') return end + 1;
  return { at, problem: `this end tag is not whole. Write </${tag || 'Name'}>, with nothing else in it.` };
}

function scanComment(text: string, at: number): Scan {
  const dashes = text.indexOf('--', at + 4);
  if (dashes < 0 || text.startsWith('<!', dashes - 2))
    return { at, problem: 'the comment that starts here does not end. Add -->, and put no comment inside another.' };
  return text[dashes + 2] === '>'
    ? dashes + 3
    : { at: dashes, problem: 'a comment cannot have -- in it. Remove one -.' };
}

function scanInstruction(text: string, at: number, isFirst: boolean): Scan {
  const end = text.indexOf('?>', at);
  if (!matchAt(/<\?xml\b(?!-)/iy, text, at))
    return end < 0 ? { at, problem: 'the instruction that starts here does not end. Add ?>.' } : end + 2;
  if (!isFirst)
    return {
      at,
      problem:
        'the XML declaration must be the very first thing. Remove what is before it, or split files that were joined.',
    };
  const declaration =
    /<\?xml\s+version\s*=\s*(["'])1\.\d+\1(\s+encoding\s*=\s*(["'])[A-Za-z][\w.-]*\3)?(\s+standalone\s*=\s*(["'])(yes|no)\5)?\s*\?>/y;
  return matchAt(declaration, text, at)
    ? end + 2
    : { at, problem: 'the XML declaration is faulty. Write <?xml version="1.0" encoding="UTF-8"?>.' };
}

export type Part = 'before the root' | 'in the root' | 'after the root';

function scanMarkup(text: string, at: number, part: Part): Scan {
  if (text.startsWith('<<<<<<<', at)) return { at, problem: 'a merge conflict is marked here. Resolve it.' };
  if (text.startsWith('<!--', at)) return scanComment(text, at);
  if (text.startsWith('<?', at)) return scanInstruction(text, at, at === 0 && part === 'before the root');
  if (text.startsWith('<![CDATA[', at)) {
    const end = text.indexOf(']]>', at);
    const isOpen = end < 0 || text.slice(at + 1, end).includes('<![CDATA[');
    return isOpen ? { at, problem: 'the CDATA section that starts here does not end. Add ]]>.' } : end + 3;
  }
  if ('<![CDATA['.startsWith(text.slice(at)) || text.slice(at) === '<!-')
    return { at: text.length, problem: CUT_SHORT };
  if (text.startsWith('<!', at)) return { at, problem: `this is no comment, which starts with <!--. ${AS_TEXT}` };
  if (text.startsWith('</', at)) return scanEndTag(text, at);
  if (part === 'after the root')
    return { at, problem: 'a second root element starts here. Give it a file of its own.' };
  return scanStartTag(text, at);
}

function scanText(text: string, at: number, part: Part): Scan {
  const end = at + matchAt(/[^<]*/y, text, at).length;
  const first = at + matchAt(SPACE, text, at).length;
  if (part === 'before the root' && text[first] === '\ufeff')
    return { at: first, problem: 'the file has a second byte order mark. Save it with one, or none.' };
  if (part !== 'in the root' && first < end) return { at: first, problem: `there is text ${part} element. Remove it.` };
  const brackets = text.slice(at, end).indexOf(']]>');
  if (brackets >= 0) return { at: at + brackets, problem: ']]> ends no CDATA section. Write it as ]]&gt;.' };
  if (end === text.length && /&#?\w*$/.test(text.slice(at))) return { at: end, problem: CUT_SHORT };
  return referencesFault(text, at, end) ?? end;
}

function characterFault(text: string): Fault | undefined {
  const at = text.search(FORBIDDEN);
  if (at < 0) return undefined;
  if (text[at] === STRAY_BYTE)
    return {
      at,
      problem:
        'this line has a byte that is not UTF-8, and the file names no other encoding. Save the file as UTF-8, and retype the letter if it is still wrong.',
    };
  return {
    at,
    problem: `the invisible character ${codeOf(text, at)} stands here, which XML does not allow. Remove it.`,
  };
}

/** The first fault in the text that follows the last whole tag. Undefined if the text is only cut short. */
export function firstFault(text: string, part: Part): Fault | undefined {
  let scan: Scan = 0;
  while (typeof scan === 'number' && scan < text.length)
    scan = text[scan] === '<' ? scanMarkup(text, scan, part) : scanText(text, scan, part);
  const fault = typeof scan === 'number' || scan.problem === CUT_SHORT ? undefined : scan;
  const character = characterFault(text);
  return character && character.at <= (fault?.at ?? text.length) ? character : fault;
}

export interface Tag extends Position {
  name: string;
}

/**
 * Says which tag to blame, and why, when an end tag does not match the innermost open element. That is the last of
 * `open`. `knows` tells whether a name is spelt as in the schema.
 */
export function mismatch(open: readonly Tag[], end: Tag, knows?: (name: string) => boolean): [Position, string] {
  const outer = open.at(-2);
  const start = open.at(-1) as Tag;
  const stillOpen = `<${start.name}> is still open at </${end.name}> on line ${end.line}.`;
  // As in <a><b>text<b></a>, where the second <b> lacks its slash.
  if (outer?.name === start.name && end.name === open.at(-3)?.name)
    return [start, `${stillOpen} You may have meant </${start.name}> here.`];
  if (open.some(({ name }) => name === end.name))
    return [start, `${stillOpen} Add </${start.name}>, or end this tag with />.`];
  if (knows?.(end.name) && !knows(start.name))
    return [start, `<${start.name}> is closed by </${end.name}> on line ${end.line}. Spell it as the end tag does.`];
  return [
    end,
    `</${end.name}> does not match <${start.name}> on line ${start.line}. Spell them alike. ` +
      `Or if it ends nothing: remove it, add its start tag, or take the / out of <${end.name} … />.`,
  ];
}
