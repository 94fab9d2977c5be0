import { html } from '../../base/html/markup.js';
import { page } from '../../base/html/page.js';
import { counted } from '../../base/wording.js';
import { AVINOR_CREDIT } from '../../formats/avinor/credit.js';
import type { Report } from '../report.js';
import { findingSections } from './findings.js';
import { inputLine, type Overview, overviewSections } from './overview.js';
import { checksMade, headline, tally, toneOf } from './verdict.js';

/** The report as one file that works offline. */
export function reportHtml(report: Report, overview?: Overview): string {
  const { notChecked, otherKind } = report;
  const notes = [...report.notes, ...(overview?.notes ?? [])];
  return page(
    `${headline(report)}: ${report.delivery}`,
    html`${otherKind && html`<p class="notice">${otherKind.message}</p>`}<header class="${toneOf(report)}">
<h1>${headline(report)}</h1>
<p><b>${tally(report)}</b> in ${report.delivery} (${counted(report.files, 'file')}${report.codespace && `, codespace ${report.codespace}`}${overview?.isSynthetic && ', synthetic data'}).</p>
${overview && inputLine(overview)}
<p class="soft">${checksMade(report)} ${notChecked.length > 0 && html`<a href="#not-checked">Some things were not checked.</a>`}</p>
${overview && overview.ownSql.length > 0 && html`<p class="note">Made with your own SQL: ${overview.ownSql.join(', ')}.</p>`}${notes.map((note) => html`<p class="note">${note}</p>`)}
</header>
${findingSections(report)}
${overview && overviewSections(overview)}
${notChecked.length > 0 && html`<section id="not-checked"><h2>Not checked</h2>${notChecked.map(({ what, why }) => html`<p><b>${what}.</b> ${why}</p>`)}</section>`}
<footer>Made by rutefly.${overview?.isFromAvinor && !overview.isSynthetic && html` ${AVINOR_CREDIT}.`}</footer>`,
  );
}
