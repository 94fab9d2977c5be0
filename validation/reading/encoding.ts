// Checks a file's text against the encoding in its XML declaration, a piece at a time, while the file is parsed.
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

/**
 * Refuses a file that is not in the encoding that it declares. Our parser would read it, but other XML readers do not.
 */
export class DeclaredEncoding {
  /** The declared encoding. It is empty if the file declares none, and undefined until the first piece is checked. */
  private label?: string;
  /** Where the next piece starts in the file. */
  private position = START;
  private fault?: MalformedXml;

  /** `place` names the file in messages. */
  constructor(private readonly place: string) {}

  /**
   * Throws the fault that `check` has found, if any. `check` only notes a fault in its piece, so that the parser can
   * first report a fault of its own there. Call this once more after the last piece.
   */
  refuseFault(): void {
    if (this.fault) throw this.fault;
  }

  /** Checks the text that is parsed next. `bytes` are the first bytes of the file. */
  check(text: string, bytes: Buffer): void {
    this.refuseFault();
    const isFirst = this.label === undefined;
    this.label ??= /^<\?xml\s[^>]*encoding\s*=\s*["']([\w.-]+)["']/.exec(text)?.[1] ?? '';
    const { label } = this;
    const note = (at: number, problem: string): void => {
      const message = `the file says that it is ${label}, ${problem}. Save it as UTF-8, and declare that.`;
      this.fault = new MalformedXml(this.place, positionAfter(this.position, text.slice(0, at)), message);
    };
    if (isFirst && label && !isKnown(label)) note(text.indexOf(label), 'which is no known encoding');
    // XML in UTF-16 always has zero bytes, since `<` has one.
    if (isFirst && /^utf-16/i.test(label) && !bytes.includes(0)) note(text.indexOf(label), 'and is not');
    if (!label || /^utf/i.test(label)) return;
    // The decoder gives U+FFFD for a byte that the encoding does not have.
    const stray = text.search(/ascii$/i.test(label) ? /\P{ASCII}/u : /\ufffd/);
    if (stray >= 0) note(stray, 'and this character is not');
    this.position = positionAfter(this.position, text);
  }
}
