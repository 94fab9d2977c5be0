import { test } from 'vitest';
import { PROFILE_NAMES } from '../../settings/definitions.js';
import { PROFILES, rulesOf } from '../../validation/profiles.js';
import { expectGenerated } from '../support/docs.js';

const LETTERS = {
  entur: 'E',
  'entur-flexible': 'F',
  'entur-flexible-import': 'I',
  'entur-stops': 'S',
  sweden: 'W',
  finland: 'L',
  nordic: 'N',
  epip: 'P',
  general: 'G',
  schema: 'X',
  siri: 'R',
};

/** A letter for each profile that has the rule, in lower case where it is milder there. */
const profilesOf = ({ code, severity }) =>
  PROFILE_NAMES.flatMap((name) =>
    rulesOf(name).flatMap((rule) =>
      rule.code !== code ? [] : rule.severity === severity ? LETTERS[name] : LETTERS[name].toLowerCase(),
    ),
  ).join('');

test('docs/reference/rules.md lists every rule', async () => {
  const subjects = {};
  for (const [subject, rules] of Object.values(PROFILES).flatMap((profile) => Object.entries(profile.subjects))) {
    subjects[subject] ??= [];
    subjects[subject].push(...rules.filter(({ code }) => !subjects[subject].some((rule) => rule.code === code)));
  }
  const sections = Object.entries(subjects).map(([subject, rules]) =>
    [
      `## ${subject}\n`,
      '| Code | Severity | Files | Profiles | Raised when | What to do |',
      '|---|---|---|---|---|---|',
      ...rules.map(
        (rule) =>
          `| \`${rule.code}\` | ${rule.severity} | ${rule.only ?? 'all'} | ${profilesOf(rule)} | ${rule.fault} | ${rule.fix} |`,
      ),
    ].join('\n'),
  );
  await expectGenerated('docs/reference/rules.md', sections.join('\n\n'));
});
