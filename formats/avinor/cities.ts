// The feed has only the code of an airport abroad. data/cities.csv has a name for each, from OurAirports.
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { packagePath } from '../../base/package.js';

let names: Map<string, string> | undefined;

/** The file is read when it is first needed, since most commands meet no airport abroad. */
function namesByCode(): Map<string, string> {
  names ??= new Map(parse(readFileSync(packagePath('data/cities.csv')), { from: 2 }) as [string, string][]);
  return names;
}

export const cityOf = (code: string): string => namesByCode().get(code) ?? code;
