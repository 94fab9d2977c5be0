import { existsSync } from 'node:fs';
import { hasHistory } from '../archive/history/folder.js';
import { badInput } from '../base/failure.js';
import { FILES, type Workspace } from '../pipeline/workspace.js';

/** Whether a workspace is to be answered from its history: when a date is given, or it has no stores. */
export function isFromHistory(workspace: Workspace, asOf?: string): boolean {
  if (asOf === undefined) return !existsSync(workspace.path(FILES.source)) && hasHistory(workspace.folder);
  if (hasHistory(workspace.folder)) return true;
  throw badInput(
    `${workspace.folder} has no history to tell what was known on ${asOf}.\nName a backfill's workspace with --work.`,
  );
}
