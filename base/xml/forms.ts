// Most of a large document repeats the markup of a few small elements, each time with other values. A form is the markup
// of one such element that saxes has accepted, with a gap for each attribute value and each text.
// An element that has the very same markup, and only plain characters in the gaps, is well-formed too. So it is matched
// with one regular expression, and saxes need not see it. The handler is called just as it would have been.
import { SaxesParser } from 'saxes';
import {
  type Attributes,
  type Cursor,
  interned,
  type KnownForm,
  NO_ATTRIBUTES,
  newAttributes,
  setAttribute,
  type XmlHandler,
} from './handler.js';

/** These need no escape and no normalising, and each is one column. */
const NOT_PLAIN = String.raw`<&\x00-\x1f\ud800-\udfff\ufffe\uffff`;
const VALUE_GAP = `"([^"${NOT_PLAIN}]*)"`;
const TEXT_GAP = `([^>${NOT_PLAIN}]*)`;

const LINE_BREAK = /\r\n?|\n/;

/** One tag of a form, with the white space or the gap for text before it. */
interface FormTag {
  name: string;
  /** It counts from the form's own element. */
  depth: number;
  /** The names of a start tag's attributes. An end tag has none. */
  attributes: string[] | undefined;
  hasText: boolean;
  /** These three leave the gaps out. `columns` is the length after the last line break. */
  length: number;
  lineBreaks: number;
  columns: number;
}

export class Form implements KnownForm {
  private readonly pattern: RegExp;
  /** How many levels it has below its own element. */
  readonly depth: number;
  /** The form that came after it last time, and so is tried first. */
  next?: Form;
  hasMatched = false;
  private readonly lineBreaks: number;

  constructor(
    readonly source: string,
    private readonly tags: FormTag[],
  ) {
    this.pattern = new RegExp(source, 'y');
    this.depth = Math.max(...tags.map(({ depth }) => depth));
    this.lineBreaks = tags.reduce((total, { lineBreaks }) => total + lineBreaks, 0);
  }

  matchAt(text: string, at: number): RegExpExecArray | null {
    this.pattern.lastIndex = at;
    return this.pattern.exec(text);
  }

  /** Tells the handler of an element that has matched, and moves the cursor past it. */
  give(match: RegExpExecArray, handler: XmlHandler, depth: number, cursor: Cursor): void {
    const [text] = match;
    if (handler.takeWhole?.(this, match, depth, cursor.line + (this.tags[0] as FormTag).lineBreaks)) {
      cursor.position += text.length;
      cursor.line += this.lineBreaks;
      // Only the last line counts, and no gap has a line break.
      let lineStart = this.lineBreaks > 0 ? text.length : 0;
      while (lineStart > 0 && text[lineStart - 1] !== '\n' && text[lineStart - 1] !== '\r') lineStart -= 1;
      cursor.column = (this.lineBreaks > 0 ? 0 : cursor.column) + text.length - lineStart;
    } else this.play(match, handler, depth, cursor);
  }

  /** `match` has the text for each gap, from the index 1 on. */
  play(match: readonly string[], handler: XmlHandler, depth: number, cursor: Cursor): void {
    let gap = 1;
    for (const tag of this.tags) {
      const names = tag.attributes;
      const text = tag.hasText ? (match[gap++] as string) : '';
      let filled = text.length;
      let attributes: Attributes = NO_ATTRIBUTES;
      if (names !== undefined && names.length > 0) {
        attributes = newAttributes();
        for (const name of names) {
          const value = match[gap++] as string;
          setAttribute(attributes, name, value);
          filled += value.length;
        }
      }
      cursor.position += tag.length + filled;
      cursor.line += tag.lineBreaks;
      cursor.column = (tag.lineBreaks > 0 ? 0 : cursor.column) + tag.columns + filled;
      if (names === undefined) handler.close(tag.name, text, depth + tag.depth, cursor);
      else handler.open(tag.name, attributes, depth + tag.depth, cursor, false);
    }
  }
}

/** A tag as saxes has found it. `written` is all from the end of the tag before, and is empty for the end of `<a/>`. */
interface FoundTag extends Pick<FormTag, 'name' | 'depth' | 'attributes'> {
  written: string;
}

function tagsIn(element: string): FoundTag[] {
  const parser = new SaxesParser({ xmlns: false });
  const tags: FoundTag[] = [];
  let from = 0;
  let depth = 0;
  function add(name: string, level: number, attributes?: string[]): void {
    tags.push({ name: interned(name), depth: level, attributes, written: element.slice(from, parser.position) });
    from = parser.position;
  }
  parser.on('opentag', ({ name, attributes }) => add(name, depth++, Object.keys(attributes)));
  parser.on('closetag', ({ name }) => add(name, --depth));
  parser.write(element);
  return tags;
}

const literally = (text: string): string =>
  text.replace(/[.\r\n]/g, (found) => (found === '.' ? '\\.' : JSON.stringify(found).slice(1, -1)));

/**
 * The form of a well-formed element, with the white space before it. There is none if it has a comment or the like,
 * text beside a child, a line break inside a tag, or a value in single quotes.
 */
function formOf(element: string): Form | undefined {
  if (!/^[ \t\r\n]*</.test(element) || /<[!?]|[\ud800-\udfff]/.test(element)) return undefined;
  const tags: FormTag[] = [];
  let source = '';
  for (const { name, depth, attributes, written } of tagsIn(element)) {
    const start = Math.max(0, written.indexOf('<'));
    const hasText = !attributes && written !== '' && tags.at(-1)?.attributes !== undefined;
    const space = hasText ? '' : written.slice(0, start);
    const markup = written
      .slice(start)
      .split('"')
      .filter((_, index) => index % 2 === 0);
    if (/[^ \t\r\n]/.test(space) || /['\r\n]/.test(markup.join())) return undefined;
    source += (hasText ? TEXT_GAP : literally(space)) + markup.map(literally).join(VALUE_GAP);
    const lines = (space + markup.join('""')).split(LINE_BREAK);
    const length = space.length + markup.join('""').length;
    const columns = (lines.at(-1) as string).length;
    tags.push({ name, depth, attributes, hasText, length, lineBreaks: lines.length - 1, columns });
  }
  // A part of a text would keep all of it in memory, and a copy does not.
  return new Form(structuredClone(source), tags);
}

/** A longer element seldom comes again with the very same markup. */
export const LONGEST_FORM = 1000;

// These bound the memory, and the time that is lost on forms that do not match.
const MOST_NAMES = 2000;
const MOST_FORMS_OF_A_NAME = 12;
/** A form is made when saxes has read this many elements of a name. It takes twice as many after one that was of no use. */
const MISSES = { first: 16, most: 4096 };

/** The forms of the elements of one name, with the one that matched last in front. */
interface OfName {
  forms: Form[];
  misses: number;
  patience: number;
  latest?: Form;
}

/** A number for the name that starts at an index. If two names have the same, they only share their list of forms. */
function keyOf(text: string, start: number): number {
  let key = 0;
  // A name ends at white space, at `/` (47) or at `>` (62).
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= 32 || code === 47 || code === 62) break;
    key = (Math.imul(key, 31) + code) & 0x3fffffff;
  }
  return key;
}

/** A form does not depend on where its element is, so all the documents that a thread reads share them. */
export class Forms {
  private readonly byName = new Map<number, OfName>();
  /** The form of the last match. */
  last?: Form;

  /** Matches the element that comes next in a text, if it has a known form. */
  matchAt(text: string, at: number): RegExpExecArray | null {
    const { last } = this;
    const guess = last?.next;
    const guessed = guess?.matchAt(text, at);
    if (guessed) {
      this.last = guess;
      return guessed;
    }
    const start = text.indexOf('<', at);
    const forms = start < 0 ? undefined : this.byName.get(keyOf(text, start + 1))?.forms;
    if (!forms) return null;
    for (const [index, form] of forms.entries()) {
      const match = form === guess ? null : form.matchAt(text, at);
      if (!match) continue;
      if (index > 0) forms.unshift(...forms.splice(index, 1));
      if (last) last.next = form;
      form.hasMatched = true;
      this.last = form;
      return match;
    }
    return null;
  }

  /** Is told of each small element that saxes has read. It is in `text` from `from`, where the tag before it ends. */
  learn(name: string, text: string, from: number, to: number): void {
    const key = keyOf(name, 0);
    let ofName = this.byName.get(key);
    if (!ofName) {
      if (this.byName.size === MOST_NAMES) this.byName.clear();
      ofName = { forms: [], misses: 0, patience: MISSES.first };
      this.byName.set(key, ofName);
    }
    if (++ofName.misses < ofName.patience) return;
    ofName.misses = 0;
    if (!ofName.latest?.hasMatched) ofName.patience = Math.min(2 * ofName.patience, MISSES.most);
    const form = formOf(text.slice(from, to));
    ofName.latest = form;
    const { forms } = ofName;
    if (!form || forms.some(({ source }) => source === form.source)) return;
    // A form that is dropped must not keep others in memory.
    if (forms.unshift(form) > MOST_FORMS_OF_A_NAME) (forms.pop() as Form).next = undefined;
  }
}
