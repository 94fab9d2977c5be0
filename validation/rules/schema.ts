// The two rules under which faults of XML and of the XSD are reported. The parser and validation/xsd/ find those.
import type { RuleText } from './rule.js';

export const SCHEMA_ERROR: RuleText = {
  code: 'XML_SCHEMA_ERROR',
  severity: 'critical',
  fault: 'A file is not well-formed XML, or breaks its schema.',
  fix: 'Correct the first error in each file first, since later ones may follow from it. The order of elements matters.',
};

export const SCHEMA_WARNING: RuleText = {
  code: 'XML_SCHEMA_WARNING',
  severity: 'warning',
  fault: 'The schema validator gives a warning.',
  fix: 'See its message.',
};

const ADVICE: [RegExp, string][] = [
  [
    /No match found for key-sequence/,
    'A reference with a version needs that object in this file. Leave the version out if it is in another.',
  ],
  [/atomic type 'xs:ID'/, 'It must start with a letter or _, have no colon, and be used once in the file.'],
];

/** libxml2's message, with what to do where that is not plain from it. */
export const withAdvice = (message: string): string =>
  [message, ...ADVICE.flatMap(([pattern, advice]) => (pattern.test(message) ? [advice] : []))].join(' ');
