// Shows the table that the address names after its #, and lights up what it is made from and what is made from it.
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const drawing = one('#drawing');
const svg = one('#drawing svg');
const search = one('#search');
const boxes = all('.box');
const edges = all('.edge');
const articles = all('article');
const named = (elements, name) => elements.find(({ dataset }) => dataset.name === name);
const linkTo = (name) => `#${encodeURIComponent(name)}`;

/** All that the edges lead to from a table, when each is followed from its end `start` to its end `end`. */
function reachedFrom(name, start, end) {
  const reached = new Set([name]);
  for (const each of reached) for (const { dataset } of edges) if (dataset[start] === each) reached.add(dataset[end]);
  return reached;
}

function lightUp(name) {
  const upstream = reachedFrom(name, 'to', 'from');
  const downstream = reachedFrom(name, 'from', 'to');
  svg.classList.toggle('has-choice', name !== undefined);
  for (const { classList, dataset } of boxes) {
    const isChosen = dataset.name === name;
    classList.toggle('chosen', isChosen);
    classList.toggle('upstream', !isChosen && upstream.has(dataset.name));
    classList.toggle('downstream', !isChosen && downstream.has(dataset.name));
  }
  for (const { classList, dataset } of edges) {
    classList.toggle('direct', dataset.from === name || dataset.to === name);
    classList.toggle('upstream', upstream.has(dataset.to));
    classList.toggle('downstream', downstream.has(dataset.from));
  }
}

function show() {
  const chosen = articles.find(({ dataset }) => linkTo(dataset.name) === location.hash);
  const name = chosen?.dataset.name;
  // A link in the details is about to be hidden, and the keyboard would lose its place.
  const wasInDetails = one('#details').contains(document.activeElement);
  for (const article of articles) article.hidden = article !== chosen;
  one('#introduction').hidden = Boolean(chosen);
  one('#close').hidden = !chosen;
  one('#details').scrollTop = 0;
  lightUp(name);
  // A box that was chosen in the drawing is in view, and should not move away under the pointer.
  const box = named(boxes, name);
  const place = box === document.activeElement ? 'nearest' : 'center';
  box?.scrollIntoView({ block: place, inline: place });
  if (wasInDetails) chosen?.querySelector('h2').focus();
}

function letGo() {
  one('.box.chosen')?.focus();
  location.hash = '';
}

/** Lists the tables that have every word of the search. Those that have them in their names come first. */
function find() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const has = (text) => words.length > 0 && words.every((word) => text.toLowerCase().includes(word));
  const found = articles.filter(({ dataset }) => has(`${dataset.name} ${dataset.words}`));
  const names = found.map(({ dataset }) => dataset.name).sort((a, b) => has(b) - has(a) || a.length - b.length);
  for (const box of boxes) box.classList.toggle('match', names.includes(box.dataset.name));
  const links = names.map((name) => Object.assign(document.createElement('a'), { href: linkTo(name), text: name }));
  one('#matches').replaceChildren(...(words.length > 0 && links.length === 0 ? ['Nothing matches.'] : links));
}

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function focusNearest(box, [right, down]) {
  const from = centreOf(box);
  const ahead = boxes.flatMap((other) => {
    const { x, y } = centreOf(other);
    const along = (x - from.x) * right + (y - from.y) * down;
    const aside = Math.abs((x - from.x) * down + (y - from.y) * right);
    // The boxes stand in rows, so a sideways move keeps to its row.
    return along > 2 ? { other, distance: along + aside * (right ? 20 : 0.5) } : [];
  });
  ahead.sort((a, b) => a.distance - b.distance)[0]?.other.focus();
}

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === '/' && target !== search) search.select();
  else if (key === 'Enter' && target === search) one('#matches a')?.click();
  else if (key === 'Escape' && !(target === search && search.value)) letGo();
  else if (key in DIRECTIONS && boxes.includes(target)) focusNearest(target, DIRECTIONS[key]);
  else return;
  event.preventDefault();
}

/** Sets the drawing's width in pixels, and keeps the middle of the view where it is. */
function zoomTo(width) {
  const factor = width / svg.getBoundingClientRect().width;
  const x = (drawing.scrollLeft + drawing.clientWidth / 2) * factor - drawing.clientWidth / 2;
  const y = drawing.scrollTop && (drawing.scrollTop + drawing.clientHeight / 2) * factor - drawing.clientHeight / 2;
  svg.style.width = `${width}px`;
  drawing.scrollTo(x, y);
}

const zoomBy = (factor) => zoomTo(svg.getBoundingClientRect().width * factor);

/** Keeps the stages' names in view when the drawing is scrolled sideways. */
function moveHeadings() {
  const scale = svg.getBoundingClientRect().width / svg.viewBox.baseVal.width;
  svg.style.setProperty('--scrolled', `${drawing.scrollLeft / scale}px`);
}

drawing.addEventListener('scroll', moveHeadings);
addEventListener('hashchange', show);
addEventListener('keydown', onKey);
search.addEventListener('input', find);
one('#close').addEventListener('click', letGo);
one('#smaller').addEventListener('click', () => zoomBy(0.8));
one('#larger').addEventListener('click', () => zoomBy(1.25));
one('#fit').addEventListener('click', () => zoomTo(drawing.clientWidth));

// The drawing starts as wide as the view, unless its text would then be too small to read.
const naturalWidth = svg.viewBox.baseVal.width;
zoomTo(Math.min(Math.max(drawing.clientWidth, naturalWidth * 0.8), naturalWidth * 1.2));
if (!location.hash && drawing.dataset.start) location.replace(linkTo(drawing.dataset.start));
show();
