// @module-tag slow
import { expect, test, vi } from 'vitest';
import { inBrowser } from '../../support/browser.js';
import { FEED } from '../../support/gtfs.js';
import { testWith } from '../../support/needs.js';
import { gtfsRealtime } from '../../support/realtime.js';
import { dumpAt, planned, saidAt } from '../../support/stories.js';
import { boardOf, rowsOn, streaming } from '../../support/streaming.js';

const SMALL = { width: 360, height: 640 };
const on12 = (time) => `2026-01-12T${time}Z`;
const NEXT_WEEK = 'SK9 2026-01-19 OSL 06:00 BGO 07:00';
const COAST = ['KKN', 'VDS', 'BJF', 'BVG', 'MEH', 'HVG', 'HFT', 'TOS'];
const coastal = COAST.slice(1).map((to, at) => `WF935 ${COAST[at]} ${10 + at}:00 ${to} ${10 + at}:40`);

testWith('browser')(
  'a flight stays until it has left, and a cancelled one until well after its last expected time',
  async () => {
    const work = await planned(dumpAt('03:00', 'DY107 OSL 19:00 BGO 20:00', 'SK1 OSL 19:10 BGO 20:10', NEXT_WEEK));
    const { address, hear } = await streaming(work, on12('18:00'));
    const said = (time, status) =>
      saidAt(time, 'OSL', `1 DY107 D 19:00 BGO ${status}`, '2 SK1 D 19:10 BGO', '3 KL1 D 23:20 AMS !E@23:20');
    await inBrowser(async (page) => {
      await hear(on12('18:30'), said('18:30', '!E@22:30'));
      expect(await rowsOn(page, `${address}/board/osl`)).toEqual([
        '20:00 DY107 Bergen New time 23:30',
        '20:10 SK1 Bergen',
        '00:20 tomorrow KL1 Amsterdam On time',
      ]);
      await hear(on12('23:10'), said('21:45', '!C'));
      expect(await rowsOn(page, `${address}/board/OSL`)).toEqual([
        '20:00 yesterday DY107 Bergen Cancelled',
        '20:10 yesterday SK1 Bergen Awaiting news',
        '00:20 KL1 Amsterdam On time',
      ]);
      await hear(on12('23:20'), saidAt('23:20', 'OSL', '2 SK1 D 19:10 BGO !C'));
      expect(await rowsOn(page, `${address}/board/OSL`)).toContain('20:10 yesterday SK1 Bergen Cancelled');
      await hear('2026-01-13T01:00Z', saidAt('23:30', 'BGO', '2 SK1 A 20:10 OSL !A@23:00'));
      expect(await rowsOn(page, `${address}/board/OSL`)).toEqual(['00:20 KL1 Amsterdam Awaiting news']);
    }, SMALL);
  },
);

testWith('browser')(
  'all vias are shown, not a cancelled last leg, and the status is in view on a small phone',
  async () => {
    const { address, hear } = await streaming(await planned(dumpAt('03:00', ...coastal, NEXT_WEEK)), on12('06:00'));
    const [said] = Object.values(saidAt('07:00', 'KKN', '1 WF935 D 10:00 TOS !E@10:30'));
    await hear(on12('07:00'), { 'a.xml': said.replace('<status', '<gate>A12</gate><status') });
    await inBrowser(async (page) => {
      const vias = 'via Vadsø, Båtsfjord, Berlevåg, Mehamn, Honningsvåg';
      expect(await rowsOn(page, `${address}/board/KKN`)).toEqual([
        `11:00 WF935 Tromsø ${vias}, Hammerfest Gate A12 New time 11:30`,
      ]);
      const { x, width } = await page.getByText('New time').boundingBox();
      expect(x + width).toBeLessThan(SMALL.width);
      await hear(on12('07:10'), saidAt('07:10', 'TOS', '7 WF935 A 16:40 KKN !C'));
      await vi.waitFor(
        async () => expect(await rowsOn(page)).toEqual([`11:00 WF935 Hammerfest ${vias} Gate A12 New time 11:30`]),
        20_000,
      );
    }, SMALL);
  },
);

const BUSY = {
  ...FEED,
  'frequencies.txt': 'trip_id,start_time,end_time,headway_secs,exact_times\nback,7:00:00,17:00:00,600,1\n',
};

testWith('browser')(
  'buses show their number and sign; a long list says so, keeps its scroll, and turns its pages on a wall',
  async () => {
    const { address, hear } = await streaming(await planned(BUSY), on12('05:55'));
    await inBrowser(async (page) => {
      await page.clock.install();
      expect((await rowsOn(page, `${address}/board/C`))[0]).toBe('07:00 1 Sentrum');
      expect(await page.locator('#more').innerText()).toBe('20 more departures in the next 24 hours.');
      await page.evaluate('scrollTo(0, 500)');
      const trip = { tripId: 'back', startDate: '20260112', startTime: '07:00:00' };
      await hear(on12('05:56'), { 'a.pb': gtfsRealtime('2026-01-12T05:56', [{ tripUpdate: { trip, delay: 120 } }]) });
      await page.getByText('New time 07:02').waitFor();
      expect(await page.evaluate('scrollY')).toBe(500);

      await page.setViewportSize({ width: 1920, height: 1080 });
      await page.getByText(/Page \d of/).waitFor();
      const first = await rowsOn(page);
      expect(
        await page.evaluate(
          '[document.documentElement.scrollHeight, parseFloat(getComputedStyle(document.querySelector("td")).fontSize) > 30]',
        ),
      ).toEqual([1080, true]);
      await page.clock.runFor(10_000);
      expect(await rowsOn(page)).not.toContain(first[0]);
      expect(await rowsOn(page, `${address}/board/C?all`)).not.toEqual([]);
      expect(await rowsOn(page)).toHaveLength(60);
    }, SMALL);
  },
);

test('a board warns when any source fails, and when the timetable has run out', async () => {
  const { get, clock, hear } = await streaming(await planned(dumpAt('03:00', ...coastal, NEXT_WEEK)), on12('06:00'));
  const alerts = async () =>
    [...(await (await get('/board/KKN')).text()).matchAll(/<p class="stale" role="alert">([^.]*)/g)].map(
      ([, text]) => text,
    );
  const source = (name, isSilent, more) => ({
    name,
    isAirport: true,
    shouldAnswer: true,
    answeredAt: clock.now - 600_000,
    isSilent,
    ...more,
  });
  clock.health = [source('KKN', false), source('TRF', true, { shouldAnswer: false })];
  expect(await alerts()).toEqual([]);
  clock.health.push(source('VDS', true));
  expect(await alerts()).toEqual(['Nothing is being received from VDS']);
  clock.health = [true, false].map((isSilent) => source('address', isSilent, { isAirport: false }));
  expect(await alerts()).toEqual(['The data is stale: nothing has been received from 1 of 2 sources since 06:50']);
  clock.health = [];
  await hear('2026-01-20T12:00Z');
  expect(await alerts()).toEqual(['The timetable ran out on 2026-01-19, so departures may be missing']);
});

testWith('browser')(
  'the index searches and tells stops apart, a board leads back, and a wrong address gets a page',
  async () => {
    const twins = { ...FEED, 'stops.txt': FEED['stops.txt'].replace('Sjøen', 'Brua') };
    const [buses, flights] = [
      await streaming(await planned(twins), on12('06:00')),
      await streaming(await planned(dumpAt('03:00', NEXT_WEEK)), on12('06:00')),
    ];
    await inBrowser(async (page) => {
      await page.goto(`${buses.address}/board/<b>brua/x`);
      expect(await page.locator('header').innerText()).toContain('no stop “<b>brua/x”');
      await page.getByText('All boards').click();
      await page.getByRole('searchbox').fill('BRUA');
      await page.getByRole('button').click();
      await page.waitForURL(/q=BRUA/);
      expect(await page.locator('section p').allInnerTexts()).toEqual([
        'Brua line 1 · towards Sjøen',
        'Brua line 1 · towards Sentrum',
      ]);

      await page.goto(`${buses.address}/board/s`);
      expect(await page.locator('h1').innerText()).toContain('Sentrum');
      await page.goto(`${flights.address}/boards`);
      await page.getByText('No such stop').waitFor();
      await page.goto(`${flights.address}/board?q=bodoe`);
      await page.getByText('Bodø lufthavn').click();
      await page.getByText('No departures in the next 24 hours.').waitFor();
      await page.getByText('All boards').click();
      await page.getByText('Departure boards').waitFor();
    });
  },
);

test('the board of an airport that the feed does not cover says so, and not that nothing leaves', async () => {
  const { get, clock } = await streaming(
    await planned(dumpAt('03:00', 'SK1 HAU 10:00 OSL 11:00', NEXT_WEEK)),
    on12('06:00'),
  );
  clock.health = [{ name: 'TRF', isAirport: true, shouldAnswer: false, isSilent: true }];
  const [torp, haugesund, bodo] = await Promise.all(
    ['TRF', 'HAU', 'BOO'].map(async (code) => (await get(`/board/${code}`)).text()),
  );
  expect(torp).toContain('Avinor’s feed does not cover Sandefjord lufthavn. Its departures are not known here');
  expect(torp).not.toMatch(/No departures|The data is stale/);
  expect(haugesund).toContain('does not cover Haugesund lufthavn. Departures, delays and cancellations may be missing');
  expect(await boardOf(get, 'HAU')).toEqual(['11:00 SK1 Oslo']);
  expect(bodo).not.toContain('does not cover');
});

const linksIn = async (response) =>
  [...(await response.text()).matchAll(/<p><a href="([^"]*board\/[^"]*)">(.*?)</g)].map(
    ([, address, name]) => `${address} ${name}`,
  );

test('the search finds an airport by its town and its other names too', async () => {
  const { get } = await streaming(await planned(dumpAt('03:00', NEXT_WEEK)), on12('06:00'));
  for (const words of ['longyearbyen', 'Svalbard', 'LYR'])
    expect(await linksIn(await get(`/board?q=${words}`))).toEqual(['board/LYR Svalbard lufthavn']);
  for (const words of ['Torp', 'sandefjord torp', 'Sandefjord Airport'])
    expect(await linksIn(await get(`/board?q=${words}`))).toEqual(['board/TRF Sandefjord lufthavn']);
  expect(await linksIn(await get('/board?q=vaernes'))).toEqual(['board/TRD Trondheim lufthavn']);
  expect(await linksIn(await get('/board/Andenes'))).toEqual(['../board/ANX Andøya lufthavn']);
});

test('the index links to the board of a whole station', async () => {
  const feed = { ...FEED, 'stops.txt': FEED['stops.txt'].replace('B,Brua,60.01,10.0,,', 'B,Brua,60.01,10.0,0,S') };
  const { get } = await streaming(await planned(feed), on12('06:00'));
  expect(await linksIn(await get('/board?q=sentrum'))).toEqual([
    'board/S Sentrum',
    'board/B Brua',
    'board/A Sentrum A',
  ]);
  expect(await boardOf(get, 'S')).toEqual(['23:50 1 Sjøen', '23:56 1 Sjøen']);
});

/** The words of a page that are on two lines, and how far its table reaches past its box. */
const BROKEN_WORDS = `(() => {
  const broken = [];
  const texts = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
  while (texts.nextNode())
    for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (range.getClientRects().length > 1) broken.push(word[0]);
    }
  const { scrollWidth, clientWidth } = document.querySelector('.scroll') ?? document.body;
  return { broken, overflow: scrollWidth - clientWidth };
})()`;

testWith('browser')('on a small phone no name breaks inside a word, and the whole row is in view', async () => {
  const dump = dumpAt(
    '03:00',
    'WF1234 BOO 10:00 SSJ 10:40',
    'WF1234 SSJ 11:00 BNN 11:20',
    'LTR123 BOO 11:00 EVE 11:40',
    NEXT_WEEK,
  );
  const flights = await streaming(await planned(dump), on12('06:00'));
  await flights.hear(
    on12('07:00'),
    saidAt('07:00', 'BOO', '1 WF1234 D 10:00 BNN SSJ !C', '2 SK1 D 23:10 KSU !E@23:40'),
  );
  const trains = await streaming(
    await planned({
      ...FEED,
      'routes.txt': 'route_id,route_long_name,route_type\n1,Kongsvingerbanen,2\n',
      'trips.txt': FEED['trips.txt'].replace('Sentrum', 'Nationaltheatret'),
    }),
    on12('05:00'),
  );
  await inBrowser(
    async (page) => {
      for (const url of [`${flights.address}/board/BOO`, `${flights.address}/board/VRY`, `${trains.address}/board/C`]) {
        await page.goto(url);
        expect(await page.evaluate(BROKEN_WORDS)).toEqual({ broken: [], overflow: 0 });
      }
      expect(await rowsOn(page)).toEqual(['07:00 Kongsvingerbanen Nationaltheatret']);
    },
    { width: 320, height: 568 },
  );
});
