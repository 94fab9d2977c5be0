import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
const root = dirname(require.resolve('#package'));

export const VERSION: string = require('#package').version;

/** The path of a file that ships with rutefly, such as `data/airports.csv`. */
export const packagePath = (...parts: string[]): string => join(root, ...parts);

export const readSql = (path: string): string => readFileSync(packagePath(path), 'utf8');
