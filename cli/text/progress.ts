import { elapsed } from '../../base/wording.js';
import type { Observer } from '../../stages/build.js';
import { printable, warn } from './terminal.js';

const REDRAW_AFTER_MS = 80;
const CLEAR_LINE = '\r\x1b[K';

/** One line of standard error that is rewritten as work goes on. Where that is no terminal, it shows nothing. */
export class ProgressLine {
  private drawnAt = 0;

  show(text: string, isUrgent = false): void {
    if (!process.stderr.isTTY || (!isUrgent && Date.now() - this.drawnAt < REDRAW_AFTER_MS)) return;
    this.drawnAt = Date.now();
    process.stderr.write(CLEAR_LINE + printable(text).slice(0, (process.stderr.columns || 80) - 1));
  }

  /** Leaves a line for good. */
  keep(text: string): void {
    if (process.stderr.isTTY) process.stderr.write(`${CLEAR_LINE}${printable(text)}\n`);
  }

  clear(): void {
    this.show('', true);
  }
}

export function stageProgress(line: ProgressLine): Observer {
  let current = '';
  return {
    started(stage: string): void {
      current = `… ${stage.padEnd(9)}`;
      line.show(current, true);
    },
    warn(text: string): void {
      line.clear();
      warn(text);
    },
    progress: (text) => line.show(`${current} ${text}`),
    finished: (stage, milliseconds) => line.keep(`✓ ${stage.padEnd(9)} ${elapsed(milliseconds)}`),
  };
}
