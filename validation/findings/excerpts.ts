// Adds to each finding the lines of XML around it, for the HTML report.
import { pipeline } from 'node:stream';
import { DecodeStream } from 'encoding-sniffer';
import type { Member } from '../../base/files/member.js';
import { groupBy } from '../../base/grouping.js';
import type { Finding } from './finding.js';

const LONGEST_LINE = 240;
const LINES_AROUND = 3;

/** The part of a file's line that an excerpt shows: from the column `from`. It is written to `lines[index]`. */
interface Window {
  line: number;
  from: number;
  lines: string[];
  index: number;
}

/**
 * Gives a finding an empty excerpt, and the windows that will fill it. Of a long line, as in a file without line
 * breaks, only the part around the finding is shown.
 */
function windowsOf(finding: Finding): Window[] {
  const line = finding.line ?? 1;
  const column = finding.column ?? 1;
  const firstLine = Math.max(1, line - LINES_AROUND);
  const lines: string[] = [];
  finding.excerpt = { firstLine, lines };
  const from = column > LONGEST_LINE - 40 ? column - LONGEST_LINE / 2 : 0;
  return Array.from({ length: line + LINES_AROUND - firstLine + 1 }, (_, index) => ({
    line: firstLine + index,
    from: firstLine + index === line ? from : 0,
    lines,
    index,
  }));
}

/** Adds what a window shows of `part`, a piece of its line that starts at `column`. */
function fill({ from, lines, index }: Window, part: string, column: number): void {
  const to = from + LONGEST_LINE;
  const isCut = column <= to && column + part.length > to;
  lines[index] =
    (lines[index] ?? (from > 0 ? '…' : '')) +
    part.slice(Math.max(0, from - column), Math.max(0, to - column)) +
    (isCut ? '…' : '');
}

/** How many lines end in a text. Undefined if some end in a carriage return. */
function lineFeedsIn(text: string): number | undefined {
  if (text.includes('\r')) return undefined;
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count += 1;
  return count;
}

async function quote(member: Member, findings: Finding[]): Promise<void> {
  const windows = groupBy(findings.flatMap(windowsOf), ({ line }) => line);
  const wanted = [...windows.keys()].sort((a, b) => b - a);
  let line = 1;
  let column = 0;
  let endsInReturn = false;
  for await (const chunk of pipeline(member.bytes(), new DecodeStream({ defaultEncoding: 'utf-8' }), () => {})) {
    // A CR LF may be split between two chunks.
    const text = chunk.slice(endsInReturn && chunk[0] === '\n' ? 1 : 0);
    endsInReturn = chunk.endsWith('\r');
    // Most chunks have no line that is wanted, and need not be split.
    const lineFeeds = lineFeedsIn(text);
    if (lineFeeds && line + lineFeeds < (wanted.at(-1) as number)) {
      line += lineFeeds;
      continue;
    }
    for (const [index, part] of text.split(/\r\n?|\n/).entries()) {
      if (index > 0) {
        line += 1;
        column = 0;
      }
      for (const window of windows.get(line) ?? []) fill(window, part, column);
      column += part.length;
    }
    while ((wanted.at(-1) ?? line) < line) wanted.pop();
    if (wanted.length === 0) break;
  }
  for (const { excerpt } of findings)
    if (excerpt) excerpt.lines = structuredClone(excerpt.lines.map((text) => text.trimEnd()));
}

/** Gives findings the lines around them. Their files are read again, as far as needed. */
export async function addExcerpts(members: readonly Member[], findings: Finding[]): Promise<void> {
  const byFile = groupBy(findings, ({ file }) => file);
  for (const member of members) {
    const own = byFile.get(member.name);
    if (own) await quote(member, own);
  }
}
