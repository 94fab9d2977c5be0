// What the XSD check needs to know of values: how a key compares them, which wrong ones libxml2 lets through, and
// which are valid beyond doubt.
import { NAME_CHAR } from 'xmlchars/xml/1.0/ed4.js';
import type { ValueType } from './types.js';

/** Is put before a number in its comparable form, since to a schema the number 1 is not equal to the text "1". */
export const NUMBER_MARK = '\x01';

const TOKENS = /^(token|language|NMTOKEN|Name|NCName|ID|IDREF)$/;
const NUMBERS = /^(decimal|int|long|short|byte|unsigned\w+|\w*[iI]nteger)$/;
const TAB_OR_LINE_BREAK = /[\t\r\n]/;

const asWritten = (value: string): string => value;
const normalized = (value: string): string => (TAB_OR_LINE_BREAK.test(value) ? value.replace(/[\t\r\n]/g, ' ') : value);
const collapsed = (value: string): string => value.replace(/[ \t\r\n]+/g, ' ').replace(/^ | $/g, '');

/** For example, 01, +1 and 1.0 all become 1. */
function asNumber(value: string): string {
  if (/^[1-9]\d*$/.test(value)) return NUMBER_MARK + value;
  const [, sign = '', whole = '', decimals = ''] = /^\+?(-?)0*(\d*)\.?(\d*)$/.exec(collapsed(value)) ?? [];
  const fraction = decimals.replace(/(?<!0)0+$/, '');
  if (whole === '' && fraction === '') return `${NUMBER_MARK}0`;
  return `${NUMBER_MARK}${sign}${whole || '0'}${fraction && '.'}${fraction}`;
}

/** The mark keeps `true` apart from the text "true". */
const asBoolean = (value: string): string =>
  NUMBER_MARK + collapsed(value).replace(/^1$/, 'true').replace(/^0$/, 'false');

/**
 * Gives the function that puts a value in the form in which a key compares it. There is none for a type such as a date,
 * whose equal values only libxml2 can tell.
 */
export function comparableFormOf({ builtIn, isList }: ValueType): ((value: string) => string) | undefined {
  if (isList) return undefined;
  if (builtIn === 'string') return asWritten;
  if (builtIn === 'normalizedString') return normalized;
  if (builtIn === 'boolean') return asBoolean;
  if (TOKENS.test(builtIn)) return collapsed;
  return NUMBERS.test(builtIn) ? asNumber : undefined;
}

/** Gives a test of whether a text is its type's fixed value, if there is one. libxml2 wants the very same spelling. */
export function fixedValueTestOf(type: ValueType): ((text: string) => boolean) | undefined {
  const comparable = type.isFixed ? comparableFormOf(type) : undefined;
  return comparable && ((text) => comparable(text) === comparable(type.usual ?? ''));
}

const EMPTY_EXPONENT = /[eE][+-]?(?!\S)/;
/** XML Schema 1.0 has the names of XML's fourth edition. Our libxml2 has those of the fifth, which allows more. */
const NO_NAME = new RegExp(`[^${NAME_CHAR} \t\r\n]`, 'u');

/** By built-in type, the values that libxml2 accepts and Xerces does not. */
const MISSED: Record<string, RegExp> = {
  duration: /\.S/,
  float: EMPTY_EXPONENT,
  double: EMPTY_EXPONENT,
  anyURI: /^\s*(?:[a-z][a-z\d+.-]*:(?:#.*|\/\/)?|\/\/)\s*$/i,
  base64Binary: /[^A-Za-z\d+/= \t\r\n]/,
  NMTOKENS: new RegExp(`^[ \t\r\n]*$|${NO_NAME.source}`, 'u'),
  NMTOKEN: NO_NAME,
  Name: NO_NAME,
  NCName: NO_NAME,
  ID: NO_NAME,
};

/** Matches the values of a type that are wrong although libxml2 accepts them. Undefined if there are none. */
export const missedValuesOf = ({ builtIn, isEnumerated }: ValueType): RegExp | undefined =>
  isEnumerated ? undefined : MISSED[builtIn];

export const ANY_TEXT = (): boolean => true;
const matching =
  (pattern: RegExp) =>
  (value: string): boolean =>
    pattern.test(value);
const COUNT = matching(/^[1-9]\d{0,8}$/);

/** By built-in type, a test for its plainest values. They are those of which a timetable has too many to remember. */
const PLAIN: Record<string, (value: string) => boolean> = {
  string: ANY_TEXT,
  normalizedString: ANY_TEXT,
  token: ANY_TEXT,
  time: matching(/^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d$/),
  decimal: matching(/^-?\d{1,9}(?:\.\d{1,9})?$/),
  integer: COUNT,
  nonNegativeInteger: COUNT,
  positiveInteger: COUNT,
};

/** Gives a test that passes only valid values of a type, though not all of them. Undefined if there is none. */
export function plainValueTestOf(type: ValueType): ((value: string) => boolean) | undefined {
  const isUnlimited = !type.isList && !type.isRestricted && type.usual === undefined;
  return isUnlimited && Object.hasOwn(PLAIN, type.builtIn) ? PLAIN[type.builtIn] : undefined;
}
