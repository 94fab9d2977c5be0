// The parts of the HTML report that let a reader filter the findings. filter-script.js brings them to life, and they
// stay hidden where scripts are forbidden, as on some CI servers.
import { groupBy } from '../../base/grouping.js';
import { type Content, html, type Markup } from '../../base/html/markup.js';
import { counted, figure } from '../../base/wording.js';
import { FINDINGS_CSV } from '../findings/csv.js';
import type { Batch } from '../findings/packed.js';
import type { Report, RuleDetails } from '../report.js';

export const CSV_LINK = html`<a href="${FINDINGS_CSV}">${FINDINGS_CSV}</a>`;

/** What follows a report's address to open it with a filter. */
export const filterAddress = (filter: { rule?: string; file?: string; kind?: string }): string =>
  `#${new URLSearchParams({ ...filter, page: '1' })}`;

export const toneOfRule = ({ expected, severity }: RuleDetails): string => (expected ? 'expected' : severity);

const total = (counts: { count: number }[]): number => counts.reduce((sum, { count }) => sum + count, 0);

function choice(name: string, title: string, any: string, options: [value: string, count: number][]): Content {
  const items = options.map(([value, count]) => html`<option value="${value}">${value} (${figure(count)})</option>`);
  return html`<label>${title}<select name="${name}"><option value="">${any}</option>${items}</select></label>`;
}

function choices({ rules }: Report): Content {
  const byFile = groupBy(
    rules.flatMap((rule) => Object.entries(rule.byFile).map(([file, count]) => ({ file, count }))),
    ({ file }) => file,
  );
  const files = [...byFile].map(([file, counts]): [string, number] => [file, total(counts)]);
  const codes = rules.map(({ code, count }): [string, number] => [code, count]);
  const kinds = (['new', 'accepted'] as const)
    .map((kind): [string, number] => [kind, total(rules.map((rule) => ({ count: rule[kind] ?? 0 })))])
    .filter(([, count]) => count > 0);
  files.sort(([a], [b]) => (a < b ? -1 : 1));
  return [
    choice('rule', 'Rule', 'All rules', codes),
    choice('file', 'File', 'All files', files),
    kinds.length > 0 && choice('kind', 'Kind', 'All kinds', kinds),
  ];
}

/** Names the rules that have more findings than the page has room for. */
function shortfall({ rules }: Report, batches: Batch[]): Content {
  const byCode = groupBy(batches, ({ code }) => code);
  const parts = rules.flatMap(({ code, count }) => {
    const packed = total(byCode.get(code) ?? []);
    return packed < count ? `the first ${figure(packed)} of the ${figure(count)} findings of ${code}` : [];
  });
  return (
    parts.length > 0 &&
    html`<p class="note">The filter searches only ${parts.join(', and ')}. Every finding is in ${CSV_LINK}.</p>`
  );
}

export function filterForm(report: Report, batches: Batch[]): Markup {
  const all = counted(total(report.rules), 'finding');
  return html`<div id="filter" role="search" hidden>
<div class="fields">${choices(report)}<label>Text<input name="text" type="search" placeholder="An id, or words"></label></div>
${shortfall(report, batches)}
<p><span id="matches" role="status"></span> <a id="list-all" href="${filterAddress({})}">List all ${all}</a>
<a id="clear" href="#page=" hidden>Clear the filter</a></p>
</div>
<div id="filtered" hidden><div id="about-rule"></div><div id="rows"></div>
<nav id="pager" aria-label="Pages"><button id="previous">Previous</button>
<label>Page <input name="page" type="number" min="1"> of <span id="last-page"></span></label>
<button id="next">Next</button></nav></div>`;
}

/** The findings as data, in the order of the report's rules. A browser does not run these elements. */
export function packedFindings({ rules }: Report, batches: Batch[]): Content {
  const byCode = groupBy(batches, ({ code }) => code);
  const elementOf = ({ code, count, data }: Batch): Markup =>
    html`<script type="text/plain" data-rule="${code}" data-count="${count}">${data}</script>\n`;
  return rules.map(({ code }) => byCode.get(code)?.map(elementOf));
}
