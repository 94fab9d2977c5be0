import type { XmlNode } from '../../base/xml/tree.js';

/** Fits a part of any size below 1000, and keeps the order. A part may be a date, as in 1.0.20260131. */
const below1000 = (part: number): number => (part < 900 ? part : 900 + Math.log(part - 899));

/**
 * A version as a number that sorts in the same order. The parts between the dots are compared one by one:
 * 1.9 is 1.009, 1.10 is 1.01, and v1.0.2 is 1.000002. A version that is no number, such as "any", is 0.
 */
export function versionNumber(version = ''): number {
  if (!/^(v\d+|\d+\.\d+)(\.\d+)*$/i.test(version)) return Number(version) || 0;
  const [first = 0, ...later] = (version.match(/\d+/g) ?? []).map(Number);
  return later.reduce((sum, part, index) => sum + below1000(part) / 1000 ** (index + 1), first);
}

export const versionOf = ({ attributes }: XmlNode): number => versionNumber(attributes.version);
