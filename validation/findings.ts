import { isUtf8 } from 'node:buffer';
import { decodeBuffer } from 'encoding-sniffer';
import type { XmlNode } from '../base/xml/tree.js';
import type { RuleText } from './rules/rule.js';
import type { Severity } from './severity.js';

export interface Finding {
  code: string;
  severity: Severity;
  file: string | null;
  line: number | null;
  objectId: string | null;
  message: string;
  /** The lines of XML around it. */
  excerpt?: { firstLine: number; lines: string[] };
}

export const KEPT_PER_RULE = 100;
const LONGEST_MESSAGE = 1000;
const LONGEST_LINE = 240;
const LINES_AROUND = 3;

/** A file that findings can quote from. */
export class SourceFile {
  private utf8?: Buffer;
  /** Where each line starts, as far as the file has been quoted. */
  private readonly starts = [0];

  constructor(
    readonly name: string,
    readonly bytes: Buffer,
  ) {}

  private linesBetween(first: number, last: number): string[] {
    this.utf8 ??= isUtf8(this.bytes) ? this.bytes : Buffer.from(decodeBuffer(this.bytes));
    const { utf8, starts } = this;
    for (let start = starts.at(-1) ?? 0; starts.length <= last && start < utf8.length; starts.push(start)) {
      start = utf8.indexOf('\n', start) + 1 || utf8.length;
    }
    return starts
      .slice(first, last + 1)
      .map((end, index) => utf8.toString('utf8', starts[first - 1 + index], end).trimEnd());
  }

  /** Of a long line, as in a file without line breaks, it shows the part around `near`. */
  excerpt(line: number, near = ''): Finding['excerpt'] {
    const firstLine = Math.max(1, line - LINES_AROUND);
    const lines = this.linesBetween(firstLine, line + LINES_AROUND).map((text) => {
      if (text.length <= LONGEST_LINE) return text;
      const start = Math.max(0, text.indexOf(near) - LONGEST_LINE / 3);
      return `${start > 0 ? '…' : ''}${text.slice(start, start + LONGEST_LINE)}…`;
    });
    return { firstLine, lines };
  }
}

export interface Location {
  file?: SourceFile;
  node?: XmlNode;
  /** Where there is no node. */
  line?: number;
}

/** Counts every finding, and keeps the first of each rule. */
export class Findings {
  readonly counts = new Map<RuleText, number>();
  private readonly kept = new Map<RuleText, Finding[]>();

  /** Whether the next finding of this rule would be more than counted. */
  wouldKeep(rule: RuleText): boolean {
    return (this.counts.get(rule) ?? 0) < KEPT_PER_RULE;
  }

  add(rule: RuleText, { file, node, line = node?.line }: Location, message = rule.fault): void {
    if (this.wouldKeep(rule)) {
      const objectId = node?.closest(({ attributes }) => attributes.id !== undefined)?.attributes.id;
      const finding: Finding = {
        code: rule.code,
        severity: rule.severity,
        file: file?.name ?? null,
        line: line ?? null,
        objectId: objectId?.slice(0, LONGEST_MESSAGE) ?? null,
        message: message.slice(0, LONGEST_MESSAGE),
        excerpt: line === undefined ? undefined : file?.excerpt(line, node?.attributes.ref ?? objectId),
      };
      // A copy, since a slice of a parsed file keeps the whole of it in memory.
      this.kept.set(rule, [...this.of(rule), structuredClone(finding)]);
    }
    this.counts.set(rule, (this.counts.get(rule) ?? 0) + 1);
  }

  of(rule: RuleText): Finding[] {
    return this.kept.get(rule) ?? [];
  }
}
