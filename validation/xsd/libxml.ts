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

/** All that is wrong with a document, as XML and against the schema. */
export function schemaErrors(validator: XsdValidator, bytes: Uint8Array): SchemaError[] {
  let document: XmlDocument | undefined;
  try {
    document = XmlDocument.fromBuffer(bytes, { option: OPTIONS });
    validator.validate(document);
    return [];
  } catch (error) {
    if (!(error instanceof XmlLibError)) throw error;
    if (error.details.length === 0) return [{ line: 1, message: error.message, isWarning: false }];
    return error.details.map(({ line, message, level, xpath }) => ({
      line,
      xpath,
      message: message.replace(/\{(https?|urn):[^}]*\}/g, '').trim(),
      isWarning: level === WARNING_LEVEL,
    }));
  } finally {
    document?.dispose();
  }
}
