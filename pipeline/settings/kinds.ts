import { z } from 'zod';

const UNITS = { d: 86_400_000, h: 3_600_000, min: 60_000, s: 1000, ms: 1 } as const;
const UNIT_SPELLINGS: [RegExp, number][] = [
  [/^(d|days?)$/, UNITS.d],
  [/^(h|hrs?|hours?)$/, UNITS.h],
  [/^(m|mins?|minutes?)$/, UNITS.min],
  [/^(s|secs?|seconds?)$/, UNITS.s],
  [/^ms$/, UNITS.ms],
];

const decimal = (text: string): number => (/^\d+([.,]\d+)?$/.test(text) ? Number(text.replace(',', '.')) : Number.NaN);

/** "3h", "2,5 hours" or "1h 30min" in milliseconds; NaN without a unit. */
export function parseDuration(text: string): number {
  const parts = text
    .toLowerCase()
    .replaceAll(' ', '')
    .split(/(?<=[a-z])(?=\d)/);
  return parts.reduce((total, part) => {
    const [, amount = '', unit = ''] = /^([\d.,]+)([a-z]+)$/.exec(part) ?? [];
    const size = UNIT_SPELLINGS.find(([spelling]) => spelling.test(unit))?.[1] ?? Number.NaN;
    return total + Math.round(decimal(amount) * size);
  }, 0);
}

export function showDuration(milliseconds: number): string {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => milliseconds % size === 0) ?? ['ms', 1];
  return `${milliseconds / size}${unit}`;
}

/** How the text of a setting is read and shown. */
export interface Kind<Value> {
  schema: z.ZodType<Value>;
  /** Completes "must be …". */
  expects: string;
  show(value: Value): string;
  isPath?: boolean;
  isSecret?: boolean;
}

const trimmed = z.string().trim().min(1);
const numberIn = (parse: (text: string) => number, least: number, most: number): z.ZodType<number> =>
  trimmed.transform(parse).pipe(z.number().min(least).max(most));

export const path: Kind<string> = { schema: trimmed, expects: 'a path', show: String, isPath: true };

export const paths: Kind<string[]> = {
  schema: z.union([z.array(trimmed), trimmed.transform((list) => list.split(/\s*,\s*/))]),
  expects: 'a list of paths',
  show: String,
  isPath: true,
};

export const duration = (least: string, most: string): Kind<number> => ({
  schema: numberIn(parseDuration, parseDuration(least), parseDuration(most)),
  expects: `a time with its unit (ms, s, min, h or d), from ${least} to ${most}`,
  show: showDuration,
});

export const wholeNumber = (least: number, most: number): Kind<number> => ({
  schema: numberIn(decimal, least, most).refine(Number.isInteger),
  expects: `a whole number from ${least} to ${most}`,
  show: String,
});

export const percentage: Kind<number> = {
  schema: numberIn((text) => (text.endsWith('%') ? decimal(text.slice(0, -1).trim()) : Number.NaN), 0, 100),
  expects: 'a percentage with its sign, from 0% to 100%',
  show: (value) => `${value}%`,
};

export const text: Kind<string> = { schema: trimmed, expects: 'some text', show: String };

export const matching = (pattern: RegExp, expects: string, tidy: (value: string) => string = String): Kind<string> => ({
  schema: trimmed.regex(pattern).transform(tidy),
  expects,
  show: String,
});

export const webAddress: Kind<string> = {
  schema: trimmed.regex(/^https?:\/\//).refine((address) => URL.canParse(address)),
  expects: 'an address that starts with https:// or http://',
  show: String,
};

export const oneOf = <Choice extends string>(...choices: Choice[]): Kind<Choice> => ({
  schema: trimmed.toLowerCase().pipe(z.enum(choices)) as z.ZodType<Choice>,
  expects: choices.join(' or '),
  show: String,
});

export const factor: Kind<number> = {
  schema: numberIn(decimal, 1, 100),
  expects: 'a number from 1 to 100',
  show: String,
};

export const secret: Kind<string> = {
  schema: trimmed.regex(/^[!-~]+$/),
  expects: 'ASCII without spaces',
  show: () => '(hidden)',
  isSecret: true,
};

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone: name }));
  } catch {
    return false;
  }
}

export const timeZone: Kind<string> = {
  schema: trimmed.refine(isTimeZone),
  expects: 'a time zone such as Europe/Oslo',
  show: String,
};
