// @module-tag slow
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Poller } from '../../realtime/poller.js';
import { openWatch } from '../../realtime/watch.js';
import { command } from '../support/cli.js';
import { folderOf } from '../support/files.js';
import { airportsFile } from '../support/network.js';
import { callOn } from '../support/pipeline.js';
import { gtfsRealtime, observed, statesIn } from '../support/realtime.js';
import { FAULTS, fakeAvinor, loopback } from '../support/servers.js';
import { dumpAt, planned, saidAt } from '../support/stories.js';

const AIRPORTS = ['BOO', 'LKN', 'SVJ', 'RET', 'VRY', 'TOS'];

/** A poller on a clock that the test sets, and an Avinor whose BOO says what `says` was last given. */
async function watching(set = {}) {
  const work = await planned(dumpAt('03:00', 'WF1 BOO 14:00 LKN 14:25'));
  const clock = vi.spyOn(Date, 'now');
  const setClock = (time) => clock.mockReturnValue(Date.parse(`2026-01-12T${time}Z`));
  setClock('06:00');
  let news = ['06:00'];
  const avinor = await fakeAvinor(
    (airport) =>
      Object.values(airport === 'BOO' ? saidAt(news[0], 'BOO', ...news.slice(1)) : saidAt('05:00', airport))[0],
  );
  const call = await callOn(work, {
    'watch.avinorUrl': avinor.url,
    'fetch.interval': '0ms',
    airports: airportsFile(...AIRPORTS),
    ...set,
  });
  const recorder = await openWatch(call, {});
  const poller = new Poller(call.given.settings, recorder);
  onTestFinished(async () => {
    clock.mockRestore();
    await poller.stop();
    await recorder.close();
  });
  const pollAt = (time, ...said) => {
    setClock(time);
    news = said;
    return poller.poll();
  };
  return { work, avinor, poller, pollAt, setClock, departures: () => statesIn(work, "kind = 'departure'") };
}

test('a response from the future hides no later news, and nor does a clock that is set back', async () => {
  const { work, avinor, pollAt, departures } = await watching();
  expect(await pollAt('06:00', '23:00', '1 WF1 D 14:00 LKN')).toMatchObject({
    changes: 1,
    warnings: [expect.stringContaining('BOO: it is stamped')],
  });
  expect(await pollAt('06:03', '05:58', '1 WF1 D 14:00 LKN !E@14:20')).toMatchObject({ outcome: 'ok', changes: 1 });
  expect(avinor.requests.findLast(({ airport }) => airport === 'BOO').search).not.toContain('lastUpdate');
  expect(await pollAt('06:06', '05:55', '1 WF1 D 14:00 LKN')).toMatchObject({ changes: 0 });
  expect(await pollAt('05:10', '05:09', '1 WF1 D 14:00 LKN !E@14:40')).toMatchObject({ changes: 1 });
  expect(await departures()).toEqual(['WF1 BOO departure 14:00 expected 14:40']);
  expect(
    await observed(
      work,
      "select strftime(observed_at, '%H:%M') as a, strftime(received_at, '%H:%M') as b from observations.log order by number",
    ),
  ).toEqual(['06:00 06:00', '05:58 06:03', '05:09 05:10']);
});

test('an extra flight that a whole response has dropped is gone, but not one that a response of changes leaves out', async () => {
  const { pollAt, departures } = await watching();
  const others = ['1 WF1 D 14:00 LKN', '3 KL3 D 20:00 AMS'];
  await pollAt('06:00', '06:00', ...others, '2 KL2 D 16:00 AMS');
  await pollAt('06:30', '06:30', ...others);
  expect(await departures()).toHaveLength(3);
  await pollAt('07:30', '07:30', ...others);
  expect(await departures()).toEqual(['KL3 BOO departure 20:00', 'WF1 BOO departure 14:00']);
});

test('airports that hang hold up no others, and the polls go on when the clock steps back', async () => {
  const { avinor, poller, setClock } = await watching({ 'watch.interval': '200ms', 'fetch.concurrency': 2 });
  for (const airport of ['BOO', 'LKN']) avinor.faults[airport] = FAULTS.silence;
  const polls = [];
  await poller.run((poll) => {
    setClock('01:00');
    if (polls.push(poll) > 2 && polls.slice(-2).every(({ responses }) => responses === 4)) return poller.stop();
  });
  expect(polls.at(-1)).toMatchObject({ outcome: 'partial', errors: ['BOO: no answer yet', 'LKN: no answer yet'] });
  expect(avinor.requests.filter(({ airport }) => airport === 'BOO')).toHaveLength(1);
  expect(poller.health.filter(({ answeredAt }) => !answeredAt).map(({ name }) => name)).toEqual(['BOO', 'LKN']);
});

test('a server that goes on giving one old response has failed', async () => {
  const vehicle = { vehicle: { vehicle: { id: 'bus' } } };
  const url = await loopback((_, response) => response.end(gtfsRealtime('2026-01-12T05:59', [vehicle])));
  const { poller } = await watching({ 'watch.urls': url });
  expect(await poller.poll()).toMatchObject({ outcome: 'ok' });
  const later = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 16 * 60_000);
  const poll = await poller.poll().finally(() => later.mockRestore());
  expect(poll).toMatchObject({
    outcome: 'failed',
    errors: ['address 1: it still gives its response of 2026-01-12T05:59:00Z'],
  });
});

const textOf = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => readFileSync(join(folder, name), 'latin1'))
    .join();

test('a password or key goes to its own server alone, and is never shown or stored', async () => {
  const [work, heard] = [folderOf(), []];
  const answering = (name, elsewhere) =>
    loopback((url, response, { headers }) => {
      heard.push([name, headers.authorization, headers.apikey].join());
      if (url.pathname === '/moved') response.writeHead(302, { location: elsewhere }).end();
      else if (url.pathname === '/broken')
        response.end(
          `<Siri><ServiceDelivery><ErrorCondition><Description>Bad key in ${url}</Description></ErrorCondition></ServiceDelivery></Siri>`,
        );
      else response.end(gtfsRealtime('2026-01-12T06:00', []));
    });
  const other = await answering('other');
  const own = await answering('own', other);
  const urls = [`${own.replace('//', '//user:s%40cret@')}/broken?key=hidden`, `${own}/moved`, other];
  const watch = (...args) =>
    command(['watch', '--once', '--work', work, ...urls.flatMap((url) => ['--url', url]), ...args]);
  const results = [
    await watch('--header', '2 ApiKey: hidden'),
    await watch('--header', 'ApiKey: hidden'),
    await watch('--header', 'hidden'),
  ];
  expect(results.map(({ status }) => status)).toEqual([3, 2, 2]);
  expect(heard.sort()).toEqual(['other,,', 'other,,', 'own,,hidden', `own,Basic ${btoa('user:s@cret')},`]);
  expect(JSON.stringify(results) + textOf(work)).not.toMatch(/cret|hidden/);

  const old = { at: '2026-01-11T06:00:00.000Z', outcome: 'failed', errors: [`address 1: no credentials: ${urls[0]}`] };
  writeFileSync(join(work, 'ledger/polls.jsonl'), `${JSON.stringify({ key: `${old.at}/`, value: old })}\n`);
  expect(String(await observed(work, 'select errors from observations.polls'))).toMatch(
    /credentials: http:..user:\*{3}@127.0.0.1:\d+.\*{3}\?key=\*{3},/,
  );
  await watch();
  expect(textOf(work)).not.toMatch(/cret|hidden/);
});
