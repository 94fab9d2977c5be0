import { inspect } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asFailure, badInput, messageOf } from '../../base/failure.js';
import { observerOf } from '../../base/progress.js';
import { secretsInAddress, secretsInHeader, secretsInPassword } from '../../base/secrets/parts.js';
import { quoteOf, registerSecrets, withoutSecrets } from '../../base/secrets/registry.js';

test.each([
  ['https://h/feeds/plainword/siri/et', 'No /feeds/plainword/siri/et for plainword', 'No /feeds/***/siri/et for ***'],
  ['https://h/api/v1/abc', 'The api at /api/v1/abc is abcd', 'The api at /api/v1/*** is abcd'],
  ['https://h/feeds/@mine', 'No /feeds/@mine', 'No /feeds/***'],
  ['https://h/?key=a&n=1', 'key=a&amp;n=1: a bad key, 1 try', 'key=***&amp;n=***: *** bad key, 1 try'],
  ['https://h/?key=a%2Fb+c', 'a/b c, a%2fb%20c, a%252Fb%2Bc', '***, ***, ***'],
  ['https://h/?bare', 'No ?bare', 'No ?***'],
  ['https://me:s%40id@h', `me with s@id, or Basic ${btoa('me:s@id')}`, 'me with ***, or Basic ***'],
  ['https://onlyuser@h', `onlyuser, ${btoa('onlyuser:')}`, '***, ***'],
  ['http://me:pa/s?s@h', 'Cannot read http://me:pa/s?s@h', 'Cannot read http://me:***@h'],
  ['postgres://me:pw@h/db?sslmode=require&password=pw2', 'me, db, require, pw, pw2', 'me, db, require, ***, ***'],
])('with %s, a server that says "%s" is quoted as "%s"', (address, words, quote) =>
  expect(quoteOf(words, secretsInAddress(address))).toBe(quote),
);

test.each([
  ['authorization', 'Bearer abc', 'No Bearer token abc', 'No Bearer token ***'],
  ['authorization', `Basic ${btoa('me:word')}`, 'me has not word', 'me has not ***'],
  ['cookie', 'lang=no; sid="first one"; id=second', 'no first one, no second', 'no ***, no ***'],
  ['x-client', 'ours', 'ours is not yours', '*** is not yours'],
  ['apikey', 'sk-0123456789abcdef', 'sk-0123456… is wrong', '***… is wrong'],
])('with the header %s: %s, "%s" is quoted as "%s"', (name, value, words, quote) =>
  expect(quoteOf(words, secretsInHeader(name, value))).toBe(quote),
);

test('any password is hidden however it is escaped', () => {
  const asXml = (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
  const escapes = [
    String,
    encodeURIComponent,
    (text) => encodeURIComponent(encodeURIComponent(text)),
    (text) => String(new URLSearchParams({ '': text })).slice(1),
    (text) => JSON.stringify(text).slice(1, -1),
    asXml,
  ];
  const passwords = fc.string({ unit: fc.constantFrom(...'aZ09 +/\\"\'&<%=@:.*[ø€'), minLength: 1, maxLength: 30 });
  const isHidden = (password, escaped) => quoteOf(`«${escaped(password)}»`, secretsInPassword(password)) === '«***»';
  fc.assert(fc.property(passwords, fc.constantFrom(...escapes), isHidden), { seed: 1, numRuns: 300 });
});

test('a secret is hidden before a quote is cut, and a very long one to its end', () => {
  const token = 'x9'.repeat(2000);
  expect(quoteOf(`${'. '.repeat(498)}${token} is wrong`, secretsInPassword(token))).toBe(`${'. '.repeat(498)}*** `);
});

test('a short or common secret leaves other messages alone', () => {
  registerSecrets([
    ...secretsInAddress('https://garbler:timetable@garble.invalid/flights/OSL?key=1&ref=NSR:StopPlace:58211'),
    ...secretsInHeader('apikey', 'e'),
    ...secretsInHeader('accept', 'application/json'),
  ]);
  const message = 'The timetable in /data/flights/OSL has 1 error, e.g. at NSR:StopPlace:58211, in application/json.';
  expect(withoutSecrets(message)).toBe(message);
  expect(withoutSecrets('https://garbler:timetable@garble.invalid/flights/OSL?key=1')).toBe(
    'https://garbler:***@garble.invalid/***/***?key=***',
  );
});

test('a registered key is in no failure, cause or report of progress', () => {
  const key = 'r3gist3r3dK3y42';
  registerSecrets(secretsInPassword(key));
  const reports = [];
  const observer = observerOf(({ message }) => reports.push(message));
  observer.warn(key);
  observer.progress(key);
  expect([...reports, badInput(key).message, messageOf(new Error(key))]).toEqual(['***', '***', '***', '***']);

  const failure = asFailure(Object.assign(new Error('It broke'), { request: { headers: { key } } }));
  expect(inspect(failure, { depth: 9 })).not.toContain(key);
  expect(failure.cause.stack).toContain('secrets.test');
  const harmless = new Error('It broke');
  expect(asFailure(harmless).cause).toBe(harmless);
});
