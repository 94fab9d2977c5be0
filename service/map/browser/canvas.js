// Draws many things quickly. They are painted on tiles, which Leaflet moves and scales without painting them again.
// A thing's `x` and `y` are its place in pixels at zoom 0, where the whole world is one tile.
const TILE = 256;

/** A thing this far outside a tile can still reach into it with its label. */
const MARGIN = 180;

/** Adds `x` and `y` to something that has a latitude and a longitude. */
export function placed(thing) {
  const { x, y } = L.CRS.EPSG3857.latLngToPoint(L.latLng(thing.latitude, thing.longitude), 0);
  return Object.assign(thing, { x, y });
}

/** A layer that `paint(context, view)` draws. The view tells which things are near a tile, and where on it they are. */
export function paintedLayer(paint, zIndex) {
  const layer = L.gridLayer({ zIndex, noWrap: true, updateWhenIdle: false, updateWhenZooming: false, keepBuffer: 1 });
  const tiles = new Map();

  function paintTile(canvas, { x, y, z }) {
    const scale = 2 ** z;
    const density = Math.min(2, Math.ceil(devicePixelRatio));
    // To set the size clears the canvas.
    canvas.width = TILE * density;
    canvas.height = TILE * density;
    const context = canvas.getContext('2d');
    context.scale(density, density);
    const left = (x * TILE - MARGIN) / scale;
    const top = (y * TILE - MARGIN) / scale;
    const size = (TILE + 2 * MARGIN) / scale;
    paint(context, {
      zoom: z,
      across: (thing) => thing.x * scale - x * TILE,
      down: (thing) => thing.y * scale - y * TILE,
      isNear: (thing) => thing.x >= left && thing.x <= left + size && thing.y >= top && thing.y <= top + size,
      meets: ({ min, max }) => max.x >= left && min.x <= left + size && max.y >= top && min.y <= top + size,
    });
  }

  layer.createTile = (place) => {
    const canvas = document.createElement('canvas');
    tiles.set(canvas, place);
    paintTile(canvas, place);
    return canvas;
  };
  layer.on('tileunload', ({ tile }) => tiles.delete(tile));
  // Leaflet's own `redraw` makes new tiles, which flickers.
  layer.repaint = () => {
    for (const [canvas, place] of tiles) paintTile(canvas, place);
  };
  return layer;
}

const CROWD_PIXELS = 96;
const CELL_PIXELS = 14;
const LETTER_PIXELS = 7;

/** The things that have room for their `tag` at a zoom: they are in no crowd, and their labels do not overlap. */
function thingsWithRoom(things, zoom, mostInCrowd) {
  const cellOf = (value, pixels) => Math.floor((value * 2 ** zoom) / pixels);
  const areaOf = ({ x, y }) => `${cellOf(x, CROWD_PIXELS)} ${cellOf(y, CROWD_PIXELS)}`;
  const crowds = new Map();
  for (const area of things.map(areaOf)) crowds.set(area, (crowds.get(area) ?? 0) + 1);
  const taken = new Set();
  const withRoom = new Set();
  for (const thing of things) {
    if (!thing.tag || crowds.get(areaOf(thing)) > mostInCrowd) continue;
    const column = cellOf(thing.x, CELL_PIXELS);
    const row = cellOf(thing.y, CELL_PIXELS);
    const length = 2 + Math.ceil((thing.tag.length * LETTER_PIXELS) / CELL_PIXELS);
    const cellsIn = (line) => Array.from({ length }, (_, index) => `${column + index} ${line}`);
    if ([row - 1, row, row + 1].flatMap(cellsIn).some((cell) => taken.has(cell))) continue;
    for (const cell of cellsIn(row)) taken.add(cell);
    withRoom.add(thing);
  }
  return withRoom;
}

/** Gives a function from a zoom to the things that are labelled there. All tiles must agree on those. */
export function labelling(things, mostInCrowd) {
  const byZoom = new Map();
  return (zoom) => {
    if (!byZoom.has(zoom)) byZoom.set(zoom, thingsWithRoom(things, zoom, mostInCrowd));
    return byZoom.get(zoom);
  };
}

/** The thing that is nearest to a place on the map, if any is within some pixels of it. */
export function nearest(things, { lat, lng }, zoom, pixels) {
  const { x, y } = placed({ latitude: lat, longitude: lng });
  let best;
  let least = pixels / 2 ** zoom;
  for (const thing of things) {
    const distance = Math.hypot(thing.x - x, thing.y - y);
    if (distance > least) continue;
    best = thing;
    least = distance;
  }
  return best;
}
