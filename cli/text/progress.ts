// Shows on standard error how far a command has come.
import type { Progress } from '../../base/progress.js';
import { elapsed } from '../../base/wording.js';
import { printable, warn } from './terminal.js';

const REDRAW_AFTER_MS = 80;
/** Where standard error is a log, only work that takes this long is reported, and no more often. */
const LOG_AFTER_MS = 30_000;
const CLEAR_LINE = '\r\x1b[K';

/** One line of standard error that is rewritten as work goes on, with the time since `restart`. */
export class ProgressLine {
  private text = '';
  private startedAt = Date.now();
  private drawnAt = Date.now();
  private ticker?: NodeJS.Timeout;

  show(text: string, isUrgent = false): void {
    this.text = text;
    // A long query reports nothing, and the clock shows that it is alive.
    this.ticker ??= setInterval(() => this.show(this.text), 1000).unref();
    const { isTTY, columns } = process.stderr;
    const redrawAfter = isUrgent ? 0 : REDRAW_AFTER_MS;
    if (Date.now() - this.drawnAt < (isTTY ? redrawAfter : LOG_AFTER_MS)) return;
    this.drawnAt = Date.now();
    const seconds = Math.floor((Date.now() - this.startedAt) / 1000);
    const line = seconds > 1 ? `${text.trimEnd()} (${elapsed(seconds * 1000)})` : text;
    if (isTTY) process.stderr.write(CLEAR_LINE + printable(line).slice(0, (columns || 80) - 1));
    else warn(line);
  }

  restart(text: string): void {
    this.startedAt = Date.now();
    this.show(text, true);
  }

  /** Prints a line that stays on the terminal, above the one that is rewritten. */
  keep(text: string): void {
    this.clear();
    if (process.stderr.isTTY) process.stderr.write(`${printable(text)}\n`);
  }

  clear(): void {
    clearInterval(this.ticker);
    this.ticker = undefined;
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  }

  readonly report = (progress: Progress): void => {
    if (progress.type === 'warning') {
      this.clear();
      warn(progress.message);
      return;
    }
    const stage = progress.stage.padEnd(9);
    if (progress.type === 'started') this.restart(`… ${stage}`);
    else if (progress.type === 'working') this.show(`… ${stage} ${progress.message}`);
    else this.keep(`✓ ${stage} ${elapsed(progress.milliseconds)}`);
  };
}
