import { expect, test } from 'vitest';
import { Utf8Survey } from '../../base/files/encoding.js';
import { fileOf } from '../support/files.js';
import { FEED } from '../support/gtfs.js';
import { runOn } from '../support/pipeline.js';
import { CLEAN, LINE } from '../validation/rules/edits.js';

const latin = (text) => Buffer.from(text, 'latin1');
const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

function encodingOf(bytes, size) {
  const survey = new Utf8Survey('file');
  for (let start = 0; start < bytes.length; start += size) survey.add(bytes.subarray(start, start + size));
  return survey.add().encoding;
}

test.each([1, 2, 3, 1000])(
  'read %i bytes at a time, a file is UTF-8, Windows-1252, or refused at its stray byte',
  (size) => {
    expect(encodingOf(Buffer.from('Bodø\n€ 𝄞\nÅ'), size)).toBe('utf-8');
    expect(encodingOf(latin('Bodø\nÅlesund\nVærøy'), size)).toBe('windows-1252');
    expect(() => encodingOf(joined('Bodø\n\n', latin('a\xa0b'), '\n'), size)).toThrow(
      'file:3: this line has a byte that is not UTF-8',
    );
    expect(() => encodingOf(joined('a\n', latin('ø'), '\nBodø'), size)).toThrow('file:2:');
    expect(() => encodingOf(joined('Bodø\nBod', latin('\xc3')), size)).toThrow('file:2:');
  },
);

test.each([
  [
    'GTFS',
    { ...FEED, 'stops.txt': joined(FEED['stops.txt'], latin('D,Brø,60,10,,\n')) },
    {},
    /stops.txt:6: .*not UTF-8/,
  ],
  ['NeTEx', { ...CLEAN, [LINE]: latin(CLEAN[LINE].replace('Town line', 'Bodø')) }, {}, /TST_1.xml:13:53: .*not UTF-8/],
  [
    'a table',
    FEED,
    { airlines: fileOf(joined('code,name\nWF,Widerøe\n', latin('SK,SAS\xa0\n')), 'airlines.csv') },
    /airlines.csv:3: .*not UTF-8/,
  ],
])('a stray byte in %s is refused with its line', async (_, files, set, message) => {
  expect((await runOn(files, { set, to: 'load' })).failure?.message).toMatch(message);
});
