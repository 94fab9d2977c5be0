// libxml2 rejects a few spellings that XML Schema allows, such as a date with white space around it. This respells them
// in libxml2's tree in a way that means the same to XML Schema, and libxml2 then checks the whole document again.
import { type ErrorDetail, type XmlDocument, XmlElement } from 'libxml2-wasm';
import { stepsOfPath } from './node-path.js';

const SUBJECT = /^Element '[^']*'(?:, attribute '(?:\{([^']*)\})?([^']*)')?: /;
/** No string gets either of these errors, and for every other type white space around a value does not count. */
const NOT_OF_ITS_TYPE = /is not a valid value of the (local )?atomic type( '[^']*')?\.\s*$|^The QName value /;
const NOT_A_URI = /atomic type 'xs:anyURI'\.\s*$/;

const trimmed = (value: string): string => value.replace(/^[ \t\r\n]+|(?<![ \t\r\n])[ \t\r\n]+$/g, '');

/** XML Schema's URIs are those of RFC 2396 and 2732, which allow brackets in a query. libxml2 follows RFC 3986. */
const withEscapedQuery = (uri: string): string =>
  uri.replace(/\?.*/s, (query) => query.replace(/[[\]]/g, encodeURIComponent));

/** The value as libxml2 needs it, given what libxml2 said of it. */
function respelt(value: string, problem: string): string {
  if (NOT_A_URI.test(problem)) return withEscapedQuery(value);
  return NOT_OF_ITS_TYPE.test(problem) ? trimmed(value) : value;
}

function elementAt(document: XmlDocument, xpath: string): XmlElement | undefined {
  const steps = stepsOfPath(xpath).map(({ tag, position }) => {
    const inNoNamespace = tag?.includes(':') ? '' : " and namespace-uri()=''";
    return `/*${tag ? `[name()='${tag}'${inNoNamespace}]` : ''}[${position}]`;
  });
  const node = document.get(steps.join(''));
  return node instanceof XmlElement ? node : undefined;
}

/** Respells the value that an error is about, if libxml2 may be wrong about it. Tells whether anything changed. */
export function respellValue(document: XmlDocument, { message, xpath }: ErrorDetail): boolean {
  const [subject, namespace = '', attributeName] = SUBJECT.exec(message) ?? [];
  const problem = message.slice(subject?.length);
  const element = subject && xpath && NOT_OF_ITS_TYPE.test(problem) ? elementAt(document, xpath) : undefined;
  if (!element) return false;
  const attribute = element.attrs.find(
    ({ name, namespaceUri }) => name === attributeName && namespaceUri === namespace,
  );
  if (!attribute && (attributeName || element.get('*'))) return false;
  const value = (attribute ?? element).content;
  const better = respelt(value, problem);
  // An element without any text would get its default value.
  if (better === value || better === '') return false;
  // libxml2 reads the references in an attribute's new value.
  if (attribute) attribute.value = better.replaceAll('&', '&amp;');
  else {
    while (element.firstChild) element.firstChild.remove();
    element.addText(better);
  }
  return (attribute ?? element).content === better;
}

/** An empty CDATA section is no content, but libxml2 takes it for some. */
export function removeEmptyTexts(document: XmlDocument): void {
  for (const text of document.find("//text()[.='']")) text.remove();
}
