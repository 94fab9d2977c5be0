import { appendFileSync, createReadStream, writeFileSync } from 'node:fs';
import { pipeline } from 'node:stream';
import { parse } from 'csv-parse';
import { type Cell, spreadsheetLines } from '../../base/csv/write.js';
import { badInput, messageOf } from '../../base/failure.js';
import type { Finding } from './finding.js';

export const FINDINGS_CSV = 'findings.csv';

const HEADER = ['code', 'severity', 'file', 'line', 'column', 'object', 'message', 'accepted', 'new'];
const BATCH = 2000;

/** Writes the findings that `work` makes, as they come. */
export async function writingFindings<Result>(
  path: string,
  work: (onFinding: (finding: Finding) => void) => Promise<Result>,
): Promise<Result> {
  const rows: Cell[][] = [];
  const flush = (): void => appendFileSync(path, spreadsheetLines(rows.splice(0)));
  writeFileSync(path, spreadsheetLines([HEADER]));
  const result = await work(({ code, severity, file, line, column, objectId, message, accepted, isNew }) => {
    if (rows.push([code, severity, file, line, column, objectId, message, accepted, isNew]) >= BATCH) flush();
  });
  flush();
  return result;
}

/** Without the apostrophe that keeps a spreadsheet from running it. */
const unguarded = (cell = ''): string | null => cell.replace(/^'(?=[=+\-@\t\r＝＋－＠])/, '') || null;

export async function* readFindings(path: string): AsyncGenerator<Finding> {
  try {
    const rows: AsyncIterable<string[]> = pipeline(createReadStream(path), parse({ bom: true }), () => {});
    let isHeader = true;
    for await (const row of rows) {
      const [code = '', severity, file, line, column, objectId, message] = row;
      if (isHeader && row.join() !== HEADER.join()) throw new Error('it has other columns');
      if (!isHeader)
        yield {
          code,
          severity: severity as Finding['severity'],
          file: unguarded(file),
          line: Number(line) || null,
          column: Number(column) || null,
          objectId: unguarded(objectId),
          message: unguarded(message) ?? '',
        };
      isHeader = false;
    }
  } catch (error) {
    throw badInput(`${path} is not as rutefly wrote it (${messageOf(error)}). Make the report again.`);
  }
}
