// The load stage for NeTEx: it streams the files of a delivery into the source tables, and then completes those.

import { defineSchema } from '../../../base/create-tables.js';
import { type Database, sqlString } from '../../../base/database.js';
import { badInput } from '../../../base/failure.js';
import { xmlMembers } from '../../../base/files/bundle.js';
import type { Bundle, Member } from '../../../base/files/member.js';
import { readSchema } from '../../../base/table-definitions.js';
import { listed } from '../../../base/wording.js';
import { isBlankXml } from '../../../base/xml/blank.js';
import { storeNotCarried } from '../../not-carried.js';
import { tellObjectsApart } from '../../own-objects.js';
import type { Read, ReadWarning } from '../../reader.js';
import { mendReferences } from '../../references/mend.js';
import { SHARED_NAME } from '../write/file-names.js';
import { loadFiles } from './load-files.js';
import { REFERENCES } from './references.js';
import { lowerVersionsOf } from './versions.js';

/** Positions that agree to about ten metres are the same. */
const POSITION = 'round(latitude, 4), round(longitude, 4)';

/** The quay of a stop point, by an assignment in its own file if there is one. */
const ASSIGNED_QUAY = `(
    select arg_min(quay_id, (assigned.file != objects.file, assigned.rowid))
    from source.netex_stop_assignments as assigned
    where stop_point_id = objects.id and journey_id is null and pattern_id is null)`;

/** Two files may each have an object with one id. It is the same object if these SQL expressions are equal. */
const SAME_IF = {
  'source.places.id': `if(is_national(id), null, (name, ${POSITION}))`,
  'source.netex_organisations.id': 'name',
  'source.netex_zones.id': 'name',
  'source.netex_notices.id': '(text, public_code)',
  'source.netex_groups.id': '(name, authority_id)',
  'source.netex_lines.id': '(name, public_code, mode, operator_id, authority_id)',
  'source.netex_stop_points.id': `(name, ${POSITION}, ${ASSIGNED_QUAY})`,
  'source.netex_links.id': '(from_id, to_id, points)',
};

/** Where they differ, the object of a shared file keeps the id. */
const SHARED_FIRST = `not regexp_matches(file, ${sqlString(SHARED_NAME.source)})`;

function blankWarnings(names: string[]): ReadWarning[] {
  if (names.length === 0) return [];
  const message = `${listed(names)} ${names.length === 1 ? 'holds' : 'hold'} only an XML declaration, or nothing at all. The rest of the delivery is read.`;
  return [{ kind: 'empty_file', subject: names[0] as string, message }];
}

export async function load(bundle: Bundle, database: Database, progress: (text: string) => void): Promise<Read> {
  const schemas = ['schemas/netex.sql', 'schemas/timetable-source.sql'].map(readSchema);
  for (const schema of schemas) await defineSchema(database, schema);
  const members: Member[] = [];
  const blankNames: string[] = [];
  for (const member of xmlMembers(bundle)) {
    if (await isBlankXml(member)) blankNames.push(member.name);
    else members.push(member);
  }
  if (members.length === 0) throw badInput(`${bundle.path} holds no .xml file with any element.`);

  const tables = schemas.flatMap((schema) => schema.tables);
  const delivery = { bundle, members, tables };
  let loaded = await loadFiles(delivery, database, progress);
  await database.runFile('formats/netex/read/suffixed_ids.sql');
  // Only now is it known which objects come in several versions, and so need several ids. That is rare, and the
  // delivery is then read again.
  if (loaded.severalVersions.size > 0) {
    const lowerVersions = await lowerVersionsOf(loaded.severalVersions, database);
    const toReadAgain = tables.filter(({ name }) => name !== 'source.netex_suffixed_ids');
    await database.run(toReadAgain.map(({ name }) => `truncate ${name};`).join(''));
    loaded = await loadFiles(delivery, database, progress, lowerVersions);
  }
  await storeNotCarried(database, loaded.notCarried);
  if (loaded.hasLooseAxes) await database.runFile('formats/netex/read/axis_order.sql');
  const mended = await mendReferences(database, REFERENCES);
  // Where files have different objects under one id, one keeps the id and the others get a suffix.
  if (members.length > 1)
    await tellObjectsApart(database, { tables, sameIf: SAME_IF, rank: SHARED_FIRST, markedBy: 'file' });
  await database.runFile('formats/netex/read/inherit.sql');
  await database.runFile('formats/netex/read/complete_assignments.sql');
  await database.runFile('formats/netex/read/passed_stops.sql');
  await database.runFile('formats/netex/read/line_copies.sql');
  const warnings = [...blankWarnings(blankNames), ...mended];
  return { rows: loaded.rows, files: members.map(({ name }) => name), isSynthetic: false, warnings };
}
