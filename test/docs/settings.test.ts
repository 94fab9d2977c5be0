import { test } from 'vitest';
import { INPUT_FORMATS, MERGED_FORMAT } from '../../formats/formats.js';
import { definitionOf, SETTING_KEYS } from '../../settings/definitions.js';
import { stagesFor } from '../../stages/stages.js';
import { expectGenerated } from '../support/docs.js';

const stagesTaking = (key, formats) =>
  formats.flatMap((format) => stagesFor(format)).flatMap(({ name, settings }) => (settings.includes(key) ? name : []));

/** A merge's `load` takes the settings of all its inputs' stages, so it counts only for those that are its alone. */
function stagesOf(key) {
  const ofOneInput = stagesTaking(
    key,
    INPUT_FORMATS.filter((format) => format !== MERGED_FORMAT),
  );
  return new Set(ofOneInput.length > 0 ? ofOneInput : stagesTaking(key, [MERGED_FORMAT]));
}

test('docs/reference/settings.md lists every setting', async () => {
  const rows = SETTING_KEYS.map((key) => {
    const { fallback, about } = definitionOf(key);
    const names = [...stagesOf(key)].map((name) => `\`${name}\``);
    const stages = names.length > 0 ? ` (stage ${names.join(' or ')})` : '';
    return `| \`${key}\` | ${fallback ? `\`${fallback}\`` : ''} | ${about}${stages} |`;
  });
  await expectGenerated(
    'docs/reference/settings.md',
    ['| Key | Default | Meaning |', '|---|---|---|', ...rows].join('\n'),
  );
});
