// Adds the verdict on publishing, and what the delivery changes, to the report that the validate stage wrote.
// An `Outlook` has both: the reasons not to publish (refusals), and the differences from the last delivery that went
// out.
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
import type { Refusal } from './refusals.js';

function headlineOf({ refusals, isOut }: Outlook): string {
  if (refusals.length > 0) return 'Publishing is refused';
  return isOut ? 'This delivery has gone out' : 'This delivery can be published';
}

/** A table that opens on a click: a row for each airline, airport or date, and a count for each kind of change. */
function tallies(title: string, rows: Tally[]): Content {
  if (rows.length === 0) return undefined;
  const kinds = kindsIn(rows);
  const counts = kinds.map((kind) => ({ title: kind, cell: (row: Tally) => row[kind] || '', classes: 'number' }));
  const name = { title, cell: (row: Tally) => html`${row.id} <span class="soft">${row.name}</span>` };
  const open = rows.length <= 10 && 'open';
  return html`<details ${open}><summary>${title}</summary>${table(rows, [name, ...counts])}</details>`;
}

/** The dates that only one of the two deliveries has. */
function loneDates(title: string, { dates, journeys }: { dates: string[]; journeys: number }): Content {
  return journeys > 0 && html`<p>${title}: ${listed(dates)}, with ${counted(journeys, 'journey')}.</p>`;
}

function changesOf({ changes }: Outlook): Markup {
  if (!changes) return html`<p class="soft">There is no earlier delivery to compare it with.</p>`;
  const counts = Object.entries({ ...changes.counts, ...changes.detailCounts })
    .map(([kind, count]) => `${count} ${kind}`)
    .join(', ');
  const paragraphs = [
    html`<p>Coming journeys, against the delivery of ${osloMinute(changes.since)} Oslo time: ${counts}.</p>`,
    loneDates('New dates', changes.new.uncovered),
    loneDates('Dates that it no longer has', changes.old.uncovered),
    ...changes.objects.map(
      ({ kind, name, field, before, after }) => html`<p>The ${field} of the ${kind} ${name}: ${before} → ${after}</p>`,
    ),
  ];
  const tables = [
    tallies('By airline', changes.byOperator),
    tallies('By airport', changes.byStop),
    tallies('By date', changes.byDate),
  ];
  return html`${paragraphs}\n${tables}`;
}

function refusalNote({ message, allow }: Refusal): Markup {
  const advice = allow && html` If this is right: <code>--allow ${allow}</code>`;
  return html`<p class="note">${message}${advice}</p>`;
}

const section = (outlook: Outlook): Markup => html`<section id="publishing"><h2>${headlineOf(outlook)}</h2>
<p class="soft">As judged at ${osloMinute(outlook.judgedAt)} Oslo time.</p>
${outlook.refusals.map(refusalNote)}
${outlook.overruled.map(({ message }) => html`<p>Allowed: ${message}</p>`)}
${changesOf(outlook)}</section>`;

/** The section goes just after the page's header. This matches any earlier one too. */
const PLACE_OF_SECTION = /<\/header>(<section id="publishing">.*?<\/section>)?/s;

/**
 * Puts an outlook in the workspace's report, in place of any earlier one. The caller must hold the workspace's lock. A
 * report that is not as the ledger recorded it is left alone.
 */
export function addToReport(workspace: Workspace, ledger: Ledger, outlook: Outlook): void {
  const { contents } = ledger;
  const reports = [FILES.reportHtml, FILES.reportJson];
  const isIntact = (file: WorkspaceFile): boolean =>
    existsSync(workspace.path(file)) && digestFile(workspace.path(file)) === contents.files[file];
  if (!reports.every(isIntact)) return;
  const page = readFileSync(workspace.path(FILES.reportHtml), 'utf8');
  const json = JSON.parse(readFileSync(workspace.path(FILES.reportJson), 'utf8'));

  // The two files are replaced as a run replaces its outputs, so that the ledger's digests stay true after a kill.
  const runId = randomUUID();
  const draft = new Draft(workspace, runId, new Set());
  function rewrite(file: WorkspaceFile, text: string): void {
    writeFileSync(draft.create(file), text, { flush: true });
    contents.files[file] = digestFile(draft.read(file));
  }
  const newPage = page.replace(PLACE_OF_SECTION, () => `</header>${section(outlook).text}`);
  rewrite(FILES.reportHtml, newPage);
  rewrite(FILES.reportJson, `${JSON.stringify({ ...json, publishing: outlook }, null, 2)}\n`);
  ledger.contents = { ...contents, placing: { runId, put: reports, remove: [] } };
  finishPlacing(STAGES, workspace, ledger);
  draft.discard();
}
