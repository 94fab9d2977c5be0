import { expect, test, vi } from 'vitest';
import { tileAddress } from '../../../settings/kinds.js';
import { inBrowser, PHONE } from '../../support/browser.js';
import { folderOf } from '../../support/files.js';
import { testWith } from '../../support/needs.js';
import { loopback } from '../../support/servers.js';
import { serve } from '../../support/service.js';
import { streaming } from '../../support/streaming.js';
import { busTimetable, monday, monitoringAt, siriBus } from '../../support/vehicles.js';

const PATIENCE = { timeout: 30_000, interval: 100 };

const shows = (page, selector, text) =>
  vi.waitFor(async () => expect(await page.locator(selector).innerText()).toMatch(text), PATIENCE);

/** How many pixels the top layer, which has the vehicles, has painted. */
const vehiclePixels = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('.leaflet-layer:last-child canvas')]
      .map((tile) => tile.getContext('2d').getImageData(0, 0, tile.width, tile.height).data.filter(Boolean).length)
      .reduce((sum, count) => sum + count, 0),
  );

test('the map has the timetable’s stops, and each way between them once', async () => {
  const { get } = await streaming(await busTimetable(), `${monday('06:00')}Z`);
  const { stops, hops } = await (await get('/map/network.json')).json();
  expect(stops.map(({ name, latitude }) => `${name} ${latitude}`)).toEqual([
    'Sentrum A 60',
    'Brua 60.01',
    'Sjøen 60.04',
  ]);
  const ways = hops.map(({ lineIds, colour, points }) => `${lineIds} ${colour} ${points.join(' ')}`);
  expect(ways.sort()).toEqual(
    ['60,10 60.01,10', '60,10 60.04,10', '60.01,10 60.04,10'].map((way) => `TOW:Line:1 00AA00 ${way}`),
  );
});

test('the map works without a timetable, and for a client that takes no gzip', async () => {
  const { get } = await streaming(folderOf(), `${monday('06:00')}Z`);
  const response = await get('/map/network.json', { headers: { 'accept-encoding': 'identity' } });
  expect([response.headers.get('content-encoding'), await response.json()]).toEqual([null, { stops: [], hops: [] }]);
  expect((await get('/map/')).url).toMatch(/\d\/map$/);
});

test('the address of tiles needs a zoom, a column and a row, and nothing that Leaflet cannot fill in', () => {
  const good = 'https://{s}.example.org/{z}/{x}/{y}{r}.png?key=1';
  expect([good, encodeURI(good)].map(tileAddress.parse)).toEqual([good, good]);
  for (const bad of [
    'example.org/{z}/{x}/{y}',
    'https://a.org/{z}/{x}',
    `${good}{key}`,
    'https://u:p@a.org/{z}/{x}/{y}',
  ])
    expect(tileAddress.parse(bad), bad).toBeUndefined();
});

testWith('browser')(
  'on a phone, a vehicle shows its line, destination and delay, and a feed’s text stays text',
  async () => {
    const tilesAsked = [];
    const tiles = await loopback((url, response) => {
      tilesAsked.push(url.pathname);
      response.end();
    });
    const markup = '<img src=x onerror=alert(1)><b>Bold</b>';
    const saved = monitoringAt(
      '06:05',
      ['06:05', siriBus('7', 'back', 60.02, '<Delay>PT250S</Delay>')],
      ['06:05', siriBus('8', 'x', 60.03, `<DestinationName><![CDATA[${markup}]]></DestinationName>`)],
    );
    const settings = ['--set', `map.tiles=${tiles}/{z}/{x}/{y}.png`, '--set', `map.attribution=${markup}`];
    const { address } = await serve(['--replay', folderOf(saved), ...settings], { work: await busTimetable() });
    await inBrowser(async (page) => {
      const origins = new Set();
      const errors = [];
      page.on('request', (request) => origins.add(new URL(request.url()).origin));
      page.on('pageerror', (error) => errors.push(error.message));
      await page.goto(`${address}/map`);
      await shows(page, '#count', '2 vehicles');
      await page.getByRole('searchbox').fill('sentrum');
      await page.getByRole('searchbox').press('Enter');
      await shows(page, '#count', '1 of 2 vehicles');
      // The search has put its one vehicle in the middle.
      await page.locator('#map').click();
      await shows(page, '#card', /1 to Sentrum\s+4 min late\s+Vehicle 7/);

      await page.getByRole('searchbox').fill('bold');
      await page.locator('#found button').click();
      await shows(page, '#card', `Vehicle 8 to ${markup}`);
      await shows(page, '#card', 'Delay not known');
      await shows(page, '.leaflet-control-attribution', markup);
      expect(await page.locator('img[src="x"]').count()).toBe(0);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(PHONE.width);
      expect(tilesAsked[0]).toMatch(/^\/\d+\/\d+\/\d+\.png$/);
      expect([origins, errors]).toEqual([new Set([address, tiles]), []]);
    }, PHONE);
  },
);

testWith('browser')(
  'an open map drops its vehicles as they grow old, when the server has stopped answering',
  async () => {
    const { address, hear, stop } = await streaming(folderOf(), `${monday('06:05')}Z`);
    const saved = monitoringAt('06:05', ['05:58', siriBus('old', 'x', 60)], ['06:05', siriBus('new', 'y', 60.01)]);
    await hear(`${monday('06:05')}Z`, saved);
    await inBrowser(async (page) => {
      await page.clock.install();
      await page.goto(`${address}/map`);
      await shows(page, '#count', '2 vehicles');
      await stop();
      await shows(page, '#warning', 'lost contact');
      await page.clock.fastForward('04:00');
      await shows(page, '#count', /^1 vehicle$/);
      expect(await vehiclePixels(page)).toBeGreaterThan(0);
      await page.clock.fastForward('06:00');
      await shows(page, '#count', 'No current positions');
      expect(await vehiclePixels(page)).toBe(0);
    });
  },
);
