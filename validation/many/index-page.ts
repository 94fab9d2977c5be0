// index.html, the page about many deliveries: what has changed, the rules that fail most, and the ranking.
import { groupBy } from '../../base/grouping.js';
import { type Content, html, type Markup } from '../../base/html/markup.js';
import { type Column, meter, page, table } from '../../base/html/page.js';
import { counted, figure } from '../../base/wording.js';
import { endingOf } from '../report/end-note.js';
import { filterAddress } from '../report/filter.js';
import { MADE_BY } from '../report/html.js';
import { tally } from '../report/verdict.js';
import { isError } from '../severity.js';
import type { Change, DeliveryResult, ManyReport, RuleTotal } from './result.js';
import { INDEX_FILES } from './stored-index.js';
import {
  CHANGE_WORDS,
  changesLine,
  checksLines,
  deliveriesCounted,
  findingsIn,
  reasonOf,
  restOf,
  titleOf,
  toneOfDelivery,
  verdictOf,
} from './wording.js';

const RULES_AT_FIRST = 8;
const TONES: Partial<Record<Change, string>> = { worse: 'error', better: 'good', mixed: 'warning' };

/** A delivery's name, as a link to its report if it has one. */
function linkTo({ name, report }: DeliveryResult, filter = ''): Markup {
  const folder = report?.split('/').map(encodeURIComponent).join('/');
  return folder ? html`<a href="${folder}/report.html${filter}">${name}</a>` : html`${name}`;
}

const timeOf = (instant: string): string => `${instant.slice(0, 16).replace('T', ' ')} UTC`;

function headerOf(index: ManyReport): Markup {
  const lines = checksLines(index).map((line) => html`<p class="soft">${line}</p>`);
  const hasGaps = index.deliveries.some(({ validation }) => validation?.notChecked.length);
  const gaps = hasGaps && html` <a href="#not-checked">Some things were not checked.</a>`;
  return html`<header class="${index.passed ? 'good' : 'error'}"><h1>${titleOf(index)}</h1>
<p><b>${restOf(index)}</b> The check began on ${timeOf(index.checkedAt)}.${gaps}</p>
${lines}${index.notes.map((note) => html`<p class="note">${note}</p>`)}</header>`;
}

function changesOf({ baseline, deliveries }: ManyReport): Content {
  if (!baseline) return undefined;
  const byChange = groupBy(deliveries, (delivery) => delivery.baseline?.change);
  const itemOf = (delivery: DeliveryResult): Markup => {
    const filter = delivery.baseline?.new ? filterAddress({ kind: 'new' }) : '';
    const reason = delivery.baseline && reasonOf(delivery.baseline);
    return html`<p>${linkTo(delivery, filter)}${reason && html`<span class="soft">: ${reason}</span>`}</p>`;
  };
  const fold = (title: string, items: Markup[], tone = 'info', isOpen = false): Content =>
    items.length > 0 &&
    html`<details class="${tone}" ${isOpen && 'open'}><summary><span class="badge">${figure(items.length)} ${title}</span></summary>
<div class="long">${items}</div></details>`;
  const folds = (['worse', 'better', 'mixed', 'new', 'uncompared'] as const).map((change) =>
    fold(
      CHANGE_WORDS[change],
      byChange.get(change)?.map(itemOf) ?? [],
      TONES[change],
      change === 'worse' || change === 'better',
    ),
  );
  const missing = baseline.missing.map((name) => html`<p>${name}</p>`);
  return html`<section id="changes"><h2>Compared with the check of ${timeOf(baseline.checkedAt)}</h2>
<p>${changesLine(baseline)}</p>${folds}${fold('not given this time', missing, 'warning')}</section>`;
}

function rulesOf({ rules, deliveries, counts }: ManyReport): Markup {
  const raised = deliveries.flatMap((delivery) =>
    (delivery.validation?.rules ?? []).filter(({ expected }) => !expected).map((rule) => ({ delivery, ...rule })),
  );
  const byRule = groupBy(raised, ({ severity, code }) => `${severity} ${code}`);
  const ruleOf = ({ code, severity, fault, fix, ...totals }: RuleTotal): Markup => {
    const links = (byRule.get(`${severity} ${code}`) ?? [])
      .sort((a, b) => b.count - a.count)
      .map(({ delivery, count }) => html`<p>${linkTo(delivery, filterAddress({ rule: code }))} (${figure(count)})</p>`);
    return html`<details class="${severity}" data-rule="${code}"><summary><span class="badge">${severity}</span> ${fault} <code class="soft">${code}</code>
<span class="share">${meter(totals.deliveries / counts.deliveries)}<span class="soft">${findingsIn(totals.findings, totals.deliveries)}</span></span></summary>
<p><b>What to do:</b> ${fix}</p><div class="long">${links}</div></details>`;
  };
  const items = rules.map(ruleOf);
  const rest = items.slice(RULES_AT_FIRST);
  const errors = rules.slice(RULES_AT_FIRST).filter(({ severity }) => isError(severity)).length;
  const summary = `${counted(rest.length, 'more rule')}${errors > 0 ? `, ${figure(errors)} of them for errors` : ''}`;
  return html`<section id="rules"><h2>The rules that fail most</h2>
${rules.length === 0 && html`<p>No rule has a finding.</p>`}${items.slice(0, RULES_AT_FIRST)}
${rest.length > 0 && html`<details><summary>${summary}</summary>${rest}</details>`}</section>`;
}

/** What the reader should know of a delivery before opening its report. */
function remarksOn({ error, read, validation }: DeliveryResult, checkedAt: string): string {
  if (!validation) return error ?? '';
  const { otherKind, lastDate } = validation;
  const ending = endingOf(lastDate, Date.parse(checkedAt));
  const remarks = [
    read !== 'all' && `${read === 'part' ? 'Not all' : 'None'} of it could be read as NeTEx.`,
    otherKind && (otherKind.profile ? `Try --profile ${otherKind.profile}.` : otherKind.message),
    ending && `The timetable ${ending} (${lastDate}).`,
  ];
  return remarks.filter(Boolean).join(' ');
}

function countOf({ validation }: DeliveryResult, kind: 'errors' | 'warnings'): Content {
  if (!validation) return undefined;
  const accepted = validation.accepted[kind];
  return html`${figure(validation[kind])}${accepted > 0 && html`<br><small class="soft">${figure(accepted)} accepted</small>`}`;
}

function changeOf({ baseline }: DeliveryResult): Content {
  if (!baseline) return undefined;
  const tone = TONES[baseline.change];
  return html`<span class="${tone ? `toned ${tone}` : 'soft'}">${CHANGE_WORDS[baseline.change]}</span>`;
}

function rankingOf({ deliveries, baseline, checkedAt }: ManyReport): Markup {
  // A phone has no room for the counts and the change, so they are written under the name there.
  const nameOf = (delivery: DeliveryResult): Markup => html`<p>${linkTo(delivery)}</p>
${delivery.validation && html`<p class="narrow">${tally(delivery.validation)}</p>`}
<p class="soft"><small>${remarksOn(delivery, checkedAt)}</small></p>`;
  const verdict = (delivery: DeliveryResult): Markup =>
    html`<span class="toned ${toneOfDelivery(delivery)}">${verdictOf(delivery)}</span><span class="narrow">${changeOf(delivery)}</span>`;
  const columns: Column<DeliveryResult>[] = [
    { title: 'Delivery', cell: nameOf },
    { title: 'Verdict', cell: verdict, classes: 'verdict' },
    { title: 'Errors', cell: (delivery) => countOf(delivery, 'errors'), classes: 'number wide' },
    { title: 'Warnings', cell: (delivery) => countOf(delivery, 'warnings'), classes: 'number wide' },
    ...(baseline ? [{ title: 'Change', cell: changeOf, classes: 'whole wide' }] : []),
  ];
  return html`<section id="ranking"><h2>The deliveries, worst first</h2>${table(deliveries, columns)}</section>`;
}

function notCheckedOf({ deliveries }: ManyReport): Content {
  const gaps = groupBy(
    deliveries.flatMap(({ validation }) => validation?.notChecked ?? []),
    ({ what }) => what,
  );
  const items = [...gaps].map(([what, { length }]) => html`<p><b>${what}</b>, in ${deliveriesCounted(length)}.</p>`);
  return (
    items.length > 0 &&
    html`<section id="not-checked"><h2>Not checked</h2>${items}<p class="soft">Each delivery's report says why.</p></section>`
  );
}

export function indexPage(index: ManyReport): string {
  const links = [INDEX_FILES.json, INDEX_FILES.junit].map((file) => html`<a href="${file}">${file}</a>`);
  return page(
    titleOf(index),
    html`${headerOf(index)}${changesOf(index)}${rulesOf(index)}${rankingOf(index)}${notCheckedOf(index)}
<footer>${MADE_BY} For scripts, there are ${links[0]} and ${links[1]}.</footer>`,
  );
}
