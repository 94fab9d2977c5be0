// Reads weekdays as people type them in English or Norwegian: "Mon to Fri", "man, ons og fre", "daily except Sat", 135.
//
// The word "to" is a range in English, and Thursday (torsdag) in Norwegian. So a cell is read in each possible way, and
// is accepted only if all the readings that understand the whole of it give the same days. "Mon to Fri" and "man, ons,
// to" have one reading each. "ma to fr" has two, and is refused.
import { WEEKDAYS } from '../../base/dates.js';
import { type Column, mostly } from './column.js';
import { daysOfMask, isBinaryMask, isShortenedMask, withoutNumberFormat } from './weekday-masks.js';

/** Days of the week, with 0 for Monday. */
type Days = number[];

const EVERY_DAY: Days = [0, 1, 2, 3, 4, 5, 6];

/** The names are in the plural, so that the singular and each abbreviation is the start of one. */
const ENGLISH = [
  ['mondays'],
  ['tuesdays'],
  ['wednesdays', 'weds'],
  ['thursdays'],
  ['fridays'],
  ['saturdays'],
  ['sundays'],
];

/** Bokmål and Nynorsk, with å and ø written as a and o. */
const NORWEGIAN = [
  ['mandager', 'mandagar'],
  ['tirsdager', 'tysdagar'],
  ['onsdager', 'onsdagar'],
  ['torsdager', 'torsdagar'],
  ['fredager', 'fredagar'],
  ['lordager', 'laurdagar', 'loerdager'],
  ['sondager', 'sondagar', 'soendager'],
];

/** One way to read a cell. */
interface Reading {
  /** The names of each day. All the names in a cell must be of one language. */
  names: string[][];
  to: 'range' | 'thursday';
}

const READINGS: Reading[] = [
  { names: ENGLISH, to: 'range' },
  { names: NORWEGIAN, to: 'range' },
  { names: NORWEGIAN, to: 'thursday' },
];

const GROUPS: Record<string, Days> = { daily: EVERY_DAY, weekdays: [0, 1, 2, 3, 4], weekend: [5, 6] };

/** Applied in order, these leave only days, the names in GROUPS, "to", "except", a hyphen for a range and a comma. */
const SYNONYMS: [RegExp, string][] = [
  // Sundag is not in NORWEGIAN, where it would make the English "Sun" a Norwegian word too.
  [/\bsundag/g, 'sondag'],
  // American timetables run the days together: MWF, TTh. A lone T is Tuesday only before W or Th, and MF may be M-F.
  [/^(?!mf$)(m)?(tu|t(?=w|th))?(w)?(th)?(f)?(sa)?(su)?$/, '$1 $2 $3 $4 $5 $6 $7'],
  [/^(m?) t(?= w| {2}th)/, '$1 tu'],
  // Printed timetables have D for daily, and Dx67 for daily except Saturday and Sunday.
  [/^d? ?x ?(?=\d)/, 'except '],
  [/\b(every ?day|each day|all (days|week)|alle dag[ae]r|(hver|kvar) dag|he(le|ile) (uken|uka|veka))\b/g, 'daily'],
  [/\b(daglig|dagleg|dgl)\b|^(d|all|alle)(?=$| (except|but|unntatt|utenom)\b)/g, 'daily'],
  [/\b((all )?week ?days?|work(ing)? ?days|(alle )?hverdager|kvardagar|ukedager)\b/g, 'weekdays'],
  [/\b(week-?ends?|(i )?helg(a|en|er|ene)?)\b/g, 'weekend'],
  [
    /\b(except( for| on)?|excluding|excl?|ex|but not|but|not|unntatt|unnateke|unnt|utenom|bortsett fra|ikke|ikkje)\b\.?/g,
    ' except ',
  ],
  [/\(\s*(except [^()]*)\)$/, ' $1'],
  [/\b(til og med|t\.o\.m|through|thru|until|till?)\b\.?/g, '-'],
  [/(?<=[a-z]) ?(\.{3}|--)(?= ?[a-z])|\. ?\./g, '-'],
  [/\b(and|og|samt)\b|[&+;/|]/g, ','],
  [/\./g, ' '],
  // These words add nothing, but "alle ukedager" may be five days or seven.
  [/^(from|fra|f o m) +(?=\w+ *(-|to\b))/, ''],
  [/^(every|each|hver|kvar|alle(?! weekdays)|pa) (?=[a-z])|^(only|kun|bare) | only$/g, ''],
  // "on" is also Wednesday (onsdag), so it is dropped only before an English name.
  [/^on (?=(mon|tue|wed|thu|fri|sat|sun|week))/, ''],
];

/** A day's digit, its name, or two or more letters of its name. M, W, F and L are enough, since each starts one day. */
function dayOf(word: string | undefined, reading: Reading): number | undefined {
  if (word === undefined) return undefined;
  if (/^[1-7]$/.test(word)) return Number(word) - 1;
  if (word.length === 1 && !'mwfl'.includes(word)) return undefined;
  const day = reading.names.findIndex((names) => names.some((name) => name.startsWith(word)));
  return day < 0 ? undefined : day;
}

/** Fri-Mon wraps over Sunday. Mon-Mon is not understood, as it may be one day or all seven. */
function range(first: number | undefined, last: number | undefined): Days | undefined {
  if (first === undefined || last === undefined || first === last) return undefined;
  return Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, step) => (first + step) % 7);
}

const isAscending = (days: Days): boolean => days.every((day, index) => day > (days[index - 1] ?? -1));

/**
 * Digits in the order of the week, from any day on: 135, or 671 from Saturday. Digits in any other order are some other
 * number, and so is 46123, which is how a spreadsheet saves a date.
 */
function daysOfDigits(digits: string): Days | undefined {
  const days = [...digits].map((digit) => Number(digit) - 1);
  const [first = 0] = days;
  const isDate = /^4\d{4}$/.test(digits);
  return isAscending(days.map((day) => (day - first + 7) % 7)) && !isDate ? days : undefined;
}

/** One item of a list: a day, a range, a group such as "weekend", or digits. */
function daysOfItem(item: string, reading: Reading): Days | undefined {
  if (Object.hasOwn(GROUPS, item)) return GROUPS[item];
  if (/^[1-7]+$/.test(item)) return daysOfDigits(item);
  const days = item.split('-').map((word) => dayOf(word || undefined, reading));
  if (days.length === 2) return range(days[0], days[1]);
  // Mon-Wed-Fri can only be a list.
  return days.every((day) => day !== undefined) && isAscending(days) ? days : undefined;
}

/** A list that names a day twice is not understood: "daily Mon-Fri" does not mean all the days that it names. */
function daysOfList(list: string, reading: Reading): Days | undefined {
  const items = list.replace(/ *- */g, '-').split(/[ ,]+/).filter(Boolean);
  const days: Days = [];
  for (const item of items) {
    const more = daysOfItem(item, reading);
    if (!more) return undefined;
    days.push(...more);
  }
  return days.length > 0 && new Set(days).size === days.length ? days : undefined;
}

/** A list, perhaps followed by "except" and a list of some of its days. */
function daysOfPhrase(phrase: string, reading: Reading): Days | undefined {
  // Between digits, "to" is never Thursday.
  if (reading.to === 'thursday' && /\d +to\b|\bto +\d/.test(phrase)) return undefined;
  const spelt = reading.to === 'range' ? phrase.replace(/\bto\b/g, '-') : phrase;
  const [included = '', excluded, ...more] = spelt.split(/\bexcept\b/);
  if (excluded === undefined) return daysOfList(included, reading);
  const days = included.trim() ? daysOfList(included, reading) : EVERY_DAY;
  const exceptions = daysOfList(excluded, reading);
  if (!days || more.length > 0 || !exceptions?.every((day) => days.includes(day))) return undefined;
  const left = days.filter((day) => !exceptions.includes(day));
  return left.length > 0 ? left : undefined;
}

/** The words that may follow a day's digit, as in "1 to 5". */
const JOINING_WORD = /^(to|till?|thr\w+|until|t|and|og|ex|exc\w*|unn\w+|utenom|not|ikke|but|only)$/;

/** Whether a digit counts something, and is no day: "2. mandag" is the second Monday, and 24/7 and +1 name no days. */
function hasCountingDigits(text: string): boolean {
  const wordsAfterDigits = text.match(/(?<=\d\.? ?)[a-z]+/g) ?? [];
  return /\d\d\/\d|^\+/.test(text) || wordsAfterDigits.some((word) => !JOINING_WORD.test(word));
}

/** 1..4 may be Monday to Thursday, or the mask 1..4... without its end. 1..5 fits no mask, so it is a range. */
const mayBeRangeOrMask = (text: string): boolean =>
  /\d\.{3}/.test(text) || (/\d\.\.\d/.test(text) && isShortenedMask(text));

/** The different sets of days that a cell can mean, each in the order of the week. */
function meanings(cell: string): Days[] {
  const lower = cell.toLowerCase().normalize('NFKC').replaceAll('ø', 'o').replaceAll('å', 'a');
  const text = withoutNumberFormat(lower.replace(/[‐-―−]/g, '-'));
  const mask = daysOfMask(text);
  if (mask) return [mask];
  if (hasCountingDigits(text) || mayBeRangeOrMask(text)) return [];
  const phrase = SYNONYMS.reduce((spelt, [pattern, word]) => spelt.replace(pattern, word), text);
  const found = new Map<string, Days>();
  for (const reading of READINGS) {
    const days = daysOfPhrase(phrase, reading)?.toSorted();
    if (days) found.set(days.join(), days);
  }
  return [...found.values()];
}

const namesOf = (days: Days): string[] => WEEKDAYS.filter((_, day) => days.includes(day));

function parse(cell: string): string[] | undefined {
  const [days, other] = meanings(cell);
  return days && !other ? namesOf(days) : undefined;
}

function advice(cell: string): string | undefined {
  const choices = meanings(cell).map((days) => namesOf(days).map((name) => name.slice(0, 3)));
  if (choices.length > 1)
    return `"to" may be a range or torsdag. Type ${choices.map((names) => `"${names.join(' ')}"`).join(' or ')}.`;
  if (mayBeRangeOrMask(cell))
    return 'The dots may be a range or a mask. Type a range as 1-4, and a mask in seven places.';
  if (/^[01]{1,6}$/.test(cell))
    return 'A mask has seven digits, and a spreadsheet drops leading zeros. Type the names of the days.';
  if (/^\d{5}$|\d{4}[-./]|[-./]20\d\d|\d[-. ]+(jan|feb|ma[riy]|apr|ju[nl])|\dE\+/i.test(cell))
    return 'A spreadsheet may have taken what was typed for a date or a number. Type the names of the days.';
  return undefined;
}

/** A word such as "virkedager" is about days, though it does not say which. */
const isAboutDays = (cell: string): boolean => meanings(cell).length > 0 || /^\p{L}*(days?|dag(er|ar)?)$/iu.test(cell);

/** A column of seats, gates or classes may have 2, 37 or F, so one cell must have more than that. */
const looksLike = (cells: string[]): boolean =>
  mostly(cells, isAboutDays) && cells.some((cell) => !/^(\d\d?|\d[.,]\d|[a-z])$/i.test(cell) && isAboutDays(cell));

/** Whether a heading could be that of one day's column in a grid of days: Mon, ma, T, 3 or D3. */
function isHeadingOfPart(heading: string): boolean {
  const word = heading.replaceAll('ø', 'o').replace(/[._]/g, '');
  const names = [...ENGLISH, ...NORWEGIAN].flat();
  return /^(d|day|dag)?[1-7]$/.test(word) || (word !== '' && names.some((name) => name.startsWith(word)));
}

/** Mon,Wed and 1,3 are one list. Mon,3 is more likely a day and then some number. */
const continuesIn = (cell: string, next: string): boolean =>
  /\d/.test(cell) === /\d/.test(next) && meanings(`${cell}, ${next}`).length > 0;

const EXPECTS = 'days such as Mon-Fri, "Tue Thu", "daily except Sat" or 135';

/** Among masks such as 1111100, a 1 may be Monday, or Sunday's mask 0000001 without its zeros. */
const amongBinaryMasks: Column<string[]> = {
  parse: (cell) => (withoutNumberFormat(cell) === '1' ? undefined : parse(cell)),
  advice,
  expects: EXPECTS,
};

const OTHER_HEADINGS =
  'dow doop freq frequency frekvens runs operates går kjører flyr ' +
  'mon tues? wed thu(rs?)? fri sat sun man tir ons tor fre lør søn';

/** Gives the English names of the days, from Monday on. */
export const weekdays: Column<string[]> = {
  parse,
  advice,
  expects: EXPECTS,
  given: (cells) => (cells.some(isBinaryMask) ? amongBinaryMasks : weekdays),
  looksLike,
  isHeadingOfPart,
  continuesIn,
  otherHeadings: new RegExp(`(?<!holi)days?$|dag(er|ar|ene)?$|^(${OTHER_HEADINGS.replaceAll(' ', '|')})$`),
};
