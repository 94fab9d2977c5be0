import { expect, test } from 'vitest';
import { folderOf } from '../../support/files.js';
import { serve } from '../../support/service.js';
import { dumpAt, planned, saidAt } from '../../support/stories.js';
import { streaming } from '../../support/streaming.js';

const DUMP = dumpAt('03:00', 'WF1 BOO 08:00 LKN 08:25', 'SK2 BOO 14:00 OSL 15:30');
const NEWS = saidAt('06:00', 'BOO', '1 WF1 D 08:00 LKN', '2 SK2 D 14:00 OSL');

const requestBy = (requestor, topic = '') =>
  `<Siri xmlns="http://www.siri.org.uk/siri"><ServiceRequest><RequestorRef>${requestor}</RequestorRef><EstimatedTimetableRequest>${topic}</EstimatedTimetableRequest></ServiceRequest></Siri>`;

async function flightsIn(response) {
  const xml = await response.text();
  expect([response.status, xml]).toEqual([200, expect.stringContaining('<EstimatedTimetableDelivery')]);
  return xml.match(/(?<=ServiceJourney:)\w+/g) ?? [];
}

test('a returning requestor gets only what has changed, or has come into its view', async () => {
  const { get, hear } = await streaming(await planned(DUMP), '2026-01-12T06:00Z');
  const ask = async (...request) => flightsIn(await get('/siri/et', { method: 'POST', body: requestBy(...request) }));
  const SOON = '<PreviewInterval>PT3H</PreviewInterval>';
  await hear('2026-01-12T06:00Z', NEWS);
  expect([await ask('hub'), await ask('hub'), await ask('planner', SOON)]).toEqual([['WF1', 'SK2'], [], ['WF1']]);
  await hear('2026-01-12T07:00Z', saidAt('07:00', 'BOO', '1 WF1 D 08:00 LKN !E@12:00', '2 SK2 D 14:00 OSL'));
  expect([await ask('hub'), await ask(''), await ask('')]).toEqual([['WF1'], ['WF1', 'SK2'], ['WF1', 'SK2']]);
  await hear('2026-01-12T11:30Z');
  expect([await ask('hub'), await ask('planner', SOON)]).toEqual([[], ['WF1', 'SK2']]);
  expect(await ask('hub', '<OperatorRef>AVI:Operator:SK</OperatorRef>')).toEqual(['SK2']);
});

test('the service answers without its token and under any content type, and refuses all else with the cause', async () => {
  const { address } = await serve(['--replay', folderOf(NEWS), '--set', 'serve.token=secret'], {
    work: await planned(DUMP),
  });
  const post = (body, type = 'application/xml') =>
    fetch(`${address}/siri/et`, { method: 'POST', body, headers: { 'content-type': type } });
  for (const type of ['application/xml', 'text/plain', 'application/json'])
    expect(await flightsIn(await post(requestBy(type), type))).toEqual(['WF1', 'SK2']);
  for (const [body, status, cause] of [
    ['<Siri><SubscriptionRequest/></Siri>', 400, 'no subscriptions'],
    ['<Siri>', 400, 'cut short'],
    ['', 400, 'empty'],
    [requestBy('x'.repeat(300_000)), 413, 'too large'],
  ]) {
    const response = await post(body);
    expect([response.status, await response.text()]).toEqual([status, expect.stringContaining(cause)]);
  }
});
