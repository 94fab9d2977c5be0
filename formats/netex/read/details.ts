// Reads the details that several kinds of NeTEx object have alike: keys, codes, positions, notices and signs.
// Reading a value "takes" its element, and so do `take` and `pass`. What stays untaken is reported as not carried.
import { GTFS_KEY, PARENT_KEY, REPEATED_KEY_TYPE } from '../keys.js';
import { positionOf } from '../positions.js';
import type { ReadNode } from './read-node.js';
import type { Row, RowSink } from './sink.js';

const pairsOf = (node: ReadNode): readonly ReadNode[] => node.all('keyList', 'KeyValue');
const keyOf = (pair: ReadNode): string => pair.child('Key')?.text ?? '';

/** The value of one key in an object's keyList. The other keys stay untaken. */
export const keyValue = (node: ReadNode, key: string): string | undefined =>
  pairsOf(node)
    .find((pair) => keyOf(pair) === key)
    ?.take()
    .value('Value');

/** The keys in which our own NeTEx keeps GTFS's fields, as JSON. `except` is a key that has a column of its own. */
export function gtfsOf(node: ReadNode, except?: string): string | undefined {
  const pairs = pairsOf(node).filter((pair) => keyOf(pair).startsWith(GTFS_KEY) && keyOf(pair) !== except);
  const entries = pairs.map((pair) => [keyOf(pair).slice(GTFS_KEY.length), pair.take().value('Value')]);
  return entries.length > 0 ? JSON.stringify(Object.fromEntries(entries)) : undefined;
}

export const privateCodeOf = (node: ReadNode): string | undefined =>
  node.value('PrivateCode') ?? node.value('privateCodes', 'PrivateCode');

/** Whether it is a key that our writer works out anew from the timetable. */
const isDerived = (pair: ReadNode): boolean =>
  keyOf(pair) === PARENT_KEY || pair.attributes.typeOfKey === REPEATED_KEY_TYPE;

/** An object's private code, and all its keys that are neither from GTFS nor derived. */
export function codesOf(node: ReadNode): Row {
  const values: { key: string; value: string }[] = [];
  for (const pair of pairsOf(node)) {
    if (isDerived(pair)) pair.take();
    else if (!keyOf(pair).startsWith(GTFS_KEY))
      values.push({ key: pair.value('Key') ?? '', value: pair.value('Value') ?? '' });
  }
  return { private_code: privateCodeOf(node), key_values: values.length > 0 ? JSON.stringify(values) : undefined };
}

export const detailsOf = (node: ReadNode): Row => ({
  ...codesOf(node),
  description: node.value('Description'),
  url: node.value('Url'),
  gtfs: gtfsOf(node),
});

/** An empty list becomes undefined, which is stored as null. */
export const orNothing = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

export function locationOf(location?: ReadNode): Row {
  const { points, axisOrder } = positionOf(location) ?? {};
  const [latitude, longitude] = points?.[0] ?? [];
  if (latitude !== undefined) location?.pass('Latitude', 'Longitude', 'pos');
  return { latitude, longitude, axis_order: axisOrder };
}

/**
 * The notice that a NoticeAssignment gives. It gives none if it is for only part of a pattern or some of the time:
 * the timetable cannot hold that limit, and the notice would mislead without it.
 */
export function noticeOf(assignment: ReadNode): string | undefined {
  const isLimited = assignment.children.some(({ name }) => /PointInPatternRef$|^Valid|^validity/.test(name));
  return isLimited ? undefined : (assignment.ref('NoticeRef') ?? assignment.refs('Notice')[0]);
}

/** The notices that are assigned inside an object. */
export function noticesOf(node: ReadNode): string[] | undefined {
  if (!node.child('noticeAssignments')) return undefined;
  const notices: string[] = [];
  for (const assignment of node.all('noticeAssignments', 'NoticeAssignment')) {
    const notice = noticeOf(assignment);
    if (notice) assignment.pass('NoticedObjectRef');
    if (notice !== undefined) notices.push(notice);
  }
  return orNothing(notices);
}

/** Stores a sign that is only a text as a DestinationDisplay whose id is that text, and gives the id. */
export function signOfText(text: string | undefined, sink: RowSink): string | undefined {
  if (text) sink.once(`sign ${text}`, () => sink.add('destinations', { id: text, front_text: text, via_ids: [] }));
  return text;
}

/** The id of the DestinationDisplay that an element refers to, or spells out in a view. */
export function signOf(node: ReadNode | undefined, sink: RowSink): string | undefined {
  const view = node?.child('DestinationDisplayView');
  return (
    node?.ref('DestinationDisplayRef') ??
    view?.ref('DestinationDisplayRef') ??
    signOfText(view?.value('FrontText') ?? view?.value('Name'), sink)
  );
}
