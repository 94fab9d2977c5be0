import { readFileSync } from 'node:fs';
import { MINUTE, wallClock } from '../../base/dates.js';
import { type Content, html } from '../../base/html/markup.js';
import { AVINOR_CREDIT, page, table } from '../../base/html/page.js';
import { packagePath } from '../../base/package.js';
import { type LiveEvent, timeOf } from '../../formats/live/live-journey.js';
import type { Visit } from '../../formats/siri/stop-monitoring.js';
import type { Stop } from '../../timetable/model.js';

export interface BoardView {
  now: number;
  timeZone: string;
  /** When the source last answered; unset if it never has. */
  answeredAt?: number;
  isStale: boolean;
  refreshMs: number;
  isFromAvinor: boolean;
  isSynthetic: boolean;
}

const MOST_ROWS = 40;
const WORTH_TELLING = 3 * MINUTE;

const footer = ({ isFromAvinor, isSynthetic }: BoardView): Content =>
  html`<footer>${isSynthetic && 'This day is synthetic. A real board shows: '}${isFromAvinor && html`${AVINOR_CREDIT}.`}</footer>`;

const placeName = (name = ''): string => name.replace(/ (lufthavn|lufthamn|flyplass|helikopterhavn)$/, '');

/** The departures from one stop. */
export function boardPage(stop: Stop, visits: Visit[], view: BoardView): string {
  const local = (instant: number): string => wallClock(instant, view.timeZone);
  const isToday = (instant: number): boolean => local(instant).startsWith(local(view.now).slice(0, 10));
  const clock = (instant: number): string => local(instant).slice(11, 16);

  function news(event: LiveEvent): Content {
    if (event.isCancelled) return html`<span class="toned error">Cancelled</span>`;
    if (event.actual !== null) return html`<span class="soft">Departed ${clock(event.actual)}</span>`;
    return (
      Math.abs(timeOf(event) - event.aimed) >= WORTH_TELLING &&
      html`<span class="toned warning">New time ${clock(timeOf(event))}</span>`
    );
  }
  const departures = visits.flatMap(({ journey, call }) => {
    const ahead = journey.calls.slice(call.position).map(({ name }) => placeName(name));
    return call.departure
      ? [{ journey, event: call.departure, to: ahead.at(-1), via: ahead.length <= 4 ? ahead.slice(0, -1) : [] }]
      : [];
  });
  const rows = table(departures.slice(0, MOST_ROWS), [
    {
      title: 'Time',
      cell: ({ event }) =>
        html`<b>${clock(event.aimed)}</b>${!isToday(event.aimed) && event.aimed > view.now && html` <small class="soft">tomorrow</small>`}`,
    },
    {
      title: view.isFromAvinor ? 'Flight' : 'Line',
      cell: ({ journey }) =>
        html`${journey.code ?? journey.lineName} <small class="soft wide">${journey.operator}</small>`,
    },
    {
      title: 'To',
      cell: ({ to, via }) => html`${to}${via.length > 0 && html` <small class="soft">via ${via.join(', ')}</small>`}`,
    },
    { title: view.isFromAvinor ? 'Gate' : 'Platform', cell: ({ event }) => !event.isCancelled && event.platform },
    { title: 'Status', cell: ({ event }) => news(event) },
  ]);
  const since =
    view.answeredAt &&
    `${isToday(view.answeredAt) ? '' : `${local(view.answeredAt).slice(0, 10)} `}${clock(view.answeredAt)}`;
  return page(
    `Departures from ${stop.name}`,
    html`<div id="board" data-refresh="${view.refreshMs}">
<header><h1>${stop.name}</h1><p>Departures. It is <b>${clock(view.now)}</b>, ${view.timeZone.split('/').at(-1)?.replaceAll('_', ' ')} time.${since && ` Updated ${since}.`}</p></header>
<p id="offline" class="stale" role="alert" hidden>This board has lost contact with its server, and is stale since ${clock(view.now)}.</p>
${view.isStale && html`<p class="stale" role="alert">The data is stale: ${since ? `nothing has been received since ${since}` : 'nothing has been received yet'}. Delays and cancellations may be missing.</p>`}
<section class="board">${departures.length > 0 ? rows : html`<p>No departures in the next 24 hours.</p>`}</section>
</div>${footer(view)}`,
    readFileSync(packagePath('service/realtime/board-script.js'), 'utf8').replaceAll('\r', ''),
  );
}

export function boardIndex(stops: Stop[], view: BoardView): string {
  const links = stops.map(({ id, name }) => html`<p><a href="board/${id.split(':')[2]}">${name}</a></p>`);
  return page(
    'Departure boards',
    html`<header><h1>Departure boards</h1></header><section>${links.length > 0 ? links : 'There is no timetable yet.'}</section>${footer(view)}`,
  );
}
