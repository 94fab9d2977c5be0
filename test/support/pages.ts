// Reads the manual's pages, and runs their commands as a reader would type them.
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { marked } from 'marked';
import { expect } from 'vitest';
import { execute, MAIN } from './cli.js';
import { folderOf } from './files.js';

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs', { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
];

/** Every heading, link, block and so on of a page, in order. */
export function tokensOf(page) {
  const tokens = [];
  marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => {
    if (token.type !== 'space') tokens.push(token);
  });
  return tokens;
}

/**
 * The code blocks of a page. A comment on the line above a block can say `exits with 1`, `exits with 0 or 2`,
 * `not run: REASON` or `file: PATH`. A `text` block straight after a block is its output.
 */
export function blocksOf(page) {
  const tokens = tokensOf(page);
  return tokens.flatMap((token, index) => {
    if (token.type !== 'code') return [];
    const remark = /^\s*<!--(.*)-->\s*$/s.exec(tokens[index - 1]?.raw ?? '')?.[1] ?? '';
    const next = tokens[index + 1];
    return {
      language: token.lang,
      code: token.text,
      statuses: (/exits with (\d+(?: or \d+)*)/.exec(remark)?.[1] ?? '0').split(' or ').map(Number),
      isRun: token.lang === 'sh' && !/not run: \S/.test(remark),
      file: /file: (\S+)/.exec(remark)?.[1],
      output: next?.type === 'code' && next.lang === 'text' ? next.text : undefined,
    };
  });
}

/** Takes out what differs from one run or machine to the next: the folder, how long things took, and padding. */
const steady = (text, folder) =>
  text
    .replaceAll(`${folder}/`, '')
    .replace(/\b\d[\d,.]* m?s\b/g, 'TIME')
    .split('\n')
    .map((line) => line.trim().replace(/\s+/g, ' '))
    .filter((line) => line !== '')
    .join('\n');

/** In a page's output, `…` stands for any text within a line. On a line of its own it stands for any lines. */
function patternOf(output) {
  const lines = output.split('\n').map((line) => {
    if (line === '…') return '(?:.*\\n)*';
    return `${line.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('…', '.*')}\\n`;
  });
  return new RegExp(`^${lines.join('')}$`);
}

/** A folder in which `rutefly` is installed as npm would link it. INSTALLED_IN names a real installation instead. */
function installation() {
  if (process.env.INSTALLED_IN) return join(process.env.INSTALLED_IN, 'node_modules');
  const modules = folderOf();
  mkdirSync(join(modules, '.bin'));
  writeFileSync(join(modules, '.bin/rutefly'), `#!/bin/sh\nexec "${process.execPath}" "${MAIN}" "$@"\n`, {
    mode: 0o755,
  });
  symlinkSync(resolve('.'), join(modules, 'rutefly'));
  return modules;
}

/**
 * Follows a page from top to bottom in one folder: saves its files, runs each `sh` block in a shell of its own, and
 * compares the exit status and the output. `rewrite` can point a block's addresses at a server on loopback.
 */
export async function followPage(page, { folder = folderOf(), env = {}, rewrite = (text) => text } = {}) {
  const modules = installation();
  if (!existsSync(join(folder, 'node_modules'))) symlinkSync(modules, join(folder, 'node_modules'));
  const options = { cwd: folder, env: { PATH: join(modules, '.bin') + delimiter + process.env.PATH, ...env } };
  const blocks = blocksOf(page);
  expect(blocks.some((block) => block.isRun)).toBe(true);

  for (const { code, statuses, isRun, file, output } of blocks) {
    if (file) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), `${rewrite(code)}\n`);
    }
    if (!isRun) continue;
    const result = await execute('sh', ['-ec', `exec 2>&1\n${rewrite(code)}`], options);
    const place = `${page}\n${code}\n\n${result.stdout}`;
    expect(statuses, place).toContain(result.status);
    if (output === undefined) continue;
    const printed = steady(result.stdout, realpathSync(folder));
    const promised = steady(rewrite(output), realpathSync(folder));
    if (!patternOf(promised).test(`${printed}\n`)) expect(printed, place).toBe(promised);
  }
  return folder;
}
