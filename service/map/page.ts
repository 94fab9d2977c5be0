// The live map's page. It has no data in it: the scripts in browser/ fetch that, and draw it with Leaflet.
import { html, Markup } from '../../base/html/markup.js';
import { asset } from '../../base/html/page.js';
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

/** Its addresses are relative, so that it works under any path of a proxy. */
export function mapPage(settings: Settings): string {
  const tiles = settings['map.tiles'];
  const legend = Object.entries(LEGEND).map(([tone, words]) => html`<span class="key ${tone}">${words}</span>`);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policyFor(tiles)}">
<title>Live map</title>
<link rel="icon" href="data:,">
<style>${new Markup(asset('base/html/style.css'))}</style>
<link rel="stylesheet" href="map/leaflet.css">
<link rel="stylesheet" href="map/map.css">
<script defer src="map/leaflet.js"></script>
<script type="module" src="map/main.js"></script>
</head>
<body>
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
</body>
</html>
`.text;
}
