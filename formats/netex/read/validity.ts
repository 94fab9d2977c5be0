import { addDays, isDate } from '../../../base/dates.js';
import { flagOf } from '../values.js';
import { orNothing } from './details.js';
import type { ReadNode } from './read-node.js';
import type { Extractors, Row, RowSink } from './sink.js';

/** A time with a zone is a moment, unless its clock shows the start or end of a day: then the zone is only a habit. */
const MOMENT = /^[\d-]{10}T(?!00:00|23:59|24:00)\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;
/** Such as 03:59, when the service of the day before ends. */
const NIGHT_END = /T0[1-4]:59/;
const UNDERSTOOD = ['ValidBetween', 'AvailabilityCondition', 'SimpleAvailabilityCondition', 'ValidDuring'];

/** The date in a child, or why it has none. */
export function dateOf(node: ReadNode, name: string): { date?: string; instant?: string; fault?: string } {
  const text = node.value(name);
  if (text === undefined) return {};
  if (!isDate(text.slice(0, 10))) return { fault: `${name} "${text}" on line ${node.line} is no date` };
  if (name === 'ToDate' && NIGHT_END.test(text)) return { date: addDays(text.slice(0, 10), -1) };
  return { date: text.slice(0, 10), instant: MOMENT.test(text) && Date.parse(text) ? text : undefined };
}

export function spanOf(node: ReadNode): Row {
  const [from, to] = [dateOf(node, 'FromDate'), dateOf(node, 'ToDate')];
  const bits = node.value('ValidDayBits')?.replace(/\s/g, '');
  return {
    from_date: from.date,
    to_date: to.date,
    from_instant: from.instant,
    to_instant: to.instant,
    day_bits: bits ?? (node.name === 'UicOperatingPeriod' ? '' : undefined),
    not_understood:
      from.fault ?? to.fault ?? (/[^01]/.test(bits ?? '') ? `ValidDayBits on line ${node.line}` : undefined),
  };
}

function conditionOf(node: ReadNode): Row {
  const isKnown = UNDERSTOOD.includes(node.name) || node.name === 'ServiceCalendar';
  const odd = isKnown ? node.children.find(({ name }) => /^(With|DaysOfWeek|Days$)/.test(name)) : node;
  const limit = odd ?? (node.name === 'ServiceCalendar' ? undefined : node.child('timebands'));
  const span = spanOf(node);
  return {
    ...span,
    not_understood: limit ? `${limit.take().name} on line ${limit.line}` : span.not_understood,
    is_available: flagOf(node, 'IsAvailable') ?? true,
    ...(node.name !== 'ServiceCalendar' && {
      day_type_ids: orNothing(node.refs('dayTypes', '*')),
      operating_day_ids: orNothing(node.refs('operatingDays', '*')),
    }),
  };
}

function conditionId(node: ReadNode, sink: RowSink): string {
  // One in a frame's list has its row already.
  if (node.attributes.ref !== undefined || (node.isFrameItem && UNDERSTOOD.includes(node.name)))
    return node.take().target ?? node.key;
  const condition = conditionOf(node);
  const id = sink.once(JSON.stringify(condition), () => {
    const id = `#${sink.nextRowId()}`;
    sink.add('conditions', { ...condition, id });
    return id;
  });
  if (node.attributes.id !== undefined && node.name !== 'ServiceCalendar')
    sink.add('conditions', { ...condition, id: node.key });
  return id;
}

function ownValidity(node: ReadNode, sink: RowSink, isOwn: boolean): string[] {
  const isDated = node.name === 'ServiceCalendar' && (node.child('FromDate') ?? node.child('ToDate'));
  const given = [...node.all('ValidBetween'), ...node.all('validityConditions', '*')];
  return [isDated ? [node] : [], given].flatMap((nodes) => validityFrom(nodes, sink, isOwn));
}

/** One that holds when any of the conditions does. */
function validityFrom(nodes: readonly ReadNode[], sink: RowSink, isOwn: boolean): string[] {
  if (nodes.length === 0) return [];
  const conditions = nodes.map((each) => conditionId(each, sink));
  return sink.once(`${isOwn} ${conditions}`, () => {
    const id = String(sink.nextRowId());
    for (const condition_id of conditions) sink.add('validities', { id, condition_id, is_own: isOwn });
    return [id];
  });
}

const ofFrames = new WeakMap<ReadNode, string[]>();

function framesValidity(node: ReadNode | undefined, sink: RowSink): string[] {
  const frame = node?.closest(({ name }) => name.endsWith('Frame') || name === 'ServiceCalendar');
  if (!frame) return [];
  const ids = ofFrames.get(frame) ?? [...framesValidity(frame.parent, sink), ...ownValidity(frame, sink, false)];
  ofFrames.set(frame, ids);
  return ids;
}

/** The validity of an object itself. */
export const validityOf = (node: ReadNode, sink: RowSink): string[] | undefined =>
  orNothing(ownValidity(node, sink, true));

/** With those of the frames around it. */
export const fullValidityOf = (node: ReadNode, sink: RowSink): string[] | undefined =>
  orNothing([...framesValidity(node, sink), ...ownValidity(node, sink, true)]);

export const CONDITIONS: Extractors = Object.fromEntries(
  UNDERSTOOD.map((name) => [
    name,
    (node, sink) => node.isFrameItem && sink.add('conditions', { ...conditionOf(node), id: node.key }),
  ]),
);
