/** A basic or extended route type, or a range of them, with its NeTEx mode. The narrowest that fits counts. */
export const ROUTE_TYPES: [first: number, last: number, mode: string, submode?: string][] = [
  [0, 0, 'tram'],
  [1, 1, 'metro'],
  [2, 2, 'rail'],
  [3, 3, 'bus'],
  [4, 4, 'water'],
  [6, 6, 'cableway'],
  [7, 7, 'funicular'],
  [11, 11, 'trolleyBus'],
  [5, 5, 'tram', 'streetCableCar'],
  [12, 12, 'metro', 'monorail'],
  [1100, 1199, 'air'],
  [200, 299, 'coach'],
  [1500, 1599, 'taxi'],
  [1700, 1799, 'unknown'],
  [100, 199, 'rail'],
  [300, 399, 'rail'],
  [400, 699, 'metro'],
  [700, 799, 'bus'],
  [800, 899, 'trolleyBus'],
  [900, 999, 'tram'],
  [1000, 1099, 'water'],
  [1200, 1299, 'water'],
  [1300, 1399, 'cableway'],
  [1400, 1499, 'funicular'],
  [102, 102, 'rail', 'longDistance'],
  [103, 103, 'rail', 'interregionalRail'],
  [106, 106, 'rail', 'regionalRail'],
  [107, 107, 'rail', 'touristRailway'],
  [701, 701, 'bus', 'regionalBus'],
  [702, 702, 'bus', 'expressBus'],
  [704, 704, 'bus', 'localBus'],
  [705, 705, 'bus', 'nightBus'],
  [711, 711, 'bus', 'shuttleBus'],
  [712, 712, 'bus', 'schoolBus'],
  [714, 714, 'bus', 'railReplacementBus'],
];

const SAME_AS: Record<string, string> = { ferry: 'water', lift: 'cableway', intercityRail: 'rail', urbanRail: 'rail' };
const MISCELLANEOUS = 1700;
const LAST_BASIC = 12;

/** A basic type where there is one, since not every consumer knows the extended. */
export function routeTypeOf(mode: string, submode: string | null): number {
  const ofMode = ROUTE_TYPES.filter((type) => type[2] === (SAME_AS[mode] ?? mode));
  return (ofMode.find((type) => type[3] === submode && type[0] <= LAST_BASIC) ?? ofMode[0])?.[0] ?? MISCELLANEOUS;
}
