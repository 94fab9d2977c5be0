import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { digestFile } from '../../base/digest.js';
import { type Content, html, type Markup } from '../../base/html/markup.js';
import { table } from '../../base/html/page.js';
import { counted, listed } from '../../base/wording.js';
import { osloMinute } from '../../formats/avinor/flights.js';
import { Draft } from '../../pipeline/draft.js';
import type { Ledger } from '../../pipeline/ledger.js';
import { finishPlacing } from '../../pipeline/placing.js';
import { FILES, type Workspace, type WorkspaceFile } from '../../pipeline/workspace.js';
import { kindsIn, type Tally } from '../../timetable/compare/difference.js';
import { STAGES } from '../stages.js';
import type { Outlook } from './changes.js';

function headlineOf({ refusals, isOut }: Outlook): string {
  if (refusals.length > 0) return 'Publishing is refused';
  return isOut ? 'This delivery has gone out' : 'This delivery can be published';
}

function tallies(title: string, rows: Tally[]): Content {
  const kinds = kindsIn(rows);
  const counts = kinds.map((kind) => ({ title: kind, cell: (row: Tally) => row[kind] || '', classes: 'number' }));
  const name = { title, cell: (row: Tally) => html`${row.id} <span class="soft">${row.name}</span>` };
  return (
    rows.length > 0 &&
    html`<details ${rows.length <= 10 && 'open'}><summary>${title}</summary>${table(rows, [name, ...counts])}</details>`
  );
}

function changesOf({ changes }: Outlook): Markup {
  if (!changes) return html`<p class="soft">There is no earlier delivery to compare it with.</p>`;
  const counts = Object.entries({ ...changes.counts, ...changes.detailCounts }).map(
    ([kind, count]) => `${count} ${kind}`,
  );
  const lone = (
    [
      ['New dates', changes.new],
      ['Dates that it no longer has', changes.old],
    ] as const
  ).map(
    ([title, { uncovered }]) =>
      uncovered.journeys > 0 &&
      html`<p>${title}: ${listed(uncovered.dates)}, with ${counted(uncovered.journeys, 'journey')}.</p>`,
  );
  const objects = changes.objects.map(
    ({ kind, name, field, before, after }) => html`<p>The ${field} of the ${kind} ${name}: ${before} → ${after}</p>`,
  );
  return html`<p>Coming journeys, against the delivery of ${osloMinute(changes.since)} Oslo time: ${counts.join(', ')}.</p>${lone}${objects}
${tallies('By airline', changes.byOperator)}${tallies('By airport', changes.byStop)}${tallies('By date', changes.byDate)}`;
}

const section = (outlook: Outlook): Markup => html`<section id="publishing"><h2>${headlineOf(outlook)}</h2>
<p class="soft">As judged at ${osloMinute(outlook.judgedAt)} Oslo time.</p>
${outlook.refusals.map(({ message, allow }) => html`<p class="note">${message}${allow && html` If this is right: <code>--allow ${allow}</code>`}</p>`)}
${outlook.overruled.map(({ message }) => html`<p>Allowed: ${message}</p>`)}
${changesOf(outlook)}</section>`;

/** Puts an outlook in the workspace's report, in place of any earlier one. The caller has the claim. */
export function addToReport(workspace: Workspace, ledger: Ledger, outlook: Outlook): void {
  const { contents } = ledger;
  const reports = [FILES.reportHtml, FILES.reportJson];
  const isIntact = (file: WorkspaceFile): boolean =>
    existsSync(workspace.path(file)) && digestFile(workspace.path(file)) === contents.files[file];
  if (!reports.every(isIntact)) return;
  const [page = '', json = ''] = reports.map((file) => readFileSync(workspace.path(file), 'utf8'));
  const runId = randomUUID();
  const draft = new Draft(workspace, runId, new Set());
  const texts = [
    page.replace(/<\/header>(<section id="publishing">.*?<\/section>)?/s, () => `</header>${section(outlook).text}`),
    `${JSON.stringify({ ...JSON.parse(json), publishing: outlook }, null, 2)}\n`,
  ];
  for (const [index, file] of reports.entries()) {
    writeFileSync(draft.create(file), texts[index] ?? '', { flush: true });
    contents.files[file] = digestFile(draft.read(file));
  }
  ledger.contents = { ...contents, placing: { runId, put: reports, remove: [] } };
  finishPlacing(STAGES, workspace, ledger);
  draft.discard();
}
