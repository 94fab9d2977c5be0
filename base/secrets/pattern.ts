// Finds a secret in a text, however a server or a library has escaped it.

export interface Phrase {
  text: string;
  /** It counts only where it follows this, as a key follows `apikey=`. */
  after?: string;
  /** And only where this follows it. */
  before?: string;
}

const XML_NAMES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };

/** A shorter secret counts only as a whole word, and only in full. */
const LONG = 8;

/** A pattern spells out only so many characters. Whatever could be more of the secret is hidden with them. */
const MOST_SPELLED = 200;

/** Latin letters and digits. A pattern with all of Unicode's letters takes ten milliseconds to compile. */
const IN_WORD = '0-9A-Za-zÀ-ɏ';
const WORD_START = `(?<=^|[^${IN_WORD}]|%[0-9A-Fa-f]{2})`;
const WORD_END = `(?![${IN_WORD}])`;

/** A number in hexadecimal, in either case. */
const hex = (value: number, digits: number): string =>
  value
    .toString(16)
    .padStart(digits, '0')
    .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);

const literal = (text: string): string => text.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&');

/** A character as it is, or as it is escaped in an address (once or more), in JSON or in XML. */
function spellings(character: string): string {
  if (/[a-z\d]/i.test(character)) return character;
  const code = character.codePointAt(0) ?? 0;
  const ways = [
    [...Buffer.from(character)].map((byte) => `%(?:25){0,3}${hex(byte, 2)}`).join(''),
    String.raw`\\u${hex(code, 4)}`,
    `&#0{0,6}${code};`,
    `&#x0{0,6}${hex(code, 1)};`,
  ];
  if (XML_NAMES[character]) ways.push(`&${XML_NAMES[character]};`);
  if ('"/\\'.includes(character)) ways.push(literal(`\\${character}`));
  if (character === '\n') ways.push(literal('\\n'));
  // In a query, a plus stands for a space.
  ways.push(' +'.includes(character) ? '[ +]|%20' : literal(character));
  return `(?:${ways.join('|')})`;
}

const spelled = (text: string): string[] => [...text].map(spellings);

/** With `mayBeCut`, the start of a long secret is found too. Servers often quote only so much. */
export function patternOf({ text, after = '', before = '' }: Phrase, { mayBeCut }: { mayBeCut: boolean }): RegExp {
  const characters = spelled(text.slice(0, MOST_SPELLED));
  const required = mayBeCut ? LONG : MOST_SPELLED;
  const secret = characters.map((character, at) => (at < required ? character : `${character}?`)).join('');
  const isShort = text.length < LONG;
  const start = after ? `(?<=${spelled(after.slice(-MOST_SPELLED)).join('')})` : '';
  const rest = text.length > MOST_SPELLED ? String.raw`[\w.~+/=%-]*` : '';
  const end = before && !rest ? `(?=${spelled(before).join('')})` : '';
  return new RegExp(`${start || (isShort ? WORD_START : '')}${secret}${rest}${end || (isShort ? WORD_END : '')}`, 'g');
}
