import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { element, field, group, streamed, template } from '../../../base/xml/builder.js';
import { xmlDocument, xmlPieces } from '../../../base/xml/writer.js';

async function* each(items) {
  yield* items;
}

test('text stays text, in any script', () =>
  expect(xmlDocument(element('a', { b: 'x"\n😀', none: null }, field('c', 'ø<&>'), element('d', {})))).toBe(
    '<?xml version="1.0" encoding="UTF-8"?>\n<a b="x&quot;&#10;😀">\n\t<c>ø&lt;&amp;&gt;</c>\n\t<d/>\n</a>\n',
  ));

test('a control character is refused', () =>
  expect(() => xmlDocument(field('a', 'b\x01'))).toThrow(/control character/));

test('a streamed document is the same as a whole one, also where an empty list follows a full piece', async () => {
  const documentOf = (list) =>
    element(
      'root',
      {},
      field('long', 'x'.repeat(300_000)),
      group('outer', group('inner', list([null, null]))),
      element('empty', {}, list([null])),
      group('items', list(Array.from({ length: 50_000 }, (_, index) => index))),
    );
  const item = (value) => field('item', value);
  const pieces = xmlPieces(documentOf((values) => streamed(each(values), item)));
  expect((await buffer(pieces)).toString()).toBe(xmlDocument(documentOf((values) => values.map(item))));
});

test('a template is written as the element that it builds, at any depth and with any of its values empty', () => {
  const build = (id, name) => element('a', { id: `${id}-${id}` }, group('names', field('name', name)), field('b', 'ø'));
  const rows = [
    ['1', 'x'],
    ['<"2">', 'æ&\ue000😀'],
    ['3', ''],
    ['', 'y'],
  ];
  const documentOf = (make) => {
    const items = rows.map((row) => make(...row));
    return xmlDocument(element('root', {}, items, group('deeper', items)));
  };
  expect(documentOf(template(build))).toBe(documentOf(build));
  expect(() => xmlDocument(element('root', {}, template(build)('1', '\x01')))).toThrow(/control character/);
});
