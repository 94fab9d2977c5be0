// Writes findings.csv, which has every finding of a validation, and reads it back as a baseline.
import { appendFileSync, createReadStream, writeFileSync } from 'node:fs';
import { pipeline } from 'node:stream';
import { parse } from 'csv-parse';
import { type Cell, spreadsheetLines, unguarded } from '../../base/csv/write.js';
import { badInput, messageOf } from '../../base/failure.js';
import type { Finding } from './finding.js';

export const FINDINGS_CSV = 'findings.csv';

/** The columns that every release has written. */
const FIRST_HEADER = ['code', 'severity', 'file', 'line', 'column', 'object', 'message', 'accepted', 'new'];
export const FINDINGS_HEADER = [...FIRST_HEADER, 'expected'];
const ROWS_PER_WRITE = 2000;

/** Writes the findings that `work` makes, as they come. */
export async function writingFindings<Result>(
  path: string,
  work: (onFinding: (finding: Finding) => void) => Promise<Result>,
): Promise<Result> {
  const rows: Cell[][] = [];
  const flush = (): void => appendFileSync(path, spreadsheetLines(rows.splice(0)));
  writeFileSync(path, spreadsheetLines([FINDINGS_HEADER]));
  const result = await work(({ code, severity, file, line, column, objectId, message, accepted, isNew, expected }) => {
    rows.push([code, severity, file, line, column, objectId, message, accepted, isNew, expected]);
    if (rows.length >= ROWS_PER_WRITE) flush();
  });
  flush();
  return result;
}

function findingOf([code = '', severity, file = '', line, column, objectId = '', message = '']: string[]): Finding {
  return {
    code,
    severity: severity as Finding['severity'],
    file: unguarded(file) || null,
    line: Number(line) || null,
    column: Number(column) || null,
    objectId: unguarded(objectId) || null,
    message: unguarded(message),
  };
}

export async function* readFindings(path: string): AsyncGenerator<Finding> {
  try {
    const rows: AsyncIterable<string[]> = pipeline(createReadStream(path), parse({ bom: true }), () => {});
    let isHeader = true;
    for await (const row of rows) {
      if (!isHeader) yield findingOf(row);
      else if (![FINDINGS_HEADER.join(), FIRST_HEADER.join()].includes(row.join()))
        throw new Error('it has other columns');
      isHeader = false;
    }
  } catch (error) {
    throw badInput(`${path} is not as rutefly wrote it (${messageOf(error)}). Make the report again.`);
  }
}
