import type { XmlNode } from '../../base/xml/tree.js';

/**
 * An element's version as a number that sorts in the same order. The parts between the dots are compared one by one:
 * 1.9 is 1.009, 1.10 is 1.01, and v1.0.2 is 1.000002. A version that is no number, such as "any", is 0.
 */
export function versionOf({ attributes: { version = '' } }: XmlNode): number {
  // A stamp such as 20260131.1200 has a part that is too long for that, and sorts rightly as a decimal.
  const isStamp = /^\d+\.\d{4,}$/.test(version);
  if (isStamp || !/^v?\d+(\.\d+)*$/i.test(version)) return Number(version) || 0;
  const parts = version.match(/\d+/g) ?? [];
  return parts.reduce((sum, part, place) => sum + Number(part) / 1000 ** place, 0);
}
