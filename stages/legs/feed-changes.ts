import type { Database } from '../../base/database.js';
import { counted, figure, listed } from '../../base/wording.js';
import type { Feed } from '../../formats/avinor/fields.js';
import { osloMinute } from '../../formats/avinor/flights.js';
import type { Warning } from '../../pipeline/stage.js';
import { idleFix } from '../fixes.js';
import { idleExtraFlights } from './idle-extra-flights.js';
import { REASONS, type Reason } from './reasons.js';
import type { LegsFacts } from './stage.js';

type Told = Omit<LegsFacts, 'dropped'> & { warnings: Warning[] };

async function borrowed(database: Database): Promise<Told> {
  const airports = await database.rows<NonNullable<LegsFacts['borrowed']>[number] & { moved: number }>(`
    select airport, cause, strftime(fetched_at, '%xT%XZ') as fetchedAt, strftime(min(ends_at) over (), '%xT%XZ') as endsAt,
      (select count(*) from source.moved_rows where root_airport = airport) as moved
    from source.borrowed_airports order by airport`);
  const warnings = airports.map(({ airport, cause, fetchedAt, endsAt, moved }) => {
    const moves = moved > 0 ? ` ${counted(moved, 'row')} moved with a new time at the leg's other end.` : '';
    const message = `${airport}'s rows are borrowed from the dump of ${osloMinute(fetchedAt)} Oslo time, because ${cause}. So the delivery ends at ${osloMinute(endsAt)}.${moves}`;
    return { kind: 'borrowed', subject: airport, message };
  });
  return { warnings, ...(airports.length > 0 && { borrowed: airports.map(({ moved: _, ...airport }) => airport) }) };
}

interface Fixed {
  rows: number;
  fields: string[];
  revived: number;
  examples: string[];
}

const fixedBy = (feed: Feed): string => `
  with changed as (
    from target.row_fixes join source.row_places using (row_id) where position = $position
  ), fields as (
    select unnest(regexp_extract_all(change, '(?:^|, )([a-z_]+)(?: [^→]*→|$)', 1)) as field from changed
  )
  select
    count(*) as rows,
    array(select concat(field, ' in ', format('{:,}', count(*))) from fields group by field order by count(*) desc, field) as fields,
    count(*) filter (
      row_id in (select row_id from source.${feed}_rows where upper(${feed === 'status' ? 'status_code' : 'cancelled'}) = 'C')
      and regexp_matches(change, '(^|, )(cancelled|status_code) ')
      and row_id in (select row_id from target.listings where not is_cancelled)
    ) as revived,
    array(select concat(flight, ' on ', date, ' (', file, ':', line, ')') from changed order by row_id limit 3) as examples
  from changed`;

async function fixed(database: Database, feed: Feed, names: string[]): Promise<Told> {
  const told = { fixes: [] as NonNullable<LegsFacts['fixes']>, warnings: [] as Warning[] };
  for (const [index, fix] of names.entries()) {
    const { rows, fields, revived, examples } = await database.row<Fixed>(fixedBy(feed), { position: index + 1 });
    const more = rows > examples.length ? ` and ${figure(rows - examples.length)} more` : '';
    const revival = revived > 0 ? ` It revives ${counted(revived, 'row')} that the feed marks as cancelled.` : '';
    const message = `The fix ${fix} changed ${counted(rows, 'row')} (${listed(fields)}): ${examples.join(', ')}${more}.${revival}`;
    told.fixes.push({ fix, rows });
    told.warnings.push(rows > 0 ? { kind: 'fix', subject: fix, message } : idleFix(fix));
  }
  return names.length > 0 ? told : { warnings: [] };
}

async function extra(database: Database): Promise<Told> {
  const extraLegs = await database.count('target.legs semi join target.extra_legs on row_id = leg_id');
  const faults = await database.rows<{ place: string; reason: Reason; detail: string }>(`
    select concat(file, ':', line) as place, reason, min(detail) as detail
    from target.extra_legs join target.dropped_rows using (row_id)
    where reason not in ('duplicate', 'cancelled', 'beyond_borrowed') group by file, line, reason order by line`);
  const warnings = faults.map(({ place, reason, detail }) => ({
    kind: 'dropped_extra_flight',
    subject: place,
    message: `The extra flight at ${place} is left out: ${REASONS[reason]} (${detail}).`,
  }));
  return { extraLegs, warnings: [...warnings, ...(await idleExtraFlights(database, warnings))] };
}

/** What the legs have that the night's feed did not give: borrowed rows, fixes and extra flights. */
export async function changesToFeed(
  database: Database,
  feed: Feed,
  fixNames: string[],
  hasExtraFlights: boolean,
): Promise<Told> {
  const parts = [await borrowed(database), await fixed(database, feed, fixNames)];
  if (hasExtraFlights) parts.push(await extra(database));
  return Object.assign({}, ...parts, { warnings: parts.flatMap(({ warnings }) => warnings) });
}
