// The export to PostgreSQL. It is a module of its own, so that other exports need not load PostgreSQL's client.
import { hasHistory } from '../archive/history/folder.js';
import { historyLoad } from '../archive/history/postgres.js';
import type { Database } from '../base/database.js';
import { badInput } from '../base/failure.js';
import { listed } from '../base/wording.js';
import { type Destination, type Load, load } from '../formats/postgres/load.js';
import { ownTables } from '../formats/postgres/own.js';
import { parametersOf } from '../formats/postgres/parameters.js';
import { timetableLoad } from '../formats/postgres/timetable.js';
import type { Invocation } from '../pipeline/invocation.js';
import { LogFiles } from '../realtime/log-files.js';
import { logLoad } from '../realtime/postgres.js';

export function destinationOf(address: string, schema = 'rutefly'): Destination {
  // This refuses a wrong address before any work is done.
  parametersOf(address);
  if (!/^[a-z_][a-z0-9_]{0,62}$/i.test(schema))
    throw badInput(`--schema must be letters, digits and underscores, not "${schema}".`);
  // PostgreSQL reads a name that is typed without quotes in lower case.
  return { address, schema: schema.toLowerCase() };
}

/**
 * Sends PostgreSQL the workspace's history of dumps and its log of real-time observations, which must be attached if it
 * has them. With `hasTimetable` it also sends the connection's timetable, and the user's own tables if their store is
 * attached. Gives the rows sent to each table.
 */
export async function loadPostgres(
  database: Database,
  invocation: Invocation,
  destination: Destination,
  hasTimetable: boolean,
): Promise<Record<string, number>> {
  const { workspace, observer, signal } = invocation;
  const parts: Load[] = [];
  if (hasTimetable) parts.push(timetableLoad(), { replaced: await ownTables(database), growing: [], views: [] });
  if (hasHistory(workspace.folder)) parts.push(await historyLoad(database, observer?.warn));
  if (new LogFiles(workspace.observations).exists) parts.push(await logLoad(database));
  const onOwnDropped = (names: string[]): void =>
    observer?.warn?.(`Dropped ${listed(names)} from PostgreSQL, since this export has no such table of yours.`);
  // A `replaced` table is sent whole each time, and a `growing` one gets only its new rows.
  const all = {
    replaced: parts.flatMap(({ replaced }) => replaced),
    growing: parts.flatMap(({ growing }) => growing),
    views: parts.flatMap(({ views }) => views),
    // Own tables are made from a timetable, so they stay in the schema as long as that does.
    ...(hasTimetable && { onOwnDropped }),
  };
  return load(database, destination, all, (text) => observer?.progress?.(text), signal);
}
