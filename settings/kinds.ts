// The kinds of value that a setting can have. Each kind reads what a user wrote, and says what it expects if it cannot.
import { secretsInAddress, secretsInHeader, secretsInPassword } from '../base/secrets/parts.js';
import type { Secret } from '../base/secrets/registry.js';

const UNITS = { d: 86_400_000, h: 3_600_000, min: 60_000, s: 1000, ms: 1 } as const;
const UNIT_SPELLINGS: [RegExp, number][] = [
  [/^(d|days?)$/, UNITS.d],
  [/^(h|hrs?|hours?)$/, UNITS.h],
  [/^(m|mins?|minutes?)$/, UNITS.min],
  [/^(s|secs?|seconds?)$/, UNITS.s],
  [/^ms$/, UNITS.ms],
];

/** As people and spreadsheets write it: 67.27, 67,27 or 6.727E+01. */
const decimal = (text: string): number =>
  /^[-+−]?\d+([.,]\d+)?(e[-+−]?\d+)?$/i.test(text) ? Number(text.replace(',', '.').replaceAll('−', '-')) : Number.NaN;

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

/** How a value that a user wrote is read and shown. */
export interface Kind<Value> {
  /** Gives undefined for text that is not of this kind. The text is trimmed and not empty. */
  parse(text: string): Value | undefined;
  /** Completes "must be …". */
  expects: string;
  show?(value: Value): string;
  isPath?: boolean;
  /** Set if a YAML list may be given, whose items are then read one by one. */
  isList?: boolean;
  /** Matches the label before each path of a list, such as the `2.0=` of `2.0=netex-2.0`. */
  label?: RegExp;
  /** Set if a value may hold secrets. One that is mistyped is then not shown. */
  secretsIn?(value: Value): Secret[];
}

const within = (value: number, least: number, most: number): number | undefined =>
  value >= least && value <= most ? value : undefined;

export const matching = (pattern: RegExp, expects: string, tidy: (value: string) => string = String): Kind<string> => ({
  parse: (value) => (pattern.test(value) ? tidy(value) : undefined),
  expects,
});

const VERSION_LABEL = /^\d+(\.\d+)*=(?=.)/;

export const text: Kind<string> = { parse: String, expects: 'some text' };
export const path: Kind<string> = { parse: String, expects: 'a path', isPath: true };
export const paths: Kind<string[]> = {
  parse: (list) => list.split(/\s*,\s*/),
  expects: 'a list of paths',
  isPath: true,
  isList: true,
};
export const versionedPaths: Kind<string[]> = {
  parse(list: string): string[] | undefined {
    const items = list.split(/\s*,\s*/);
    return items.every((item) => VERSION_LABEL.test(item)) ? items : undefined;
  },
  expects: 'a list of versions with their folders, such as 2.0=netex-2.0',
  isPath: true,
  isList: true,
  label: VERSION_LABEL,
};
export const secret: Kind<string> = { ...matching(/^[!-~]+$/, 'ASCII without spaces'), secretsIn: secretsInPassword };

export const duration = (least: string, most: string): Kind<number> => ({
  parse: (value) => within(parseDuration(value), parseDuration(least), parseDuration(most)),
  expects: `a time with its unit (ms, s, min, h or d), from ${least} to ${most}`,
  show: showDuration,
});

export const number = (least: number, most: number): Kind<number> => ({
  parse: (value) => within(decimal(value), least, most),
  expects: `a number from ${least} to ${most}`,
});

export const wholeNumber = (least: number, most: number): Kind<number> => ({
  // "1,000" and "1.000" are not read as 1.
  parse: (value) => (/^\d+([.,]00?)?$/.test(value) ? within(decimal(value), least, most) : undefined),
  expects: `a whole number from ${least} to ${most}`,
});

const METRES = { m: 1, km: 1000 };

/** In metres. */
export const distance = (most: number): Kind<number> => ({
  parse(value: string): number | undefined {
    const [, amount = '', unit = ''] = /^([\d.,]+) *([a-z]+)$/.exec(value.toLowerCase()) ?? [];
    // "1,000m" is not read as one metre.
    if (unit === 'm' && !/^\d+$/.test(amount)) return undefined;
    return within(Math.round(decimal(amount) * METRES[unit as keyof typeof METRES]), 0, most);
  },
  expects: `a distance with its unit (whole m, or km), up to ${most}m`,
  show: (metres) => `${metres}m`,
});

const BYTES = { mb: 1e6, gb: 1e9, mib: 2 ** 20, gib: 2 ** 30, mi: 2 ** 20, gi: 2 ** 30 };

export const memorySize: Kind<number> = {
  parse(value: string): number | undefined {
    const [, amount = '', unit = ''] = /^([\d.,]+) *([a-z]+)$/.exec(value.toLowerCase()) ?? [];
    return within(Math.round(decimal(amount) * BYTES[unit as keyof typeof BYTES]), 1e8, 1e13);
  },
  expects: 'a size with its unit (MB or GB), of at least 100MB',
  show: (bytes) => `${bytes / 1e6}MB`,
};

export const percentage: Kind<number> = {
  parse: (value) => (value.endsWith('%') ? within(decimal(value.slice(0, -1).trim()), 0, 100) : undefined),
  expects: 'a percentage with its sign, from 0% to 100%',
  show: (value) => `${value}%`,
};

export const webAddress: Kind<string> = {
  parse: (value) =>
    /^https?:\/\/\S+$/i.test(value) && URL.canParse(value)
      ? value.replace(/^\w+/, (scheme) => scheme.toLowerCase())
      : undefined,
  expects: 'an address that starts with https:// or http://',
};

/** An address that we send requests to, so it may hold a login or a key. */
export const serverAddress: Kind<string> = { ...webAddress, secretsIn: secretsInAddress };

/** An address that is a secret as a whole, since anyone who knows it can post to it. */
export const secretAddress: Kind<string> = {
  ...webAddress,
  secretsIn: (address) => [{ text: address, reach: 'allMessages' }, ...secretsInAddress(address)],
};

/** The address of a map's tiles. Leaflet fills in what is in braces, and a browser sends no login for an image. */
export const tileAddress: Kind<string> = {
  parse(value: string): string | undefined {
    // A browser's address bar spells the braces with percent signs.
    const address = webAddress.parse(value.replace(/%7B/gi, '{').replace(/%7D/gi, '}'));
    if (!address) return undefined;
    const places: string[] = address.match(/\{[^}]*\}/g) ?? [];
    const hasAll = [/z/, /x/, /y/].every((letter) => places.some((place) => letter.test(place)));
    const areKnown = places.every((place) => /^\{([zxysr]|-y)\}$/.test(place));
    return hasAll && areKnown && !new URL(address).username ? address : undefined;
  },
  expects: 'an address without a login, such as https://tiles.example.org/{z}/{x}/{y}.png',
  secretsIn: (address) => secretsInAddress(address).filter(({ text }) => !/\{|%7B/i.test(text)),
};

export const brokerAddress: Kind<string> = {
  parse: (value) => (/^(mqtts?|wss?):\/\/\S+$/.test(value) && URL.canParse(value) ? value : undefined),
  expects: 'an address such as mqtt://HOST:1883',
  secretsIn: secretsInAddress,
};

export const webAddresses: Kind<string[]> = {
  parse(list: string): string[] | undefined {
    const addresses = list.split(/\s+/).map((address) => webAddress.parse(address.replace(/,$/, '')));
    return addresses.every((address) => address !== undefined) ? addresses : undefined;
  },
  expects: 'a list of addresses that start with https:// or http://',
  isList: true,
  secretsIn: (addresses) => addresses.flatMap(secretsInAddress),
};

export const yesOrNo: Kind<boolean> = {
  parse(value: string): boolean | undefined {
    if (/^(true|yes|on|1|ja|sann)$/i.test(value)) return true;
    if (/^(false|no|off|0|nei|usann)$/i.test(value)) return false;
    return undefined;
  },
  expects: 'true or false',
};

export const oneOf = <Choice extends string>(...choices: Choice[]): Kind<Choice> => ({
  parse: (value) => choices.find((choice) => choice === value.toLowerCase()),
  expects: choices.length > 2 ? `one of ${choices.join(', ')}` : choices.join(' or '),
});

export const timeZone: Kind<string> = {
  parse(name: string): string | undefined {
    try {
      const known = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
      return known.toLowerCase() === name.toLowerCase() ? known : name;
    } catch {
      return undefined;
    }
  },
  expects: 'a time zone such as Europe/Oslo',
};

export interface SourceHeader {
  /** The number of its address in the list, from 1. */
  address?: number;
  name: string;
  value: string;
}

export const sourceHeaders: Kind<SourceHeader[]> = {
  parse(lines: string): SourceHeader[] | undefined {
    const headers = lines.split(/\s*\n\s*/).map((line) => /^(?:(\d+) +)?([\w-]+) *: *([ -~]+)$/.exec(line));
    if (headers.includes(null)) return undefined;
    return (headers as string[][]).map(([, address, name = '', value = '']) => ({
      address: address ? Number(address) : undefined,
      name: name.toLowerCase(),
      value,
    }));
  },
  expects: 'a list of headers in ASCII, such as "apikey: KEY", or "2 apikey: KEY" for the second address',
  isList: true,
  secretsIn: (headers) => headers.flatMap(({ name, value }) => secretsInHeader(name, value)),
};
