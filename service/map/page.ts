// The live map's page. It has no data in it: the scripts in browser/ fetch that, and draw it with Leaflet.
import { html } from '../../base/html/markup.js';
import { htmlDocument } from '../../base/html/page.js';
import type { Settings } from '../../settings/definitions.js';

/** The tile server, as a content security policy names it. `{s}` stands for any of its subdomains. */
function tileServer(template: string): string {
  const { protocol, host } = new URL(template);
  return `${protocol}//${host.replace(/^.*\{s\}[^.]*/, '*')}`;
}

/** The page may load nothing from elsewhere, except images from the tile server. */
function policyFor(tiles: string | null): string {
  const images = tiles ? `data: ${tileServer(tiles)}` : 'data:';
  const own = "script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'";
  return `default-src 'none'; ${own}; img-src ${images}`;
}

const LEGEND = {
  early: 'Early',
  'on-time': 'Under 3 min late',
  late: '3–9 min',
  'very-late': '10+ min',
  unknown: 'Not known',
};

const HEAD = html`<link rel="icon" href="data:,">
<link rel="stylesheet" href="map/leaflet.css">
<link rel="stylesheet" href="map/map.css">
<script defer src="map/leaflet.js"></script>
<script type="module" src="map/main.js"></script>
`;

/** Its addresses are relative, so that it works under any path of a proxy. */
export function mapPage(settings: Settings): string {
  const tiles = settings['map.tiles'];
  const legend = Object.entries(LEGEND).map(([tone, words]) => html`<span class="key ${tone}">${words}</span>`);
  const body = html`
<div id="bar">
<h1>Live map</h1><span id="count">Loading</span><a href="board">Boards</a>
<input id="search" type="search" aria-label="Find a vehicle" placeholder="Line, destination or vehicle">
<p id="legend">${legend}</p>
</div>
<p id="warning" class="stale" role="alert" hidden></p>
<noscript><p class="stale">The map needs JavaScript.</p></noscript>
<div id="view">
<div id="map" data-tiles="${tiles}" data-attribution="${settings['map.attribution']}"></div>
<ul id="found" hidden></ul>
<section id="card" hidden><button id="close" aria-label="Close">×</button><div id="facts"></div></section>
</div>
`;
  return htmlDocument({ title: 'Live map', policy: policyFor(tiles), head: HEAD, body });
}
