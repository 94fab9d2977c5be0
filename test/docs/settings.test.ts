import { test } from 'vitest';
import { definitionOf, SETTING_KEYS } from '../../settings/definitions.js';
import { expectGenerated } from '../support/docs.js';

test('docs/reference/settings.md lists every setting', async () => {
  const rows = SETTING_KEYS.map((key) => {
    const { fallback, about } = definitionOf(key);
    return `| \`${key}\` | ${fallback ? `\`${fallback}\`` : ''} | ${about} |`;
  });
  await expectGenerated(
    'docs/reference/settings.md',
    ['| Key | Default | Meaning |', '|---|---|---|', ...rows].join('\n'),
  );
});
