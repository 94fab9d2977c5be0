// How routes, stops and vehicles look on a tile. Their colours are the variables in the style sheets.
import { toneOf } from './panels.js';

const FULL_CIRCLE = 2 * Math.PI;

/** A route's points that are nearer to each other than this many pixels are drawn as one. */
const LEAST_STEP = 2;

/** Gives a function from a variable's name to its colour. They change with the browser's light or dark scheme. */
function palette() {
  const style = getComputedStyle(document.documentElement);
  const colours = new Map();
  return (name) => {
    if (!colours.has(name)) colours.set(name, style.getPropertyValue(`--${name}`));
    return colours.get(name);
  };
}

/** A line's colour that is nearly white or black would vanish on the light or the dark page. */
const isVisible = (colour) => colour !== null && !/^(([ef].){3}|([01].){3})$/i.test(colour);

function traceHop(context, view, { points }) {
  let x = view.across(points[0]);
  let y = view.down(points[0]);
  context.moveTo(x, y);
  for (const point of points) {
    const step = Math.abs(view.across(point) - x) + Math.abs(view.down(point) - y);
    if (step < LEAST_STEP && point !== points.at(-1)) continue;
    x = view.across(point);
    y = view.down(point);
    context.lineTo(x, y);
  }
}

function strokeHops(context, view, hops, colourOf) {
  for (const hop of hops) {
    context.beginPath();
    traceHop(context, view, hop);
    context.strokeStyle = colourOf(hop);
    context.stroke();
  }
}

function writeLabels(context, view, things, offset, ink, halo) {
  Object.assign(context, { globalAlpha: 1, textBaseline: 'middle', lineWidth: 3, strokeStyle: halo, fillStyle: ink });
  for (const thing of things) {
    context.strokeText(thing.tag, view.across(thing) + offset, view.down(thing));
    context.fillText(thing.tag, view.across(thing) + offset, view.down(thing));
  }
}

/** The ways of the line `lineId` stand out. */
export function paintNetwork(context, view, { hops, stops, labelled }, lineId) {
  const colour = palette();
  const near = hops.filter(({ bounds }) => view.meets(bounds));
  Object.assign(context, { lineJoin: 'round', lineWidth: view.zoom < 13 ? 1 : 2, globalAlpha: 0.5 });
  strokeHops(context, view, near, (hop) => (isVisible(hop.colour) ? `#${hop.colour}` : colour('route')));
  Object.assign(context, { lineCap: 'round', lineWidth: 4, globalAlpha: 1 });
  const chosen = near.filter(({ lineIds }) => lineIds.includes(lineId));
  strokeHops(context, view, chosen, () => colour('accent'));

  const nearStops = stops.filter(view.isNear);
  const withLabel = labelled(view.zoom);
  Object.assign(context, { lineWidth: 1.5, strokeStyle: colour('soft') });
  for (const stop of nearStops) {
    // In a crowd, a stop is a speck, so that it does not hide the routes.
    const isClear = view.zoom >= 13 || withLabel.has(stop);
    context.fillStyle = colour(isClear ? 'card' : 'route');
    context.beginPath();
    context.arc(view.across(stop), view.down(stop), isClear ? 3 : 1, 0, FULL_CIRCLE);
    context.fill();
    if (isClear) context.stroke();
  }
  context.font = '11px system-ui, sans-serif';
  const named = nearStops.filter((stop) => withLabel.has(stop));
  writeLabels(context, view, named, 7, colour('soft'), colour('page'));
}

/** A dot, which has a point in the direction of travel if that is known. */
function traceVehicle(context, x, y, radius, bearing) {
  context.beginPath();
  if (bearing === undefined) {
    context.arc(x, y, radius, 0, FULL_CIRCLE);
    return;
  }
  const angle = ((bearing - 90) * FULL_CIRCLE) / 360;
  context.moveTo(x + 2 * radius * Math.cos(angle), y + 2 * radius * Math.sin(angle));
  context.arc(x, y, radius, angle + FULL_CIRCLE / 6, angle - FULL_CIRCLE / 6);
  context.closePath();
}

export function paintVehicles(context, view, { vehicles, labelled }, chosen) {
  const colour = palette();
  const withLabel = labelled(view.zoom);
  const near = vehicles.filter(view.isNear);
  Object.assign(context, { lineJoin: 'round', lineWidth: 1, strokeStyle: colour('card') });
  for (const vehicle of near) {
    const radius = view.zoom >= 13 || withLabel.has(vehicle) ? 6 : 3.5;
    traceVehicle(context, view.across(vehicle), view.down(vehicle), radius, vehicle.bearing);
    context.globalAlpha = vehicle.isFading ? 0.4 : 1;
    context.fillStyle = colour(toneOf(vehicle));
    context.fill();
    context.stroke();
  }
  context.font = '600 12px system-ui, sans-serif';
  const named = near.filter((vehicle) => withLabel.has(vehicle));
  writeLabels(context, view, named, 13, colour('ink'), colour('card'));
  if (!chosen) return;
  context.strokeStyle = colour('ink');
  traceVehicle(context, view.across(chosen), view.down(chosen), 10);
  context.stroke();
}
