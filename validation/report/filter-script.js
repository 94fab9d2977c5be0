// Lists the findings that match the filter, a page at a time. The filter is kept in the address, after its #, so a
// link can carry it. The findings are unpacked one batch at a time, and only those on the page are kept.
const PER_PAGE = 100;
const TYPING_PAUSE_MS = 200;

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const figure = (number) => number.toLocaleString('en');
const fields = all('#filter [name]');
const pageField = one('#pager [name=page]');
const batches = all('script[data-rule]');
const rules = new Map(all('#by-rule > details').map((rule) => [rule.dataset.rule, rule]));
const quoted = new Map(all('#by-rule .finding:has(pre)').map((finding) => [finding.dataset.place, finding]));

/** The last filter, with the number of matches in each batch, so that turning a page unpacks only what it shows. */
let known = { key: undefined, counts: new Map() };
/** Counts the searches, so that one which has been overtaken can stop. */
let searches = 0;

async function unpack(batch) {
  const bytes = Uint8Array.from(atob(batch.textContent), (character) => character.charCodeAt(0));
  const rows = await new Response(new Response(bytes).body.pipeThrough(new DecompressionStream('gzip'))).json();
  return rows.map(([file, line, column, object, message, accepted, isNew]) => {
    const place = [file, line, column].filter((part) => part !== null).join(':');
    return { code: batch.dataset.rule, file, place, object, message, accepted, isNew };
  });
}

function matcherOf({ file, kind, text = '' }) {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  return (finding) => {
    if (file && finding.file !== file) return false;
    if (kind === 'new' && !finding.isNew) return false;
    if (kind === 'accepted' && finding.accepted === null) return false;
    if (words.length === 0) return true;
    const { code, place, object, message, accepted } = finding;
    const whole = [code, place, object, message, accepted].join(' ').toLowerCase();
    return words.every((word) => whole.includes(word));
  };
}

/** Children that are text stay text, whatever they hold. */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

function rowOf({ code, place, object, message, accepted, isNew }) {
  const tone = rules.get(code).className;
  const where = [
    isNew && make('span', 'badge', 'new'),
    make('span', 'badge', tone),
    make('code', '', code),
    place && make('code', '', place),
    object && make('span', '', 'in\u00a0', make('code', '', object)),
  ];
  const excerpt = quoted.get(place)?.querySelector('pre').cloneNode(true);
  return make(
    'div',
    `row ${tone}`,
    make('p', '', message),
    make('p', 'soft where', ...where),
    accepted && make('p', '', make('b', '', 'Accepted: '), accepted),
    excerpt && make('details', 'plain', make('summary', 'soft', 'XML'), excerpt),
  );
}

/** Gives the number of matches and those on the page, or nothing if a later search has begun. */
async function search(filter, page) {
  const thisSearch = searches;
  const key = JSON.stringify(filter);
  if (known.key !== key) known = { key, counts: new Map() };
  const { counts } = known;
  const matches = matcherOf(filter);
  const takesWholeBatches = !filter.file && !filter.kind && !filter.text;
  const start = (page - 1) * PER_PAGE;
  const end = start + PER_PAGE;
  const shown = [];
  let total = 0;
  for (const batch of batches.filter(({ dataset }) => !filter.rule || dataset.rule === filter.rule)) {
    if (takesWholeBatches) counts.set(batch, Number(batch.dataset.count));
    const count = counts.get(batch);
    if (count === undefined || (count > 0 && total < end && total + count > start)) {
      const found = (await unpack(batch)).filter(matches);
      if (thisSearch !== searches) return undefined;
      counts.set(batch, found.length);
      shown.push(...found.slice(Math.max(0, start - total), Math.max(0, end - total)));
    }
    total += counts.get(batch);
  }
  return { total, shown };
}

function sentenceOn(total, page) {
  if (total === 0) return 'No finding matches.';
  if (total === 1) return '1 finding matches.';
  const range = `${figure((page - 1) * PER_PAGE + 1)} to ${figure(Math.min(total, page * PER_PAGE))}`;
  return `${figure(total)} findings match.${total > PER_PAGE ? ` These are ${range}.` : ''}`;
}

async function list(filter, page) {
  one('#matches').textContent = 'Searching…';
  const result = await search(filter, page);
  if (!result) return;
  const lastPage = Math.max(1, Math.ceil(result.total / PER_PAGE));
  if (page > lastPage) return list(filter, lastPage);
  one('#matches').textContent = sentenceOn(result.total, page);
  const advice = rules.get(filter.rule)?.querySelector('.advice').cloneNode(true);
  one('#about-rule').replaceChildren(advice ?? '');
  one('#rows').replaceChildren(...result.shown.map(rowOf));
  one('#pager').hidden = lastPage === 1;
  one('#last-page').textContent = figure(lastPage);
  one('#previous').disabled = page === 1;
  one('#next').disabled = page === lastPage;
  pageField.value = page;
}

/** Shows what the address asks for. Without a filter or a page, that is the findings by rule. */
async function show() {
  searches += 1;
  const { page, ...filter } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const isListing = Boolean(page) || fields.some(({ name }) => filter[name]);
  for (const field of fields) field.value = filter[field.name] ?? '';
  for (const element of all('#by-rule, #list-all')) element.hidden = isListing;
  for (const element of all('#filtered, #clear')) element.hidden = !isListing;
  if (isListing) await list(filter, Math.max(1, Number.parseInt(page, 10) || 1));
  else one('#matches').textContent = '';
}

function addressOf(page) {
  const chosen = fields.filter(({ value }) => value).map(({ name, value }) => [name, value]);
  return `#${new URLSearchParams([...chosen, ['page', page]])}`;
}

/** Each letter that is typed must not become a step for the browser's Back button. */
function takeFields() {
  history.replaceState(null, '', addressOf(''));
  show();
}

function turnTo(page) {
  location.hash = addressOf(page);
}

/** A link to a section, such as #not-checked, is left to the browser. */
const isSection = () => location.hash.length > 1 && !location.hash.includes('=');

async function follow() {
  if (isSection()) return;
  await show();
  if (location.hash) one('#findings').scrollIntoView();
}

let typing;
one('#filter').addEventListener('input', ({ target }) => {
  clearTimeout(typing);
  if (target.name === 'text') typing = setTimeout(takeFields, TYPING_PAUSE_MS);
  else takeFields();
});
one('#previous').addEventListener('click', () => turnTo(pageField.valueAsNumber - 1));
one('#next').addEventListener('click', () => turnTo(pageField.valueAsNumber + 1));
pageField.addEventListener('change', () => turnTo(pageField.value || 1));
addEventListener('hashchange', follow);
for (const element of all('#filter, .show-all')) element.hidden = false;
follow();
