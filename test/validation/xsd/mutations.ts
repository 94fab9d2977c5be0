import { SaxesParser } from 'saxes';

/** Where each element below the root starts and ends in the text, and how many siblings of its name came before. */
function spansOf(xml) {
  const parser = new SaxesParser();
  const spans = [];
  const open = [];
  parser.on('opentag', ({ name }) => {
    const parent = open.at(-1);
    const span = {
      name,
      start: xml.lastIndexOf('<', parser.position - 1),
      inside: parser.position,
      parent,
      seen: {},
      turn: parent?.seen[name] ?? 0,
    };
    if (parent) {
      parent.seen[name] = span.turn + 1;
      span.before = parent.last;
      parent.last = span;
      spans.push(span);
    }
    open.push(span);
  });
  parser.on('closetag', () => {
    open.pop().end = parser.position;
  });
  parser.write(xml).close();
  return spans;
}

/** The document with its long lists cut to three, which keeps its variety and makes the full schema affordable. */
export function shortened(xml) {
  let [kept, from] = ['', 0];
  for (const { start, end, turn } of spansOf(xml)) {
    if (turn < 3 || start < from) continue;
    kept += xml.slice(from, start).trimEnd();
    from = end;
  }
  return kept + xml.slice(from);
}

/** One document for each kind of damage, at places that `random` picks. */
export function mutationsOf(xml, random) {
  const spans = spansOf(xml);
  const text = ({ start, end }) => xml.slice(start, end);
  const pick = (test = () => true) => {
    const fitting = spans.filter(test);
    return fitting[Math.floor(random() * fitting.length)] ?? spans[0];
  };
  const replaced = (span, change) => xml.slice(0, span.start) + change(text(span), span) + xml.slice(span.end);
  const renamed = (name) =>
    replaced(pick(), (old, span) => old.replace(span.name, name).replace(/<\/[^<]+>$/, `</${name}>`));
  const startHas = (pattern) => (span) => pattern.test(xml.slice(span.start, span.inside));
  const [isObject, hasOrder] = [startHas(/\sid="/), startHas(/\sorder="/)];
  const second = pick(({ before, name }) => before && before.name !== name);
  return {
    dropped: replaced(pick(), () => ''),
    'dropped reference': replaced(
      pick(({ name }) => name.endsWith('Ref')),
      () => '',
    ),
    emptied: replaced(
      pick(({ last }) => last),
      (old, span) => `${old.slice(0, span.inside - span.start)}</${span.name}>`,
    ),
    swapped: replaced({ start: second.before.start, end: second.end }, () => `${text(second)}\n${text(second.before)}`),
    'renamed to nothing': renamed('Nonsense'),
    'renamed to another': renamed(pick().name),
    'renamed to a stranger': renamed(
      ['FareZone', 'DeadRun', 'FlexibleLineRef', 'Journey_', 'OrganisationRef_'][Math.floor(random() * 5)],
    ),
    duplicated: replaced(pick(), (old) => `${old}\n${old}`),
    'bad value': replaced(
      pick((span) => !span.last && span.inside < span.end),
      (old) => old.replace(/>[^<]*</, '>bad value<'),
    ),
    dangling: replaced(
      pick((span) => !span.last && /version=/.test(text(span)) && /ref=/.test(text(span))),
      (old) => old.replace('ref="', 'ref="X'),
    ),
    'another version': replaced(
      pick((span) => !span.last && /version=/.test(text(span)) && /ref=/.test(text(span))),
      (old) => old.replace('version="', 'version="9'),
    ),
    'object dropped': replaced(pick(isObject), () => ''),
    'object doubled': replaced(pick(isObject), (old) => `${old}\n${old}`),
    'id changed': replaced(pick(isObject), (old) => old.replace(/\sid="/, '$&X')),
    'id dropped': replaced(pick(isObject), (old) => old.replace(/\sid="[^"]*"/, '')),
    'version dropped': replaced(pick(isObject), (old) => old.replace(/\sversion="[^"]*"/, '')),
    'order respelt': replaced(pick(hasOrder), (old) => `${old}\n${old.replace(/\sorder="/, '$& +0')}`),
    'bad order': replaced(pick(hasOrder), (old) => old.replace(/\sorder="/, '$&x')),
    'text added': replaced(pick(), (old) => `${old}text`),
    retyped: replaced(pick(), (old, { name }) =>
      old.replace(name, `${name} xmlns:i="http://www.w3.org/2001/XMLSchema-instance" i:type="LineRefStructure"`),
    ),
  };
}
