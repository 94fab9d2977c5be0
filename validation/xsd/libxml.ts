// Wraps libxml2, which runs as WebAssembly. It compiles a schema, and checks a document against it.
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  closeBuffer,
  openBuffer,
  ParseOption,
  readBuffer,
  XmlDocument,
  type XmlInputProvider,
  XmlLibError,
  XsdValidator,
  xmlCleanupInputProvider,
  xmlRegisterInputProvider,
} from 'libxml2-wasm';
import { badInput, messageOf } from '../../base/failure.js';
import type { SchemaFiles } from './specialise.js';

export interface SchemaError {
  line: number;
  message: string;
  isWarning: boolean;
  /** Set if the document could not be parsed, and so was not held to the schema. */
  isMalformed?: boolean;
  /** Where the element is, by position at each level. */
  xpath?: string;
}

const WARNING_LEVEL = 1;
// libxml2 treats paths as URLs, so it is given plain made-up ones.
const FOLDER = '/schema/files/';
const OPTIONS =
  ParseOption.XML_PARSE_BIG_LINES |
  ParseOption.XML_PARSE_NONET |
  ParseOption.XML_PARSE_NO_XXE |
  ParseOption.XML_PARSE_COMPACT |
  ParseOption.XML_PARSE_NOBLANKS;

/** libxml2 can read files only while it compiles, and only through `read`. */
function compile(entry: string, read: (name: string) => Uint8Array): XsdValidator {
  const provider: XmlInputProvider = {
    match: (url) => url.startsWith(FOLDER),
    open(url: string): number | undefined {
      try {
        return openBuffer(read(decodeURI(url.slice(FOLDER.length))));
      } catch {
        return undefined;
      }
    },
    read: readBuffer,
    close(handle: number): boolean {
      closeBuffer(handle);
      return true;
    },
  };
  xmlRegisterInputProvider(provider);
  try {
    return XsdValidator.fromDoc(XmlDocument.fromBuffer(read(entry), { url: FOLDER + encodeURI(entry) }));
  } finally {
    xmlCleanupInputProvider();
  }
}

export const compileFiles = (files: SchemaFiles): XsdValidator =>
  compile(Object.keys(files)[0] ?? '', (name) => Buffer.from(files[name] ?? ''));

export function compileFromDisk(entry: string): XsdValidator {
  try {
    return compile(basename(entry), (name) => readFileSync(join(dirname(entry), name)));
  } catch (error) {
    throw badInput(`${entry} is not a whole, valid schema: ${messageOf(error).split('\n')[0]}`);
  }
}

/** A namespace is only a name, but libxml2 gives no document if one has a letter or a space that a URI cannot. */
const NO_URI = /^xmlns\S*: '(.*)' is not a valid URI/;

function withPlainNamespaces(bytes: Uint8Array): Buffer {
  const plain = (_: string, start: string, quote: string, name: string): string =>
    `${start}${quote}${/^[\w:/.#-]*$/.test(name) ? name : `urn:${Buffer.from(name).toString('hex')}`}${quote}`;
  return Buffer.from(
    Buffer.from(bytes)
      .toString()
      .replace(/(\sxmlns(?::[^\s=]+)?\s*=\s*)(["'])(.*?)\2/g, plain),
  );
}

/**
 * All that is wrong with a document, as XML and against the schema. `isPlain` is set on the second try, in which the
 * namespaces that are no URIs have been replaced.
 */
export function schemaErrors(validator: XsdValidator, bytes: Uint8Array, isPlain = false): SchemaError[] {
  let document: XmlDocument | undefined;
  try {
    document = XmlDocument.fromBuffer(bytes, { option: OPTIONS });
    validator.validate(document);
    return [];
  } catch (error) {
    if (!(error instanceof XmlLibError)) throw error;
    const isMalformed = document === undefined;
    if (error.details.length === 0) return [{ line: 1, message: error.message, isWarning: false, isMalformed }];
    if (!isPlain && error.details.some(({ message }) => NO_URI.test(message)))
      return schemaErrors(validator, withPlainNamespaces(bytes), true);
    return error.details.map(({ line, message, level, xpath }) => ({
      line,
      xpath,
      isMalformed,
      message: message.replace(/\{(https?|urn):[^}]*\}/g, '').trim(),
      isWarning: level === WARNING_LEVEL,
    }));
  } finally {
    document?.dispose();
  }
}
