// The part of a backfill's overview that charts each airline's departures, with one chart for each period.
// A period is a run of dates that dumps cover. A day is complete if trusted dumps cover all of it, for every airport.
import type { Database } from '../../base/database.js';
import { groupBy } from '../../base/grouping.js';
import { dayChart } from '../../base/html/day-chart.js';
import { type Content, html } from '../../base/html/markup.js';
import { table } from '../../base/html/page.js';
import type { RowOf } from '../../base/sql-files.js';
import { counted, figure, listed } from '../../base/wording.js';

type Bar = RowOf<'archive/overview/page/airline_bars.sql'>;
type Period = RowOf<'archive/overview/page/periods.sql'>;
type Comparison = RowOf<'archive/overview/page/like_for_like.sql'>;

/** Gives an airport's name from its code. */
export type Namer = (code: string) => string;

const rounded = (value: number): string =>
  value < 10 ? String(Math.round(value * 10) / 10) : figure(Math.round(value));

function meanOf(bars: Bar[]): Content {
  const complete = bars.filter(({ is_complete }) => is_complete);
  const days = complete.reduce((sum, bar) => sum + bar.days, 0);
  if (days === 0) return 'No day is complete, so there is no mean.';
  const departures = complete.reduce((sum, bar) => sum + bar.days * bar.departures, 0);
  return html`<b>${rounded(departures / days)}</b> departures a day, over ${counted(days, 'complete day')}.`;
}

function changeOf(comparison: Comparison, earlier: Period, airportName: Namer): Content {
  const { before, after, left_out, lacks_arrivals, is_year_on_year } = comparison;
  if (before === 0) return undefined;
  const percent = Math.round(100 * (after / before - 1));
  const change = percent === 0 ? 'level with' : `${percent > 0 ? 'up' : 'down'} ${Math.abs(percent)}% on`;
  const other = is_year_on_year
    ? 'the same weeks a year before'
    : `the same weekdays of ${earlier.first} to ${earlier.last}`;
  const flights = `flights ${lacks_arrivals ? 'to and from' : 'from'} ${listed(left_out.map(airportName))}`;
  const subject = left_out.length > 0 ? `Without ${flights}, on days that lack nothing else, departures` : 'Departures';
  return html` ${subject} are <b>${change}</b> ${other}.`;
}

const labelOf = ({ departures, is_complete }: Bar): string =>
  `${rounded(departures)} departures${is_complete ? '' : ', incomplete'}`;

function valuesOf(bars: Bar[]): Content {
  const values = table(bars, [
    { title: bars[0]?.is_weekly ? 'Daily mean in the week of' : 'Date', cell: ({ date }) => date, classes: 'whole' },
    { title: 'Departures', cell: ({ departures }) => rounded(departures), classes: 'number' },
    { title: 'Seats', cell: ({ seats }) => (seats === null ? 'unknown' : rounded(seats)), classes: 'number' },
    { title: '', cell: ({ is_complete }) => !is_complete && 'incomplete' },
  ]);
  return html`<details class="plain"><summary class="soft">The values</summary><div class="long">${values}</div></details>`;
}

function periodChart(period: Period, bars: Bar[], largest: number, change: Content): Content {
  const [{ name, is_weekly }] = bars as [Bar];
  const days = bars.map((bar) => ({
    date: bar.date,
    value: bar.departures,
    label: labelOf(bar),
    isIncomplete: !bar.is_complete,
  }));
  const chart = dayChart(`Departures of ${name}`, days, '', { step: is_weekly ? 7 : 1, largest });
  return html`<div><h4>${period.first} to ${period.last}</h4>${chart}<p>${meanOf(bars)}${change}</p>${valuesOf(bars)}</div>`;
}

/** The views of the backfill's traffic must be there. */
export async function airlineCharts(database: Database, airportName: Namer): Promise<Content> {
  await database.fillTemporary('archive/overview/page/period_days.sql');
  await database.fillTemporary('archive/overview/page/period_traffic.sql');
  const periods = await database.rowsOf('archive/overview/page/periods.sql');
  const comparisons = await database.rowsOf('archive/overview/page/like_for_like.sql');
  const allBars = await database.rowsOf('archive/overview/page/airline_bars.sql');

  const parts = [...groupBy(allBars, ({ airline }) => airline)].map(([airline, ofAirline]) => {
    const [{ name, in_doubt }] = ofAirline as [Bar];
    const largest = Math.max(...ofAirline.map(({ departures }) => departures));
    const charts = periods.map((period) => {
      const bars = ofAirline.filter((bar) => bar.period === period.period);
      const comparison = comparisons.find((each) => each.airline === airline && each.period === period.period);
      const earlier = periods.find((each) => each.period === period.period - 1);
      const change = comparison && earlier && changeOf(comparison, earlier, airportName);
      const hasFlights = bars.some(({ departures }) => departures > 0);
      return (hasFlights || change) && periodChart(period, bars, largest, change);
    });
    const doubt = in_doubt > 0 && html` <span class="badge warning">${counted(in_doubt, 'leg')} in doubt</span>`;
    return html`<h3>${name} <span class="soft">${airline}</span>${doubt}</h3><div class="charts">${charts}</div>`;
  });
  return html`<p class="soft">Departures a day, as they were last scheduled. Each airline has its own scale.
A day is incomplete if the dumps cover only part of it, lack an airport's data or are doubted. Such days are not in the means.</p>
${parts}`;
}
