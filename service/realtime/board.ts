// The departure board of one stop, as an HTML page. board-script.js keeps it current in the browser.
import { readFileSync } from 'node:fs';
import { addDays, wallClock } from '../../base/dates.js';
import { type Content, html } from '../../base/html/markup.js';
import { page, table } from '../../base/html/page.js';
import { packagePath } from '../../base/package.js';
import { counted, listed } from '../../base/wording.js';
import { AVINOR_CREDIT } from '../../formats/avinor/credit.js';
import { type LiveEvent, plannedTime, servedStop } from '../../formats/live/live-journey.js';
import type { Visit } from '../../formats/siri/stop-monitoring.js';
import type { Catalog, Place } from '../../realtime/plan/catalog.js';
import type { Health } from '../../realtime/poller.js';
import { changesOf, destinationOf, isForBoarding, statusOf } from './board-rows.js';

/** What every board needs to know, whatever its stop. */
export interface BoardView {
  now: number;
  health: Health[];
  refreshMs: number;
  catalog: Catalog;
}

const MOST_ROWS = 40;

/** A phone has room for a column of lines if none has more characters than this. Else it has them above the places. */
const LONGEST_LINE_CODE = 4;

export function footer({ catalog: { dataset } }: BoardView): Content {
  const credit = dataset?.isFlights && html`${dataset.isSynthetic && 'A real board shows: '}${AVINOR_CREDIT}.`;
  return html`<footer>${dataset?.isSynthetic && 'This day is synthetic. '}${credit}</footer>`;
}

/** Writes instants as the timetable's clocks show them. */
class Clock {
  constructor(private readonly view: BoardView) {}

  date(instant: number): string {
    return this.view.catalog.dateAt(instant);
  }

  time(instant: number): string {
    return wallClock(instant, this.view.catalog.timeZone).slice(11, 16);
  }

  /** Empty for today; else "tomorrow", "yesterday" or the date. */
  day(instant: number): string {
    const today = this.date(this.view.now);
    const words = { [today]: '', [addDays(today, 1)]: 'tomorrow', [addDays(today, -1)]: 'yesterday' };
    return words[this.date(instant)] ?? this.date(instant);
  }

  timeAndDay(instant: number): string {
    return `${this.time(instant)} ${this.day(instant)}`.trim();
  }
}

/**
 * The sources that speak of a stop: its own airport's feed, or all the addresses that are polled. An airport that the
 * feed does not cover has none, unless it has answered all the same.
 */
const sourcesAt = (stop: Place, { health }: BoardView): Health[] =>
  health.filter(
    ({ name, isAirport, shouldAnswer, answeredAt }) =>
      !isAirport || (name === stop.code && (shouldAnswer || answeredAt !== undefined)),
  );

/** The stop's own sources come first. The other airports matter too, since their news can delay a flight from here. */
function silenceWarning(stop: Place, view: BoardView): string | undefined {
  const own = sourcesAt(stop, view);
  const silent = own.filter(({ isSilent }) => isSilent);
  if (silent.length > 0) {
    const from = silent.length < own.length ? ` from ${silent.length} of ${counted(own.length, 'source')}` : '';
    const oldest = Math.min(...silent.map(({ answeredAt = 0 }) => answeredAt));
    const since = oldest ? `since ${new Clock(view).timeAndDay(oldest)}` : 'yet';
    return `The data is stale: nothing has been received${from} ${since}. Delays and cancellations may be missing.`;
  }
  const airports = view.health.filter(({ isSilent, shouldAnswer }) => isSilent && shouldAnswer).map(({ name }) => name);
  if (airports.length === 0) return undefined;
  return `Nothing is being received from ${listed(airports, 5)}. News of flights to and from there may be missing.`;
}

function timetableWarning({ catalog, now }: BoardView): string | undefined {
  const lastDate = catalog.dataset?.lastDate ?? '';
  const today = catalog.dateAt(now);
  if (lastDate > today) return undefined;
  return `The timetable ${lastDate < today ? `ran out on ${lastDate}` : 'ends today'}, so departures may be missing.`;
}

type Departure = Visit & { event: LiveEvent };

/** At an airport such as Torp, an empty board does not mean that nothing leaves. */
function coverageWarning(stop: Place, departures: Departure[], { catalog }: BoardView): string | undefined {
  const isHeardFrom = departures.some(({ event }) => event.observedAt !== null);
  if (!catalog.isUncovered(stop) || isHeardFrom) return undefined;
  const unknown =
    departures.length > 0 ? 'Departures, delays and cancellations may be missing' : 'Its departures are not known here';
  return `Avinor’s feed does not cover ${stop.name}. ${unknown}, so ask the airport or your airline.`;
}

const platformOf = ({ event, call }: Departure): string | null =>
  event.isCancelled ? null : (event.platform ?? servedStop(call).platformCode);

function timeCell({ event }: Departure, clock: Clock): Content {
  const planned = plannedTime(event);
  const day = clock.day(planned);
  return html`<b>${clock.time(planned)}</b>${day && html` <small class="soft under">${day}</small>`}`;
}

const lineOf = ({ journey }: Departure): string =>
  (journey.mode === 'air' && journey.code) || (journey.lineCode ?? journey.lineName);

const lineCell = (departure: Departure): Content =>
  html`${lineOf(departure)} <small class="soft wide">${departure.journey.operator}</small>`;

/** A name such as Harstad/Narvik may wrap after its slash. */
const wrappable = (name: string): Content =>
  name.split(/(?<=\/)/).map((part, index) => html`${index > 0 && html`<wbr>`}${part}`);

/** A narrow screen has no room for the platform's own column, and shows it here. */
function destinationCell(departure: Departure, platformTitle: string): Content {
  const { to, via } = destinationOf(departure);
  const platform = platformOf(departure);
  const changes = changesOf(departure.call).map((words) => html` <small class="under"><b>${words}</b></small>`);
  const stopsOnTheWay = via.length > 0 && html` <small class="soft under">via ${wrappable(via.join(', '))}</small>`;
  return html`${wrappable(to)}${stopsOnTheWay}${changes}${platform && html` <small class="narrow">${platformTitle} ${platform}</small>`}`;
}

function statusCell(departure: Departure, clock: Clock, now: number): Content {
  const status = statusOf(departure, departure.event, now);
  if (!status) return undefined;
  const { words, time, tone } = status;
  const classes = tone === 'soft' ? tone : `toned ${tone}`;
  if (time === undefined) return html`<span class="${classes}">${words}</span>`;
  const isOtherDay = clock.date(time) !== clock.date(plannedTime(departure.event));
  const day = isOtherDay && html` <small class="under">${clock.day(time) || 'today'}</small>`;
  return html`<span class="${classes}">${words} ${clock.time(time)}${day}</span>`;
}

function departureTable(departures: Departure[], view: BoardView): Content {
  if (departures.length === 0) return html`<p>No departures in the next 24 hours.</p>`;
  const clock = new Clock(view);
  const isFlights = view.catalog.dataset?.isFlights;
  const platformTitle = isFlights ? 'Gate' : 'Platform';
  const hasLongLines = departures.some((departure) => lineOf(departure).length > LONGEST_LINE_CODE);
  const placeCell = (departure: Departure): Content => [
    hasLongLines && html`<small class="narrow">${wrappable(lineOf(departure))}</small> `,
    destinationCell(departure, platformTitle),
  ];
  return table<Departure>(departures, [
    { title: 'Time', cell: (departure) => timeCell(departure, clock) },
    { title: isFlights ? 'Flight' : 'Line', classes: hasLongLines ? 'wide' : '', cell: lineCell },
    { title: 'To', classes: 'place', cell: placeCell },
    ...(departures.some(platformOf) ? [{ title: platformTitle, cell: platformOf, classes: 'wide' }] : []),
    { title: 'Status', cell: (departure) => statusCell(departure, clock, view.now) },
  ]);
}

function header(stop: Place, view: BoardView, index: string, showsAll: boolean): Content {
  const clock = new Clock(view);
  const title = html`<h1>${stop.name}${stop.platformCode && ` ${stop.platformCode}`}</h1>`;
  const city = view.catalog.timeZone.split('/').at(-1)?.replaceAll('_', ' ');
  const answeredAt = Math.max(0, ...sourcesAt(stop, view).map((source) => source.answeredAt ?? 0));
  const updated = answeredAt > 0 && ` Updated ${clock.timeAndDay(answeredAt)}.`;
  const times = html`It is <b>${clock.time(view.now)}</b>, ${city} time.${updated}`;
  const asOneList = !showsAll && html`<a class="wall" href="?all">As one list</a>`;
  const links = html`<a href="${index}">All boards</a> ${asOneList}`;
  return html`<header>${title}<p>Departures. ${times} ${links} <b id="pages"></b></p></header>`;
}

/** The departures from one stop. `index` is the relative address of the list of boards. */
export function boardPage(stop: Place, visits: Visit[], view: BoardView, index: string, showsAll = false): string {
  const departures = visits.flatMap((visit) =>
    visit.call.departure && isForBoarding(visit.call) ? { ...visit, event: visit.call.departure } : [],
  );
  // Those that are overdue or past must not crowd out the ones that can still be caught.
  const past = departures.filter(({ event }) => plannedTime(event) < view.now).length;
  const shown = showsAll ? departures : departures.slice(0, past + MOST_ROWS);
  const more = departures.length - shown.length;
  const moreLink = html`<p id="more"><a href="?all">${counted(more, 'more departure')}</a> in the next 24 hours.</p>`;
  const uncovered = coverageWarning(stop, departures, view);
  const list = html`<section class="board">${departureTable(shown, view)}
${more > 0 && moreLink}</section>`;
  const warnings = [uncovered, silenceWarning(stop, view), timetableWarning(view)].filter(
    (warning) => warning !== undefined,
  );
  const offline = `This board has lost contact with its server, and is stale since ${new Clock(view).time(view.now)}.`;
  return page(
    `Departures from ${stop.name}`,
    html`<div id="board" class="${!showsAll && 'paged'}" data-refresh="${view.refreshMs}">
${header(stop, view, index, showsAll)}
<p id="offline" class="stale" role="alert" hidden>${offline}</p>
${warnings.map((warning) => html`<p class="stale" role="alert">${warning}</p>`)}
${(shown.length > 0 || !uncovered) && list}
</div>${footer(view)}`,
    readFileSync(packagePath('service/realtime/board-script.js'), 'utf8').replaceAll('\r', ''),
  );
}
