// @module-tag slow
// Each server here quotes the request back in its error. No secret may then be shown or stored.
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { exportTimetable, run, watch } from '../../index.js';
import { command, rutefly, startRutefly } from '../support/cli.js';
import { scheduled } from '../support/feeds.js';
import { fileOf, folderOf } from '../support/files.js';
import { FEED } from '../support/gtfs.js';
import { airportsFile, asRow, flights } from '../support/network.js';
import { builtFrom } from '../support/pipeline.js';
import { observed } from '../support/realtime.js';
import { STAND_IN_XSD } from '../support/schemas.js';
import { loopback } from '../support/servers.js';

/** All the secrets are short words, which are the hardest to tell from other text. */
const LEAK = /zq(pass|path|%2F|\/key|cookie|proxy|token|hook|pg)/g;
const BASIC = btoa('me:zqpass').replace(/=+$/, '');

const withSecrets = (address) => `${address.replace('//', '//me:zqpass@')}/zqpath/feed?key=zq%2Fkey`;

function requestIn(request) {
  const { authorization = '', cookie = '', 'proxy-authorization': proxy = '' } = request.headers;
  const logins = [authorization, proxy].map((header) => atob(header.replace('Basic ', '')).split(':')[1]);
  const parts = [request.url, decodeURIComponent(request.url), authorization, proxy, ...logins, cookie.split('=')[1]];
  return `Refused: ${parts.filter(Boolean).join(' ')}`;
}

const asSiriError = (request) =>
  `<Siri><ServiceDelivery><ErrorCondition><Description><![CDATA[${requestIn(request)}]]></Description></ErrorCondition></ServiceDelivery></Siri>`;

const quotingInSiri = () => loopback((_, response, request) => response.end(asSiriError(request)));

const quotingAsAirport = () =>
  loopback((_, response, request) =>
    response.end(`<airport name="${requestIn(request).replaceAll('&', '&amp;')}"><flights/></airport>`),
  );

function expectNoLeak(shown, ...folders) {
  const stored = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => statSync(join(folder, name)).isFile() && !/\.(duckdb|parquet|zip)$/.test(name))
      .map((name) => readFileSync(join(folder, name), 'utf8')),
  );
  const all = [inspect(shown, { depth: 9, maxStringLength: null }), ...stored].join('\n');
  expect(all.match(LEAK)).toBeNull();
  expect(all).not.toContain(BASIC);
}

test('a poll hides the path, the login, the cookie and the proxy, for the command and the library', async () => {
  const [address, work] = [await quotingInSiri(), folderOf()];
  const args = ['watch', '--once', '--work', work, '--url', withSecrets(address), '--header', 'Cookie: id=zqcookie'];
  const direct = await rutefly(args);
  const byProxy = await rutefly(args, { env: { HTTP_PROXY: address.replace('//', '//us:zqproxy@') } });
  const settings = { 'watch.avinorUrl': withSecrets(address), airports: airportsFile('OSL') };
  const poll = await watch({ work, once: true, settings });

  const errors = await observed(work, 'select errors from observations.polls');
  expect(errors).toEqual(Array(3).fill(expect.stringContaining('the server reports an error (Refused: ')));
  expect(direct.stdout).toContain('Refused: /***/feed?key=*** /***/feed?key=*** Basic *** *** ***)');
  expect(byProxy.stdout).not.toContain(btoa('us:zqproxy').replace(/=+$/, ''));
  expectNoLeak([direct, byProxy, poll, errors], work);
});

test("a key that is one of our own words leaves our sentence whole, and hides in the server's", async () => {
  const address = (await quotingInSiri()).replace('//', '//me:server@');
  const { errors } = await watch({ work: folderOf(), once: true, settings: { 'watch.urls': `${address}/?key=error` } });
  expect(errors).toEqual(['address 1: the server reports an error (Refused: /?key=*** /?key=*** Basic *** ***)']);
});

test("a server's words are quoted past their first sentence, and a parser's error has no place", async () => {
  const saying = (body) => loopback((_, response) => response.end(body));
  const refusal = '<ErrorCondition><Description>Bad key. Renew zqtoken.</Description></ErrorCondition>';
  const urls = [
    `${await saying(`<Siri><ServiceDelivery>${refusal}</ServiceDelivery></Siri>`)}/?key=zqtoken`,
    await saying('<html><p>503'),
  ];
  const { errors } = await watch({ work: folderOf(), once: true, settings: { 'watch.urls': urls } });
  expect(errors.sort()).toEqual([
    'address 1: the server reports an error (Bad key. Renew ***.)',
    'address 2: this is a web page, probably an error from the server',
  ]);
});

test.each([
  ['<zqtokenA/>', 'its root is <***>'],
  ['<airport name="OSL"><zqtokenA></airport>', '<***> is still open'],
  ['<airport name="OSL" zqtokenA="1" zqtokenA="2"/>', 'has the attribute *** twice'],
])('a key is hidden where a parser’s error quotes it from %s', async (body, cause) => {
  const url = `${await loopback((_, response) => response.end(body))}/?key=zqtokenA`;
  const [work, settings] = [folderOf(), { airports: airportsFile('OSL'), 'fetch.url': url, 'retry.times': 0 }];
  const failure = await run({ work, settings, fetch: true }).catch((error) => error);
  expect(failure.message).toContain(cause);
  expectNoLeak([failure, await watch({ work, once: true, settings: { 'watch.urls': url } })], work);
});

test("a night's failed fetch hides them in its record, its command and what the webhook hears", async () => {
  const [work, heard, said] = [folderOf(), [], []];
  const hook = await loopback(async (_, response, request) => {
    heard.push(String(Buffer.concat(await request.toArray())));
    response.end();
  });
  const address = await quotingAsAirport();
  const settings = {
    airports: airportsFile('OSL'),
    'fetch.url': withSecrets(address),
    'publish.folder': folderOf(),
    'publish.webhook': `${hook}/zqhook`,
    'retry.times': 1,
    'retry.delay': '1ms',
  };
  const options = { work, settings, fetch: true, publish: true, onProgress: (progress) => said.push(progress) };
  const failure = await run(options).catch((error) => error);
  expect(failure.message).toContain('the answer is about Refused: /***/feed?key=***&airport=OSL');
  expect(heard).toHaveLength(1);
  expectNoLeak([failure, heard, said, await command(['status', '--work', work])], work);

  const flag = `fetch.url=${address.replace('//', '//me:***@')}/***/feed?key=***`;
  expect(failure.night.command).toContain(`'${flag}'`);
  expect((await command(['fetch', folderOf(), '--set', flag])).stderr).toContain('Write the secret in its place');
});

test('the service hides them in its log, also for a job in its own process and for the broker', async () => {
  const work = folderOf();
  const settings = {
    airports: airportsFile('OSL'),
    'fetch.url': withSecrets(await quotingAsAirport()),
    'watch.urls': withSecrets(await quotingInSiri()),
    'mqtt.url': withSecrets(await loopback((_, response) => response.writeHead(403).end())).replace('http', 'ws'),
    'publish.folder': folderOf(),
    'retry.times': 0,
    'serve.token': 'zqtoken',
    'serve.port': 0,
    'serve.cron': '-',
  };
  const flags = Object.entries(settings).flatMap((pair) => ['--set', pair.join('=')]);
  const { child, output, done } = startRutefly(['serve', '--realtime', '--work', work, ...flags]);
  onTestFinished(() => child.kill('SIGKILL'));
  const [, address] = await vi.waitUntil(() => /"address":"([^"]+)"/.exec(output.stderr), 60_000);
  const headers = { authorization: 'Bearer zqtoken' };
  const answer = await (await fetch(`${address}/services/timetable/export`, { method: 'POST', headers })).text();
  expect(answer).toContain('the answer is about Refused');
  await vi.waitUntil(() => /reports an error/.test(output.stderr) && /broker cannot/.test(output.stderr), 60_000);
  child.kill();
  expectNoLeak([answer, await done], work);
});

test("an error from Cloud Storage hides the address's login, the key file and a token", async () => {
  const address = await loopback((_, response, request) =>
    response.writeHead(403).end(
      JSON.stringify({
        error: {
          code: 403,
          message: `${requestIn(request)} Bearer zqtoken-of-theirs ya29.zqtoken zqtoken1`,
          errors: [],
        },
      }),
    ),
  );
  const settings = {
    'publish.bucket': 'exchange',
    'google.project': 'p',
    'google.storageUrl': address.replace('//', '//me:zqpass@'),
    'google.credentials': fileOf('{"type": "authorized_user", "refresh_token": "zqtoken1"}', 'key.json'),
    xsd: STAND_IN_XSD,
  };
  const work = folderOf();
  const failure = await run({ work, settings, input: fileOf(scheduled(flights(20).map(asRow))), publish: true }).catch(
    (error) => error,
  );
  expect(failure.message).toMatch(/upload to \S+ failed: Refused: .* Basic \*{3} \*{3} Bearer \*{3} \*{3} \*{3}/);
  expectNoLeak(failure, work);
});

test('an error page in place of Cloud Storage’s answer is told by its status', async () => {
  const address = await loopback((_, response, request) => response.writeHead(403).end(requestIn(request)));
  const storageUrl = address.replace('//', '//me:zqpass@');
  const settings = { 'publish.bucket': 'b', 'google.project': 'p', 'google.storageUrl': storageUrl, xsd: STAND_IN_XSD };
  const [work, input] = [folderOf(), fileOf(scheduled(flights(20).map(asRow)))];
  const failure = await run({ work, settings, input, publish: true }).catch((error) => error);
  expect(failure.message).toMatch(/upload to \S+ failed: error 403/);
  expectNoLeak(failure, work);
});

/** Asks for the password in the clear (3) or as an MD5 hash (5), and quotes it in an error. */
async function quotingPostgres(method) {
  const message = (type, body) => {
    const head = Buffer.from(`${type}0000`);
    head.writeUInt32BE(body.length + 4, 1);
    return Buffer.concat([head, body]);
  };
  const server = createServer((socket) => {
    socket.on('error', () => {});
    socket.once('data', () => {
      socket.write(message('R', Buffer.from([0, 0, 0, method, ...(method === 5 ? [1, 2, 3, 4] : [])])));
      socket.once('data', (answer) =>
        socket.end(message('E', Buffer.from(`SFATAL\0C28P01\0MWrong password ${answer.subarray(5, -1)} for me\0\0`))),
      );
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  return `postgres://me@127.0.0.1:${server.address().port}/db`;
}

test("PostgreSQL's password is hidden, wherever it was given and however it was sent", async () => {
  const { work } = await builtFrom(FEED, { to: 'import' });
  const passwords = fileOf('*:*:*:me:zqpg\n', 'pgpass');
  chmodSync(passwords, 0o600);
  for (const method of [3, 5]) {
    const address = await quotingPostgres(method);
    const expected = `PostgreSQL at ${address}: Wrong password *** for me.`;
    const out = `${address}?sslmode=disable`;
    const inAddress = out.replace('me@', 'me:zqpg@');
    await expect(exportTimetable({ work, format: 'postgres', out: inAddress })).rejects.toThrow(expected);
    for (const env of [{ PGPASSWORD: 'zqpg' }, { PGPASSFILE: passwords }])
      expect((await command(['export', '--format', 'postgres', '--out', out, '--work', work], { env })).stderr).toBe(
        `${expected}\n`,
      );
  }
});

test('a secret that is mistyped, or typed in the wrong place, is not shown', async () => {
  const address = withSecrets('https://mistyped.invalid');
  const mistakes = [
    ['status', '--set', `fetch.url=${address.replace('https', 'htps')}`],
    ['status', '--set', `watch.avinorUrl=${address.slice(8)}`],
    ['status', '--set', `google.storageUrl=${address} x`],
    ['status', '--set', 'mqtt.url=mqtt://me:x/zqpass@mistyped.invalid'],
    ['status', '--set', `fetch.feed=${address}`],
    ['status', '--set', 'serve.token:zqtoken'],
    ['status', '--config', fileOf('serve.token: >zqtoken\n', 'settings.yaml')],
    ['status', address],
    ['status', 'postgres://me:x/zqpg@mistyped.invalid/db'],
    ['status', 'host=mistyped.invalid password=zqpg'],
    ['watch', '--once', '--url', await quotingInSiri(), '--header', 'Authorization:', 'Bearer', 'zqtoken'],
    ['validate', 'https://me:zqpass@mistyped.invalid/netex.zip?key=zqtoken'],
  ];
  for (const args of mistakes) {
    const result = await rutefly([...args, '--json'], { cwd: folderOf(), env: { DEBUG: 'rutefly' } });
    expect(result.status, result.stderr).toBe(2);
    expectNoLeak(result);
  }
});

test('data that has the same text as a secret is stored and shown whole', async () => {
  const key = 'Sentrum2026Terminal1';
  const feed = { ...FEED, 'stops.txt': FEED['stops.txt'].replace('Brua', key) };
  const [work, env] = [folderOf(), { RUTEFLY_SERVE_TOKEN: key }];
  await command(['run', folderOf(feed), '--to', 'import', '--work', work], { env });
  expect((await command(['sql', 'select name from target.stops', '--work', work], { env })).stdout).toContain(key);
});
