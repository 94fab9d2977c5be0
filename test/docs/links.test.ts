import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Slugger from 'github-slugger';
import { expect, test } from 'vitest';
import { PAGES, tokensOf } from '../support/pages.js';

function anchorsOf(page) {
  const slugger = new Slugger();
  return tokensOf(page)
    .filter((token) => token.type === 'heading')
    .map((heading) => slugger.slug(heading.text));
}

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  return existsSync(target) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

test('every link in the manual leads to a page and a heading', () => {
  const broken = PAGES.flatMap((page) =>
    tokensOf(page)
      .filter(({ href }) => href && !/^[a-z]+:/.test(href) && !leadsSomewhere(page, href))
      .map(({ href }) => `${page}: ${href}`),
  );
  expect(broken).toEqual([]);
});
