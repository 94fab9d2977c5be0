import { test } from 'vitest';
import { CATALOGUE } from '../../validation/rules/catalogue.js';
import { expectGenerated } from '../support/docs.js';

test('docs/rules.md lists every rule', async () => {
  const sections = Object.entries(CATALOGUE).map(([subject, rules]) =>
    [
      `## ${subject}\n`,
      '| Code | Severity | Files | Raised when | What to do |',
      '|---|---|---|---|---|',
      ...rules.map(
        ({ code, severity, only, fault, fix }) =>
          `| \`${code}\` | ${severity} | ${only ?? 'all'} | ${fault} | ${fix} |`,
      ),
    ].join('\n'),
  );
  await expectGenerated('docs/rules.md', sections.join('\n\n'));
});
