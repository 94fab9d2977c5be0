import { Worker } from 'node:worker_threads';
import { afterAll, expect, test, vi } from 'vitest';
import { parseXmlText } from '../../../base/xml/parse.js';
import { ParserThread } from '../../../validation/reading/parser-thread.js';

const thread = new ParserThread();
afterAll(() => thread.close());

const PASSING_TIME = `
  <TimetabledPassingTime id="A:B:1" version="1">
    <StopPointInJourneyPatternRef ref="A:C:1" version="1"/>
    <DepartureTime>10:00:00</DepartureTime>
  </TimetabledPassingTime>`;
const ITEM = `<a id="ø&amp;😀" __proto__="" other='x'>text<b/> <![CDATA[<]]></a><passingTimes>${PASSING_TIME}\n</passingTimes>`;
const DOCUMENT = `<?xml version="1.0"?>\r\n<root>${ITEM.repeat(30)}</root>\n`;

async function* partsOf(text, size, failure) {
  for (let at = 0; at < text.length; at += size) yield text.slice(at, at + size);
  if (failure) throw failure;
}

/** Every call that a handler gets, and last any error's message. */
async function callsBy(parse, ...source) {
  const calls = [];
  const handler = {
    read: async (text) => void calls.push(text),
    open: (name, attributes, depth, cursor, followsText = false) =>
      calls.push([name, Object.entries(attributes).sort(), depth, { ...cursor }, followsText]),
    close: (name, text, depth, cursor) => calls.push([name, text, depth, { ...cursor }]),
    knows: (name) => name === 'b',
  };
  await parse('file.xml', () => partsOf(...source), handler).catch(({ message }) => calls.push(message));
  return calls;
}

const aside = (place, parts, handler) => thread.parse(place, parts, handler);
const here = (place, parts, handler) => parseXmlText(place, parts(), handler);

test.for([
  ['a whole document', DOCUMENT],
  ['a misspelt tag', DOCUMENT.replace('</root>', '<bb></b></root>')],
  ['a document that is cut short', DOCUMENT.slice(0, -500)],
  ['a fault in the bytes', DOCUMENT, new Error('bad bytes')],
  ['a fault in the text before one in the bytes', `${DOCUMENT}<more/>`, new Error('bad bytes')],
  ['a whole document after faulty ones', DOCUMENT],
])('the handler gets the same calls as on one thread: %s', async ([, text, failure]) => {
  for (const size of [97, 100_000])
    expect(await callsBy(aside, text, size, failure)).toEqual(await callsBy(here, text, size, failure));
});

test('a thread that dies fails the file with a clear message, and the next file gets a new thread', async () => {
  const post = vi.spyOn(Worker.prototype, 'postMessage').mockImplementationOnce(function () {
    void this.terminate();
  });
  const calls = await callsBy(aside, DOCUMENT, 100_000);
  post.mockRestore();
  expect(calls.at(-1)).toMatch(/^file.xml could not be checked, since the parser's thread stopped/);
  expect(await callsBy(aside, DOCUMENT, 500)).toEqual(await callsBy(here, DOCUMENT, 500));
});
