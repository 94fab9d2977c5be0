import { isAscii, isUtf8 } from 'node:buffer';
import { badInput, type Failure } from '../failure.js';

// Spreadsheets save UTF-8, UTF-16 with a byte order mark, or Windows-1252. Windows-1252 has no mark, and any bytes are
// valid in it. So a file is read as Windows-1252 only if none of its characters beyond ASCII is valid UTF-8. A file
// that mixes the two is refused, since either reading would garble some of it.

/** Follows a file's bytes, and notes whether any are UTF-8 beyond ASCII, and on which line the first is not. */
export class Utf8Survey {
  strayLine?: number;
  private hasUtf8 = false;
  private isUtf16?: boolean;
  private line = 1;
  /** The end of the last chunk, which may be half a character. */
  private rest: Buffer = Buffer.alloc(0);

  constructor(private readonly place: string) {}

  /** Call it without a chunk at the end of the file. */
  add(chunk?: Buffer): this {
    const all = chunk ? Buffer.concat([this.rest, chunk]) : this.rest;
    const end = chunk ? all.findLastIndex((byte) => (byte & 0xc0) !== 0x80) : all.length;
    const bytes = all.subarray(0, end < 0 ? all.length : end);
    this.rest = all.subarray(bytes.length);
    this.isUtf16 ??= /^(\xff\xfe|\xfe\xff)/.test(all.toString('latin1', 0, 2));
    this.hasUtf8 ||= !isAscii(bytes) && /[^\p{ASCII}\ufffd]/u.test(bytes.toString());
    const isSound = this.isUtf16 || isUtf8(bytes);
    // As text, the bytes are searched for line feeds in a fraction of the time.
    const text = bytes.toString('latin1');
    for (let start = 0; this.strayLine === undefined && start < bytes.length; ) {
      const next = text.indexOf('\n', start) + 1;
      if (!isSound && !isUtf8(bytes.subarray(start, next || undefined))) this.strayLine = this.line;
      if (next > 0) this.line += 1;
      start = next || bytes.length;
    }
    return this;
  }

  get failure(): Failure {
    return badInput(
      `${this.place}:${this.strayLine}: this line has a byte that is not UTF-8, though the rest of the file is UTF-8. Retype the line, and save the file as UTF-8.`,
    );
  }

  /** What the file is in, unless it has a byte order mark. */
  get encoding(): string {
    if (this.strayLine !== undefined && this.hasUtf8) throw this.failure;
    return this.strayLine === undefined ? 'utf-8' : 'windows-1252';
  }
}
