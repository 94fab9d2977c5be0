// Translates between GTFS's route types and NeTEx's modes, both ways.

type RouteType = [first: number, last: number, mode: string, submode?: string];

/** By mode, the extended route types that stand for one NeTEx submode. */
const SUBMODES: Record<string, Record<number, string>> = {
  rail: {
    101: 'highSpeedRail',
    102: 'longDistance',
    103: 'interregionalRail',
    104: 'carTransportRailService',
    105: 'sleeperRailService',
    106: 'regionalRail',
    107: 'touristRailway',
    108: 'railShuttle',
    109: 'suburbanRailway',
    110: 'replacementRailService',
    111: 'specialTrain',
    114: 'crossCountryRail',
    116: 'rackAndPinionRailway',
  },
  coach: {
    201: 'internationalCoach',
    202: 'nationalCoach',
    203: 'shuttleCoach',
    204: 'regionalCoach',
    205: 'specialCoach',
    206: 'sightseeingCoach',
    207: 'touristCoach',
    208: 'commuterCoach',
  },
  metro: {
    401: 'metro',
    402: 'tube',
    403: 'urbanRailway',
    405: 'monorail',
  },
  bus: {
    701: 'regionalBus',
    702: 'expressBus',
    704: 'localBus',
    705: 'nightBus',
    706: 'postBus',
    707: 'specialNeedsBus',
    708: 'mobilityBus',
    709: 'mobilityBusForRegisteredDisabled',
    710: 'sightseeingBus',
    711: 'shuttleBus',
    712: 'schoolBus',
    713: 'schoolAndPublicServiceBus',
    714: 'railReplacementBus',
    715: 'demandAndResponseBus',
  },
  tram: {
    901: 'cityTram',
    902: 'localTram',
    903: 'regionalTram',
    904: 'sightseeingTram',
    905: 'shuttleTram',
  },
  water: {
    1001: 'internationalCarFerry',
    1002: 'nationalCarFerry',
    1003: 'regionalCarFerry',
    1004: 'localCarFerry',
    1005: 'internationalPassengerFerry',
    1006: 'nationalPassengerFerry',
    1007: 'regionalPassengerFerry',
    1008: 'localPassengerFerry',
    1009: 'postBoat',
    1010: 'trainFerry',
    1011: 'roadFerryLink',
    1012: 'airportBoatLink',
    1013: 'highSpeedVehicleService',
    1014: 'highSpeedPassengerService',
    1015: 'sightseeingService',
    1016: 'schoolBoat',
    1017: 'cableFerry',
    1018: 'riverBus',
    1019: 'scheduledFerry',
    1020: 'shuttleFerryService',
  },
  air: {
    1101: 'internationalFlight',
    1102: 'domesticFlight',
    1110: 'helicopterService',
  },
  cableway: {
    1301: 'telecabin',
    1302: 'cableCar',
    1304: 'chairLift',
    1305: 'dragLift',
  },
  taxi: {
    1501: 'communalTaxi',
    1502: 'waterTaxi',
    1503: 'railTaxi',
    1504: 'bikeTaxi',
  },
};

const SUBMODE_TYPES = Object.entries(SUBMODES).flatMap(([mode, submodes]) =>
  Object.entries(submodes).map(([type, submode]): RouteType => [Number(type), Number(type), mode, submode]),
);

/**
 * Each route type, or range of them, with its NeTEx mode.
 * In reading GTFS, the narrowest range that holds a type counts.
 * In writing GTFS, the first entry of a mode is its usual type, so the order matters.
 */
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
  ...SUBMODE_TYPES,
];

/** The mode and submode that a route type is read as. */
export function modeOfRouteType(type: number): { mode?: string; submode?: string } {
  const holding = ROUTE_TYPES.filter(([first, last]) => first <= type && type <= last);
  const [, , mode, submode] = holding.sort((a, b) => a[1] - a[0] - (b[1] - b[0]))[0] ?? [];
  return { mode, submode };
}

/** The NeTEx modes that have no route type of their own, each with the mode that it is written as. */
const MODE_WRITTEN_AS: Record<string, string> = {
  ferry: 'water',
  lift: 'cableway',
  intercityRail: 'rail',
  urbanRail: 'rail',
};

/** The same for submodes. These are the ones that Entur chooses. */
const SUBMODE_WRITTEN_AS: Record<string, string> = {
  airportLinkRail: 'highSpeedRail',
  nightRail: 'sleeperRailService',
  local: 'suburbanRailway',
};

/** The submodes that are written as their mode alone: those that add nothing to it, and all kinds of flight. */
const IGNORED_SUBMODE = /^(metro|telecabin|\w+Flight|helicopterService)$/;

const RAIL_REPLACEMENT_BUS = 714;
const MISCELLANEOUS = 1700;

/** The extended type of a submode that has one, and else the usual type of the mode. */
export function routeTypeOf(mode: string, submode: string | null): number {
  if (submode === 'railReplacementBus') return RAIL_REPLACEMENT_BUS;
  const writtenMode = MODE_WRITTEN_AS[mode] ?? mode;
  const ofMode = ROUTE_TYPES.filter(([, , typeMode]) => typeMode === writtenMode);
  const usualType = ofMode[0]?.[0] ?? MISCELLANEOUS;
  if (submode === null || IGNORED_SUBMODE.test(submode)) return usualType;
  const writtenSubmode = SUBMODE_WRITTEN_AS[submode] ?? submode;
  const ofSubmode = ofMode.find(([, , , typeSubmode]) => typeSubmode === writtenSubmode);
  return ofSubmode?.[0] ?? usualType;
}
