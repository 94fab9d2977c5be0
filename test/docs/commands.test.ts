import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { parseCommand } from '../../cli/commands.js';
import { HELP } from '../../cli/help.js';
import { printedBy } from '../support/cli.js';
import { expectGenerated } from '../support/docs.js';

const NAMES = Object.keys(HELP);

const HELPS = Object.fromEntries(NAMES.map((name) => [name, printedBy('help', name)]));

/** The words that a shell makes of a line. */
const wordsOf = (line) =>
  execFileSync('sh', ['-c', `printf '%s\\n' ${line}`], { encoding: 'utf8' })
    .trimEnd()
    .split('\n');

test('the help lists the commands, and says where to start', () => {
  const help = printedBy('--help');
  expect(help.match(/(?<=^ {2}rutefly )\w+/gm)).toEqual(NAMES);
  expect(help).toContain('rutefly run --sample');
});

test.each(NAMES)('the help of %s starts its examples with one of its own, and each of them parses', (name) => {
  const examples = HELPS[name].match(/(?<=^ {2})rutefly .*/gm);
  expect(examples).toEqual(HELP[name].examples.map(([line]) => line));
  expect(wordsOf(examples[0])[1]).toBe(name);
  for (const line of examples) expect(parseCommand(wordsOf(line).slice(1)), line).toBeTypeOf('function');
});

test('docs/reference/commands.md has the help of every command', async () => {
  const SETTINGS = /^Settings:\n(?:.+\n)+\n/m;
  const block = (text) => `\`\`\`text\n${text.trim()}\n\`\`\``;
  const [shared] = SETTINGS.exec(HELPS.run);
  const flagsIn = (text) =>
    text
      .match(/(?<=^ +)--[\w-]+/gm)
      .map((flag) => `\`${flag}\``)
      .join(' and ');

  function section(name) {
    const [own] = SETTINGS.exec(HELPS[name]) ?? [];
    const text = HELPS[name].replace(SETTINGS, '').replace(/^ +(-h, --help|--version) .*\n/gm, '');
    const link = '[options for settings](#options-for-settings)';
    const note =
      own &&
      (flagsIn(own) === flagsIn(shared) ? `It takes all the ${link}.` : `Of the ${link}, it takes ${flagsIn(own)}.`);
    return [`## ${name}`, block(text), note].filter(Boolean).join('\n\n');
  }

  const rows = NAMES.map((name) => `| [\`${name}\`](#${name}) | ${HELP[name].summary} |`);
  const list = ['| Command | What it does |', '|---|---|', ...rows].join('\n');
  await expectGenerated(
    'docs/reference/commands.md',
    ['## All commands', list, ...NAMES.map(section), '## Options for settings', block(shared)].join('\n\n'),
  );
});
