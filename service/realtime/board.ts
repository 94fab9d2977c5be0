import { readFileSync } from 'node:fs';
import { addDays, wallClock } from '../../base/dates.js';
import { type Content, html } from '../../base/html/markup.js';
import { page, table } from '../../base/html/page.js';
import { packagePath } from '../../base/package.js';
import { counted, listed } from '../../base/wording.js';
import { AVINOR_CREDIT } from '../../formats/avinor/credit.js';
import { type LiveEvent, plannedTime } from '../../formats/live/live-journey.js';
import type { Visit } from '../../formats/siri/stop-monitoring.js';
import type { Catalog, Place } from '../../realtime/plan/catalog.js';
import type { Health } from '../../realtime/poller.js';
import { destinationOf, statusOf } from './board-rows.js';

export interface BoardView {
  now: number;
  health: Health[];
  refreshMs: number;
  catalog: Catalog;
}

const MOST_ROWS = 40;

export const footer = ({ catalog: { dataset } }: BoardView): Content =>
  html`<footer>${dataset?.isSynthetic && 'This day is synthetic. '}${dataset?.isFlights && html`${dataset.isSynthetic && 'A real board shows: '}${AVINOR_CREDIT}.`}</footer>`;

/** The clocks and the calendar of a timetable's zone. */
function clocksOf({ now, catalog }: BoardView): Record<'date' | 'time' | 'day' | 'both', (instant: number) => string> {
  const local = (instant: number): string => wallClock(instant, catalog.timeZone);
  const [date, time] = [
    (instant: number): string => local(instant).slice(0, 10),
    (instant: number): string => local(instant).slice(11, 16),
  ];
  const words = { [date(now)]: '', [addDays(date(now), 1)]: 'tomorrow', [addDays(date(now), -1)]: 'yesterday' };
  const day = (instant: number): string => words[date(instant)] ?? date(instant);
  return { date, time, day, both: (instant) => `${time(instant)} ${day(instant)}`.trim() };
}

/** The stop's own sources, and then the other airports, whose news can cancel or delay a flight from here too. */
function warningsOf(stop: Place, view: BoardView): { answeredAt?: number; warnings: string[] } {
  const { both, date } = clocksOf(view);
  const own = view.health.filter(({ name, isAirport }) => !isAirport || name === stop.code);
  const silent = own.filter(({ isSilent }) => isSilent);
  const others = view.health.filter((source) => source.isSilent && source.shouldAnswer && !own.includes(source));
  const oldest = (some: Health[]): number => Math.min(...some.map(({ answeredAt = 0 }) => answeredAt));
  const from = silent.length < own.length ? ` from ${silent.length} of ${counted(own.length, 'source')}` : '';
  const lastDate = view.catalog.dataset?.lastDate ?? '';
  const warnings = [
    silent.length > 0 &&
      `The data is stale: nothing has been received${from} ${oldest(silent) ? `since ${both(oldest(silent))}` : 'yet'}. Delays and cancellations may be missing.`,
    silent.length === 0 &&
      others.length > 0 &&
      `Nothing is being received from ${listed(
        others.map(({ name }) => name),
        5,
      )}. News of flights to and from there may be missing.`,
    lastDate <= date(view.now) &&
      `The timetable ${lastDate < date(view.now) ? `ran out on ${lastDate}` : 'ends today'}, so departures may be missing.`,
  ];
  const answeredAt = Math.max(0, ...own.map((source) => source.answeredAt ?? 0)) || undefined;
  return { answeredAt, warnings: warnings.filter((warning) => warning !== false) };
}

/** The departures from one stop. `index` is the way to the list of boards. */
export function boardPage(stop: Place, visits: Visit[], view: BoardView, index: string, showsAll = false): string {
  const { date, time, day, both } = clocksOf(view);
  const { isFlights, timeZone = '' } = view.catalog.dataset ?? {};
  const departures = visits.flatMap((visit) =>
    visit.call.departure && visit.call.canBoard ? { ...visit, event: visit.call.departure } : [],
  );
  // Those that are overdue or past must not crowd out the ones that can still be caught.
  const past = departures.filter(({ event }) => plannedTime(event) < view.now).length;
  const shown = showsAll ? departures : departures.slice(0, past + MOST_ROWS);
  type Row = Visit & { event: LiveEvent };
  const platformOf = ({ event, call }: Row): string | null =>
    event.isCancelled ? null : (event.platform ?? call.platformCode);
  const platform = isFlights ? 'Gate' : 'Platform';
  const status = (row: Row): Content => {
    const { words, time: at, tone } = statusOf(row, row.event, view.now) ?? {};
    const isOtherDay = at !== undefined && date(at) !== date(plannedTime(row.event));
    return (
      words &&
      html`<span class="${tone === 'soft' ? tone : `toned ${tone}`}">${words}${at !== undefined && ` ${time(at)}`}${isOtherDay && html` <small class="under">${day(at) || 'today'}</small>`}</span>`
    );
  };
  const rows = table<Row>(shown, [
    {
      title: 'Time',
      cell: ({ event }) =>
        html`<b>${time(plannedTime(event))}</b>${day(plannedTime(event)) && html` <small class="soft under">${day(plannedTime(event))}</small>`}`,
    },
    {
      title: isFlights ? 'Flight' : 'Line',
      classes: isFlights ? '' : 'name',
      cell: ({ journey }) =>
        html`${(journey.mode === 'air' && journey.code) || (journey.lineCode ?? journey.lineName)} <small class="soft wide">${journey.operator}</small>`,
    },
    {
      title: 'To',
      classes: 'place',
      cell(row: Row): Content {
        const { to, via } = destinationOf(row);
        return html`${to}${via.length > 0 && html` <small class="soft under">via ${via.join(', ')}</small>`}${platformOf(row) && html` <small class="narrow">${platform} ${platformOf(row)}</small>`}`;
      },
    },
    ...(shown.some(platformOf) ? [{ title: platform, cell: platformOf, classes: 'wide' }] : []),
    { title: 'Status', cell: status },
  ]);
  const { answeredAt, warnings } = warningsOf(stop, view);
  const more = departures.length - shown.length;
  return page(
    `Departures from ${stop.name}`,
    html`<div id="board" class="${!showsAll && 'paged'}" data-refresh="${view.refreshMs}">
<header><h1>${stop.name}${stop.platformCode && ` ${stop.platformCode}`}</h1><p>Departures. It is <b>${time(view.now)}</b>, ${timeZone.split('/').at(-1)?.replaceAll('_', ' ')} time.${answeredAt && ` Updated ${both(answeredAt)}.`} <a href="${index}">All boards</a> ${!showsAll && html`<a class="wall" href="?all">As one list</a>`} <b id="pages"></b></p></header>
<p id="offline" class="stale" role="alert" hidden>This board has lost contact with its server, and is stale since ${time(view.now)}.</p>
${warnings.map((warning) => html`<p class="stale" role="alert">${warning}</p>`)}
<section class="board">${shown.length > 0 ? rows : html`<p>No departures in the next 24 hours.</p>`}
${more > 0 && html`<p id="more"><a href="?all">${counted(more, 'more departure')}</a> in the next 24 hours.</p>`}</section>
</div>${footer(view)}`,
    readFileSync(packagePath('service/realtime/board-script.js'), 'utf8').replaceAll('\r', ''),
  );
}
