// Travellers know many airports by another name than their stop's, such as Torp. data/airport-aliases.csv has those.
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { groupBy } from '../../base/grouping.js';
import { packagePath } from '../../base/package.js';

type Alias = [code: string, name: string];

let aliases: Map<string, Alias[]> | undefined;

export function aliasesOf(code: string): string[] {
  aliases ??= groupBy(
    parse(readFileSync(packagePath('data/airport-aliases.csv')), { from: 2 }) as Alias[],
    ([iata]) => iata,
  );
  return aliases.get(code)?.map(([, name]) => name) ?? [];
}
