import { GTFS_KEY } from '../keys.js';
import { positionOf } from '../positions.js';
import type { ReadNode } from './read-node.js';
import type { Row, RowSink } from './sink.js';

// What several kinds of object have alike.

const pairsOf = (node: ReadNode): readonly ReadNode[] => node.all('keyList', 'KeyValue');
const keyOf = (pair: ReadNode): string => pair.child('Key')?.text ?? '';

/** The value of one key, which leaves the others untaken. */
export const keyValue = (node: ReadNode, key: string): string | undefined =>
  pairsOf(node)
    .find((pair) => keyOf(pair) === key)
    ?.take()
    .value('Value');

/** The column `gtfs`, but for one key that has a column of its own. */
export function gtfsOf(node: ReadNode, except?: string): string | undefined {
  const pairs = pairsOf(node).filter((pair) => keyOf(pair).startsWith(GTFS_KEY) && keyOf(pair) !== except);
  const entries = pairs.map((pair) => [keyOf(pair).slice(GTFS_KEY.length), pair.take().value('Value')]);
  return entries.length > 0 ? JSON.stringify(Object.fromEntries(entries)) : undefined;
}

export const privateCodeOf = (node: ReadNode): string | undefined =>
  node.value('PrivateCode') ?? node.value('privateCodes', 'PrivateCode');

export function codesOf(node: ReadNode): Row {
  const pairs = pairsOf(node).filter((pair) => !keyOf(pair).startsWith(GTFS_KEY));
  const values = pairs.map((pair) => ({ key: pair.value('Key') ?? '', value: pair.value('Value') ?? '' }));
  return { private_code: privateCodeOf(node), key_values: values.length > 0 ? JSON.stringify(values) : undefined };
}

export const detailsOf = (node: ReadNode): Row => ({
  ...codesOf(node),
  description: node.value('Description'),
  url: node.value('Url'),
  gtfs: gtfsOf(node),
});

export const orNothing = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

export function locationOf(location?: ReadNode): Row {
  const { points, axisOrder } = positionOf(location) ?? {};
  const [latitude, longitude] = points?.[0] ?? [];
  if (latitude !== undefined) location?.pass('Latitude', 'Longitude', 'pos');
  return { latitude, longitude, axis_order: axisOrder };
}

/** An assignment for part of a pattern or some of the time would say too much without that limit. */
export function noticeOf(assignment: ReadNode): string | undefined {
  const isLimited = assignment.children.some(({ name }) => /PointInPatternRef$|^Valid|^validity/.test(name));
  return isLimited ? undefined : (assignment.ref('NoticeRef') ?? assignment.refs('Notice')[0]);
}

/** The notices that are assigned inside an object. */
export const noticesOf = (node: ReadNode): string[] | undefined =>
  node.child('noticeAssignments') &&
  orNothing(
    node.all('noticeAssignments', 'NoticeAssignment').flatMap((assignment) => {
      const notice = noticeOf(assignment);
      if (notice) assignment.pass('NoticedObjectRef');
      return notice ?? [];
    }),
  );

/** A sign that is only a text is stored as a display with that text for its id. */
export function signOfText(text: string | undefined, sink: RowSink): string | undefined {
  if (text) sink.once(`sign ${text}`, () => sink.add('destinations', { id: text, front_text: text, via_ids: [] }));
  return text;
}

/** The display that an element names or shows. */
export function signOf(node: ReadNode | undefined, sink: RowSink): string | undefined {
  const view = node?.child('DestinationDisplayView');
  return (
    node?.ref('DestinationDisplayRef') ??
    view?.ref('DestinationDisplayRef') ??
    signOfText(view?.value('FrontText') ?? view?.value('Name'), sink)
  );
}
