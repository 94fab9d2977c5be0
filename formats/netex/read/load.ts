import type { Appender, Database } from '../../../base/database.js';
import { badInput } from '../../../base/failure.js';
import { xmlMembers } from '../../../base/files/bundle.js';
import type { Bundle, Member } from '../../../base/files/member.js';
import { readSql } from '../../../base/package.js';
import { defineSchema, readSchema, type TableDefinition } from '../../../base/table-definitions.js';
import { figure } from '../../../base/wording.js';
import { checkedXmlBytes } from '../../../base/xml/checked-bytes.js';
import { readTree } from '../../../base/xml/tree.js';
import { type NotCarried, storeNotCarried } from '../../not-carried.js';
import { tellObjectsApart } from '../../own-objects.js';
import type { Read } from '../../reader.js';
import { CALENDAR } from './calendar.js';
import { JOURNEYS } from './journeys.js';
import { NETWORK } from './network.js';
import { PATTERNS } from './patterns.js';
import { ReadNode } from './read-node.js';
import { RELATIONS } from './relations.js';
import type { Row, RowSink } from './sink.js';
import { STOPS } from './stops.js';
import { CONDITIONS } from './validity.js';
import { Versions } from './versions.js';

const EXTRACTORS = new Map(
  [CONDITIONS, CALENDAR, NETWORK, STOPS, PATTERNS, JOURNEYS, RELATIONS].flatMap(Object.entries),
);

const POSITION = 'round(latitude, 4), round(longitude, 4)';
const SHARED_FIRST = "not regexp_matches(file, '(^|/)_[^/]*$')";
const SAME_IF = {
  'source.places.id': `if(is_national(id), null, (name, ${POSITION}))`,
  'source.netex_organisations.id': 'name',
  'source.netex_zones.id': 'name',
  'source.netex_notices.id': '(text, public_code)',
  'source.netex_groups.id': '(name, authority_id)',
  'source.netex_lines.id': '(name, public_code, mode, operator_id, authority_id)',
  'source.netex_stop_points.id': `(name, ${POSITION}, (
    select arg_min(quay_id, (assigned.file != objects.file, assigned.rowid))
    from source.netex_stop_assignments as assigned where stop_point_id = objects.id))`,
};

/** How many contents a file's sink remembers. To forget one only costs a second row. */
const REMEMBERED = 10_000;

/** Their versions are told apart by other rules: journeys by validity, places by the highest, and a line's or route's are one. */
const OWN_VERSIONS = /^((Template)?ServiceJourney|StopPlace|Quay|(Flexible)?Line|Route)$/;

/** Nothing refers to these, so only the highest version counts. */
const STATEMENTS = /Assignment$|Dated\w+Journey$|Interchange|Connection$|^TransferRestriction$/;

/** A lower version still holds for the lower versions of other objects. */
const isOutdated = (node: ReadNode): boolean =>
  node.isWithdrawn ||
  (node.attributes.id !== undefined &&
    node.key !== node.attributes.id &&
    node.children.every((child) => child.target === child.attributes.ref));

/** Takes an element that has ended, and tells whether the tree can do without it. */
function consume(node: ReadNode, sink: RowSink, notCarried: NotCarried, versions: Versions): boolean {
  const extract = EXTRACTORS.get(node.name);
  if (extract && !OWN_VERSIONS.test(node.name)) versions.note(node);
  const isRead =
    extract !== undefined && !(STATEMENTS.test(node.name) && isOutdated(node)) && extract(node, sink) !== false;
  const isFrame = node.name.endsWith('Frame') || node.name === 'ServiceCalendar';
  if (isRead || isFrame) node.take().countUntaken(notCarried);
  // What stands in a frame takes its validity from there.
  if (node.parent?.name === 'validityConditions' || !node.isFrameItem) return false;
  if (!isRead && !isFrame) node.countAs(node.name, notCarried);
  return true;
}

async function loadFile(member: Member, sink: RowSink, notCarried: NotCarried, versions: Versions): Promise<void> {
  class VersionedNode extends ReadNode {
    protected override resolved(id: string): string {
      return versions.idOf(id, this);
    }
  }
  const Kind = versions.count > 0 ? VersionedNode : ReadNode;
  versions.startFile();
  const locale: Record<string, string | undefined> = {};
  let isEpip = false;
  const take = (node: ReadNode): boolean => {
    const { name, attributes, parent } = node;
    if (parent?.name === 'DefaultLocale' && /^(TimeZone|DefaultLanguage)$/.test(name)) {
      node.take();
      locale[name] ||= node.text;
    }
    if (name === 'TypeOfFrameRef' && attributes.ref?.includes('EU_PI_')) isEpip = true;
    return consume(node, sink, notCarried, versions);
  };
  const root = await readTree(member.place, checkedXmlBytes(member), take, Kind);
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

interface Loaded {
  rows: number;
  hasLooseAxes: boolean;
  notCarried: NotCarried;
}

async function loadFiles(
  members: Member[],
  database: Database,
  tables: TableDefinition[],
  versions: Versions,
  progress: (text: string) => void,
): Promise<Loaded> {
  const outlets = new Map<string, { columns: string[]; appender: Appender }>();
  for (const { name, columns } of tables)
    outlets.set(name.replace(/^source\.(netex_)?/, ''), {
      columns: columns.map((column) => column.name),
      appender: await database.appender(name),
    });

  const notCarried: NotCarried = new Map();
  let [rows, rowId, hasLooseAxes] = [0, 0, false];
  try {
    for (const [index, member] of members.entries()) {
      const report = (): void =>
        progress(`file ${figure(index + 1)} of ${figure(members.length)}, ${figure(rows)} rows`);
      report();
      const made = new Map<string, unknown>();
      const sink: RowSink = {
        add(table: string, row: Row): void {
          const outlet = outlets.get(table);
          outlet?.appender.append(
            outlet.columns.map((column) => (column === 'file' ? member.name : (row[column] ?? null))),
          );
          hasLooseAxes ||= row.axis_order !== undefined;
          if (++rows % 10_000 === 0) report();
        },
        nextRowId: () => ++rowId,
        once<Value>(content: string, make: () => Value): Value {
          if (made.size > REMEMBERED) made.clear();
          if (!made.has(content)) made.set(content, make());
          return made.get(content) as Value;
        },
      };
      await loadFile(member, sink, notCarried, versions);
    }
  } finally {
    for (const { appender } of outlets.values()) appender.close();
  }
  return { rows, hasLooseAxes, notCarried };
}

/** Streams a delivery into the source store's netex_ tables. */
export async function load(bundle: Bundle, database: Database, progress: (text: string) => void): Promise<Read> {
  const schemas = ['schemas/netex.sql', 'schemas/timetable-source.sql'].map(readSchema);
  for (const schema of schemas) await defineSchema(database, schema);
  const members = xmlMembers(bundle);
  if (members.length === 0) throw badInput(`${bundle.path} holds no .xml file.`);

  const [tables, versions] = [schemas.flatMap((schema) => schema.tables), new Versions()];
  let loaded = await loadFiles(members, database, tables, versions, progress);
  // It is rare, and only now is it known which references must name their version.
  if (versions.count > 0) {
    await database.run(tables.map(({ name }) => `truncate ${name};`).join(''));
    loaded = await loadFiles(members, database, tables, versions, progress);
  }
  await storeNotCarried(database, loaded.notCarried);
  if (loaded.hasLooseAxes) await database.run(readSql('formats/netex/read/axis_order.sql'));
  if (members.length > 1)
    await tellObjectsApart(database, { tables, sameIf: SAME_IF, rank: SHARED_FIRST, markedBy: 'file' });
  await database.run(readSql('formats/netex/read/inherit.sql'));
  return { rows: loaded.rows, files: members.map(({ name }) => name), isSynthetic: false };
}
