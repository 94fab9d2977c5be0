// What the summary of a run says about its fixes.
// A fix is a SQL file of the user's that corrects the input's rows.
import { basename } from 'node:path';
import { figure } from '../../base/wording.js';
import type { Warning } from '../../pipeline/stage.js';

export interface FixNotes {
  /** How many rows each fix changed. It is left out if there are no fixes. */
  fixes?: { fix: string; rows: number }[];
  warnings: Warning[];
}

/** What one fix did. `text` goes on from "The fix NAME changed". */
export interface FixEffect {
  rows: number;
  text: string;
}

export const idleFix = (fix: string): Warning => ({
  kind: 'idle_fix',
  subject: fix,
  message: `The fix ${fix} changed no row.`,
});

/** The first of the rows that a fix changed, as in "A, B, C and 33 more". */
export function firstOf(rows: number, examples: string[]): string {
  const more = rows > examples.length ? ` and ${figure(rows - examples.length)} more` : '';
  return `${examples.join(', ')}${more}`;
}

/** One note for each fix. `effectOf` is given the fix's place in the setting, from 1. */
export async function fixNotes(paths: string[], effectOf: (position: number) => Promise<FixEffect>): Promise<FixNotes> {
  if (paths.length === 0) return { warnings: [] };
  const fixes: FixNotes['fixes'] = [];
  const warnings: Warning[] = [];
  for (const [index, path] of paths.entries()) {
    const fix = basename(path);
    const { rows, text } = await effectOf(index + 1);
    fixes.push({ fix, rows });
    warnings.push(rows > 0 ? { kind: 'fix', subject: fix, message: `The fix ${fix} changed ${text}` } : idleFix(fix));
  }
  return { fixes, warnings };
}
