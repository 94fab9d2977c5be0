// Reads XML into a tree, and writes it again in one of the many ways that mean the same.
// An element is { uri, name, attributes, children }, and a child is an element or a text. An attribute is
// { uri, name, value }. If it has a `valueUri`, its value is a name in that namespace, and gets a prefix when written.
import { SaxesParser } from 'saxes';

export const XSI = 'http://www.w3.org/2001/XMLSchema-instance';
const XMLNS = 'http://www.w3.org/2000/xmlns/';
const XML = 'http://www.w3.org/XML/1998/namespace';

export const pickWith = (random) => (list) => list[Math.floor(random() * list.length)];

export function treeOf(xml) {
  const parser = new SaxesParser({ xmlns: true });
  const open = [{ children: [] }];
  parser.on('opentag', ({ uri, local, attributes }) => {
    const own = Object.values(attributes)
      .filter((attribute) => attribute.uri !== XMLNS)
      .map(({ uri, local: name, value }) => {
        if (uri !== XSI || name !== 'type') return { uri, name, value };
        const [type, prefix = ''] = value.split(':').reverse();
        return { uri, name, value: type, valueUri: parser.resolve(prefix) };
      });
    const element = { uri, name: local, attributes: own, children: [] };
    open.at(-1).children.push(element);
    open.push(element);
  });
  parser.on('closetag', () => open.pop());
  for (const event of ['text', 'cdata']) parser.on(event, (text) => open.at(-1).children.push(text));
  parser.write(xml).close();
  return open[0].children.find((child) => child.name);
}

const ESCAPES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' };
const ASIDES = ['<!--a-->', '<!-- <Name> </Name> -->', '<!---->', '<?note?>', '<?note a="> 1 <"?>', '<![CDATA[]]>'];

/** `canWrite` matches the characters that the encoding has. */
export function textOf(root, random, canWrite) {
  const pick = pickWith(random);
  // Each way of spelling is absent from most documents, and rare or common in the others.
  const rate = () => pick([0, 0, 0, 0.02, 0.3]);
  const rates = {
    reference: rate() / 3,
    split: rate(),
    between: rate() * pick([0, 0.3]),
    prefix: rate(),
    space: rate(),
  };
  const happens = (what) => random() < rates[what];
  let prefixes = 0;

  const reference = (character) =>
    pick([`&#${character.codePointAt(0)};`, `&#x0${character.codePointAt(0).toString(16)};`]);

  function escaped(text, mustRefer) {
    const one = (character) =>
      mustRefer.test(character) || !canWrite.test(character) || happens('reference')
        ? reference(character)
        : (ESCAPES[character] ?? character);
    return [...text].map(one).join('');
  }

  function inParts(text) {
    const characters = [...text];
    let xml = '';
    while (characters.length > 0) {
      // Often up to the next blank, so that blanks come to stand alone between two sections.
      const length = pick([1, 1 + Math.floor(random() * characters.length), Math.max(1, characters.indexOf(' '))]);
      const part = characters.splice(0, length).join('');
      const fitsSection = !/[\r\]]/.test(part) && [...part].every((character) => canWrite.test(character));
      xml += fitsSection && random() < 0.5 ? `<![CDATA[${part}]]>` : escaped(part, /\r/);
      if (random() < 0.4) xml += pick(ASIDES);
    }
    return xml;
  }

  /** `scope` has the namespace of each prefix, with '' for the default one. */
  function written({ uri, name, attributes, children }, outer) {
    const scope = { ...outer };
    const declared = {};
    function qualified(namespace, local, isAttribute) {
      if (namespace === XML) return `xml:${local}`;
      if (isAttribute && !namespace) return local;
      const fitting = Object.keys(scope).filter((prefix) => scope[prefix] === namespace && (prefix || !isAttribute));
      let prefix = pick(fitting);
      if (prefix === undefined || (namespace && happens('prefix'))) {
        const mayBeDefault = isAttribute === undefined && (!namespace || !happens('prefix'));
        prefix = mayBeDefault ? '' : `p${prefixes++}`;
        scope[prefix] = namespace;
        declared[prefix ? `xmlns:${prefix}` : 'xmlns'] = namespace;
      }
      return prefix ? `${prefix}:${local}` : local;
    }
    const tag = qualified(uri, name);
    const pairs = attributes.map(({ uri, name, value, valueUri }) => [
      qualified(uri, name, true),
      valueUri ? value.replace(/\S+/, (type) => qualified(valueUri, type, false)) : value,
    ]);
    const space = () => (happens('space') ? pick([' ', '\t', '\n  ']) : '');
    const spelt = [...pairs, ...Object.entries(declared)].map(([key, value]) => {
      const quote = happens('space') ? "'" : '"';
      return ` ${space()}${key}${space()}=${space()}${quote}${escaped(value, /[\t\r\n]/)}${quote}`;
    });
    const isLeaf = children.every((child) => !child.name);
    const content = children.map((child) => {
      if (child.name) return written(child, scope);
      return happens(isLeaf ? 'split' : 'between') ? inParts(child) : escaped(child, /\r/);
    });
    if (happens('between')) content.push(pick(ASIDES));
    const start = `<${tag}${spelt.join('')}${space()}`;
    return content.length === 0 && !happens('space') ? `${start}/>` : `${start}>${content.join('')}</${tag}${space()}>`;
  }
  return written(root, { '': '' }).replaceAll('\n', pick(['\n', '\n', '\r\n', '\r']));
}

const utf16 = (text) => Buffer.from(text, 'utf16le');
const latin1 = (text) => Buffer.from(text, 'latin1');
const ANY = /./su;
const ASCII = /\p{ASCII}/u;
const LATIN = /[\p{ASCII}\xc0-\xff]/u;

/** Each has its label, the characters that it has, and how it turns text into bytes. */
const UTF_8 = ['UTF-8', ANY, (text) => Buffer.from(text)];
const ENCODINGS = [
  [undefined, ANY, (text) => Buffer.from(text)],
  ['utf-8', ANY, (text) => Buffer.from(`\ufeff${text}`)],
  ['UTF-16', ANY, (text) => utf16(`\ufeff${text}`)],
  ['UTF-16', ANY, (text) => utf16(`\ufeff${text}`).swap16()],
  ['UTF-16LE', ANY, utf16],
  ['US-ASCII', ASCII, latin1],
  ['ISO-8859-1', LATIN, latin1],
  ['ISO-8859-15', LATIN, latin1],
  ['windows-1252', LATIN, latin1],
  ['ISO-8859-3', ASCII, latin1],
  ['windows-1250', ASCII, latin1],
];

/** A file of a tree. Some get a wrong label, or a byte that their encoding may lack. Gives the names of those faults. */
export function fileOf(root, random) {
  const pick = pickWith(random);
  const [own, canWrite, encode] = random() < 0.6 ? UTF_8 : pick(ENCODINGS);
  const fault = pick(['wrong label', 'stray byte', ...Array(22)]);
  const label = fault === 'wrong label' ? pick(ENCODINGS)[0] : own;
  const text = `<?xml version="1.0"${label ? ` encoding="${label}"` : ''}?>\n${textOf(root, random, canWrite)}\n`;
  if (fault !== 'stray byte') return { bytes: encode(text), kinds: fault ? [fault] : [] };
  const isWide = own?.startsWith('UTF-16');
  const stray = isWide ? '\ud800' : pick(['\x81', '\x8a', '\x9d', '\xa5', '\xe5']);
  const ends = [...text.matchAll(/(?<=\w)<\//g)];
  const at = pick(ends)?.index ?? 0;
  const before = encode(text.slice(0, at));
  const middle = isWide ? encode(stray).subarray(-2) : latin1(stray);
  return { bytes: Buffer.concat([before, middle, encode(text).subarray(before.length)]), kinds: [fault] };
}
