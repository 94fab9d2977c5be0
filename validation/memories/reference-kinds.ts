// Which kinds of object a reference may name, in any NeTEx. An object's kind is the name of its element.
// A reference suits its own kind, the subtypes of that, and those supertypes that publishers use in its place. Only
// the references of timetables and stops are listed. Any other, such as those of fares, may name any kind.

const PATTERN = /^(Service|DeadRun|Timing)?(Journey)?Pattern$/;
const STOP_PLACE = 'StopPlace|TaxiRank';

/** By the reference's name, without `Ref` and without a role such as `From`. */
const SUITED: [names: string, kinds: RegExp][] = [
  ['Organisation', /Organisation$|Operator$|Agent$|^Authority$|Consortium$|^OnlineService$/],
  ['TransportOrganisation', /Organisation$|Operator$|^Authority$/],
  ['Operator', /^(Operator|(General|Transport)?Organisation)$/],
  ['Authority', /^(Authority|(General|Transport)?Organisation)$/],
  ['Line FlexibleLine', /^(Flexible)?Line$/],
  ['Network GroupOfLines RepresentedByGroup', /^(Network|GroupOfLines)$/],
  ['Route', /^(Flexible)?Route$/],
  ['JourneyPattern ServiceJourneyPattern ServicePattern DeadRunJourneyPattern', PATTERN],
  ['PointInJourneyPattern StopPointInJourneyPattern TimingPointInJourneyPattern', /PointIn\w+$/],
  ['Journey VehicleJourney DatedVehicleJourney', /Journey$|^DeadRun$|SpecialService$/],
  ['ServiceJourney TemplateServiceJourney DatedServiceJourney', /Journey$|SpecialService$/],
  ['DeadRun', /^(DeadRun|VehicleJourney)$/],
  ['Point', /Point$|Point(On|In)[A-Z]|Junction$|Place$|^Quay$|Entrance$/],
  ['RoutePoint TimingPoint', /Point$/],
  ['ScheduledStopPoint StopPoint', /^((Fare)?ScheduledStopPoint|TimingPoint)$/],
  ['ServiceLink TimingLink RouteLink', /Link$/],
  ['Quay', /^((Flexible)?Quay|FlexibleArea|HailAndRideArea|TaxiStand)$/],
  ['StopPlace FlexibleStopPlace', new RegExp(`^(Flexible)?(${STOP_PLACE})$`)],
  ['Site', new RegExp(`${STOP_PLACE}|Quay$|^PointOfInterest$|Parking|Site$`)],
  ['StopArea', /^StopArea$/],
  ['TopographicPlace', /^(TopographicPlace|Country)$/],
  ['TariffZone FareZone', /^(Tariff|Fare)?Zone$/],
  // The railways' examples in the standard use a period with its ValidDayBits as a day type.
  ['DayType', /DayType$|^UicOperatingPeriod$/],
  ['OperatingDay', /^OperatingDay$/],
  ['OperatingPeriod UicOperatingPeriod', /OperatingPeriod$/],
  ['ServiceCalendar', /^ServiceCalendar$/],
  ['AvailabilityCondition ValidityCondition', /Condition$|^Valid[A-Z]|^Validity/],
  ['TimeDemandType', /^TimeDemandType$/],
  ['Timeband', /Timeband$/],
  ['DestinationDisplay', /^DestinationDisplay$/],
  ['Direction', /^Direction$/],
  ['Notice', /^Notice$/],
  ['Block TrainBlock', /Block$/],
  ['TrainNumber', /^TrainNumber$/],
  ['VehicleType', /(Vehicle|Transport)Type$|Train$/],
  ['Level', /^Level$/],
];

const KINDS = new Map(SUITED.flatMap(([names, kinds]) => names.split(' ').map((name) => [name, kinds] as const)));
const ROLE =
  /^(From|To|Start|End|At|Onward|Parent|Default|Responsible|Inverse|Connecting|Projected|ProjectTo)(?=[A-Z])/;

/** What a reference is named after: `Point` for a FromPointRef. */
export const subjectOf = (reference: string): string => reference.replace(ROLE, '').replace(/Ref$/, '');

/** The kinds that a reference may name. Undefined if it may name any. */
export const kindsFor = (reference: string): RegExp | undefined => KINDS.get(subjectOf(reference));
