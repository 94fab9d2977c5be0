// The pages that lead to a departure board: the list of stops with its search, and the page for an unknown stop.
import { groupBy } from '../../base/grouping.js';
import { type Content, html } from '../../base/html/markup.js';
import { page } from '../../base/html/page.js';
import { counted, figure, listed } from '../../base/wording.js';
import { aliasesOf } from '../../formats/avinor/aliases.js';
import type { Catalog, Place } from '../../realtime/plan/catalog.js';
import { localPart } from '../../timetable/ids.js';
import { type BoardView, footer } from './board.js';

const MOST_STOPS = 300;

/** A text without case or accents, so that "bodo" and "bodoe" find Bodø. */
const foldSpelling = (text: string): string =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replaceAll('ø', 'o')
    .replaceAll('æ', 'a')
    // The spellings ae, oe and aa of æ, ø and å lose their second letter.
    .replace(/(?<=[ao])e|(?<=a)a/g, '');

function whereItLeads(stop: Place, catalog: Catalog): string | undefined {
  const { lineId, towards } = stop;
  if (catalog.isUncovered(stop)) return 'not covered by Avinor’s feed';
  if (lineId === null) return 'no flights in the timetable';
  if (catalog.dataset?.isFlights) return undefined;
  return towards.length > 0 ? `towards ${listed(towards, 4)}` : 'arrivals only';
}

/** What tells a stop from others of the same name. */
function detailsOf(stop: Place, catalog: Catalog): string {
  const { code, platformCode, lineCodes } = stop;
  const town = catalog.airportOf(stop)?.short_name;
  const details = [
    town && !stop.name.includes(town) && town,
    code,
    platformCode && `platform ${platformCode}`,
    lineCodes.length > 0 && `line ${listed(lineCodes, 6)}`,
    whereItLeads(stop, catalog),
  ];
  return details.filter(Boolean).join(' · ');
}

const link = (index: string, id: string, name: string, details: string): Content =>
  html`<p><a href="${index}/${encodeURIComponent(id)}">${name}</a> <span class="soft">${details}</span></p>`;

/** A link to the board that all the stops of a station share, if it has several. `stop` is one of them. */
function stationLink({ stationId, stationName }: Place, { catalog, now }: BoardView, index: string): Content {
  // A stop with the same short id would be found in the station's place.
  const id = catalog.stop(localPart(stationId)) ? stationId : localPart(stationId);
  const { length } = catalog.stopsAt(id, now);
  return length > 1 && link(index, id, stationName, `the whole station, with its ${counted(length, 'stop')}`);
}

/** A link to each stop's board, after one to its station's. `index` is the relative address of the list of boards. */
function linksTo(stops: Place[], view: BoardView, index: string): Content {
  const { catalog } = view;
  const descriptionOf = (stop: Place): string => `${stop.name} ${detailsOf(stop, catalog)}`;
  const alike = groupBy(stops, descriptionOf);
  function stopLink(stop: Place): Content {
    const shortId = localPart(stop.stopId);
    const id = catalog.stop(shortId) === stop ? shortId : stop.stopId;
    const isAmbiguous = (alike.get(descriptionOf(stop))?.length ?? 0) > 1;
    return link(index, id, stop.name, detailsOf(stop, catalog) + (isAmbiguous ? ` · stop ${id}` : ''));
  }
  return [...groupBy(stops, ({ stationId }) => stationId).values()].map((own) => [
    own[0] && stationLink(own[0], view, index),
    own.map(stopLink),
  ]);
}

function searchForm(index: string, words: string): Content {
  const hints = html`aria-label="Name or code of a stop" placeholder="Name or code"`;
  const input = html`<input type="search" name="q" value="${words}" ${hints}>`;
  return html`<form action="${index}" role="search">${input} <button>Search</button></form>`;
}

function stopsLike(catalog: Catalog, text: string): Place[] {
  const words = foldSpelling(text.slice(0, 200)).split(/\s+/);
  return catalog.stops.filter((stop) => {
    const { name, stationName, code, stopId } = stop;
    const airport = catalog.airportOf(stop);
    const ofAirport = airport ? [airport.name, airport.short_name, ...aliasesOf(airport.iata)] : [];
    const names = foldSpelling([name, stationName, ...ofAirport, code, localPart(stopId)].join(' '));
    return words.every((word) => names.includes(word));
  });
}

/** The page that lists the stops that match the search `text`, or all stops if it is empty. */
export function boardIndex(view: BoardView, text: string): string {
  const { catalog } = view;
  const found = stopsLike(catalog, text);
  const nothing = catalog.stops.length === 0 ? 'There is no timetable yet.' : 'No stop has that in its name or code.';
  const more = found.length - MOST_STOPS;
  const moreNote = html`<p class="soft">There are ${figure(more)} more. Search to find yours.</p>`;
  return page(
    'Departure boards',
    html`<header><h1>Departure boards</h1>${searchForm('board', text)}
<p><a href="map">Live map</a></p></header>
<section>${found.length > 0 ? linksTo(found.slice(0, MOST_STOPS), view, 'board') : nothing}
${more > 0 && moreNote}</section>${footer(view)}`,
  );
}

export function unknownStopPage(view: BoardView, name: string, index: string): string {
  const { catalog } = view;
  const stops = stopsLike(catalog, name).slice(0, 10);
  const explanation = html`<p>The timetable has no stop “${name}”. <a href="${index}">All boards</a></p>`;
  return page(
    'No such stop',
    html`<header class="warning"><h1>No such stop</h1>${explanation}${searchForm(index, '')}</header>
${stops.length > 0 && html`<section><h2>Did you mean</h2>${linksTo(stops, view, index)}</section>`}${footer(view)}`,
  );
}
