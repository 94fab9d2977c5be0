// The transport modes and submodes of the Nordic NeTEx profile, which allows only some of NeTEx's.

/** The transport modes that the Nordic profile allows. */
export const MODES = 'air bus cableway coach funicular metro rail snowAndIce taxi tram water unknown'.split(' ');

/** The submodes that the profile allows, by the element that holds them. */
const SUBMODES = {
  AirSubmode: ['domesticFlight', 'helicopterService', 'internationalFlight'],
  BusSubmode: [
    'airportLinkBus',
    'expressBus',
    'localBus',
    'nightBus',
    'railReplacementBus',
    'regionalBus',
    'schoolBus',
    'shuttleBus',
    'sightseeingBus',
    'unknown',
  ],
  CoachSubmode: ['internationalCoach', 'nationalCoach', 'touristCoach'],
  FunicularSubmode: ['funicular'],
  MetroSubmode: ['metro'],
  RailSubmode: [
    'airportLinkRail',
    'international',
    'interregionalRail',
    'local',
    'longDistance',
    'nightRail',
    'regionalRail',
    'touristRailway',
  ],
  SnowAndIceSubmode: ['snowCoach'],
  TaxiSubmode: ['charterTaxi', 'communalTaxi', 'waterTaxi'],
  TelecabinSubmode: ['telecabin'],
  TramSubmode: ['cityTram', 'localTram'],
  WaterSubmode: [
    'highSpeedPassengerService',
    'highSpeedVehicleService',
    'internationalCarFerry',
    'internationalPassengerFerry',
    'localCarFerry',
    'localPassengerFerry',
    'nationalCarFerry',
    'sightseeingService',
  ],
};

/** The element for each of those submodes, such as BusSubmode for nightBus. */
export const SUBMODE_ELEMENTS = new Map(
  Object.entries(SUBMODES).flatMap(([element, submodes]) => submodes.map((submode) => [submode, element])),
);

/** The element that a submode is written in. One that is `unknown`, or that the profile lacks, is not written. */
export const writtenSubmodeElement = (submode: string | null): string | undefined =>
  submode === 'unknown' ? undefined : SUBMODE_ELEMENTS.get(submode ?? '');

/** For other modes of NeTEx, the profile's nearest. */
const NEAREST: Record<string, string> = {
  trolleyBus: 'bus',
  ferry: 'water',
  lift: 'cableway',
  intercityRail: 'rail',
  urbanRail: 'rail',
};

/** The mode to write, under the profile, for any mode of NeTEx. */
export const profileMode = (mode: string): string => (MODES.includes(mode) ? mode : (NEAREST[mode] ?? 'unknown'));
