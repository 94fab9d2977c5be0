import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { packagePath } from '../../base/package.js';

const CITIES = new Map<string, string>(parse(readFileSync(packagePath('data/cities.csv'))) as [string, string][]);

/** The feed has only the code of an airport abroad. The usual ones have a name here. */
export const cityOf = (code: string): string => CITIES.get(code) ?? code;
