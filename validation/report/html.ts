import { type Content, html, type Markup } from '../../base/html/markup.js';
import { AVINOR_CREDIT, page } from '../../base/html/page.js';
import { counted, figure } from '../../base/wording.js';
import type { Finding } from '../findings.js';
import type { RaisedRule, Report } from '../report.js';
import { isError } from '../severity.js';
import { type Overview, overviewSections } from './overview.js';
import { checksMade, headline, tally } from './verdict.js';

const SHOWN_AT_FIRST = 3;

function excerptOf({ excerpt, line }: Finding): Content {
  if (!excerpt) return undefined;
  const indent = Math.min(...excerpt.lines.map((text) => text.search(/\S/)).filter((column) => column >= 0));
  const lines = excerpt.lines.map((text, index) => {
    const numbered = html`<i>${excerpt.firstLine + index}</i>${text.slice(indent)}`;
    return excerpt.firstLine + index === line ? html`<mark>${numbered}</mark>` : html`<span>${numbered}</span>`;
  });
  return html`<pre>${lines}</pre>`;
}

const findingOf = (finding: Finding, rule: RaisedRule): Markup => html`<div class="finding">
${finding.message !== rule.fault && html`<p>${finding.message}</p>`}
${finding.file && html`<p class="soft"><code>${finding.file}:${finding.line}</code>${finding.objectId && html` in <code>${finding.objectId}</code>`}</p>`}
${excerptOf(finding)}</div>`;

function ruleOf(rule: RaisedRule, report: Report): Markup {
  const findings = report.findings.filter(({ code }) => code === rule.code).map((finding) => findingOf(finding, rule));
  const tone = rule.expected ? 'expected' : rule.severity;
  const more = findings.slice(SHOWN_AT_FIRST);
  const capped = rule.count > findings.length && `, of ${figure(rule.count)} in all`;
  return html`<details class="${tone}" ${isError(rule.severity) && !rule.expected && 'open'}>
<summary><span class="badge">${figure(rule.count)} × ${tone}</span> ${rule.fault} <code class="soft">${rule.code}</code></summary>
<p><b>${rule.expected ? 'Why it is expected:' : 'What to do:'}</b> ${rule.expected ?? rule.fix}</p>
${findings.slice(0, SHOWN_AT_FIRST)}
${more.length > 0 && html`<details><summary>${more.length} more${capped}</summary>${more}</details>`}
</details>`;
}

/** The report as one file that works offline. */
export function reportHtml(report: Report, overview?: Overview): string {
  const tone = report.valid ? 'good' : report.errors > 0 ? 'error' : 'warning';
  const gaps = report.notChecked.filter(({ applies }) => applies);
  const unused = report.notChecked.filter(({ applies }) => !applies).map(({ what }) => what.toLowerCase());
  return page(
    `${headline(report)}: ${report.delivery}`,
    html`<header class="${tone}">
<h1>${headline(report)}</h1>
<p><b>${tally(report)}</b> in ${report.delivery} (${counted(report.files, 'file')}, codespace ${report.codespace ?? 'unknown'}${overview?.isSynthetic && ', synthetic data'}).</p>
<p class="soft">${checksMade(report)} <a href="#not-checked">Some things were not checked.</a></p>
${overview && overview.ownSql.length > 0 && html`<p class="note">Made with your own SQL: ${overview.ownSql.join(', ')}.</p>`}${overview?.notes.map((note) => html`<p class="note">${note}</p>`)}
</header>
<section><h2>Findings</h2>${report.rules.length === 0 ? html`<p>None.</p>` : report.rules.map((rule) => ruleOf(rule, report))}</section>
${overview && overviewSections(overview)}
<section id="not-checked"><h2>Not checked</h2>
${gaps.map(({ what, why }) => html`<p><b>${what}.</b> ${why}</p>`)}
${unused.length > 0 && html`<p class="soft">rutefly has no rules for these, nor does the delivery use them: ${unused.join(', ')}.</p>`}
</section>
<footer>Made by rutefly.${overview?.isFromAvinor && !overview.isSynthetic && html` ${AVINOR_CREDIT}.`}</footer>`,
  );
}
