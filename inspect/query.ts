import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { attachHistory } from '../archive/history/history.js';
import { Database } from '../base/database.js';
import { badInput } from '../base/failure.js';
import { attachStore } from '../pipeline/stores.js';
import { FILES, type Workspace } from '../pipeline/workspace.js';
import { attachObservations } from '../realtime/views.js';

/** A database with all that a workspace has to query, none of which it can change. */
export async function openForQueries(workspace: Workspace): Promise<Database> {
  const database = await Database.open({ temp_directory: join(tmpdir(), `rutefly-${process.pid}`) });
  const stores = (['target', 'source'] as const).filter((store) => existsSync(workspace.path(FILES[store])));
  for (const store of stores) await attachStore(database, store, workspace.path(FILES[store]));
  const hasHistory = await attachHistory(database, workspace.folder);
  const hasLog = await attachObservations(database, workspace);
  if (stores.length === 0 && !hasHistory && !hasLog)
    throw badInput(
      `${workspace.folder} has nothing to query.\nRun "rutefly run DUMP", or name another workspace with --work.`,
    );
  await database.run(`set search_path = '${['memory', ...stores].map((store) => `${store}.main`)}'`);
  return database;
}

/** The query alone, ready to stand in brackets. Anything but one statement that reads is refused. */
export async function readingQuery(database: Database, text: string): Promise<string> {
  const query = text.replace(/;(\s|;|--[^\n]*)*$/, '');
  const start = query.replace(/^(\s|\(|--[^\n]*|\/\*.*?\*\/)*/s, '');
  if (
    /^(insert|update|delete|merge|truncate|create|drop|alter|copy|export|attach|detach|install|load|set|call|pragma|checkpoint)\b/i.test(
      start,
    )
  ) {
    throw badInput(
      'sql only reads: the stores cannot be changed.\nTo correct source rows, use the setting fixes; to save a result, --out.',
    );
  }
  // Parsed as typed first, so that an error quotes the user's own text.
  await database.connection.extractStatements(query);
  return query;
}
