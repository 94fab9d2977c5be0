import { expect, test } from 'vitest';
import { dateOf, later, moved, renumbered, ruleSite } from '../support/checks.js';
import { addDays } from '../support/feeds.js';
import { fileOf } from '../support/files.js';

const slow = { tags: 'slow' };

/** Synthetic: how many legs each airline flies each way on a day. That makes 224, of which Røst has four. */
const ROUTES = '30 SK OSL BGO, 20 SK OSL TRD, 10 DY OSL TRD, 12 DY OSL TOS, 20 WF BOO LKN, 18 WF BOO TOS, 2 WF BOO RET';

const legsOn = (date, routes = ROUTES) =>
  routes.split(', ').flatMap((route) => {
    const [count, airline, ...ends] = route.split(' ');
    return [ends, ends.toReversed()].flatMap(([origin, destination]) =>
      Array.from({ length: count }, (_, turn) => {
        const departs_at = later(`${date} 06:00`, Math.floor((turn * 953) / Math.max(1, count - 1)));
        const flight = `${airline}${origin}${destination}${turn}`;
        const arrives_at = later(departs_at, 50);
        return { flight, airline, origin, destination, departs_at, arrives_at, is_cancelled: false, turn };
      }),
    );
  });

/** A site whose first night is `first`. `night(n, change)` is the night n days on, with each leg put through `change`. */
async function since(first, { routes, ...options } = {}) {
  const site = await ruleSite(options);
  const all = Array.from({ length: 50 }, (_, day) => legsOn(addDays(first, day - 1), routes)).flat();
  const dayOf = (leg) => (Date.parse(dateOf(leg)) - Date.parse(first)) / 86_400_000;
  const night = (day, change = (leg) => leg, more = {}) =>
    site.night(
      addDays(first, day),
      [...all.flatMap((leg) => change(leg, dayOf(leg)) || []), ...(more.add ?? [])],
      more,
    );
  expect(await night(0)).toEqual([]);
  return { site, night, message: () => site.refusals[0].message };
}

const JANUARY = '2026-01-12';
const at = (code) => (leg) => [leg.airline, leg.origin, leg.destination].includes(code);
const without = (isGone) => (leg, day) => !isGone(leg, day) && leg;
const cancelled = (leg) => ({ ...leg, is_cancelled: true });

test('the bad nights are each refused by the name of their cause', async () => {
  const { night, message, site } = await since(JANUARY);
  const dry = (change) => night(1, change, { isDry: true });
  expect(await dry((leg) => (leg.destination === 'TOS' ? { ...leg, destination: 'ALF' } : leg))).toContain(
    'shrunk:TOS',
  );
  expect(await dry(without((leg) => leg.destination === 'TRD'))).toEqual(['shrunk:TRD']);
  expect(message()).toMatch(
    /^The airport TRD has 0 arrivals in all on 2026-01-13\.\.2026-01-18, where 180 are published or are expected/,
  );
  expect(site.refusals[0].alsoIn).toContain('OSL-TRD');
  expect(message()).toMatch(/also affects the route OSL-TRD, the airport OSL, the airline SK/);
  expect(await dry((leg) => (leg.airline === 'DY' ? [leg, renumbered(leg)] : leg))).toEqual(['grown:DY']);
  expect(message()).toMatch(/^The airline DY has /);
  expect(await dry((leg) => renumbered(moved(leg, 60)))).toEqual(['retimed:network']);
  expect(message()).toContain('most often 60 min later');
});

test('small changes, new numbers and a new route go out', slow, async () => {
  const { night } = await since(JANUARY);
  const add = [1, 2, 3, 4, 5, 6].flatMap((day) => legsOn(addDays(JANUARY, day), '6 WF RET LKN, 9 DY BGO TOS'));
  expect(await night(1, renumbered, { isDry: true })).toEqual([]);
  expect(await night(1, (leg) => moved(leg, 29), { isDry: true })).toEqual([]);
  expect(await night(1, (leg) => moved(leg, 30), { isDry: true })).toEqual(['retimed:network']);
  expect(await night(1, undefined, { add })).toEqual([]);
});

test('a date is held to its first version, so that small losses add up', slow, async () => {
  const { night } = await since(JANUARY);
  const thinned = (share) => (leg, day) => (day !== 4 || leg.airline === 'WF' || leg.turn % 10 >= share) && leg;
  expect(await night(1, thinned(1))).toEqual([]);
  expect(await night(2, thinned(2))).not.toEqual([]);
});

test('a small airport that fades out from the far end is refused once more than a handful are gone', slow, async () => {
  const { night } = await since(JANUARY);
  const faded = without((leg, day) => at('RET')(leg) && day >= 6);
  expect([await night(1, faded), await night(2, faded), await night(3, faded)]).toEqual([[], [], ['shrunk:RET']]);
});

test('a strike goes out, and so do its end and a feed that stops listing it', slow, async () => {
  const { night } = await since(JANUARY);
  expect(await night(1, (leg) => (leg.airline === 'WF' ? leg : cancelled(leg)))).toEqual([]);
  expect(await night(2, (leg, day) => (leg.airline === 'WF' || day > 4) && leg)).toEqual([]);
  expect(await night(3)).toEqual([]);
});

test("one airline's cancelled legs do not make up for another's missing ones", slow, async () => {
  const { night } = await since(JANUARY);
  const swapped = (leg) => (leg.airline === 'WF' ? cancelled({ ...leg, airline: 'SK' }) : leg);
  expect(await night(1, swapped)).toContain('shrunk:WF');
});

test('a snow day goes out, with its cancellations and its extra flights', slow, async () => {
  const { night } = await since(JANUARY);
  const snowed = (leg, day) => (day === 1 && at('TOS')(leg) ? [cancelled(leg), renumbered(moved(leg, 45))] : leg);
  expect(await night(1, snowed)).toEqual([]);
});

/** The night that brings a date, on which each airline keeps this many tenths of its legs. */
async function bringing(date, tenths, change = (leg) => leg, weeks = 1) {
  const { night } = await since(addDays(date, -7 * weeks));
  const isThinned = (leg, day) => day > 5 && (leg.turn * 3) % 10 >= tenths[leg.airline];
  return night(7 * weeks - 5, (leg, day) => (day > 5 ? !isThinned(leg, day) && change(leg) : leg), {
    until: `${addDays(date, 1)} 04:00`,
  });
}

test.each([
  ['an ordinary day may be a little lighter', '2026-01-22', { SK: 9, DY: 10, WF: 9 }, []],
  ['but not by a fifth', '2026-01-22', { SK: 8, DY: 8, WF: 8 }, ['shrunk:network']],
  ['nor by two fifths of one airline', '2026-01-22', { SK: 10, DY: 6, WF: 10 }, ['shrunk:DY']],
  ['summer may be much lighter', '2026-06-22', { SK: 4, DY: 8, WF: 7 }, []],
  ['and a holiday more so', '2026-12-21', { SK: 1, DY: 1, WF: 4 }, []],
  ['but a large airline still flies on it', '2026-12-21', { SK: 0, DY: 3, WF: 4 }, ['shrunk:SK']],
])('%s', slow, async (_, date, tenths, refused) => expect(await bringing(date, tenths)).toEqual(refused));

test("a new season's times go out, but not an hour's error on all of them", slow, async () => {
  const all = { SK: 10, DY: 10, WF: 10 };
  const newTimes = (leg) => !at('RET')(leg) && renumbered(moved(leg, 35 + ((leg.turn * 7) % 50)));
  expect(await bringing('2026-03-30', all, newTimes)).toEqual([]);
  expect(await bringing('2026-03-30', all, (leg) => renumbered(moved(leg, 60)))).toEqual(['retimed:network']);
});

test(
  'Christmas Day is judged if it was asked for, though nothing is listed on it, but only when all of it was',
  slow,
  async () => {
    const { night } = await since('2026-12-12');
    const empty = without((_, day) => day >= 13);
    expect(await night(8, empty, { until: '2026-12-25 12:00', isDry: true })).toEqual([]);
    expect(await night(8, empty, { isDry: true })).not.toEqual([]);
  },
);

test('a first night is refused for legs that it lists twice', slow, async () => {
  const site = await ruleSite();
  const legs = legsOn(JANUARY).flatMap((leg) => (leg.airline === 'DY' ? [leg, renumbered(leg)] : leg));
  expect(await site.night(JANUARY, legs)).toEqual(['grown:DY']);
});

test('what is allowed stays allowed until it is the usual, but may not get worse', slow, async () => {
  const { night } = await since(JANUARY);
  const cut = (tenths, from) => (leg, day) =>
    !(leg.airline === 'DY' && day >= from && (leg.turn * 3) % 10 >= tenths) && leg;
  expect(await night(1, cut(5, 3))).toEqual(['shrunk:DY']);
  expect(await night(1, cut(5, 3), { allow: ['shrunk:DY'] })).toEqual([]);
  expect(await night(2, (leg, day) => cut(5, 3)(leg, day) && cut(0, 7)(leg, day), { isDry: true })).toEqual([
    'shrunk:DY',
  ]);
  expect(await night(2, (leg, day) => cut(5, 3)(leg, day) && cut(2, 3)(leg, day), { isDry: true })).toEqual([
    'shrunk:DY',
  ]);
  for (let day = 2; day < 24; day++) expect(await night(day, cut(5, 3)), `night ${day}`).toEqual([]);
});

test.each([
  ['shrunk', () => [], () => []],
  ['retimed', (leg) => moved(leg, 95), (leg) => moved(leg, 200)],
])(
  'an allowance for a %s airline does not hide a later fault at one of its airports',
  slow,
  async (kind, ...faults) => {
    const { night } = await since(JANUARY);
    const isHit = (leg) => at('WF')(leg) && !at('RET')(leg) && leg.turn % 5 < 3;
    const changed = (leg) => (isHit(leg) ? faults[0](leg) : leg);
    for (let day = 1; day < 8; day++) await night(day);
    expect(await night(8, changed, { allow: [`${kind}:WF`] })).toEqual([]);
    const worse = (leg) => (at('RET')(leg) ? faults[1](leg) : changed(leg));
    expect([await night(9, worse, { isDry: true }), await night(9, changed)]).toEqual([[`${kind}:RET`], []]);
  },
);

test.each([
  ['shrunk', 'network', () => []],
  ['shrunk', 'WF', () => []],
  ['retimed', 'WF', (leg) => moved(leg, 95)],
  ['grown', 'WF', (leg) => [leg, renumbered(leg)]],
])('an allowance of %s:%s does not cover the new dates of an airport that was sound', slow, async (kind, of, fault) => {
  const { night, message } = await since(JANUARY, { routes: `${ROUTES}, 6 WF BOO VRY` });
  const isHit = (leg) => (of === 'network' ? leg.turn % 5 === 0 : at(of)(leg) && leg.turn % 10 > 0) && !at('VRY')(leg);
  const changed = (leg, day) => (day >= 6 && isHit(leg) ? fault(leg) : leg);
  const worse = (leg, day) => (day >= 7 && at('VRY')(leg) ? fault(leg) : changed(leg, day));
  const allow = [`${kind}:${of}`];
  expect([await night(1, changed, { allow }), await night(2, changed, { isDry: true })]).toEqual([[], []]);
  expect(await night(2, worse)).toEqual(allow);
  expect(message()).toMatch(/This goes beyond what was allowed for the airport VRY\b/);
  expect([await night(2, worse, { allow }), await night(3, worse), await night(4, worse)]).toEqual([[], [], []]);
});

test('an allowance for the network does not cover a small airport that fades out under it', slow, async () => {
  const { night, message } = await since(JANUARY);
  const cut = without((leg, day) => (at('RET')(leg) ? day >= 7 : day >= 6 && leg.turn % 5 === 0));
  const allow = ['shrunk:network'];
  expect([await night(1, cut, { allow }), await night(2, cut), await night(3, cut)]).toEqual([[], [], []]);
  // Røst has two departures a day, so this is the first night on which more than a handful are gone.
  expect(await night(4, cut)).toEqual(allow);
  expect(message()).toMatch(/beyond what was allowed for the airport RET\b/);
});

test('an airport that was allowed to lose some legs with the network may not lose the rest', slow, async () => {
  const { night, message } = await since(JANUARY);
  const cut = without((leg, day) => day >= 6 && leg.turn % 5 < (at('LKN')(leg) ? 3 : 1));
  const worse = (leg, day) => !(day >= 7 && at('LKN')(leg)) && cut(leg, day);
  expect(await night(1, cut, { allow: ['shrunk:network'] })).toEqual([]);
  expect([await night(2, cut, { isDry: true }), await night(2, worse)]).toEqual([[], ['shrunk:network']]);
  expect(message()).toMatch(/beyond what was allowed for .*the airport LKN/);
});

test('an allowance for one date does not cover an airport that fades out after it', slow, async () => {
  const { night } = await since(JANUARY);
  const dip = without((leg, day) => (day === 5 && leg.turn % 2 === 1) || (day >= 6 && at('RET')(leg)));
  const outcomes = [await night(1, dip, { allow: ['shrunk:network'] }), await night(2, dip), await night(3, dip)];
  expect(outcomes.map((refused) => refused.length)).toEqual([0, 0, 1]);
});

test('an airline that was allowed to go altogether takes its small airports with it', slow, async () => {
  const { night } = await since(JANUARY);
  const gone = without((leg, day) => at('WF')(leg) && day >= 6);
  expect(await night(1, gone, { allow: ['shrunk:WF'] })).toEqual([]);
  for (const day of [2, 3, 4]) expect(await night(day, gone), `night ${day}`).toEqual([]);
});

test('what an allowed cause explained on its other dates is not refused the next night', slow, async () => {
  const { night } = await since(JANUARY);
  const isGone = (leg, day) =>
    day === 4 ? leg.turn % 2 === 0 : day === 3 && leg.destination === 'TRD' && leg.turn < 12;
  const cut = without((leg, day) => at('SK')(leg) && isGone(leg, day));
  expect(await night(1, cut)).toEqual(['shrunk:SK']);
  expect([await night(1, cut, { allow: ['shrunk:SK'] }), await night(2, cut)]).toEqual([[], []]);
});

test('an airline that was allowed to go may come back by itself', slow, async () => {
  const { night } = await since(JANUARY);
  const gone = without((leg, day) => at('WF')(leg) && leg.turn > 0 && day >= 2);
  expect([await night(1, gone, { allow: ['shrunk:WF'] }), await night(2, gone), await night(3)]).toEqual([[], [], []]);
});

test.each([
  ['retimed', (leg) => moved(leg, 95)],
  ['grown', (leg) => [leg, renumbered(moved(leg, 10))]],
])('a difference that is allowed as %s stays allowed', slow, async (kind, change) => {
  const { night } = await since(JANUARY);
  const changed = (leg, day) => (leg.airline === 'DY' && day >= 4 ? change(leg) : leg);
  expect(await night(1, changed, { allow: [`${kind}:DY`] })).toEqual([]);
  for (let day = 2; day < 16; day++) expect(await night(day, changed), `night ${day}`).toEqual([]);
  expect(await night(16, without(at('DY')))).toEqual(['shrunk:DY']);
});

test('a refusal stands through a holiday until the legs are back, and half of them is not enough', slow, async () => {
  const { night, message } = await since('2026-12-12');
  const cut = (tenths) => (leg, day) => !(leg.airline === 'DY' && day >= 6 && (leg.turn * 3) % 10 >= tenths) && leg;
  for (const day of [2, 6, 9]) expect(await night(day, cut(4))).toEqual(['shrunk:DY']);
  expect(message()).toMatch(/^Still refused/);
  expect([await night(10, cut(6)), await night(11)]).toEqual([['shrunk:DY'], []]);
});

test('the limits are settings, and a table of them can be replaced', slow, async () => {
  const halved = (leg) => (leg.airline !== 'DY' || leg.turn % 2 === 0) && leg;
  const refusedWith = async (set) => (await since(JANUARY, { set })).night(1, halved);
  const limits = (rows) => ({
    'publish.limits': fileOf(`Day;Network;Large;Small;Route;New;Retimed\n${rows}`, 'limits.csv'),
  });
  expect(await refusedWith({ 'publish.maxLoss': '60%', 'publish.maxNetworkLoss': '40%' })).toEqual([]);
  expect(await refusedWith({ 'publish.handful': '200' })).toEqual([]);
  expect(await refusedWith(limits('published;20 %;0,6;;;;'))).toEqual(['shrunk:DY']);
  expect(await refusedWith(limits('published;20 %;0,6;;;;\nORDINARY;20%;60%;;;;'))).toEqual([]);
  await expect(refusedWith(limits('ordinary;20;;;;;'))).rejects.toThrow(/limits.csv:2: network must be a share/);
  await expect(refusedWith(limits('summer;1;;;;;\nsummer;1;;;;;'))).rejects.toThrow(/:3: the day summer already has/);
});
