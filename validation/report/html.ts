import { type Content, html, type Markup } from '../../base/html/markup.js';
import { asset, page } from '../../base/html/page.js';
import { counted } from '../../base/wording.js';
import { AVINOR_CREDIT } from '../../formats/avinor/credit.js';
import { isFailure } from '../../pipeline/data-tests.js';
import type { Batch } from '../findings/packed.js';
import type { Report } from '../report.js';
import { packedFindings } from './filter.js';
import { findingSections } from './findings.js';
import { inputLine, type Overview, overviewSections, totalsSection } from './overview.js';
import { testsSection } from './tests.js';
import { checksMade, headline, tally, toneOf } from './verdict.js';

export const MADE_BY = 'Made by rutefly.';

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

/** What a report's page shows. */
export interface PageContent {
  report: Report;
  /** The findings for the filter. Without them, the page has no filter. */
  batches?: Batch[];
  /** Only a run of the pipeline has one. It tells what input the delivery was made from, and what became of it. */
  overview?: Overview;
  lead?: Lead;
  /** For one of many deliveries, the address of the page about them all. */
  index?: string;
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

/** A validation report as one HTML file that works offline. */
export function reportHtml({ report, batches = [], overview, lead, index }: PageContent): string {
  const { otherKind } = report;
  const head = lead && html`<header id="night" class="${lead.tone}"><h1>${lead.title}</h1>\n${lead.first}</header>`;
  const back = index && html`<nav><p><a href="${index}">All deliveries</a></p></nav>`;
  return page(
    `${lead?.title ?? titleOf(report, overview)}: ${report.delivery}`,
    html`${back}${head}${lead?.section}${otherKind && html`<p class="notice">${otherKind.message}</p>`}${headerOf(report, overview, lead)}
${overview && totalsSection(overview)}${testsSection(overview?.tests ?? [])}${findingSections(report, batches)}
${overview && overviewSections(overview)}
${notCheckedSection(report)}
<footer>${MADE_BY}${overview?.isFromAvinor && !overview.isSynthetic && html` ${AVINOR_CREDIT}.`}</footer>
${packedFindings(report, batches)}`,
    batches.length > 0 ? asset('validation/report/filter-script.js') : undefined,
  );
}
