// The sections of a run's report that tell whether a traveller can get about on the timetable.
import { type Content, html, type Markup } from '../../base/html/markup.js';
import { table } from '../../base/html/page.js';
import { counted, figure } from '../../base/wording.js';
import type { CutOff, CutOffStop } from '../../timetable/travel/cut-off.js';

const MOST_ROWS = 100;

const restNote = (total: number, where: Content): Content =>
  total > MOST_ROWS && html`<p class="soft">These are the first ${figure(MOST_ROWS)}. ${where} has them all.</p>`;

function troubleOf({ canBeReached, canBeLeft }: CutOffStop): string {
  if (canBeReached) return 'Cannot be left';
  return canBeLeft ? 'Cannot be reached' : 'Cannot be reached or left';
}

export function cutOffSection({ hub, stops, stopsWithoutPosition }: CutOff): Markup {
  const rows = table(stops.slice(0, MOST_ROWS), [
    { title: 'Stop', cell: ({ name }) => name },
    { title: 'Id', cell: ({ id }) => html`<code>${id}</code>`, classes: 'wide' },
    { title: 'Trouble', cell: troubleOf },
  ]);
  const unplaced =
    stopsWithoutPosition > 0 &&
    html` Walks are not known for ${counted(stopsWithoutPosition, 'stop')} without a position. A stop register
(<code>--stops</code>) gives positions.`;
  return html`<section id="cut-off"><h2>${counted(stops.length, 'stop')} cut off from the rest of the network</h2>
<p>On no date can a traveller get to these stops from ${hub.name} (<code>${hub.id}</code>), or from them to there, by
any rides, transfers and short walks.${unplaced}</p>${rows}${restNote(stops.length, html`<code>report.json</code>`)}</section>`;
}
