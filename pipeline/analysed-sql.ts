// What the build has found out about the stages' SQL files, so that a run need not parse them: scripts/analyse/main.ts.
import { existsSync, readFileSync } from 'node:fs';
import { digestText } from '../base/digest.js';
import { packagePath, readSql } from '../base/package.js';
import type { Reads } from './lineage.js';
import { schemasDigest } from './migrations.js';

/** A condition under which a query gives no rows. A table's name stands for that table being empty. */
export type EmptyIf = string | { any: EmptyIf[] } | { all: EmptyIf[] };

export interface Analysis extends Reads {
  emptyIf?: EmptyIf;
}

export const ANALYSES = packagePath('dist/pipeline/analyses.json');

let context: string | undefined;
let analyses: Record<string, Analysis> | undefined;

/** An analysis is filed under all that it depends on, so a file that was edited after the build has none. */
export function keyOf(query: string): string {
  context ??= schemasDigest() + digestText(readSql('base/macros.sql') + readSql('data/national-register.sql'));
  return digestText(context + query);
}

export function analysisOf(query: string): Analysis | undefined {
  analyses ??= existsSync(ANALYSES) ? JSON.parse(readFileSync(ANALYSES, 'utf8')) : {};
  return analyses?.[keyOf(query)];
}

export function isMet(condition: EmptyIf, isEmpty: (table: string) => boolean): boolean {
  if (typeof condition === 'string') return isEmpty(condition);
  const isPartMet = (part: EmptyIf): boolean => isMet(part, isEmpty);
  return 'any' in condition ? condition.any.some(isPartMet) : condition.all.every(isPartMet);
}
