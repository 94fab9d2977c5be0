// Keeps the board current by fetching the page again, and says so when it cannot.
const REFRESH_MS = Number(document.querySelector('#board').dataset.refresh);

async function refresh() {
  try {
    const response = await fetch(location.href, { cache: 'no-store', signal: AbortSignal.timeout(10_000) });
    const fresh = new DOMParser().parseFromString(await response.text(), 'text/html').querySelector('#board');
    document.querySelector('#board').replaceChildren(...fresh.childNodes);
  } catch {
    document.querySelector('#offline').hidden = false;
  }
  setTimeout(refresh, REFRESH_MS);
}

setTimeout(refresh, REFRESH_MS);
