// @module-tag slow
// Holds the list in formats/carried/columns.ts to what the writers, the readers and `diff` do.
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { beforeAll, describe, expect, test } from 'vitest';
import { withDatabase } from '../../base/database.js';
import { COLUMN_ENTRIES } from '../../formats/carried/entries.js';
import { lossesIn } from '../../formats/carried/losses.js';
import { uncomparedBetween } from '../../formats/carried/uncompared.js';
import { OUTPUT_FORMATS } from '../../formats/formats.js';
import { writeTimetable } from '../../formats/write.js';
import { attachTimetableFile, setAside } from '../../stages/import/attach-file.js';
import { changesOf } from '../../timetable/compare/changes.js';
import { compareTimetables } from '../../timetable/compare/compare.js';
import { summaryOf } from '../../timetable/compare/summary.js';
import { inTimetable } from '../../timetable/timetable.js';
import { folderOf, unzip } from '../support/files.js';
import { attachFullTimetable, TABLES } from '../support/full-timetable.js';

const withOwnDatabase = (work) => withDatabase({ cores: 1 }, work);

const nameOf = ({ table, column }) => `${table}.${column}`;

function definitionOf({ table, column }) {
  const { columns, references } = TABLES.find(({ name }) => name === table);
  const isId = column === 'id' || column === 'day_type_id' || references.some((each) => each.column === column);
  return { type: columns.find(({ name }) => name === column).type.split(' ')[0], isId };
}

/** Values that some format has no word for. */
const AWKWARD = `
  update lines set mode = 'intercityRail', submode = 'night';
  update journeys set mode = 'urbanRail', submode = 'highSpeedRail' where mode is not null;
  update journeys set mode = 'rail', submode = 'night', wheelchair_access = 'partial' where wheelchair_access = 'true';
  update stop_places set wheelchair_access = 'partial';
  insert into zones (id, name) values ('TST:TariffZone:outer', 'The outer zone');
  update stops set wheelchair_access = 'partial', zone_ids = zone_ids || ['TST:TariffZone:outer'] where code = 'A';
  update stops set zone_ids = ['TST:TariffZone:outer'] where name = 'Stop b';
  update patterns set direction = 'clockwise' where direction = 'outbound';
  update pattern_stops set request_method = 'sms', alighting_request = 'stopButton' where alighting_request is not null;
  update pattern_stops set boarding_request = 'mobileApp' where boarding_request is not null;
  update stops set description = 'Two' || chr(10) || 'lines', url = 'none' where code = 'A';
  update stop_places set description = 'Two' || chr(10) || 'lines', url = 'none';
  update lines set description = 'Two' || chr(10) || 'lines', url = 'none';
  update transfers set priority = 3 where priority is not null;
  update transfers set kind = 'forbidden' where id in ('t1', 't2');
  update transfers set kind = 'stay_seated' where id in ('t3', 't4');
  insert into transfers (id, from_quay_id, to_quay_id, from_journey_id, to_journey_id, kind) values
    ('t5', 'TST:Quay:at-b', 'TST:Quay:at-c', 'TST:ServiceJourney:out', null, 'recommended'),
    ('t6', 'TST:Quay:at-c', 'TST:Quay:at-b', null, 'TST:ServiceJourney:back', 'recommended')`;

const SHARED_QUAY = `
  insert into stops select * replace (id || '2' as id, 'The other door' as name) from stops where name = 'Stop b';
  update pattern_stops set stop_id = stop_id || '2' where pattern_id = 'TST:JourneyPattern:up' and position = 2`;

const LEFT_TO_REGISTER = 'update dataset set has_own_stops = false';

/** SQL that tells whether the store `new` has all that `old` has in a column. An id may be spelt anew. */
function cameBack(entry) {
  const { table, column } = entry;
  const { type, isId } = definitionOf(entry);
  const filled = (store) => `select "${column}" as value from ${store}.${table} where value is not null`;
  // In GTFS, a journey with a mode of its own comes back on a line of that mode.
  if (nameOf(entry) === 'journeys.mode')
    return `not exists (${filled('old')} except (${filled('new')} union select mode from new.lines))`;
  if (isId) {
    const total = type.endsWith('[]') ? 'coalesce(sum(len(value)), 0)' : 'count(*)';
    return `(select ${total} from (${filled('new')})) >= (select ${total} from (${filled('old')}))`;
  }
  if (type !== 'json') return `not exists (${filled('old')} except all ${filled('new')})`;
  return `not exists (from (${filled('old')}) as a anti join (${filled('new')}) as b on json_contains(b.value, a.value))`;
}

async function written(database, format) {
  const zip = join(folderOf(), 'timetable.zip');
  await inTimetable(database, 'target', (own) => writeTimetable(own, OUTPUT_FORMATS[format], zip, () => {}));
  return zip;
}

/** Writes the timetable and reads it back. Gives the columns that did not come back, and the export's `notCarried`. */
async function roundTrip(database, format, edit) {
  await attachFullTimetable(database, 'target', edit);
  const notCarried = await inTimetable(database, 'target', (own) => lossesIn(own, format));
  const zip = await written(database, format);
  await database.run('alter database target set alias to old');
  await attachTimetableFile(database, zip);
  await setAside(database, 'new');
  const missing = await database.texts(
    COLUMN_ENTRIES.map((entry) => `select '${nameOf(entry)}' where not (${cameBack(entry)})`).join(' union all '),
  );
  return { missing, notCarried, zip };
}

/** Each field that `diff` finds changed between the stores `old` and `new`, after its kind. */
async function changedFields(database, skipped) {
  await compareTimetables(database, {}, skipped, () => {});
  const { objects, counts, overlaps } = await summaryOf(database);
  expect({ overlaps, counts }).toEqual({ overlaps: true, counts: { added: 0, removed: 0, retimed: 0, rerouted: 0 } });
  const fields = objects.map(({ kind, field }) => `${kind} ${field}`);
  for await (const [, { details }] of changesOf(database))
    fields.push(...details.map(({ field, stop }) => `${stop ? 'call' : 'journey'} ${field}`));
  return [...new Set(fields)].sort();
}

test('the synthetic timetable has every column filled', async () => {
  const columns = TABLES.flatMap(({ name, columns }) => columns.map((column) => [name, column.name]));
  const empty = await withOwnDatabase(async (database) => {
    await attachFullTimetable(database, 'old');
    const test = ([table, column]) => `select '${table}.${column}' from old.${table} having count("${column}") = 0`;
    return database.texts(columns.map(test).join(' union all '));
  });
  expect(empty).toEqual([]);
});

describe.each(Object.keys(OUTPUT_FORMATS))('%s', (format) => {
  const entries = COLUMN_ENTRIES.map((each) => ({ ...each, name: nameOf(each), ...each.entry[format] }));
  const ofKind = (...kinds) => entries.filter(({ kind }) => kinds.includes(kind));
  const names = (some) => some.map(({ name }) => name);
  const isCounted = (trip, { loss }) => loss !== undefined && loss.what in trip.notCarried;
  let plain = null;
  let awkward = null;
  let differences = null;

  beforeAll(async () => {
    await withOwnDatabase(async (database) => {
      plain = await roundTrip(database, format);
      differences = await changedFields(database, (await uncomparedBetween(database, {}, { format })).skipped);
    });
    awkward = await withOwnDatabase((database) => roundTrip(database, format, AWKWARD));
  });

  test('what does not come back is counted in notCarried', () => {
    for (const trip of [plain, awkward]) {
      const uncounted = ofKind('carried', 'partly', 'lost', 'madeUp').filter(
        (entry) => trip.missing.includes(entry.name) && !isCounted(trip, entry),
      );
      const advice = `Write these in the folder of ${OUTPUT_FORMATS[format].writer.pathname.split('/dist/')[1]}, and read them back, or count them in formats/carried/columns.ts`;
      expect.soft(names(uncounted), advice).toEqual([]);
    }
  });

  test('what the list calls lost does not come back, and is counted', () => {
    // An id is told only by how many there are, and one that is made up counts as well.
    const isMadeUpId = (entry) => entry.kind === 'madeUp' && definitionOf(entry).isId;
    const isLost = (entry) => (plain.missing.includes(entry.name) || isMadeUpId(entry)) && isCounted(plain, entry);
    expect(names(ofKind('lost', 'madeUp').filter((entry) => !isLost(entry)))).toEqual([]);
  });

  test('what the list calls partly lost has a value that does not come back, and is counted', async () => {
    const trips = [awkward];
    if (format === 'netex') trips.push(await withOwnDatabase((own) => roundTrip(own, format, LEFT_TO_REGISTER)));
    if (format === 'gtfs') trips.push(await withOwnDatabase((own) => roundTrip(own, format, SHARED_QUAY)));
    const isLost = (entry) => trips.some((trip) => trip.missing.includes(entry.name) && isCounted(trip, entry));
    expect(names(ofKind('partly').filter((entry) => !isLost(entry)))).toEqual([]);
  });

  test('nothing is counted that comes back', () => {
    const lostKeys = entries.filter(({ name }) => plain.missing.includes(name)).map(({ loss }) => loss?.what);
    expect(Object.keys(plain.notCarried).filter((what) => !lostKeys.includes(what))).toEqual([]);
  });

  test('nothing comes back that the list calls written only, and all of it changes the files', async () => {
    const files = await unzip(plain.zip);
    const wrong = [];
    for (const { name, table, column } of ofKind('writtenOnly')) {
      const filesWithout = await withOwnDatabase(async (database) => {
        await attachFullTimetable(database, 'target', `update ${table} set "${column}" = null`);
        return unzip(await written(database, format));
      });
      if (isDeepStrictEqual(filesWithout, files) || !plain.missing.includes(name)) wrong.push(name);
    }
    expect(wrong).toEqual([]);
  });

  test('diff finds no difference but in what is partly lost and counted', () => {
    const counted = ofKind('partly').filter((entry) => entry.field && plain.missing.includes(entry.name));
    const fields = counted.map(({ field }) => `${field.kind} ${field.name}`);
    expect(differences.filter((field) => !fields.includes(field))).toEqual([]);
  });
});

/** Another value for a column of each type. */
const OTHER_VALUE = {
  varchar: (column) => `${column} || 'x'`,
  integer: (column) => `${column} + 1`,
  bigint: (column) => `${column} + 1`,
  double: (column) => `${column} + 1`,
  boolean: (column) => `not ${column}`,
};

/** Changes to the columns that cannot simply be given another value, or none. */
const OTHER_LINKS = `
  insert into authorities (id, name) values ('TST:Authority:state', 'State');
  update stop_places set id = id || 'x';
  update networks set authority_id = 'TST:Authority:state';
  update lines set operator_id = 'TST:Operator:hired';
  update destinations set via_ids = [];
  update pattern_stops set can_board = not can_board, can_alight = not can_alight where position = 1`;

test('diff reports a change to each column under the field that the list names', async () => {
  const compared = COLUMN_ENTRIES.filter(({ field }) => field);
  const byHand = /^(networks.authority_id|lines.operator_id|destinations.via_ids|transfers.id|pattern_stops.can_\w+)$/;
  const edits = compared
    .filter((entry) => !byHand.test(nameOf(entry)))
    .map((entry) => {
      const { type, isId } = definitionOf(entry);
      const column = `"${entry.column}"`;
      return `update ${entry.table} set ${column} = ${(!isId && OTHER_VALUE[type]?.(column)) || 'null'};`;
    });
  const found = await withOwnDatabase(async (database) => {
    await attachFullTimetable(database, 'old');
    await attachFullTimetable(database, 'new', edits.join('\n') + OTHER_LINKS);
    return changedFields(database, []);
  });
  expect(found).toEqual([...new Set(compared.map(({ field }) => `${field.kind} ${field.name}`))].sort());
});
