import { existsSync } from 'node:fs';
import { elapsed, figure } from '../base/wording.js';
import { readLedger } from '../pipeline/ledger.js';
import { factsOf } from '../pipeline/stage.js';
import { type WorkspaceStatus, workspaceStatus } from '../pipeline/status.js';
import { FILES, Workspace } from '../pipeline/workspace.js';
import { lastPublications, type Publication } from '../stages/publish/publications.js';
import { stagesOf } from '../stages/stages.js';
import { validate } from '../stages/validate/stage.js';
import type { WorkspaceArguments } from './options.js';
import { settingsOf } from './settings.js';
import { columns, paint, print, printJson } from './text/terminal.js';
import { verdictOf } from './text/verdict.js';
import { unrepeatedSettings } from './unrepeated.js';

interface StageLine {
  name: string;
  state: string;
  reason?: string;
  rowsIn?: number;
  rowsOut?: number;
  milliseconds?: number;
  finishedAt?: string;
}

/** The stages of a run in progress are shown as that run has them, and the others as the workspace has. */
function stageLines({ states, lastRun }: WorkspaceStatus): StageLine[] {
  const running = lastRun?.outcome === 'running' ? lastRun : undefined;
  return states.map(({ stage: { name }, state, reason, record }): StageLine => {
    if (running?.stage?.name === name)
      return { name, state: 'running', milliseconds: Date.now() - Date.parse(running.stage.startedAt) };
    const isPlanned = running?.planned.includes(name);
    const { rowsIn, rowsOut, milliseconds, finishedAt } = (isPlanned ? running?.finished[name] : record) ?? {};
    const standing = isPlanned ? { state: finishedAt ? 'done' : 'waiting' } : { state, reason };
    return { name, ...standing, rowsIn, rowsOut, milliseconds, finishedAt };
  });
}

const moment = (instant: string): string => `${instant.slice(0, 19).replace('T', ' ')} UTC`;

function table(lines: StageLine[]): string[] {
  const optional = <Value>(value: Value | undefined, show: (value: Value) => string): string =>
    value === undefined ? '' : show(value);
  const rows = lines.map((line) => [
    line.name,
    paint(line.state === 'current' || line.state === 'done' ? 'green' : 'yellow', line.state),
    optional(line.rowsIn, figure),
    optional(line.rowsOut, figure),
    optional(line.milliseconds, elapsed),
    optional(line.finishedAt, moment),
    line.reason ?? '',
  ]);
  return columns([['Stage', 'State', 'In', 'Out', 'Time', 'Finished', ''], ...rows], 'llrrr');
}

function lastRunLines({ lastRun }: WorkspaceStatus): string[] {
  if (!lastRun || lastRun.outcome === 'succeeded') return [];
  if (lastRun.outcome === 'running')
    return [`A run has been going since ${moment(lastRun.startedAt)}. The workspace changes when it succeeds.`];
  const what = lastRun.outcome === 'killed' ? 'was killed' : 'failed';
  const line = `The last run, of ${moment(lastRun.startedAt)}, ${what} in ${lastRun.stage?.name} and changed nothing.`;
  return [paint('red', line), ...(lastRun.error ? [lastRun.error] : [])];
}

function publicationLine({ location, uploadedAt, isComplete }: Publication): string {
  const line = `Last published as ${location}, at ${moment(uploadedAt)}.`;
  return isComplete ? line : paint('red', `${line} Marduk has not been notified: run "rutefly publish".`);
}

export async function status(args: WorkspaceArguments): Promise<void> {
  const workspace = new Workspace(args.work);
  const given = await settingsOf(args);
  const found = await workspaceStatus(await stagesOf(workspace), workspace, given);
  const stages = stageLines(found);
  const state = found.records.write ? 'current' : existsSync(workspace.path(FILES.delivery)) ? 'stale' : undefined;
  const delivery =
    state === undefined
      ? null
      : { path: workspace.path(FILES.delivery), state, validation: factsOf(validate, found.records) ?? null };
  const warnings = Object.values(found.records).flatMap((record) => record?.warnings ?? []);
  const [published = null] = await readLedger(workspace.ledger, (ledger) => lastPublications(ledger, 1));
  if (args.json)
    return printJson({
      stages,
      delivery,
      warnings,
      published,
      lastRun: found.lastRun ? { ...found.lastRun, finished: undefined } : null,
    });

  const verdict = delivery?.validation ? verdictOf(delivery.validation) : 'It has not been validated as things stand.';
  const left = await unrepeatedSettings(workspace, given);
  const standing = !delivery
    ? existsSync(workspace.deliveries)
      ? `${args.work} is a backfill's: "rutefly backfill ARCHIVE --dry-run" shows its state.`
      : `${args.work} has no delivery yet.`
    : state === 'current'
      ? `${delivery.path} is current. ${verdict}`
      : paint(
          'yellow',
          `${delivery.path} is stale. "rutefly run" brings it up to date${left ? `, if it is given ${left} again` : ''}.`,
        );
  print(
    ...table(stages),
    '',
    ...warnings.map(({ message }) => `${paint('yellow', 'Note:')} ${message}`),
    ...lastRunLines(found),
    standing,
    ...(published ? [publicationLine(published)] : []),
  );
}
