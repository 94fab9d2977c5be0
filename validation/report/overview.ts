import { groupBy } from '../../base/grouping.js';
import { dayChart } from '../../base/html/day-chart.js';
import { html, type Markup } from '../../base/html/markup.js';
import { meter, table } from '../../base/html/page.js';
import { counted } from '../../base/wording.js';
import { localPart } from '../../timetable/ids.js';
import type { Stop } from '../../timetable/model.js';
import { type Hop, routeMap } from './route-map.js';

/** Where the input went. */
export interface Account {
  /** What is counted. */
  unit: string;
  rows: { label: string; meaning: string; rows: number }[];
  isFromAvinor: boolean;
}

/** What a report shows of a run, besides its findings. */
export interface Overview extends Account {
  isSynthetic: boolean;
  notes: string[];
  /** The names of the user's SQL files that the stages ran. */
  ownSql: string[];
  /** The first rows that each fix changed, and how many it changed in all. */
  fixedRows: { fix: string; place: string; flight: string; date: string; change: string; total: number }[];
  days: { date: string; departures: number }[];
  stops: Stop[];
  hops: Hop[];
  lines: {
    id: string;
    name: string;
    operator: string;
    journeys: number;
    departures: number;
    firstDate: string;
    lastDate: string;
  }[];
}

function rowFates({ rows, unit }: Account): Markup {
  const total = rows.reduce((sum, row) => sum + row.rows, 0);
  return html`<section><h2>Where the ${counted(total, unit)} went</h2>${table(rows, [
    {
      title: 'Fate',
      cell: ({ label, meaning }) =>
        html`<code>${label}</code> <span class="soft wide">${meaning !== label && meaning}</span>`,
    },
    { title: 'Count', cell: (row) => row.rows, classes: 'number' },
    { title: '', cell: (row) => meter(row.rows / total) },
  ])}</section>`;
}

const fixes = ({ fixedRows }: Overview): Markup[] =>
  [...groupBy(fixedRows, ({ fix }) => fix)].map(([fix, rows]) => {
    const total = rows[0]?.total ?? 0;
    return html`<section><h2>${fix} changed ${counted(total, 'row')}</h2>${table(rows, [
      { title: 'Row', cell: ({ place }) => html`<code>${place}</code>`, classes: 'wide' },
      { title: 'Flight', cell: ({ flight }) => flight },
      { title: 'Date', cell: ({ date }) => date },
      { title: 'Change', cell: ({ change }) => change },
    ])}${total > rows.length && html`<p class="soft">These are the first. <code>rutefly sql "from row_fixes"</code> lists them all.</p>`}</section>`;
  });

export function overviewSections(overview: Overview): Markup {
  const days = overview.days.map(({ date, departures }) => ({
    date,
    value: departures,
    label: counted(departures, 'departure'),
  }));
  return html`${fixes(overview)}<div class="beside">
<div>${rowFates(overview)}<section><h2>Departures per day</h2>${dayChart('Departures per day', days)}</section></div>
<section><h2>Routes</h2>${routeMap(overview.stops, overview.hops)}</section>
</div>
<section><h2>${counted(overview.lines.length, 'line')}</h2>${table(overview.lines, [
    { title: 'Line', cell: ({ id }) => html`<code>${localPart(id)}</code>`, classes: 'wide' },
    { title: 'Name', cell: ({ name }) => name },
    { title: 'Operator', cell: ({ operator }) => operator },
    { title: 'Journeys', cell: ({ journeys }) => journeys, classes: 'number wide' },
    { title: 'Departures', cell: ({ departures }) => departures, classes: 'number' },
    { title: 'Dates', cell: ({ firstDate, lastDate }) => `${firstDate} to ${lastDate}`, classes: 'number wide' },
  ])}</section>`;
}
