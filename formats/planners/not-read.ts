// Counts what the journey planners will not read of a timetable in an output format, from the list in limits.ts.
import type { Database } from '../../base/database.js';
import type { OutputFormatName } from '../formats.js';
import { profileMode, writtenSubmodeElement } from '../netex/nordic-modes.js';
import { LIMITS, type Limit, PLANNERS } from './limits.js';
import type { NotRead } from './wording.js';

const MOST_EXAMPLES = 3;

async function prepare(database: Database): Promise<void> {
  const modes = (await database.rowsOf('timetable/modes.sql')).map(({ mode, submode }) => ({
    mode,
    submode,
    written_mode: profileMode(mode),
    is_known: profileMode(mode) !== 'unknown' || writtenSubmodeElement(submode) !== undefined,
  }));
  await database.fillTemporary('formats/planners/written_modes.sql', { modes: JSON.stringify(modes) });
  await database.runFile('formats/netex/journey_number.sql');
  await database.runFile('formats/planners/views.sql');
}

async function rowsPast(database: Database, { rows, isNamed }: Limit): Promise<Pick<NotRead, 'total' | 'examples'>> {
  const total = await database.count(rows);
  if (total === 0 || !isNamed) return { total, examples: [] };
  const examples = await database.texts(`select distinct label from ${rows} order by all limit ${MOST_EXAMPLES}`);
  return { total, examples: examples.map((example) => example.replace(/\s+/g, ' ')) };
}

/** The connection comes from `inTimetable`, and the format has been written on it: the writer's tables are read too. */
export async function notReadIn(database: Database, format: OutputFormatName): Promise<NotRead[]> {
  await prepare(database);
  const found: NotRead[] = [];
  for (const limit of LIMITS) {
    const planners = PLANNERS.filter((planner) => limit.formats[planner]?.includes(format));
    if (planners.length === 0) continue;
    const rows = await rowsPast(database, limit);
    if (rows.total > 0) found.push(...planners.map((planner) => ({ planner, what: limit.what, ...rows })));
  }
  return PLANNERS.flatMap((name) => found.filter(({ planner }) => planner === name));
}
