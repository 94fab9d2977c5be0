// Reads one NeTEx file. As each object ends, its extractor turns it into rows, and the object is dropped from memory.
// An extractor marks the elements that it reads as taken. All others are counted in `notCarried`, for the summary.
import { badInput } from '../../../base/failure.js';
import type { Member } from '../../../base/files/member.js';
import { checkedXmlBytes } from '../../../base/xml/checked-bytes.js';
import { readTree } from '../../../base/xml/tree.js';
import type { NotCarried } from '../../not-carried.js';
import { CALENDAR } from './calendar.js';
import { DATED_JOURNEYS } from './dated-journeys.js';
import { JOURNEYS } from './journeys.js';
import { NETWORK } from './network.js';
import { PATTERNS } from './patterns.js';
import { ReadNode } from './read-node.js';
import { RELATIONS } from './relations.js';
import type { RowSink } from './sink.js';
import { STOP_ASSIGNMENTS } from './stop-assignments.js';
import { STOPS } from './stops.js';
import { TEMPLATES } from './templates.js';
import { CONDITIONS } from './validity.js';
import type { Versions } from './versions.js';

const EXTRACTORS = new Map(
  [
    CONDITIONS,
    CALENDAR,
    NETWORK,
    STOPS,
    STOP_ASSIGNMENTS,
    PATTERNS,
    JOURNEYS,
    DATED_JOURNEYS,
    TEMPLATES,
    RELATIONS,
  ].flatMap(Object.entries),
);

/**
 * The elements whose versions keep one id, because the import's SQL chooses between them. A journey's version holds
 * while it is valid, a place's highest version counts, and the versions of a line or a route are combined.
 */
const VERSIONED_IN_SQL = /^((Template)?ServiceJourney|StopPlace|Quay|(Flexible)?Line|Route)$/;

/** The elements that only tie other objects together. Nothing refers to them, so an outdated one is skipped. */
const ASSOCIATIONS = /Assignment$|Dated\w+Journey$|Interchange|Connection$|^TransferRestriction$/;

/**
 * Whether an association is withdrawn, or has a higher version.
 * A lower version is still needed if it refers to a lower version of another object.
 */
function isOutdated(node: ReadNode): boolean {
  if (node.isWithdrawn) return true;
  // A stop's earlier quay holds on the dates when its later one does not.
  if (node.name === 'PassengerStopAssignment') return false;
  // The `target` of a reference to a lower version is its id with a suffix.
  return node.isLowerVersion && node.children.every((child) => child.target === child.attributes.ref);
}

/** Extracts the rows of an element that has ended, and tells whether the element can be dropped from the tree. */
function consume(node: ReadNode, sink: RowSink, notCarried: NotCarried, versions: Versions): boolean {
  const extract = EXTRACTORS.get(node.name);
  let isRead = false;
  if (extract) {
    if (!VERSIONED_IN_SQL.test(node.name)) versions.note(node);
    const isSkipped = ASSOCIATIONS.test(node.name) && isOutdated(node);
    isRead = !isSkipped && extract(node, sink) !== false;
  }
  const { isFrame } = node;
  if (isRead || isFrame) node.take().countUntaken(notCarried);
  // A frame's validity conditions stay in the tree, since the objects that follow in the frame need them.
  if (node.parent?.name === 'validityConditions' || !node.isFrameItem) return false;
  if (isRead || isFrame) return true;
  node.countAs(node.name, notCarried);
  if (node.attributes.id !== undefined) sink.add('unread_objects', { id: node.key, element: node.name });
  return true;
}

export async function readFile(
  member: Member,
  sink: RowSink,
  notCarried: NotCarried,
  versions: Versions,
): Promise<void> {
  class VersionedNode extends ReadNode {
    protected override resolved(id: string): string {
      return versions.idOf(id, this);
    }
  }
  const NodeClass = versions.lower ? VersionedNode : ReadNode;
  versions.startFile();
  const locale: Record<string, string | undefined> = {};
  let isEpip = false;
  const onElementEnd = (node: ReadNode): boolean => {
    const { name, attributes, parent } = node;
    if (parent?.name === 'DefaultLocale' && /^(TimeZone|DefaultLanguage)$/.test(name)) {
      node.take();
      locale[name] ||= node.text;
    }
    // The frame types of EPIP, the European profile, have names such as EU_PI_LINE_OFFER.
    if (name === 'TypeOfFrameRef' && attributes.ref?.includes('EU_PI_')) isEpip = true;
    return consume(node, sink, notCarried, versions);
  };
  const root = await readTree(member.place, checkedXmlBytes(member), onElementEnd, NodeClass);
  if (root.name !== 'PublicationDelivery')
    throw badInput(
      `${member.place}:${root.line}: this is not NeTEx: its root is <${root.name}>, not <PublicationDelivery>.`,
    );
  sink.add('files', {
    published_at: root.value('PublicationTimestamp'),
    participant: root.value('ParticipantRef'),
    time_zone: locale.TimeZone || undefined,
    language: locale.DefaultLanguage || undefined,
    is_epip: isEpip,
  });
  root.countUntaken(notCarried);
}
