import { positionAfter } from '../../base/xml/faults.js';
import { MalformedXml } from '../../base/xml/parse.js';

const START = { line: 1, column: 1 };

function isKnown(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

/** Holds a file to the encoding that it declares, as other XML readers do. Ours would read it anyway. */
export class DeclaredEncoding {
  private label?: string;
  private position = START;

  constructor(private readonly place: string) {}

  /** `bytes` are the file's first. */
  check(text: string, bytes: Buffer): void {
    const isFirst = this.label === undefined;
    this.label ??= /^<\?xml\s[^>]*encoding\s*=\s*["']([\w.-]+)["']/.exec(text)?.[1] ?? '';
    const { label } = this;
    const refuse = (at: number, problem: string): never => {
      const message = `the file says that it is ${label}, ${problem}. Save it as UTF-8, and declare that.`;
      throw new MalformedXml(this.place, positionAfter(this.position, text.slice(0, at)), message);
    };
    if (isFirst && label && !isKnown(label)) refuse(text.indexOf(label), 'which is no known encoding');
    if (isFirst && /^utf-16/i.test(label) && !bytes.includes(0)) refuse(text.indexOf(label), 'and is not');
    if (!/ascii$/i.test(label)) return;
    if (/\P{ASCII}/u.test(text)) refuse(text.search(/\P{ASCII}/u), 'and this character is not');
    this.position = positionAfter(this.position, text);
  }
}
