import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect } from 'vitest';

export const MARK = '<!-- The rest of this page is generated: npm run docs -->';

/** Holds the end of a page to what the code says. `npm run docs` rewrites it. */
export function expectGenerated(path, text) {
  const [written] = readFileSync(path, 'utf8').split(MARK);
  return expect(`${written}${MARK}\n\n${text}\n`).toMatchFileSnapshot(resolve(path));
}
