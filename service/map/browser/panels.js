// The words beside the map: the card of one vehicle or stop, and the list of search results.
// Names come from feeds, so they are only ever put in the page as text.
const MOST_FOUND = 20;

const STOP_ROLES = { current: 'At', next: 'Next stop:', visited: 'Latest stop:' };

const byId = (id) => document.getElementById(id);

function element(name, content, className = '') {
  const made = document.createElement(name);
  made.append(...[content].flat());
  made.className = className;
  return made;
}

const minutesLate = ({ delay }) => Math.trunc(delay / 60);

/** The name of a vehicle's colour. The legend has the same limits. */
export function toneOf(vehicle) {
  if (vehicle.delay === undefined) return 'unknown';
  const minutes = minutesLate(vehicle);
  if (minutes >= 10) return 'very-late';
  if (minutes >= 3) return 'late';
  return minutes < 0 ? 'early' : 'on-time';
}

function delayWords(vehicle) {
  if (vehicle.delay === undefined) return 'Delay not known';
  const minutes = minutesLate(vehicle);
  if (minutes === 0) return 'On time';
  return `${Math.abs(minutes)} min ${minutes < 0 ? 'early' : 'late'}`;
}

function titleOf({ id, label, lineName, lineId, destination }) {
  const line = lineName ?? (lineId ? `Line ${lineId}` : `Vehicle ${label ?? id}`);
  return destination ? `${line} to ${destination}` : line;
}

const delayKey = (vehicle) => element('span', delayWords(vehicle), `key ${toneOf(vehicle)}`);

function ageWords(milliseconds) {
  const seconds = Math.max(0, Math.round(milliseconds / 1000));
  return seconds < 120 ? `${seconds} s ago` : `${Math.floor(seconds / 60)} min ago`;
}

function showCard(...content) {
  const facts = byId('facts');
  const fresh = element('div', content);
  // A card that has not changed is left alone, with its focus and selection.
  if (!fresh.isEqualNode(facts.firstChild)) facts.replaceChildren(fresh);
  byId('card').hidden = false;
}

export function hideCard() {
  byId('card').hidden = true;
}

export function showVehicle(vehicle, now) {
  const { id, label, stopName, stopRole, speed, isSimulated } = vehicle;
  const details = [
    isSimulated ? 'Simulated, on VATSIM' : `Vehicle ${label ?? id}`,
    stopName && `${STOP_ROLES[stopRole]} ${stopName}`,
    speed !== undefined && `${Math.round(speed * 3.6)} km/h`,
  ];
  showCard(
    element('h2', titleOf(vehicle)),
    element('p', [delayKey(vehicle), vehicle.isDelayInferred ? ', going by its position' : '']),
    element('p', details.filter(Boolean).join(' · '), 'soft'),
    element('p', `Seen here ${ageWords(now - vehicle.recordedAt)}`, 'soft'),
  );
}

export function showStop({ id, name, platformCode }) {
  const link = element('a', 'Departures');
  link.href = `board/${encodeURIComponent(id)}`;
  showCard(element('h2', platformCode ? `${name} ${platformCode}` : name), element('p', link));
}

const wordsIn = (text) =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** The vehicles that have every word of a search. A number must be a whole word, so that line 1 is not line 12. */
export function vehiclesLike(vehicles, search) {
  const wanted = wordsIn(search);
  if (wanted.length === 0) return vehicles;
  return vehicles.filter(({ id, label, lineName, lineId, destination }) => {
    const words = wordsIn([id, label, lineName ?? lineId, destination].join(' '));
    return wanted.every((word) =>
      /^\d+$/.test(word) ? words.includes(word) : words.some((own) => own.startsWith(word)),
    );
  });
}

/** Lists the first of some vehicles. Each is a button with the vehicle's id as its value. */
export function showFound(vehicles) {
  const items = vehicles.slice(0, MOST_FOUND).map((vehicle) => {
    const name = element('span', [
      element('b', titleOf(vehicle)),
      ' ',
      element('small', vehicle.label ?? vehicle.id, 'soft'),
    ]);
    const button = element('button', [name, delayKey(vehicle)]);
    button.value = vehicle.id;
    return element('li', button);
  });
  const list = byId('found');
  const focused = list.contains(document.activeElement) && document.activeElement.value;
  list.replaceChildren(...items);
  list.hidden = items.length === 0;
  [...list.querySelectorAll('button')].find(({ value }) => value === focused)?.focus();
}

export function showCount(shown, all) {
  const total = all === 1 ? '1 vehicle' : `${all.toLocaleString('en')} vehicles`;
  const words = shown === all ? total : `${shown.toLocaleString('en')} of ${total}`;
  byId('count').textContent = all === 0 ? 'No current positions' : words;
}

export function showWarning(text = '') {
  const warning = byId('warning');
  if (warning.textContent !== text) warning.textContent = text;
  warning.hidden = text === '';
}

/** Leaflet takes its credits as HTML. */
export const asHtml = (text) => element('span', text).innerHTML;
