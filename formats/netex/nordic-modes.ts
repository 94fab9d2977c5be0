/** The transport modes that the Nordic profile allows. */
export const MODES = 'air bus cableway coach funicular metro rail snowAndIce taxi tram water unknown'.split(' ');

const SUBMODES = {
  Air: 'domesticFlight helicopterService internationalFlight',
  Bus: 'airportLinkBus expressBus localBus nightBus railReplacementBus regionalBus schoolBus shuttleBus sightseeingBus unknown',
  Coach: 'internationalCoach nationalCoach touristCoach',
  Funicular: 'funicular',
  Metro: 'metro',
  Rail: 'airportLinkRail international interregionalRail local longDistance nightRail regionalRail touristRailway',
  SnowAndIce: 'snowCoach',
  Taxi: 'charterTaxi communalTaxi waterTaxi',
  Telecabin: 'telecabin',
  Tram: 'cityTram localTram',
  Water:
    'highSpeedPassengerService highSpeedVehicleService internationalCarFerry internationalPassengerFerry localCarFerry localPassengerFerry nationalCarFerry sightseeingService',
};

/** The submodes that it allows, each with the element that holds it. */
export const SUBMODE_ELEMENTS = new Map(
  Object.entries(SUBMODES).flatMap(([kind, names]) => names.split(' ').map((name) => [name, `${kind}Submode`])),
);

const NEAREST: Record<string, string> = {
  trolleyBus: 'bus',
  ferry: 'water',
  lift: 'cableway',
  intercityRail: 'rail',
  urbanRail: 'rail',
};

/** A NeTEx mode as the profile has it. */
export const profileMode = (mode: string): string => (MODES.includes(mode) ? mode : (NEAREST[mode] ?? 'unknown'));
