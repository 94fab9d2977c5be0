// The sections of a run's report that tell whether a traveller can get about on the timetable.
import { type Content, html, type Markup } from '../../base/html/markup.js';
import { table } from '../../base/html/page.js';
import { counted, figure } from '../../base/wording.js';
import { howTheyMeet, type Meeting, type MergeFacts } from '../../formats/merged/account/account.js';
import type { CutOff, CutOffStop } from '../../timetable/travel/cut-off.js';

const MOST_ROWS = 100;

const restNote = (shown: number, total: number, where: Content): Content =>
  total > shown && html`<p class="soft">These are the first ${figure(shown)}. ${where} has them all.</p>`;

function troubleOf({ canBeReached, canBeLeft }: CutOffStop): string {
  if (canBeReached) return 'Cannot be left';
  return canBeLeft ? 'Cannot be reached' : 'Cannot be reached or left';
}

export function cutOffSection({ hub, stops, stopsWithoutPosition }: CutOff): Markup {
  const rows = table(stops.slice(0, MOST_ROWS), [
    { title: 'Stop', cell: ({ name }) => name },
    { title: 'Id', cell: ({ id }) => html`<code>${id}</code>`, classes: 'wide' },
    { title: 'Problem', cell: troubleOf },
  ]);
  const unplaced =
    stopsWithoutPosition > 0 &&
    html` Walks are not known for ${counted(stopsWithoutPosition, 'stop')} without a position. A stop register
(<code>--stops</code>) gives positions.`;
  return html`<section id="cut-off"><h2>${counted(stops.length, 'stop')} cut off from the rest of the network</h2>
<p>A traveller cannot get from ${hub.name} (<code>${hub.id}</code>) to these stops, or cannot get back, on any date.
The search tried all rides, transfers and short walks.${unplaced}</p>${rows}${restNote(MOST_ROWS, stops.length, html`<code>report.json</code>`)}</section>`;
}

function meetingTable({ input, otherInput, count, places }: Meeting): Markup {
  const rows = table(places, [
    { title: input, cell: ({ stop }) => stop },
    { title: otherInput, cell: ({ otherStop }) => otherStop },
    { title: 'How they meet', cell: howTheyMeet },
  ]);
  const rest = restNote(places.length, count, html`<code>rutefly sql "from meeting_places"</code>`);
  return html`<p><b>${input}</b> and <b>${otherInput}</b> meet at ${counted(count, 'place')}.</p>${rows}${rest}`;
}

export function mergeSection({ inputs, overlap, meetings }: MergeFacts): Markup {
  const dates = table(
    [...inputs, { name: 'In common', ...overlap }],
    [
      { title: 'Input', cell: ({ name }) => name },
      { title: 'Dates', cell: ({ dates }) => dates, classes: 'number' },
      { title: 'First', cell: ({ firstDate }) => firstDate, classes: 'number' },
      { title: 'Last', cell: ({ lastDate }) => lastDate, classes: 'number' },
    ],
  );
  const places = meetings.length > 0 ? meetings.map(meetingTable) : html`<p>No two inputs meet at any stop.</p>`;
  return html`<section id="merge"><h2>When and where the inputs meet</h2>${dates}${places}</section>`;
}
