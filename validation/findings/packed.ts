// Packs the findings for the report's page, whose filter reaches all of them. They are compressed in batches as they
// come, so neither the validation nor the browser ever holds them all unpacked.
import { gzipSync } from 'node:zlib';
import { writingFindings } from './csv.js';
import type { Finding } from './finding.js';

/** Some findings of one rule. */
export interface Batch {
  code: string;
  count: number;
  /** Gzipped JSON in base64: a list with the file, line, column, object, message, accepted and isNew of each. */
  data: string;
}

const BATCH_CHARACTERS = 2 ** 19;
/** A page with this much opens in about a second. It is enough for about a million findings. */
const MOST_CHARACTERS = 12 * 2 ** 20;

export class Packer {
  private readonly batches: Batch[] = [];
  private readonly unpacked = new Map<string, { rows: string[]; characters: number }>();
  private characters = 0;

  constructor(private readonly mostCharacters = MOST_CHARACTERS) {}

  add({ code, file, line, column, objectId, message, accepted, isNew }: Finding): void {
    const waiting = this.unpacked.get(code) ?? { rows: [], characters: 0 };
    if (waiting.characters >= BATCH_CHARACTERS) return;
    const row = JSON.stringify([file, line, column, objectId, message, accepted, isNew]);
    waiting.rows.push(row);
    waiting.characters += row.length;
    this.unpacked.set(code, waiting);
    // Once the page is full, each rule may still fill one batch. So a flood of one rule hides no other.
    if (waiting.characters >= BATCH_CHARACTERS && this.characters < this.mostCharacters) this.pack(code, waiting.rows);
  }

  private pack(code: string, rows: string[]): void {
    const data = gzipSync(`[${rows.join()}]`).toString('base64');
    this.batches.push({ code, count: rows.length, data });
    this.characters += data.length;
    this.unpacked.delete(code);
  }

  finish(): Batch[] {
    for (const [code, { rows }] of this.unpacked) this.pack(code, rows);
    return this.batches;
  }
}

/** Keeps every finding that `work` makes: in the CSV file at `path`, and packed for the page. */
export async function keepingFindings<Report>(
  path: string,
  work: (onFinding: (finding: Finding) => void) => Promise<Report>,
): Promise<{ report: Report; batches: Batch[] }> {
  const packer = new Packer();
  const report = await writingFindings(path, (write) =>
    work((finding) => {
      write(finding);
      packer.add(finding);
    }),
  );
  return { report, batches: packer.finish() };
}
