// What a delivery that is read as a whole may say of a journey, beyond what the Nordic profile does: its times may be
// calls or run times, its line may be named in several ways, and conditions may give it its dates.
import { orderOf } from '../../formats/netex/values.js';
import type { Id } from '../reading/delivery.js';
import type { Element } from '../reading/element.js';
import { lineOf } from './lines.js';
import { type Condition, conditionsOf, type Envelope, envelopeOf } from './validity.js';

export interface JourneyDetails {
  /** Set if it needs both dates and times. A plain VehicleJourney need not have them. */
  isService: boolean;
  /** Set if it says that it does not run, and so needs no date. */
  isCancelled: boolean;
  /** Set if it runs on demand, and so need have no fixed times. */
  isFlexible: boolean;
  hasCalls: boolean;
  /** Set if it says when it leaves: by a DepartureTime, or by a frequency. */
  hasStart: boolean;
  /** Set if it names an operating day or a period itself. */
  hasOwnDay: boolean;
  line: Id;
  route: Id;
  demandType: Id;
  conditions: readonly (Condition | Id)[];
  /** When the frames around it are valid. */
  frames: Envelope;
}

/** A journey's passing times, or else its calls by their `order`. */
export function timesOf(journey: Element): { times: readonly Element[]; areCalls: boolean } {
  const times = journey.all('passingTimes', 'TimetabledPassingTime');
  const calls = times.length > 0 ? [] : [...journey.all('calls', '*'), ...journey.all('datedCalls', '*')];
  if (calls.length === 0) return { times, areCalls: false };
  return { times: calls.sort((a, b) => orderOf(a) - orderOf(b)), areCalls: true };
}

/** The reference to a journey's pattern, where it has none of the two that the Nordic profile knows. */
export const otherPatternRefOf = (journey: Element): Element | undefined =>
  journey.child('ServicePatternRef') ??
  journey.child('JourneyPatternView')?.children.find(({ name }) => /^(Service)?(Journey)?PatternRef$/.test(name));

function isFlexible(journey: Element): boolean {
  const type = journey.value('FlexibleServiceProperties', 'FlexibleServiceType');
  const hasProperties = journey.children.some(({ name }) => name.startsWith('FlexibleServiceProperties'));
  return hasProperties && type !== 'fixedPassingTimes' && type !== 'notFlexible';
}

export const hasOwnDay = (journey: Element): boolean =>
  journey.children.some(({ name }) => name === 'OperatingDayRef' || name.startsWith('UicOperatingPeriod'));

export const isJourneyRef = ({ name }: Element): boolean => name.endsWith('JourneyRef');

/** A dated journey that names no other journey has nothing to take its date and its times from. */
const isService = ({ name, children }: Element): boolean =>
  /^(Template)?ServiceJourney$/.test(name) || (name === 'DatedServiceJourney' && !children.some(isJourneyRef));

export function detailsOf(journey: Element, hasCalls: boolean): JourneyDetails {
  const lineView = journey.child('LineView') ?? journey.child('FlexibleLineView');
  return {
    isService: isService(journey),
    isCancelled: /^(cancellation|replaced)$/.test(journey.value('ServiceAlteration') ?? ''),
    isFlexible: isFlexible(journey),
    hasCalls,
    hasStart: journey.children.some(({ name }) => /^(DepartureTime|Frequency|frequencyGroups|\w+GroupRef)$/.test(name)),
    hasOwnDay: hasOwnDay(journey),
    line: lineOf(journey) || (lineView ? lineOf(lineView) : 0),
    route: journey.targetOf('RouteRef'),
    demandType: journey.targetOf('TimeDemandTypeRef') || (journey.all('timeDemandTypes', '*')[0]?.target ?? 0),
    conditions: conditionsOf(journey),
    frames: envelopeOf(journey),
  };
}
