// Fetches the map's data, and keeps the server's time. A position's age is judged by that time, since the browser's own
// clock may be wrong, and a replay has another.
import { placed } from './canvas.js';

const FIRST_RETRY_MS = 2000;
const VEHICLES_TIMEOUT_MS = 10_000;
const NETWORK_TIMEOUT_MS = 120_000;

/** A label is cut at this many characters. */
const LONGEST_TAG = 22;

const tagOf = (text = '') => (text.length > LONGEST_TAG ? `${text.slice(0, LONGEST_TAG - 1)}…` : text);

async function fetchJson(path, timeout) {
  const response = await fetch(path, { signal: AbortSignal.timeout(timeout) });
  if (!response.ok) throw new Error(`The server answers ${response.status}.`);
  return response.json();
}

/** Gives a function that tells how long ago it was called. One clock stops in sleep, and the other can be set back. */
function stopwatch() {
  const tick = performance.now();
  const date = Date.now();
  return () => Math.max(performance.now() - tick, Date.now() - date);
}

export async function fetchNetwork() {
  const { stops, hops } = await fetchJson('map/network.json', NETWORK_TIMEOUT_MS);
  for (const stop of stops) placed(stop).tag = tagOf(stop.name);
  for (const hop of hops) {
    hop.points = hop.points.map(([latitude, longitude]) => placed({ latitude, longitude }));
    hop.bounds = L.bounds(hop.points);
  }
  return { stops, hops };
}

function prepared(vehicle) {
  vehicle.recordedAt = Date.parse(vehicle.recordedAt);
  vehicle.validUntil = Date.parse(vehicle.validUntil);
  vehicle.tag = tagOf(vehicle.lineName ?? vehicle.lineId ?? vehicle.label ?? vehicle.id);
  return placed(vehicle);
}

/**
 * Asks for the vehicles for as long as the page is open, except while it is hidden. `onAnswer` gets each answer, whose
 * `now` is a function that gives the server's time.
 */
export async function followVehicles(onAnswer, onFailure) {
  let wait = FIRST_RETRY_MS;
  for (;;) {
    while (document.hidden)
      await new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
    const elapsed = stopwatch();
    try {
      const answer = await fetchJson('map/vehicles.json', VEHICLES_TIMEOUT_MS);
      const answeredAt = Date.parse(answer.now);
      wait = answer.refreshMs;
      onAnswer({ ...answer, vehicles: answer.vehicles.map(prepared), now: () => answeredAt + elapsed() });
    } catch {
      onFailure();
    }
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}
