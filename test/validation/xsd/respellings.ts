// Seeded variants of documents. Each has a few twists near the edge of what the schema allows, and is then spelt anew.
import { seededRandom } from '../../../formats/avinor/synthetic-flights.js';
import { fileOf, pickWith, textOf, treeOf, XSI } from './spelling.js';

const XSD = 'http://www.w3.org/2001/XMLSchema';
const GML = 'http://www.opengis.net/gml/3.2';
/** xmllint 2.9 can crash on a key that is deeper. */
const DEEPEST = 20;
const BLANKS = [' ', ' ', '  ', '\t', '\n', '\r', '\n    ', '\u00a0'];
const ODD_VALUES = ['', ' ', 'PT1.S', 'PT1.5S', '1e', '1 2e+', 'INF ', 'mailto:', 'http://', 'a:b?c=[1]', 'Iași', '-0'];
const BUILT_IN = ['string', 'normalizedString', 'token', 'NMTOKEN', 'anyURI', 'date', 'time', 'integer', 'anyType'];

const elementsIn = (element) => [element, ...element.children.filter(({ name }) => name).flatMap(elementsIn)];
const depthOf = ({ children = [] }) => 1 + Math.max(0, ...children.filter(({ name }) => name).map(depthOf));
const attributeOf = (element, wanted) => element.attributes.find(({ name }) => name === wanted);
const isLeaf = ({ children }) => children.every((child) => !child.name);
const made = (uri, name, children, attributes = []) => ({ uri, name, attributes, children });

/** The twists of one tree, by name. Each changes the tree, or does nothing if it has no place for it. */
function twistsOf(root, random) {
  const pick = pickWith(random);
  const elements = elementsIn(root);
  const blank = () => pick(BLANKS);
  const texts = elements
    .filter((element) => isLeaf(element) && element.children.length > 0)
    .map((element) => ({
      name: element.name,
      value: element.children.join(''),
      set: (to) => (element.children = [to]),
    }));
  const attributes = elements.flatMap((element) =>
    element.attributes.map((attribute) => ({
      name: `${element.name} ${attribute.name}`,
      value: attribute.value,
      set: (to) => (attribute.value = to),
    })),
  );
  const values = () => pick([texts, attributes]);
  const change = (how) => {
    // A name is picked first, so that a rare type is changed as often as an id.
    const all = values();
    const wanted = pick([...new Set(all.map(({ name }) => name.replace(/.* /, '')))]);
    const one = pick(all.filter(({ name }) => name.replace(/.* /, '') === wanted));
    one?.set(how(one.value));
  };
  const padded = (value) => pick([blank() + value, value + blank(), blank() + value + blank()]);
  const nearly = (value) =>
    pick([value, padded(value), value.replace(' ', blank()), value.replace(/^\d/, pick(['0$&', '+$&']))]);

  function extend(...content) {
    const isPlain = ({ children }) => !children.some(({ name }) => /^(keyList|alternativeT|[vV]alid|Ext)/.test(name));
    const host = pick(elements.filter((one) => attributeOf(one, 'id') && attributeOf(one, 'version') && isPlain(one)));
    const wrapped = pick([content, content, [made(pick([root.uri, 'urn:other', 'no uri', '']), 'Own', content)]]);
    const { children } = host ?? root;
    const at = host ? 0 : children.length;
    children.splice(at, 0, made(root.uri, 'Extensions', wrapped));
    if (depthOf(root) > DEEPEST) children.splice(at, 1);
  }

  function renamed(element) {
    const copy = structuredClone(element);
    const renames = pick([['id', 'ref'], ['id', 'ref'], ['id'], []]);
    for (const attribute of elementsIn(copy).flatMap((one) => one.attributes))
      if (renames.includes(attribute.name)) attribute.value += '_2';
    for (const one of elementsIn(copy)) if (one.name === 'Xmlns') one.children.push('2');
    return copy;
  }

  /** A copy without some of its frames, so that its references may find only the outer delivery's keys. */
  function thinned(element) {
    const isKept = ({ name }) => element.name !== 'frames' || !name || random() < 0.9;
    return {
      ...element,
      children: element.children.filter(isKept).map((child) => (child.name ? thinned(child) : child)),
    };
  }

  function giveXsi(element, attribute) {
    if (!attributeOf(element, attribute.name)) element.attributes.push({ uri: XSI, ...attribute });
  }

  return {
    padding: () => change(padded),
    'inner blank': () => change((value) => value.replace(/[ :-]/, (found) => pick([blank(), blank() + found]))),
    'near value': () => change(nearly),
    'odd value': () => change(() => pick(ODD_VALUES)),
    'twin key'() {
      const all = values();
      const one = pick(all.filter(({ name }) => /( id| order|Language|Xmlns|Value|Code|Ref)$/.test(name)));
      pick(all.filter((other) => other !== one && other.name === one?.name))?.set(nearly(one.value));
    },
    'text between': () => pick(elements).children.push(pick([blank(), blank(), 'x'])),
    'xsi:type'() {
      // Most objects have a type without a name, for which no other can stand in.
      const element = pick(pick([elements, elements.filter(({ name }) => /Ref$|Name$|Location$/.test(name))])) ?? root;
      const { name, uri } = pick([element, element, element, pick(elements)]);
      const likely = name.endsWith('Name') ? 'MultilingualString' : `${name}Structure`;
      const own = pick([likely, likely, likely, `${name}_VersionStructure`, 'ScheduledStopPointRefStructure']);
      const [valueUri, type] = isLeaf(element) && random() < 0.25 ? [XSD, pick(BUILT_IN)] : [uri, own];
      giveXsi(element, { name: 'type', value: pick([type, type, type, ` ${type}\n`]), valueUri: valueUri || XSD });
    },
    'xsi:nil': () => giveXsi(pick(elements), { name: 'nil', value: pick(['true', 'false', ' 1 ']) }),
    'delivery in Extensions': () => extend(renamed(thinned(root))),
    'element in Extensions': () => extend(renamed(pick(elements.filter(({ name }) => name !== root.name)))),
    'reference in Extensions'() {
      const reference = pick(elements.filter((element) => attributeOf(element, 'ref')));
      if (reference) extend(renamed(reference));
    },
    'typed stranger in Extensions'() {
      const type = { uri: XSI, name: 'type', value: pick(BUILT_IN), valueUri: XSD };
      extend(made('urn:other', 'Note', [nearly(pick(texts)?.value ?? '')], [type]));
    },
    'gml:id in Extensions'() {
      const id = { uri: GML, name: 'id', value: pick(['there', ' there', 'free', '1']) };
      extend(made('urn:other', 'Shape', [], [id]));
    },
  };
}

/**
 * On a delivery inside another, libxml2 and Xerces both give false errors, and Xerces can crash. So they are asked about
 * its parts: each delivery alone, with those inside it under a name that has no keys. It is valid if all its parts are.
 */
function partsOf(root, seed) {
  const deliveries = elementsIn(root).filter(({ name }) => name === root.name);
  if (deliveries.length === 1) return undefined;
  return deliveries.map((delivery) => {
    const copy = structuredClone(delivery);
    for (const inner of elementsIn(copy).slice(1)) if (inner.name === root.name) inner.name = 'Stranger';
    // The same seed gives the outer one the same faults of encoding.
    return delivery === root ? fileOf(copy, seededRandom(seed)).bytes : textOf(copy, seededRandom(seed), /./su);
  });
}

/** Gives `count` files, each with its `bytes`, its `kinds` of twist and fault, and any `parts`. */
export function respellingsOf(documents, count, random) {
  const pick = pickWith(random);
  const trees = documents.map(treeOf);
  return Array.from({ length: count }, () => {
    const root = structuredClone(pick(trees));
    const twisted = Array.from({ length: pick([0, 1, 1, 1, 2, 3]) }, () => {
      const [kind, twist] = pick(Object.entries(twistsOf(root, random)));
      twist();
      return kind;
    });
    const seed = Math.floor(random() * 2 ** 31);
    const { bytes, kinds } = fileOf(root, seededRandom(seed));
    return { bytes, parts: partsOf(root, seed), kinds: [...twisted, ...kinds] };
  });
}
