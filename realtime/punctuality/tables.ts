// The tables of the punctuality page, one for each grouping, with the worst group first.
import { html, type Markup } from '../../base/html/markup.js';
import { type Column, meter, table } from '../../base/html/page.js';
import { figure } from '../../base/wording.js';
import { type Figures, figureColumns, labelOf, type Punctuality, percent, titleOf } from './figures.js';

/** One event moves a share of fewer than this by more than 5 points. The page does not headline, chart or rank that. */
export const FEWEST_FOR_SHARE = 20;

/** A longer table starts with this many rows, and has the rest folded. */
const OPEN_ROWS = 25;

const onTime = ({ within15, within = within15 }: Figures): number => within;

/** The events whose fate is known. */
const decided = ({ measured, cancelled }: Figures): number => measured + cancelled;

const lateOrCancelled = (figures: Figures): number => decided(figures) - onTime(figures);

/** The share that the groups are ranked by. A group of too few gets -1, to come last. */
const rankOf = (figures: Figures): number =>
  decided(figures) < FEWEST_FOR_SHARE ? -1 : lateOrCancelled(figures) / decided(figures);

/** A share as a percentage or, if it is of too few, as its two counts. */
function shareCell(part: number, whole: number): Markup | string {
  if (whole === 0) return '–';
  return whole < FEWEST_FOR_SHARE ? html`<span class="soft">${part} of ${whole}</span>` : percent((100 * part) / whole);
}

/** A phone has room for the ranking figure and three counts, so there all that was not measured is one count. */
function columnsOf(grouping: string, punctuality: Punctuality): Column<Figures>[] {
  const shared = figureColumns(punctuality).map(({ title, text, isMinor }): Column<Figures> => {
    if (!title.startsWith('Within')) return { title, cell: text, classes: `number figure${isMinor ? ' wide' : ''}` };
    return { title, cell: (figures) => shareCell(onTime(figures), figures.measured), classes: 'number figure wide' };
  });
  const hasRanks = punctuality.groups[grouping]?.some((figures) => rankOf(figures) >= 0);
  return [
    { title: '', cell: (figures) => labelOf(grouping, figures, punctuality), classes: 'name' },
    {
      title: 'Late or cancelled',
      cell: (figures) => shareCell(lateOrCancelled(figures), decided(figures)),
      classes: 'number figure',
    },
    ...(hasRanks
      ? [{ title: '', cell: (figures: Figures) => rankOf(figures) >= 0 && meter(rankOf(figures)), classes: 'wide' }]
      : []),
    ...shared,
    { title: 'Not measured', cell: ({ predicted, noData }) => predicted + noData, classes: 'number figure narrow' },
  ];
}

function orderWords(groups: Figures[]): string {
  const ranked = groups.filter((figures) => rankOf(figures) >= 0).length;
  const tooFew = `fewer than ${FEWEST_FOR_SHARE} measured or cancelled`;
  if (ranked === 0) return `Each row has ${tooFew}, which is too few to rank.`;
  const rest = ranked < groups.length ? ` Rows with ${tooFew} are not ranked, and come last.` : '';
  return `The rows are sorted by the share that was late or cancelled, worst first.${rest}`;
}

export function groupSection(grouping: string, punctuality: Punctuality): Markup {
  const all = punctuality.groups[grouping] ?? [];
  const heading = html`<h2>By ${titleOf(grouping, punctuality)}</h2>`;
  if (all.length === 0)
    return html`<section id="by-${grouping}">${heading}<p class="soft">Nothing was due.</p></section>`;
  const columns = columnsOf(grouping, punctuality);
  const isRanked = grouping !== 'day';
  const rows = isRanked
    ? all.toSorted((a, b) => rankOf(b) - rankOf(a) || decided(b) - decided(a) || b.planned - a.planned)
    : all;
  const rest = isRanked && rows.length > 2 * OPEN_ROWS ? rows.splice(OPEN_ROWS) : [];
  const folded = html`<details class="plain"><summary>${figure(rest.length)} more</summary>${table(rest, columns)}</details>`;
  return html`<section id="by-${grouping}" class="figures">${heading}
${isRanked && html`<p class="soft">${orderWords(all)}</p>`}${table(rows, columns)}
${rest.length > 0 && folded}</section>`;
}
