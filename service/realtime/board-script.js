// Keeps the board current by fetching the page again, and says so when it cannot.
// On a wall screen it also splits the rows into pages, and turns them.
const board = document.querySelector('#board');
const REFRESH_MS = Number(board.dataset.refresh);
const PAGE_MS = 10_000;
const wall = matchMedia('(min-width: 1600px), (min-height: 1600px)');
let turns = 0;
let shown = board.innerHTML;

function showPage() {
  const rows = [...board.querySelectorAll('tbody tr')];
  const label = board.querySelector('#pages');
  const heads = [...board.querySelectorAll('th')];
  for (const row of rows) row.hidden = false;
  for (const head of heads) head.style.width = '';
  label.textContent = '';
  if (!wall.matches || !board.classList.contains('paged') || rows.length === 0) return;
  label.textContent = 'Page 1 of 1';
  // The columns keep their places from page to page.
  const widths = heads.map((head) => head.getBoundingClientRect().width);
  for (const [index, head] of heads.entries()) head.style.width = `${widths[index]}px`;
  const heights = rows.map((row) => row.getBoundingClientRect().height);
  const room =
    innerHeight - (document.body.getBoundingClientRect().height - heights.reduce((sum, height) => sum + height));
  let last = 0;
  let used = 0;
  // The page that each row is on.
  const pages = heights.map((height) => {
    if (used > 0 && used + height > room) {
      last += 1;
      used = 0;
    }
    used += height;
    return last;
  });
  const page = turns % (last + 1);
  for (const [index, row] of rows.entries()) row.hidden = pages[index] !== page;
  label.textContent = last > 0 ? `Page ${page + 1} of ${last + 1}` : '';
}

function show(fresh) {
  const down = scrollY;
  const across = board.querySelector('.scroll')?.scrollLeft ?? 0;
  board.replaceChildren(...fresh.childNodes);
  board.querySelector('.scroll')?.scrollTo(across, 0);
  scrollTo(scrollX, down);
}

async function refresh() {
  try {
    const response = await fetch(location.href, { cache: 'no-store', signal: AbortSignal.timeout(10_000) });
    const fresh = new DOMParser().parseFromString(await response.text(), 'text/html').querySelector('#board');
    const markup = fresh.innerHTML;
    // A board that has not changed is left alone, with its focus and selection.
    if (markup !== shown) show(fresh);
    shown = markup;
    board.querySelector('#offline').hidden = true;
  } catch {
    board.querySelector('#offline').hidden = false;
  }
  showPage();
  setTimeout(refresh, REFRESH_MS);
}

showPage();
addEventListener('resize', showPage);
setInterval(() => {
  turns += 1;
  showPage();
}, PAGE_MS);
setTimeout(refresh, REFRESH_MS);
