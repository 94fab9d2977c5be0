import { groupBy } from '../../base/grouping.js';
import { type Content, html } from '../../base/html/markup.js';
import { page } from '../../base/html/page.js';
import { figure, listed } from '../../base/wording.js';
import type { Catalog, Place } from '../../realtime/plan/catalog.js';
import { localPart } from '../../timetable/ids.js';
import { type BoardView, footer } from './board.js';

const MOST_STOPS = 300;

/** Without case or accents, so that "bodo" and "bodoe" find Bodø. */
const plain = (text: string): string =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replaceAll('ø', 'o')
    .replaceAll('æ', 'a')
    .replace(/(?<=[ao])e|(?<=a)a/g, '');

function linksTo(stops: Place[], catalog: Catalog, index: string): Content {
  const detailsOf = ({ code, platformCode, lineCodes, towards, lineId }: Place): string =>
    [
      code,
      platformCode && `platform ${platformCode}`,
      lineCodes.length > 0 && `line ${listed(lineCodes, 6)}`,
      lineId === null
        ? 'no flights in the timetable'
        : !catalog.dataset?.isFlights && (towards.length > 0 ? `towards ${listed(towards, 4)}` : 'arrivals only'),
    ]
      .filter(Boolean)
      .join(' · ');
  const alike = groupBy(stops, (stop) => `${stop.name} ${detailsOf(stop)}`);
  return stops.map((stop) => {
    const name = catalog.stop(localPart(stop.stopId)) === stop ? localPart(stop.stopId) : stop.stopId;
    const isAmbiguous = (alike.get(`${stop.name} ${detailsOf(stop)}`)?.length ?? 0) > 1;
    return html`<p><a href="${index}/${encodeURIComponent(name)}">${stop.name}</a> <span class="soft">${detailsOf(stop)}${isAmbiguous && ` · stop ${name}`}</span></p>`;
  });
}

const search = (index: string, words: string): Content =>
  html`<form action="${index}" role="search"><input type="search" name="q" value="${words}" aria-label="Name or code of a stop" placeholder="Name or code"> <button>Search</button></form>`;

function stopsLike({ stops }: Catalog, text: string): Place[] {
  const words = plain(text.slice(0, 200)).split(/\s+/);
  return stops.filter(({ name, code, stopId }) => {
    const names = plain([name, code, localPart(stopId)].join(' '));
    return words.every((word) => names.includes(word));
  });
}

export function boardIndex(view: BoardView, text: string): string {
  const { catalog } = view;
  const found = stopsLike(catalog, text);
  const nothing = catalog.stops.length === 0 ? 'There is no timetable yet.' : 'No stop has that in its name or code.';
  return page(
    'Departure boards',
    html`<header><h1>Departure boards</h1>${search('board', text)}</header>
<section>${found.length > 0 ? linksTo(found.slice(0, MOST_STOPS), catalog, 'board') : nothing}
${found.length > MOST_STOPS && html`<p class="soft">There are ${figure(found.length - MOST_STOPS)} more. Search to find yours.</p>`}</section>${footer(view)}`,
  );
}

export function unknownStopPage(view: BoardView, name: string, index: string): string {
  const { catalog } = view;
  const stops = stopsLike(catalog, name).slice(0, 10);
  return page(
    'No such stop',
    html`<header class="warning"><h1>No such stop</h1><p>The timetable has no stop “${name}”. <a href="${index}">All boards</a></p>${search(index, '')}</header>
${stops.length > 0 && html`<section><h2>Did you mean</h2>${linksTo(stops, catalog, index)}</section>`}${footer(view)}`,
  );
}
