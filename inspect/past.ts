import { existsSync } from 'node:fs';
import { hasHistory } from '../archive/history/folder.js';
import { badInput } from '../base/failure.js';
import { FILES, type Workspace } from '../pipeline/workspace.js';

/**
 * Whether a command reads the workspace's history, which a backfill makes from an archive of old dumps, in place of the
 * timetable of a run. It does if it is given a date (--as-of), or if the workspace has only a history.
 */
export function isFromHistory(workspace: Workspace, asOf?: string): boolean {
  if (asOf === undefined) return !existsSync(workspace.path(FILES.source)) && hasHistory(workspace.folder);
  if (hasHistory(workspace.folder)) return true;
  throw badInput(
    `${workspace.folder} has no history, so it cannot tell what was known on ${asOf}.\nName a backfill's workspace with --work.`,
  );
}
