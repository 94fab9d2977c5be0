// Wraps libxml2, which runs as WebAssembly. It compiles a schema, and checks a document against it.
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  closeBuffer,
  type ErrorDetail,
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
import { removeEmptyTexts, respellValue } from './departures.js';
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
const LESS_THAN = '<'.charCodeAt(0);
// libxml2 treats paths as URLs, so it is given plain made-up ones.
const FOLDER = '/schema/files/';
const OPTIONS =
  ParseOption.XML_PARSE_BIG_LINES |
  ParseOption.XML_PARSE_NONET |
  ParseOption.XML_PARSE_NO_XXE |
  ParseOption.XML_PARSE_COMPACT |
  // The text is decoded by now, so what it says of its encoding no longer holds.
  ParseOption.XML_PARSE_IGNORE_ENC |
  // An xml:id has no bearing on the schema's verdict.
  ParseOption.XML_PARSE_SKIP_IDS;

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
    throw badInput(`${entry} is not a complete, valid schema: ${messageOf(error).split('\n')[0]}`);
  }
}

/** libxml2 remarks on these and goes on, as xmllint and Xerces do. Its wrapper takes any remark for a failure. */
const REMARK = /^xmlns\S*: '.*' is not a valid URI|^colons are forbidden from PI names/s;

/** Whether some markup, such as `<!`, is in a document after its very start. Its second character is the rarer one. */
function hasMarkup(bytes: Buffer, second: string): boolean {
  for (let at = bytes.indexOf(second, 2); at >= 0; at = bytes.indexOf(second, at + 1))
    if (bytes[at - 1] === LESS_THAN) return true;
  return false;
}

/**
 * libxml2 is quicker if it drops blank text. It drops a blank before a carriage return or any markup, unless that ends
 * a value. So without comments, CDATA, instructions and carriage returns, it drops only blanks beside a child element.
 */
const mayDropBlanks = (bytes: Buffer): boolean =>
  !bytes.includes('\r') && !hasMarkup(bytes, '!') && !hasMarkup(bytes, '?');

/** To XML Schema a CDATA section is text like any other, but libxml2 allows no blank one between elements. */
const optionsFor = (bytes: Buffer): number =>
  OPTIONS | (mayDropBlanks(bytes) ? ParseOption.XML_PARSE_NOBLANKS : ParseOption.XML_PARSE_NOCDATA);

function parse(bytes: Uint8Array, option: number): XmlDocument {
  try {
    return XmlDocument.fromBuffer(bytes, { option });
  } catch (error) {
    const isHarmless = ({ message, level }: ErrorDetail): boolean => level === WARNING_LEVEL || REMARK.test(message);
    if (!(error instanceof XmlLibError) || !error.details.every(isHarmless)) throw error;
    return XmlDocument.fromBuffer(bytes, { option: option | ParseOption.XML_PARSE_NOERROR });
  }
}

/** What libxml2 said when it failed. At least one of them is an error, so that a failure never counts as a pass. */
function detailsOf(error: unknown): ErrorDetail[] {
  if (!(error instanceof XmlLibError)) throw error;
  const { details, message } = error;
  if (details.some(({ level }) => level !== WARNING_LEVEL)) return details;
  return [...details, { message: message || 'libxml2 rejects the file.', level: WARNING_LEVEL + 1, line: 1, col: 1 }];
}

function validate(validator: XsdValidator, document: XmlDocument): ErrorDetail[] {
  try {
    validator.validate(document);
    return [];
  } catch (error) {
    return detailsOf(error);
  }
}

/** Validates until there is nothing left to respell. A respelt xsi:type can bring more of the document into view. */
function validateByStandard(validator: XsdValidator, document: XmlDocument): ErrorDetail[] {
  for (;;) {
    const details = validate(validator, document);
    if (details.filter((detail) => respellValue(document, detail)).length === 0) return details;
  }
}

const asSchemaError = ({ line, message, level, xpath }: ErrorDetail): SchemaError => ({
  line,
  xpath,
  message: message.replace(/\{(https?|urn):[^}]*\}/g, '').trim(),
  isWarning: level === WARNING_LEVEL,
});

/**
 * All that is wrong with a document in UTF-8, as XML and against the schema. Where libxml2 rejects what XML Schema
 * allows, the standard holds, unless `isLibxml2Alone` is set.
 */
export function schemaErrors(validator: XsdValidator, bytes: Buffer, isLibxml2Alone = false): SchemaError[] {
  let document: XmlDocument;
  try {
    document = parse(bytes, isLibxml2Alone ? OPTIONS : optionsFor(bytes));
  } catch (error) {
    return detailsOf(error).map((detail) => ({ ...asSchemaError(detail), isMalformed: true }));
  }
  try {
    if (isLibxml2Alone) return validate(validator, document).map(asSchemaError);
    if (hasMarkup(bytes, '!') && bytes.includes('<![CDATA[]]>')) removeEmptyTexts(document);
    return validateByStandard(validator, document).map(asSchemaError);
  } finally {
    document.dispose();
  }
}
