// The live map. This file holds what is shown, and wires the feed, the layers and the panels together.
import { labelling, nearest, paintedLayer } from './canvas.js';
import { fetchNetwork, followVehicles } from './feed.js';
import { paintNetwork, paintVehicles } from './painters.js';
import * as panels from './panels.js';

const LOST_CONTACT = 'This map has lost contact with its server. Each vehicle goes when its position is too old.';
const NO_NETWORK = 'The routes and stops could not be loaded.';

/** No tile is asked for outside it. */
const WORLD = L.latLngBounds([-85, -180], [85, 180]);

/** A finger may miss by this many pixels. */
const REACH = 22;

const container = document.getElementById('map');
const search = document.getElementById('search');
const map = L.map(container, { minZoom: 1, maxZoom: 18, zoomControl: false, fadeAnimation: false }).setView([30, 0], 1);

/** The server's last answer, and whether the request after it has failed. */
let answer;
let isOutOfContact = false;
let network = { stops: [], hops: [], labelled: () => new Set() };
/** The version of the network that is loaded or on its way. */
let networkVersion;
let hasNetworkFailed = false;
/** The vehicles that are current and fit the search. */
let fleet = { vehicles: [], labelled: () => new Set() };
/** What the card is about: a vehicle's id, or a stop. */
let choice = {};
/** The line of the chosen vehicle. The network is slow to paint, so that is done only when this changes. */
let markedLineId;
/** Once the view has been set, by us or by the user, it is left alone. */
let hasView = false;

const chosenVehicle = () => fleet.vehicles.find(({ id }) => id === choice.vehicleId);

const networkLayer = paintedLayer((context, view) => paintNetwork(context, view, network, markedLineId), 2);
const vehicleLayer = paintedLayer((context, view) => paintVehicles(context, view, fleet, chosenVehicle()), 3);

function fitTo(things) {
  if (things.length === 0) return;
  const places = things.map(({ latitude, longitude }) => [latitude, longitude]);
  map.fitBounds(places, { padding: [24, 24], maxZoom: 15, animate: false });
  hasView = true;
}

function showPanels() {
  const vehicle = chosenVehicle();
  if (vehicle) panels.showVehicle(vehicle, answer.now());
  else if (choice.stop) panels.showStop(choice.stop);
  else panels.hideCard();
  panels.showWarning(isOutOfContact ? LOST_CONTACT : (answer?.warning ?? (hasNetworkFailed ? NO_NETWORK : '')));
}

/** A position fades when half of its time is gone. */
const fadesAt = ({ recordedAt, validUntil }) => (recordedAt + validUntil) / 2;

/** Shows the vehicles whose positions are not too old. */
function showVehicles() {
  if (!answer) return;
  const now = answer.now();
  answer.vehicles = answer.vehicles.filter(({ validUntil }) => now < validUntil);
  for (const vehicle of answer.vehicles) vehicle.isFading = now >= fadesAt(vehicle);
  const vehicles = panels.vehiclesLike(answer.vehicles, search.value);
  fleet = { vehicles, labelled: labelling(vehicles, 6) };
  vehicleLayer.repaint();
  if (chosenVehicle()?.lineId !== markedLineId) {
    markedLineId = chosenVehicle()?.lineId;
    networkLayer.repaint();
  }
  panels.showCount(vehicles.length, answer.vehicles.length);
  panels.showFound(search.value.trim() && !chosenVehicle() ? vehicles : []);
  showPanels();
}

/** Positions grow old whether or not the server answers. */
function passTime() {
  const now = answer?.now();
  const hasAged = (vehicle) => now >= (vehicle.isFading ? vehicle.validUntil : fadesAt(vehicle));
  if (answer?.vehicles.some(hasAged)) showVehicles();
  else showPanels();
}

function choose(newChoice) {
  choice = newChoice;
  showVehicles();
}

async function loadNetwork(version) {
  networkVersion = version;
  try {
    const { stops, hops } = await fetchNetwork();
    if (version !== networkVersion) return;
    network = { stops, hops, labelled: labelling(stops, 4) };
    hasNetworkFailed = false;
    if (!hasView) fitTo(stops);
    networkLayer.repaint();
  } catch {
    networkVersion = undefined;
    hasNetworkFailed = true;
  }
}

function onAnswer(fresh) {
  if (answer?.credit) map.attributionControl.removeAttribution(answer.credit);
  if (fresh.credit) map.attributionControl.addAttribution(fresh.credit);
  answer = fresh;
  isOutOfContact = false;
  if (!hasView) fitTo(answer.vehicles);
  showVehicles();
  if (answer.network !== networkVersion) loadNetwork(answer.network);
}

function onFailure() {
  isOutOfContact = true;
  showPanels();
}

const { tiles, attribution } = container.dataset;
if (tiles)
  L.tileLayer(tiles, { attribution: panels.asHtml(attribution), noWrap: true, bounds: WORLD, zIndex: 1 }).addTo(map);
map.attributionControl.setPrefix('Leaflet');
map.addLayer(networkLayer).addLayer(vehicleLayer);
L.control.zoom({ position: 'topright' }).addTo(map);
L.control.scale({ imperial: false }).addTo(map);

map.on('dragstart zoomstart', () => {
  hasView = true;
});
map.on('click', ({ latlng }) => {
  const vehicle = nearest(fleet.vehicles, latlng, map.getZoom(), REACH);
  choose(vehicle ? { vehicleId: vehicle.id } : { stop: nearest(network.stops, latlng, map.getZoom(), REACH) });
});
search.addEventListener('input', () => choose({}));
search.addEventListener('keydown', ({ key }) => {
  if (key === 'Enter') fitTo(fleet.vehicles);
});
document.getElementById('close').addEventListener('click', () => choose({}));
document.getElementById('found').addEventListener('click', ({ target }) => {
  choose({ vehicleId: target.closest('button')?.value });
  const vehicle = chosenVehicle();
  if (vehicle) map.panTo([vehicle.latitude, vehicle.longitude]);
});
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => {
  networkLayer.repaint();
  vehicleLayer.repaint();
});
// The warning takes its room from the map.
new ResizeObserver(() => map.invalidateSize()).observe(container);
document.addEventListener('visibilitychange', passTime);
setInterval(passTime, 1000);
followVehicles(onAnswer, onFailure);
