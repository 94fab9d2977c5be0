// The rule on the time zones and languages that frames and objects name.
import { clockOf } from '../../../base/zone-clocks.js';
import { at, type Rule } from '../rule.js';

let languageNames: Intl.DisplayNames | undefined;

function isLanguage(tag: string): boolean {
  languageNames ??= new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  const [code] = /^[a-z]{2,3}(?=-|$)/i.exec(tag) ?? [];
  return code !== undefined && languageNames.of(code) !== undefined;
}

const unless = (names: string, isRight: (text: string) => boolean, wanted: string): Rule['find'] =>
  at(`//DefaultLocale|Locale/${names}`, (node, raise) => {
    if (node.text && !isRight(node.text)) raise(node, `The ${node.name} "${node.text}" is not ${wanted}.`);
  });

export const UNKNOWN_LOCALE: Rule = {
  code: 'UNKNOWN_LOCALE',
  severity: 'warning',
  fault: 'A time zone, its offset or a language does not exist.',
  fix: "Name a zone of the IANA's database, such as Europe/Paris, and a language of ISO 639, such as fr.",
  find: [
    // CEST is the usual name of the summer's zone, and the database has it only as a part of CET.
    unless('TimeZone|SummerTimeZone', (zone) => /^[CEW]EST$/.test(zone) || clockOf(zone) !== undefined, 'a known zone'),
    unless(
      'TimeZoneOffset|SummerTimeZoneOffset',
      (hours) => Number(hours) >= -12 && Number(hours) <= 14,
      'from -12 to 14 hours',
    ),
    unless('DefaultLanguage', isLanguage, 'a known language'),
  ].flat(),
};
