// What holds for the manual as a whole.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { HELP } from '../../cli/help.js';
import { printedBy } from '../support/cli.js';
import { MARK } from '../support/docs.js';
import { blocksOf, PAGES, tokensOf } from '../support/pages.js';

const pagesLinkedFrom = (page) =>
  tokensOf(page)
    .filter(({ type }) => type === 'link')
    .map(({ href }) => join(dirname(page), href.split('#')[0]))
    .filter((target) => PAGES.includes(target));

test('every page can be reached from the README', () => {
  const reached = new Set(['README.md']);
  for (const page of reached) for (const target of pagesLinkedFrom(page)) reached.add(target);
  expect(PAGES.filter((page) => !reached.has(page))).toEqual([]);
});

test('the index lists every guide and reference page', () => {
  const listed = pagesLinkedFrom('docs/README.md');
  const pages = PAGES.filter((page) => ['guides', 'reference'].includes(basename(dirname(page))));
  expect(pages.filter((page) => !listed.includes(page))).toEqual([]);
});

const OPTIONS = new Map(
  Object.keys(HELP).map((name) => [name, printedBy('help', name).match(/(?<=^ +(-h, )?)--[\w-]+/gm)]),
);

/** The words after `rutefly` in each command of a script. Quoted text, here-documents and comments are left out. */
function commandsIn(script) {
  const bare = script
    .replace(/<<-?\s*'?(\w+)'?(.*)\n[\s\S]*?^\1$/gm, '$2')
    .replace(/\\\n|'[^']*'|"(?:\\.|[^"\\])*"|(?<!\S)#.*/g, ' ');
  const start = /(?:^|[|;&(]|\bnpx|\bdo|\bthen|\b[A-Z_]+=\S*|\*) *rutefly +([^|;&)\n]+)/gm;
  return [...bare.matchAll(start)].map(([, words]) => words.trim().split(/\s+/));
}

function unknownIn(script) {
  return commandsIn(script).flatMap(([name, ...words]) => {
    if (['help', '--help', '--version', 'COMMAND'].includes(name)) return [];
    if (!OPTIONS.has(name)) return [name];
    const options = words.flatMap((word) => /^--[\w-]+/.exec(word) ?? []);
    return options.filter((option) => !OPTIONS.get(name).includes(option)).map((option) => `${name} ${option}`);
  });
}

test.each([
  ['rutefly rnu --sample', ['rnu']],
  ['cd a && npx rutefly run \\\n  --smaple --work=b | head --lines 1', ['run --smaple']],
  ["KEY=1 rutefly status --sample # don't --care\nrutefly sql '\n--note' --fiel a", ['status --sample', 'sql --fiel']],
  ["cat >a <<'END'\nrutefly's own\nEND\n58 3 * * * rutefly ran", ['ran']],
])('a wrong command or option is found in %j', (script, unknown) => {
  expect(unknownIn(script)).toEqual(unknown);
});

test('the manual names only commands and options that exist', () => {
  const unknown = PAGES.flatMap((page) => {
    // A block that exits with 2 may show a mistake on purpose.
    const blocks = blocksOf(page).filter(({ language, status }) => language === 'sh' && status !== 2);
    const spans = tokensOf(page).filter(({ type }) => type === 'codespan');
    const scripts = [...blocks.map(({ code }) => code), ...spans.map(({ text }) => text)];
    return scripts.flatMap(unknownIn).map((words) => `${page}: ${words}`);
  });
  expect(unknown).toEqual([]);
});

test('every guide has a test that follows it', () => {
  const unfollowed = PAGES.filter((page) => basename(dirname(page)) === 'guides').filter((page) => {
    const file = join('test', page.replace(/\.md$/, '.test.ts'));
    const code = existsSync(file) ? readFileSync(file, 'utf8') : '';
    return !(code.includes('followPage(') && code.includes(basename(page)));
  });
  expect(unfollowed).toEqual([]);
});

test('no page has more than 1,800 words, apart from its generated part', () => {
  const tooLong = PAGES.filter((page) => page !== 'CHANGELOG.md').flatMap((page) => {
    const [written] = readFileSync(page, 'utf8').split(MARK);
    const words = written.match(/\S+/g).length;
    return words > 1800 ? `${page}: ${words}` : [];
  });
  expect(tooLong).toEqual([]);
});
