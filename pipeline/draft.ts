// A run writes its files in a draft, which is a folder of its own inside the workspace. If the run succeeds, `place`
// moves them to their real places. If it fails, they can be kept in the workspace's folder failed/.
import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
} from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { FILES, isReport, isStore, type Workspace, type WorkspaceFile } from './workspace.js';

const copy = (from: string, to: string): void => copyFileSync(from, to, constants.COPYFILE_FICLONE);

/** Makes sure that a file would survive a power cut. */
export async function flush(path: string): Promise<void> {
  const file = await open(path, 'r+');
  await file.sync().finally(() => file.close());
}

/** Removes what a failed run left, and nothing else: a user may have a folder of that name too. */
export function clearFailed({ failed }: Workspace): void {
  if (!statSync(failed, { throwIfNoEntry: false })?.isDirectory()) return;
  for (const file of Object.values(FILES)) rmSync(join(failed, file), { force: true });
  for (const folder of [join(failed, 'out'), failed])
    if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}

/** The files of a run in progress. Until the run succeeds, the workspace's own stay untouched. */
export class Draft {
  readonly folder: string;
  readonly written = new Set<WorkspaceFile>();

  constructor(
    readonly workspace: Workspace,
    runId: string,
    /** The workspace's files that this run builds on. */
    private readonly usable: Set<WorkspaceFile>,
  ) {
    this.folder = join(workspace.drafts, runId);
    mkdirSync(join(this.folder, 'out'), { recursive: true });
  }

  has(file: WorkspaceFile): boolean {
    return this.written.has(file) || this.usable.has(file);
  }

  /** Makes the run start a file afresh, and not build on the workspace's. */
  forget(file: WorkspaceFile): void {
    this.usable.delete(file);
  }

  /** Where the newest version of a file is. */
  read(file: WorkspaceFile): string {
    return this.written.has(file) ? join(this.folder, file) : this.workspace.path(file);
  }

  /** Where to write a file anew. */
  create(file: WorkspaceFile): string {
    this.written.add(file);
    return this.read(file);
  }

  /** Copies a file into the draft, unless it is there, and gives the place where it can be changed. */
  edit(file: WorkspaceFile): string {
    if (!this.written.has(file)) copy(this.read(file), this.create(file));
    return this.read(file);
  }

  /** Keeps what the run made in failed/, with the stores that it read, so that it can be queried. */
  keepAsFailed(): void {
    if (this.written.size === 0) return;
    for (const store of Object.values(FILES).filter(isStore)) if (this.has(store)) this.edit(store);
    clearFailed(this.workspace);
    for (const file of [...this.written].filter((name) => existsSync(this.read(name)))) {
      mkdirSync(dirname(join(this.workspace.failed, file)), { recursive: true });
      renameSync(this.read(file), join(this.workspace.failed, file));
    }
  }

  discard(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** The files that a finished run is to move into the workspace, and those that it is to remove from there. */
export interface Placing {
  runId: string;
  put: WorkspaceFile[];
  remove: WorkspaceFile[];
}

/**
 * Moves a finished run's files into the workspace. It is safe to repeat, so the next run can finish it after a kill.
 */
export function place(workspace: Workspace, placing: Placing): void {
  for (const file of placing.remove) rmSync(workspace.path(file), { force: true });
  const drafted = (file: WorkspaceFile): string => join(workspace.drafts, placing.runId, file);
  const waiting = placing.put.filter((file) => existsSync(drafted(file)));
  // Not even for a moment may an old report stand beside a new delivery.
  for (const file of waiting.includes(FILES.delivery) ? waiting.filter(isReport) : [])
    rmSync(workspace.path(file), { force: true });
  for (const file of waiting) {
    mkdirSync(dirname(workspace.path(file)), { recursive: true });
    renameSync(drafted(file), workspace.path(file));
  }
}
