// Reads when objects are valid. A condition is one element, such as a ValidBetween. A validity is the set of conditions
// that one object or frame has, and holds when any of them does. An object is valid when all its validities hold.
import { addDays, isDate } from '../../../base/dates.js';
import { orNothing } from './details.js';
import type { ReadNode } from './read-node.js';
import type { Extractors, Row, RowSink } from './sink.js';
import { unreadIn, withdrawn } from './unread.js';

/**
 * A date and time with a zone is an instant, whose date may be another in the timetable's zone.
 * The times 00:00, 23:59 and 24:00 are not: with those, the publisher means the whole date, whatever the zone.
 */
const INSTANT = /^[\d-]{10}T(?!00:00|23:59|24:00)\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;
/** A date with a time of day, other than those that mean the whole date. */
const TIMED = /^[\d-]{10}T(?!00:00|23:59|24:00)\d\d:\d\d/;
/** An end such as 03:59 is when the service of the day before ends, so that day is the last. */
const NIGHT_END = /T0[1-4]:59/;
const UNDERSTOOD = [
  'ValidBetween',
  'AvailabilityCondition',
  'SimpleAvailabilityCondition',
  'ValidDuring',
  'ValidityCondition',
];
/** The elements of a condition that say what it is, and not when it holds. */
const LABELS = /^(Name|Description|keyList|privateCodes|alternativeTexts|BrandingRef|ConditionedObjectRef)$/;

/** The date in a child element. `flaw` describes a text that is no date. */
export function dateOf(node: ReadNode, name: string): { date?: string; instant?: string; flaw?: string } {
  const text = node.value(name);
  if (text === undefined) return {};
  if (!isDate(text.slice(0, 10))) return { flaw: `${name} "${text}" on line ${node.line} is not a date` };
  if (name === 'ToDate' && NIGHT_END.test(text)) return { date: addDays(text.slice(0, 10), -1) };
  return { date: text.slice(0, 10), instant: INSTANT.test(text) && Date.parse(text) ? text : undefined };
}

/** The dates and day bits of a period or a condition. */
export function spanOf(node: ReadNode): Row {
  const from = dateOf(node, 'FromDate');
  const to = dateOf(node, 'ToDate');
  const bits = node.value('ValidDayBits')?.replace(/\s/g, '');
  return {
    from_date: from.date,
    to_date: to.date,
    from_instant: from.instant,
    to_instant: to.instant,
    day_bits: bits ?? (node.name === 'UicOperatingPeriod' ? '' : undefined),
    not_understood:
      from.flaw ?? to.flaw ?? (/[^01]/.test(bits ?? '') ? `ValidDayBits on line ${node.line}` : undefined),
  };
}

/** The text of a start or an end, if it has a time of day. That decides for the calls at a stop on that date. */
function timeOf(node: ReadNode, name: string): string | undefined {
  const text = node.value(name);
  return text !== undefined && TIMED.test(text) ? text : undefined;
}

/** The element, if any, that limits a condition in a way that the import cannot work out. */
function unknownLimitOf(node: ReadNode): ReadNode | undefined {
  const isCalendar = node.name === 'ServiceCalendar';
  if (!isCalendar && !UNDERSTOOD.includes(node.name)) return node;
  const limit = node.children.find(({ name }) => /^(With|DaysOfWeek|Days$)/.test(name));
  // The timebands of a ServiceCalendar are only definitions, and limit nothing.
  return limit ?? (isCalendar ? undefined : node.child('timebands'));
}

/** The object that a condition in a frame's list says that it is for, unless that is the frame itself. */
function conditionedObjectOf(node: ReadNode): string | undefined {
  const id = node.isFrameItem ? node.ref('ConditionedObjectRef') : undefined;
  return id === node.parent?.parent?.attributes.id ? undefined : id;
}

function conditionOf(node: ReadNode): Row {
  const limit = unknownLimitOf(node);
  const span = spanOf(node);
  const not_understood = limit ? `${limit.take().name} on line ${limit.line}` : span.not_understood;
  // The lists of a ServiceCalendar define day types and days, and do not pick them.
  if (node.name === 'ServiceCalendar') return { ...span, not_understood, is_available: true };
  return {
    ...span,
    from_time: timeOf(node, 'FromDate'),
    to_time: timeOf(node, 'ToDate'),
    is_available: node.flag('IsAvailable') ?? node.flag('isAvailable') ?? true,
    limits_nothing: !limit && node.children.every(({ name }) => LABELS.test(name)),
    day_type_ids: orNothing([...node.refs('dayTypes', '*'), ...node.refs('DayTypeRef')]),
    operating_day_ids: orNothing(node.refs('operatingDays', '*')),
    object_id: conditionedObjectOf(node),
    not_understood: not_understood ?? withdrawn(node) ?? unreadIn(node),
  };
}

/** Stores a condition, and gives its id. Equal conditions in a file share one row. */
function conditionId(node: ReadNode, sink: RowSink): string {
  // A condition that is referred to, or that is in one of a frame's lists, gets its row from CONDITIONS below.
  if (node.attributes.ref !== undefined || (node.isFrameItem && UNDERSTOOD.includes(node.name)))
    return node.take().target ?? node.key;
  const condition = conditionOf(node);
  const id = sink.once(JSON.stringify(condition), () => {
    const id = `#${sink.nextTextId()}`;
    sink.add('conditions', { ...condition, id });
    return id;
  });
  // Other objects may refer to the condition by its own id.
  if (node.attributes.id !== undefined && node.name !== 'ServiceCalendar')
    sink.add('conditions', { ...condition, id: node.key });
  return id;
}

/** The validities that an object or a frame states itself. `isOwn` is false for a frame's. */
function ownValidity(node: ReadNode, sink: RowSink, isOwn: boolean): string[] {
  const isDated = node.name === 'ServiceCalendar' && (node.child('FromDate') ?? node.child('ToDate'));
  const listed = node.all('validityConditions', '*').filter((condition) => !conditionedObjectOf(condition));
  const given = [...node.all('ValidBetween'), ...listed];
  const ofDates = isDated ? validityFrom([node], sink, isOwn) : [];
  return [...ofDates, ...validityFrom(given, sink, isOwn)];
}

/** Stores the validity that some conditions make, and gives its id. Without conditions, the list is empty. */
function validityFrom(nodes: readonly ReadNode[], sink: RowSink, isOwn: boolean): string[] {
  if (nodes.length === 0) return [];
  const conditions = nodes.map((each) => conditionId(each, sink));
  return sink.once(`${isOwn} ${conditions}`, () => {
    const id = sink.nextTextId();
    for (const condition_id of conditions) sink.add('validities', { id, condition_id, is_own: isOwn });
    return [id];
  });
}

const ofFrames = new WeakMap<ReadNode, string[]>();

/** The validities of all the frames around an element. They are worked out once for each frame. */
function framesValidity(node: ReadNode | undefined, sink: RowSink): string[] {
  const frame = node?.closest(({ isFrame }) => isFrame);
  if (!frame) return [];
  const ids = ofFrames.get(frame) ?? [...framesValidity(frame.parent, sink), ...ownValidity(frame, sink, false)];
  ofFrames.set(frame, ids);
  return ids;
}

/** The ids of the validities that an object states itself. */
export const validityOf = (node: ReadNode, sink: RowSink): string[] | undefined =>
  orNothing(ownValidity(node, sink, true));

/** The ids of an object's own validities, and those of the frames around it. */
export const fullValidityOf = (node: ReadNode, sink: RowSink): string[] | undefined =>
  orNothing([...framesValidity(node, sink), ...ownValidity(node, sink, true)]);

/** The parts of a journey or a pattern that the timetable can only have on all of a journey's dates, or on none. */
const PARTS = /(PassingTime|Call|PointInJourneyPattern|RunTime|WaitTime)$/;

/** The ids of the validities that single stops and times of a journey or a pattern have. */
export function partValiditiesOf(node: ReadNode, sink: RowSink): string[] | undefined {
  const parts = new Set<ReadNode>();
  node.visitUntaken(({ name, parent }) => {
    if (name === 'ValidBetween' && parent) parts.add(parent);
    if (parent?.name === 'validityConditions' && parent.parent) parts.add(parent.parent);
  });
  const ids = [...parts].filter(({ name }) => PARTS.test(name)).flatMap((part) => ownValidity(part, sink, true));
  return orNothing([...new Set(ids)]);
}

/** Stores the conditions that stand in a frame's lists under their own ids, by which objects refer to them. */
export const CONDITIONS: Extractors = Object.fromEntries(
  UNDERSTOOD.map((name) => [
    name,
    (node, sink) => node.isFrameItem && sink.add('conditions', { ...conditionOf(node), id: node.key }),
  ]),
);
