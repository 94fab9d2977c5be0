// A tape is a record of a parser's calls to its handler, in a form that is quick to send to another thread and to play
// back there. A document has one `Recorder` and one `Player`, and a tape for each part of its text.
import {
  type Attributes,
  type Cursor,
  interned,
  NO_ATTRIBUTES,
  newAttributes,
  setAttribute,
  type XmlHandler,
} from './parse.js';

export interface Tape {
  /**
   * Each tag has its kind, line, column, and distance from the tag before. An end tag then has the length of its text.
   * A start tag has its name and number of attributes, and for each attribute its name and the length of its value.
   */
  numbers: Int32Array<ArrayBuffer>;
  /** Those texts and values, one after another. */
  texts: string;
  /** The names that no earlier tape had. A name's number is its place among those of all the tapes. */
  newNames: string[];
}

// The kinds of tag.
const END = 0;
const START = 1;
const START_AFTER_TEXT = 2;

export class Recorder implements XmlHandler {
  /** The depth at which the next element opens. */
  depth = 0;
  private readonly names = new Map<string, number>();
  private newNames: string[] = [];
  private numbers = new Int32Array(1024);
  private length = 0;
  private texts = '';
  private position = 0;

  private add(number: number): void {
    if (this.length === this.numbers.length) {
      const larger = new Int32Array(2 * this.length);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    this.numbers[this.length++] = number;
  }

  private addName(name: string): void {
    const known = this.names.get(name);
    this.add(known ?? this.names.size);
    if (known !== undefined) return;
    // A part of a text would keep all of it in memory, and a copy does not.
    this.names.set(structuredClone(name), this.names.size);
    this.newNames.push(name);
  }

  private addText(text: string): void {
    this.add(text.length);
    this.texts += text;
  }

  private addTag(kind: number, { line, column, position }: Cursor): void {
    this.add(kind);
    this.add(line);
    this.add(column);
    this.add(position - this.position);
    this.position = position;
  }

  open(name: string, attributes: Attributes, depth: number, cursor: Cursor, followsText?: boolean): void {
    this.depth = depth + 1;
    this.addTag(followsText ? START_AFTER_TEXT : START, cursor);
    this.addName(name);
    const countAt = this.length;
    this.add(0);
    for (const key in attributes) {
      this.addName(key);
      this.addText(attributes[key] as string);
    }
    this.numbers[countAt] = (this.length - countAt - 1) / 2;
  }

  close(_: string, text: string, depth: number, cursor: Cursor): void {
    this.depth = depth;
    this.addTag(END, cursor);
    this.addText(text);
  }

  /** Gives what has been recorded since the last tape. */
  takeTape(): Tape {
    const tape = { numbers: this.numbers.slice(0, this.length), texts: this.texts, newNames: this.newNames };
    this.length = 0;
    this.texts = '';
    this.newNames = [];
    return tape;
  }
}

export class Player {
  private readonly names: string[] = [];
  private readonly open: string[] = [];
  private readonly cursor: Cursor = { line: 1, column: 0, position: 0 };

  constructor(private readonly handler: XmlHandler) {}

  play({ numbers, texts, newNames }: Tape): void {
    const { handler, names, open, cursor } = this;
    for (const name of newNames) names.push(interned(name));
    let textAt = 0;
    for (let at = 0; at < numbers.length; ) {
      const kind = numbers[at++];
      cursor.line = numbers[at++] as number;
      cursor.column = numbers[at++] as number;
      cursor.position += numbers[at++] as number;
      if (kind === END) {
        const from = textAt;
        textAt += numbers[at++] as number;
        const name = open.pop() as string;
        handler.close(name, texts.slice(from, textAt), open.length, cursor);
        continue;
      }
      const name = names[numbers[at++] as number] as string;
      const count = numbers[at++] as number;
      const attributes = count === 0 ? NO_ATTRIBUTES : newAttributes();
      for (let index = 0; index < count; index++) {
        const key = names[numbers[at++] as number] as string;
        const from = textAt;
        textAt += numbers[at++] as number;
        setAttribute(attributes, key, texts.slice(from, textAt));
      }
      handler.open(name, attributes, open.length, cursor, kind === START_AFTER_TEXT);
      open.push(name);
    }
  }
}
