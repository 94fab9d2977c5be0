type RouteType = [first: number, last: number, mode: string, submode?: string];

/** The extended types from a first one on, each as its NeTEx submode, or a dash if it has none. */
const SUBMODES: [first: number, mode: string, names: string][] = [
  [
    101,
    'rail',
    'highSpeedRail longDistance interregionalRail carTransportRailService sleeperRailService regionalRail touristRailway railShuttle suburbanRailway replacementRailService specialTrain - - crossCountryRail - rackAndPinionRailway',
  ],
  [
    201,
    'coach',
    'internationalCoach nationalCoach shuttleCoach regionalCoach specialCoach sightseeingCoach touristCoach commuterCoach',
  ],
  [401, 'metro', 'metro tube urbanRailway - monorail'],
  [
    701,
    'bus',
    'regionalBus expressBus - localBus nightBus postBus specialNeedsBus mobilityBus mobilityBusForRegisteredDisabled sightseeingBus shuttleBus schoolBus schoolAndPublicServiceBus railReplacementBus demandAndResponseBus',
  ],
  [901, 'tram', 'cityTram localTram regionalTram sightseeingTram shuttleTram'],
  [
    1001,
    'water',
    'internationalCarFerry nationalCarFerry regionalCarFerry localCarFerry internationalPassengerFerry nationalPassengerFerry regionalPassengerFerry localPassengerFerry postBoat trainFerry roadFerryLink airportBoatLink highSpeedVehicleService highSpeedPassengerService sightseeingService schoolBoat cableFerry riverBus scheduledFerry shuttleFerryService',
  ],
  [1101, 'air', 'internationalFlight domesticFlight - - - - - - - helicopterService'],
  [1301, 'cableway', 'telecabin cableCar - chairLift dragLift'],
  [1501, 'taxi', 'communalTaxi waterTaxi railTaxi bikeTaxi'],
];

/** A basic or extended route type, or a range of them, with its NeTEx mode. The narrowest that fits counts. */
export const ROUTE_TYPES: RouteType[] = [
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
  ...SUBMODES.flatMap(([first, mode, names]) =>
    names
      .split(' ')
      .flatMap((name, index): RouteType[] => (name === '-' ? [] : [[first + index, first + index, mode, name]])),
  ),
];

const SAME_AS: Record<string, string> = { ferry: 'water', lift: 'cableway', intercityRail: 'rail', urbanRail: 'rail' };
/** The submodes that have no type of their own, with the one that Entur gives them. */
const NEAREST: Record<string, string> = {
  airportLinkRail: 'highSpeedRail',
  nightRail: 'sleeperRailService',
  local: 'suburbanRailway',
};
/** Those that a basic type says all about, and flights, which are all of one type. */
const PLAIN = /^(metro|telecabin|\w+Flight|helicopterService)$/;
const [RAIL_REPLACEMENT, MISCELLANEOUS] = [714, 1700];

/** The extended type of a submode that has one, and else the basic type of the mode. */
export function routeTypeOf(mode: string, submode: string | null): number {
  if (submode === 'railReplacementBus') return RAIL_REPLACEMENT;
  const ofMode = ROUTE_TYPES.filter((type) => type[2] === (SAME_AS[mode] ?? mode));
  const wanted = submode === null || PLAIN.test(submode) ? null : (NEAREST[submode] ?? submode);
  return (ofMode.find((type) => type[3] === wanted) ?? ofMode[0])?.[0] ?? MISCELLANEOUS;
}
