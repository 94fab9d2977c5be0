// Remembers the conditions that say when objects and frames are valid, in a delivery that is read as a whole.
// A day is counted from 1970-01-01, with the time as a fraction. An `Id` is a number that stands for a text.
import { flagOf } from '../../formats/netex/values.js';
import type { Id } from '../reading/delivery.js';
import type { Element } from '../reading/element.js';
import { perWhole } from '../reading/memory.js';
import { daysOf } from './calendars.js';

/** A ValidBetween, an AvailabilityCondition or the like. */
export interface Condition {
  from?: number;
  to?: number;
  /** Its ValidDayBits, or 0. */
  bits: Id;
  isAvailable: boolean;
  /** Set if it holds on only some of its days or hours, in another way than by its bits. */
  isLimited: boolean;
  /** Set if it names day types, operating days or days of the week. */
  namesDays: boolean;
}

/** The first and last days on which some frames can be valid. */
export interface Envelope {
  from: number;
  to: number;
  /** Set if a condition of theirs picks single days, which then are those of the journeys in them. */
  picksDays: boolean;
}

const DATED = 'ValidBetween|AvailabilityCondition|SimpleAvailabilityCondition|ValidDuring';
const IS_DATED = new RegExp(`^(${DATED})$`);
const ALWAYS: Envelope = { from: -Infinity, to: Infinity, picksDays: false };
const NONE: readonly never[] = [];

function conditionOf(node: Element): Condition {
  const has = (pattern: RegExp): boolean => node.children.some(({ name }) => pattern.test(name));
  const namesDays = has(/^(dayTypes|operatingDays|operatingPeriods|DayTypeRef|OperatingPeriodRef|DaysOfWeek|Days)$/);
  return {
    from: daysOf(node, 'FromDate'),
    to: daysOf(node, 'ToDate'),
    bits: node.keptValue('ValidDayBits'),
    isAvailable: flagOf(node, 'IsAvailable') ?? true,
    isLimited: namesDays || !IS_DATED.test(node.name) || has(/^(timebands|With\w+)$/),
    namesDays,
  };
}

/** An object's own conditions. One that it only refers to is given as its id. */
export function conditionsOf(node: Element): readonly (Condition | Id)[] {
  if (!node.child('ValidBetween') && !node.child('validityConditions')) return NONE;
  const given = [...node.all('ValidBetween'), ...node.all('validityConditions', '*')];
  return given.map((condition) => condition.target || conditionOf(condition));
}

export const conditionsById = perWhole(() => new Map<Id, Condition>(), {
  [`//${DATED}|ValidityCondition|ValidityTrigger|ValidityRuleParameter`]: (byId, node) =>
    node.id && byId.set(node.id, conditionOf(node)),
});

/** A frame is valid when any of its conditions holds. One that it refers to may hold on any days. */
function widen(envelopes: WeakMap<Element, Envelope>, frame: Element | undefined, node: Element): void {
  const { from = -Infinity, to = Infinity, bits, namesDays, isAvailable } = conditionOf(node);
  if (!frame || !isAvailable) return;
  const known = envelopes.get(frame);
  envelopes.set(frame, {
    from: Math.min(from, known?.from ?? Infinity),
    to: Math.max(to, known?.to ?? -Infinity),
    picksDays: bits !== 0 || namesDays || node.target !== 0 || known?.picksDays === true,
  });
}

const ofFrames = perWhole(() => new WeakMap<Element, Envelope>(), {
  '//\\w+Frame/ValidBetween': (envelopes, node) => widen(envelopes, node.parent, node),
  '//\\w+Frame/validityConditions/*': (envelopes, node) => widen(envelopes, node.parent?.parent, node),
});

/** When all the frames around an element are valid, and any ServiceCalendar that it is in. */
export function envelopeOf(node: Element): Envelope {
  const envelopes = ofFrames(node.file.delivery);
  let envelope = ALWAYS;
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (outer.name === 'ServiceCalendar' && !envelopes.has(outer)) widen(envelopes, outer, outer);
    const own = envelopes.get(outer);
    if (!own) continue;
    const { from, to, picksDays } = envelope;
    envelope =
      envelope === ALWAYS
        ? own
        : { from: Math.max(from, own.from), to: Math.min(to, own.to), picksDays: picksDays || own.picksDays };
  }
  return envelope;
}
