// The sections of the HTML report that show the findings: by rule, by file, and against a baseline.
import { groupBy } from '../../base/grouping.js';
import { type Content, html, type Markup } from '../../base/html/markup.js';
import { table } from '../../base/html/page.js';
import { counted, figure, listed } from '../../base/wording.js';
import { type Finding, placeOfFinding } from '../findings/finding.js';
import type { Batch } from '../findings/packed.js';
import type { Comparison, Report, RuleDetails } from '../report.js';
import { isError } from '../severity.js';
import { CSV_LINK, filterAddress, filterForm, toneOfRule } from './filter.js';
import { comparedLine, lessChecked } from './verdict.js';

const SHOWN_AT_FIRST = 3;
const MOST_FILES = 50;

function excerptOf({ excerpt, line }: Finding): Content {
  if (!excerpt) return undefined;
  const indent = Math.min(...excerpt.lines.map((text) => text.search(/\S/)).filter((column) => column >= 0));
  const lines = excerpt.lines.map((text, index) => {
    const numbered = html`<i>${excerpt.firstLine + index}</i>${text.slice(indent).replaceAll('\t', '  ')}`;
    return excerpt.firstLine + index === line ? html`<mark>${numbered}</mark>` : html`<span>${numbered}</span>`;
  });
  return html`<pre>${lines}</pre>`;
}

function placeOf(finding: Finding): Markup {
  const file = finding.file && html`<code>${placeOfFinding(finding)}</code>`;
  const object = finding.objectId && html` in <code>${finding.objectId}</code>`;
  return html`${file}${object}`;
}

const findingOf = (finding: Finding): Markup => html`<div class="finding" data-place="${placeOfFinding(finding)}">
<p class="soft">${finding.isNew && html`<span class="badge">new</span> `}${placeOf(finding)}</p>
${finding.accepted && html`<p><b>Accepted:</b> ${finding.accepted}</p>`}${excerptOf(finding)}</div>`;

/** Shows the first items, and folds the rest away under a summary. */
function folded(items: Markup[], shown: number, summary: (rest: number) => string): Markup {
  const rest = items.slice(shown);
  const fold = rest.length > 0 && html`<details><summary>${summary(rest.length)}</summary>${rest}</details>`;
  return html`${items.slice(0, shown)}${fold}`;
}

/** Each message once, with how often it comes and where. The new findings come first, and the accepted ones last. */
function groupsOf(rule: RuleDetails, findings: Finding[]): Markup {
  const rank = ({ isNew, accepted }: Finding): number => (accepted ? 2 : Number(!isNew));
  const counts = new Map(rule.messages.map(({ count, first }) => [first.message, count]));
  // The first finding with each message may or may not be among those that the report lists.
  const listedTexts = new Set(findings.map((finding) => JSON.stringify(finding)));
  const unlisted = rule.messages.map(({ first }) => first).filter((first) => !listedTexts.has(JSON.stringify(first)));
  const order = [...counts.keys()];
  const placeInOrder = ({ message }: Finding): number => (counts.has(message) ? order.indexOf(message) : order.length);
  const all = [...unlisted, ...findings].sort((a, b) => placeInOrder(a) - placeInOrder(b));
  const ranked = all.toSorted((a, b) => rank(a) - rank(b));
  const groups = [...groupBy(ranked, ({ message }) => message)];
  const countOf = ([message, same]: [string, Finding[]]): number => counts.get(message) ?? same.length;
  const items = groups.map(([message, same]) => {
    const count = countOf([message, same]);
    const more = (rest: number): string =>
      count > same.length ? `${rest} more, of ${figure(count)} in all` : `${rest} more`;
    const times = count > 1 && html`<b>${figure(count)} ×</b> `;
    return html`${message !== rule.fault && html`<p class="message">${times}${message}</p>`}
${folded(same.map(findingOf), groups.length > 1 ? 1 : SHOWN_AT_FIRST, more)}`;
  });
  // Only the first messages are kept, so it is the findings that can be counted, and not their different messages.
  const further = groups.slice(0, SHOWN_AT_FIRST).reduce((rest, group) => rest - countOf(group), rule.count);
  const foldedAway = groups.slice(SHOWN_AT_FIRST).reduce((total, [, same]) => total + same.length, 0);
  const summary = `${counted(further, 'more finding')}${foldedAway < further ? `: see ${figure(foldedAway)} of them` : ''}`;
  const address = filterAddress({ rule: rule.code });
  const showAll = html`<a class="show-all" href="${address}" hidden>List all ${figure(rule.count)}.</a>`;
  return html`${folded(items, SHOWN_AT_FIRST, () => summary)}
${all.length < rule.count && html`<p class="soft">${showAll} Every finding is in ${CSV_LINK}.</p>`}`;
}

function ruleOf(rule: RuleDetails, findings: Finding[]): Markup {
  const isAccepted = rule.accepted === rule.count;
  const tone = toneOfRule(rule);
  const files = Object.entries(rule.byFile).sort(([, a], [, b]) => b - a);
  const marks = (['new', 'accepted'] as const).map(
    (kind) => rule[kind] && html` <span class="badge">${figure(rule[kind])} ${kind}</span>`,
  );
  const isOpen = rule.new || (isError(rule.severity) && !isAccepted);
  const badge = html`<span class="badge">${figure(rule.count)} × ${tone}</span>`;
  const fileCounts = files.map(([file, count]) => `${file} (${figure(count)})`);
  return html`<details class="${tone}" data-rule="${rule.code}" ${isOpen && 'open'}>
<summary>${badge}${marks} ${rule.fault} <code class="soft">${rule.code}</code></summary>
<p class="advice"><b>${rule.expected ? 'Why it is expected:' : 'What to do:'}</b> ${rule.expected ?? rule.fix}</p>
${files.length > 1 && html`<p class="soft">In ${counted(files.length, 'file')}: ${listed(fileCounts, 5)}.</p>`}
${groupsOf(rule, findings)}
</details>`;
}

function filesOf({ rules, files }: Report): Content {
  const totals = new Map<string, { file: string; errors: number; warnings: number }>();
  for (const { byFile, severity } of rules.filter((rule) => !rule.expected && rule.severity !== 'info')) {
    for (const [file, count] of Object.entries(byFile)) {
      const total = totals.get(file) ?? { file, errors: 0, warnings: 0 };
      total[isError(severity) ? 'errors' : 'warnings'] += count;
      totals.set(file, total);
    }
  }
  const rows = [...totals.values()].sort((a, b) => b.errors - a.errors || b.warnings - a.warnings);
  if (rows.length === 0 || files < 2) return undefined;
  const summary = html`<summary>Errors or warnings in ${figure(rows.length)} of ${counted(files, 'file')}</summary>`;
  const counts = table(rows.slice(0, MOST_FILES), [
    { title: 'File', cell: ({ file }) => html`<a href="${filterAddress({ file })}"><code>${file}</code></a>` },
    { title: 'Errors', cell: ({ errors }) => errors, classes: 'number' },
    { title: 'Warnings', cell: ({ warnings }) => warnings, classes: 'number' },
  ]);
  const more =
    rows.length > MOST_FILES &&
    html`<p class="soft">Only the files with the most findings are shown. Every finding is in ${CSV_LINK}.</p>`;
  const isOpen = rows.length <= 10;
  return html`<section><h2>By file</h2><details ${isOpen && 'open'}>${summary}${counts}${more}</details></section>`;
}

function comparisonOf(comparison: Comparison): Markup {
  const fixed = [...groupBy(comparison.fixedFindings, ({ code }) => code)].map(([code, findings]) => {
    const badge = html`<span class="badge">${figure(comparison.fixedCounts[code] ?? 0)} × gone</span>`;
    const isCut = findings.length < (comparison.fixedCounts[code] ?? 0);
    const more = isCut && html`<p class="soft">These are the first ${figure(findings.length)}.</p>`;
    const doubt = comparison.doubted[code];
    return html`<details class="${doubt ? 'warning' : 'good'}"><summary>${badge} <code>${code}</code></summary>
${doubt && html`<p class="note">${figure(doubt.count)} of them ${lessChecked(doubt.unchecked)}</p>`}
${findings.map((finding) => html`<p>${finding.message} <span class="soft">${placeOf(finding)}</span></p>`)}${more}</details>`;
  });
  const heading = html`<h2>Compared with the report on ${comparison.delivery}</h2>`;
  const showNew =
    comparison.new > 0 &&
    html` <a class="show-all" href="${filterAddress({ kind: 'new' })}" hidden>List the new ones.</a>`;
  return html`<section>${heading}<p>${comparedLine(comparison)}${showNew}</p>${fixed}</section>`;
}

export function findingSections(report: Report, batches: Batch[]): Markup {
  const byCode = groupBy(report.findings, ({ code }) => code);
  const rules = report.rules.map((rule) => ruleOf(rule, byCode.get(rule.code) ?? []));
  const byRule = html`${batches.length > 0 && filterForm(report, batches)}<div id="by-rule">${rules}</div>
<p class="soft">To use the findings in a spreadsheet, open ${CSV_LINK}.</p>`;
  return html`${report.baseline && comparisonOf(report.baseline)}
<section id="findings"><h2>Findings</h2>${rules.length === 0 ? html`<p>None.</p>` : byRule}</section>
${filesOf(report)}`;
}
