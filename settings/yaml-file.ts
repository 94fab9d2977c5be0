import { isMap, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { badInput } from '../base/failure.js';
import { readTextFile } from '../base/files/text-file.js';
import type { Entry } from './entry.js';

/**
 * The settings in a YAML file, with nested keys joined by dots. Values stay text, so `no` and `007` keep their meaning.
 */
export function readYamlSettings(path: string): Entry[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(readTextFile(path), { lineCounter, schema: 'failsafe', prettyErrors: false });
  const placeOf = (offset = 0): string => `${path}:${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  // After a colon the parser quotes the line, which may hold a secret.
  if (error)
    throw badInput(`${placeOf(error.pos[0])}: this is not valid YAML: ${error.message.replace(/\b: .*/s, '')}.`);

  function entriesOf(node: unknown, name: string, place: string): Entry[] {
    if (isMap(node)) {
      return node.items.flatMap(({ key, value }) =>
        entriesOf(value, name ? `${name}.${key}` : String(key), placeOf(isScalar(key) ? key.range?.[0] : 0)),
      );
    }
    if (name && isScalar(node)) return [{ name, value: String(node.value), place }];
    if (name && isSeq(node) && node.items.every(isScalar)) return [{ name, value: node.items.map(String), place }];
    if (node === null || (isScalar(node) && node.value === '')) return [];
    throw badInput(`${place}: expected settings in the form "key: value".`);
  }
  return entriesOf(document.contents, '', placeOf());
}
