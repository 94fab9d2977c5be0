import type { Appender, Database, Field } from '../../../base/database.js';
import { badInput } from '../../../base/failure.js';
import { xmlMembers } from '../../../base/files/bundle.js';
import type { Bundle, Member } from '../../../base/files/member.js';
import { defineSchema, readSchema } from '../../../base/table-definitions.js';
import { figure } from '../../../base/wording.js';
import { checkedXmlBytes } from '../../../base/xml/checked-bytes.js';
import { readTree, type XmlNode } from '../../../base/xml/tree.js';
import { type NotCarried, storeNotCarried } from '../../not-carried.js';
import type { Read } from '../../reader.js';
import { addStopPlace, type Places } from '../stop-register.js';
import { EXTRACTORS, type RowSink } from './rows.js';

/** Objects that are made anew by the writers, or say nothing that the carried ones do not. */
const IMPLIED =
  /^(\w*Frame|ServiceCalendar|RoutePoint|Codespace|AvailabilityCondition|ValidBetween|DataSource|Direction)$/;

/** What is not carried over from inside the objects that are. */
const DETAILS =
  /^(NoticeAssignment|JourneyPart|FlexibleServiceProperties|BookingArrangements|ServiceFacilitySet|AccessibilityAssessment)$/;

/** A timetable has one zone: that of most files. */
const OTHER_ZONES = `
  select time_zone as zone, count(*) as files from source.netex_files
  where time_zone != (select mode(time_zone order by file) from source.netex_files) group by all order by all`;

/** Whether an element is an item in one of a frame's lists. */
const isFrameItem = ({ parent }: XmlNode): boolean =>
  /Frame$|^ServiceCalendar$/.test(parent?.parent?.name ?? '') && /^[a-z]/.test(parent?.name ?? '');

async function loadFile(member: Member, sink: RowSink, places: Places, notCarried: NotCarried): Promise<void> {
  const { name: file, place } = member;
  const locale: Record<string, string | undefined> = {};
  let isEpip = false;
  const root = await readTree(place, checkedXmlBytes(member), (node) => {
    const { name, attributes, parent } = node;
    if (parent?.name === 'DefaultLocale') locale[name] ??= node.text || undefined;
    if (name === 'TypeOfFrameRef' && attributes.ref?.includes('EU_PI_')) isEpip = true;
    const extract = EXTRACTORS.get(name);
    if (extract) extract(node, sink);
    else if (name === 'StopPlace') addStopPlace(places, node);
    else if (!DETAILS.test(name) && (attributes.id === undefined || !isFrameItem(node))) return false;
    else if (!IMPLIED.test(name)) notCarried.set(name, (notCarried.get(name) ?? 0) + 1);
    return true;
  });
  if (root.name !== 'PublicationDelivery')
    throw badInput(`${place}:${root.line}: this is not NeTEx: its root is <${root.name}>, not <PublicationDelivery>.`);
  sink.add(
    'files',
    file,
    root.value('PublicationTimestamp'),
    root.value('ParticipantRef'),
    locale.TimeZone,
    locale.DefaultLanguage,
    isEpip,
  );
}

/** Streams a Nordic or EPIP delivery into the source store's netex_ tables. */
export async function load(bundle: Bundle, database: Database, progress: (text: string) => void): Promise<Read> {
  for (const schema of ['schemas/netex.sql', 'schemas/timetable-source.sql'])
    await defineSchema(database, readSchema(schema));
  const members = xmlMembers(bundle);
  if (members.length === 0) throw badInput(`${bundle.path} holds no .xml file.`);
  const tables = await database.rows<{ name: string }>(
    "select table_name as name from duckdb_tables where database_name = 'source' and table_name like 'netex%'",
  );
  const appenders = new Map<string, Appender>();
  for (const { name } of tables) appenders.set(name.replace('netex_', ''), await database.appender(`source.${name}`));

  const places: Places = new Map();
  const notCarried: NotCarried = new Map();
  let [rows, rowId] = [0, 0];
  try {
    for (const [index, member] of members.entries()) {
      const report = (): void =>
        progress(`file ${figure(index + 1)} of ${figure(members.length)}, ${figure(rows)} rows`);
      report();
      const sink: RowSink = {
        file: member.name,
        add(table: string, ...values: (Field | undefined)[]): void {
          appenders.get(table)?.append(values.map((value) => value ?? null));
          if (++rows % 10_000 === 0) report();
        },
        nextRowId: () => ++rowId,
        refuse(node: XmlNode, problem: string): never {
          throw badInput(`${member.place}:${node.line}: ${problem}.`);
        },
      };
      await loadFile(member, sink, places, notCarried);
    }
  } finally {
    for (const appender of appenders.values()) appender.close();
  }
  await database.insert(
    'source.places',
    [...places.values()].map((place) => ({ ...place, stop_place_id: place.stopPlaceId })),
  );
  for (const { zone, files } of await database.rows<{ zone: string; files: number }>(OTHER_ZONES))
    notCarried.set(`the time zone ${zone} of a file`, files);
  await storeNotCarried(database, notCarried);
  return { rows, files: members.map(({ name }) => name), isSynthetic: false };
}
