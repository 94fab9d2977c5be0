import { type Content, html, type Markup } from '../../base/html/markup.js';
import { page } from '../../base/html/page.js';
import { counted } from '../../base/wording.js';
import { AVINOR_CREDIT } from '../../formats/avinor/credit.js';
import { isFailure } from '../../pipeline/data-tests.js';
import type { Report } from '../report.js';
import { findingSections } from './findings.js';
import { inputLine, type Overview, overviewSections } from './overview.js';
import { testsSection } from './tests.js';
import { checksMade, headline, tally, toneOf } from './verdict.js';

/** What a report says before its verdict, in a workspace that publishes: whether the night reached travellers. */
export interface Lead {
  title: string;
  tone: 'good' | 'warning' | 'error';
  /** The lines under the title. */
  first: Markup;
  section: Content;
  /** The keys that report.json starts with. */
  json: object;
}

function titleOf(report: Report, overview?: Overview): string {
  const failed = overview?.tests.filter(isFailure).length ?? 0;
  return failed > 0 ? `${counted(failed, 'test')} failed. ${headline(report)} as NeTEx` : headline(report);
}

function headerOf(report: Report, overview?: Overview, lead?: Lead): Markup {
  const title = titleOf(report, overview);
  const codespace = report.codespace && `, codespace ${report.codespace}`;
  const synthetic = overview?.isSynthetic && ', synthetic data';
  const gaps = report.notChecked.length > 0 && html`<a href="#not-checked">Some things were not checked.</a>`;
  const ownSql = overview?.ownSql ?? [];
  const ownSqlNote = ownSql.length > 0 && html`<p class="note">Made with your own SQL: ${ownSql.join(', ')}.</p>`;
  const notes = [...report.notes, ...(overview?.notes ?? [])];
  return html`<header class="${overview?.tests.some(isFailure) ? 'error' : toneOf(report)}">
${lead ? html`<h2>Validation: ${title}</h2>` : html`<h1>${title}</h1>`}
<p><b>${tally(report)}</b> in ${report.delivery} (${counted(report.files, 'file')}${codespace}${synthetic}).</p>
${overview && inputLine(overview)}
<p class="soft">${checksMade(report)} ${gaps}</p>
${ownSqlNote}${notes.map((note) => html`<p class="note">${note}</p>`)}
</header>`;
}

function notCheckedSection({ notChecked }: Report): Content {
  const items = notChecked.map(({ what, why }) => html`<p><b>${what}.</b> ${why}</p>`);
  return items.length > 0 && html`<section id="not-checked"><h2>Not checked</h2>${items}</section>`;
}

/**
 * A validation report as one HTML file that works offline. Only a run of the pipeline has an `overview`, which tells
 * what input the delivery was made from and what became of it.
 */
export function reportHtml(report: Report, overview?: Overview, lead?: Lead): string {
  const { otherKind } = report;
  const head = lead && html`<header id="night" class="${lead.tone}"><h1>${lead.title}</h1>\n${lead.first}</header>`;
  return page(
    `${lead?.title ?? titleOf(report, overview)}: ${report.delivery}`,
    html`${head}${lead?.section}${otherKind && html`<p class="notice">${otherKind.message}</p>`}${headerOf(report, overview, lead)}
${testsSection(overview?.tests ?? [])}${findingSections(report)}
${overview && overviewSections(overview)}
${notCheckedSection(report)}
<footer>Made by rutefly.${overview?.isFromAvinor && !overview.isSynthetic && html` ${AVINOR_CREDIT}.`}</footer>`,
  );
}
