import { inChunks } from '../base/files/bundle.js';
import { localName, readTree, type XmlNode } from '../base/xml/tree.js';
import type { Findings, SourceFile } from './findings.js';
import { SCHEMA_ERROR, SCHEMA_WARNING } from './rules/catalogue.js';
import type { SchemaError } from './xsd/libxml.js';

/** libxml2 keeps an element's line in 16 bits. Past that it guesses, or gives this. */
const LAST_EXACT_LINE = 65_535;

function atPath(root: XmlNode, xpath: string): XmlNode | undefined {
  return xpath
    .split('/')
    .slice(2)
    .reduce<XmlNode | undefined>((node, step) => {
      const [, name = '', position = '1'] = /^([^[]*)(?:\[(\d+)\])?$/.exec(step) ?? [];
      return node?.all(localName(name))[Number(position) - 1];
    }, root);
}

/** A dangling reference is reported after the document has been read, with its value but no path. */
function byReference(references: XmlNode[], { message, line }: SchemaError): XmlNode | undefined {
  const [, name, ref, version] = /^Element '(\w+)'.*key-sequence \['([^']*)'(?:, '([^']*)')?/.exec(message) ?? [];
  const isIt = (node: XmlNode): boolean =>
    node.attributes.ref === ref &&
    node.name === name &&
    node.attributes.version === (version ?? node.attributes.version) &&
    Math.min(node.line, LAST_EXACT_LINE) === line;
  const index = references.findIndex(isIt);
  return index < 0 ? undefined : references.splice(index, 1)[0];
}

/** Adds a file's schema errors, each with the exact line and the id of the object that it is in. */
export async function addSchemaFindings(findings: Findings, file: SourceFile, errors: SchemaError[]): Promise<void> {
  if (errors.length === 0) return;
  const root = findings.wouldKeep(SCHEMA_ERROR) ? await readTree(file.name, inChunks(file.bytes)) : undefined;
  const references = root?.descendants().filter(({ attributes }) => attributes.ref !== undefined) ?? [];
  for (const error of errors) {
    const rule = error.isWarning ? SCHEMA_WARNING : SCHEMA_ERROR;
    const node =
      root && findings.wouldKeep(rule)
        ? error.xpath
          ? atPath(root, error.xpath)
          : byReference(references, error)
        : undefined;
    findings.add(rule, { file, node, line: node?.line ?? error.line }, error.message);
  }
}
