// A file is checked in pieces. This turns libxml2's errors in a piece into errors at their places in the file, and
// drops those that only the cutting caused.
// To be a document of its own, a piece starts with `lead` made-up elements and ends with `unclosed` made-up end tags.
// The lead has two lines for each ancestor: its start tag, and then empty stand-ins for its earlier children.
// An element's ordinal is its number among all the elements of the delivery, in the order in which they start.
import type { XsdValidator } from 'libxml2-wasm';
import type { Position } from '../../base/xml/faults.js';
import type { XmlNode } from '../../base/xml/tree.js';
import { type SchemaError, schemaErrors } from './libxml.js';
import { type PathStep, stepsOfPath } from './node-path.js';
import type { PiecePlace } from './pieces.js';

/** The elements that libxml2 passes over after an error: up to `last`, or else to the end of `container`. */
export interface Skipped {
  first: number;
  last?: number;
  container: number;
}

/** A schema error, with its place in the file. */
export interface PieceError extends Position {
  message: string;
  isWarning: boolean;
  isMalformed?: boolean;
  ordinal?: number;
  objectId?: string;
  skipped?: Skipped;
  /** Set if its element ends too early. libxml2 does not say so of one in which it has passed over the rest. */
  isAtEnd?: boolean;
}

const UNEXPECTED = /: This element is not expected/;
const NO_CONTENT = /: (Element content is not|Neither character nor element content is) allowed/;
const NO_TYPE = /: (The (element declaration|type definition) is abs|No matching global)/;
const AT_END = /: Missing child element/;
const IN_TEXT = /: Character content (other|is not)/;
/** Matches an error that only repeats one about a key's value. */
const NOISE = /No precomputed value available/;

/** libxml2 keeps an element's line in 16 bits. Past that it guesses, or gives this. */
const LAST_EXACT_LINE = 65_535;

/** A piece as a tree, whose names keep their prefixes. */
async function treeOf(text: string): Promise<XmlNode> {
  // Loaded only now, since most threads never need them.
  const [{ parseXmlText }, { XmlNode }] = await Promise.all([
    import('../../base/xml/parse.js'),
    import('../../base/xml/tree.js'),
  ]);
  const open: XmlNode[] = [];
  await parseXmlText('', [text], {
    open(tag, attributes, depth, { line, column }): void {
      const node = new XmlNode(tag, { ...attributes }, line, column, open[depth - 1]);
      node.parent?.add(node);
      open[depth] = node;
    },
    close(): void {},
  });
  return open[0] as XmlNode;
}

function childAt(parent: XmlNode | undefined, { tag, position }: PathStep): XmlNode | undefined {
  if (!tag) return parent?.children[position - 1];
  const hasDefaultNamespace = (node: XmlNode): boolean =>
    Boolean(node.closest(({ attributes }) => attributes.xmlns !== undefined)?.attributes.xmlns);
  return parent?.all(tag).filter((child) => tag.includes(':') || !hasDefaultNamespace(child))[position - 1];
}

const atPath = (root: XmlNode, xpath: string): XmlNode | undefined => stepsOfPath(xpath).slice(1).reduce(childAt, root);

/** A schema that is used as it is reports a dangling reference after the document, with its value but no path. */
function byReference(references: XmlNode[], { message, line }: SchemaError): XmlNode | undefined {
  const [, name, ref, version] = /^Element '(\w+)'.*key-sequence \['([^']*)'(?:, '([^']*)')?/.exec(message) ?? [];
  const isIt = (node: XmlNode): boolean =>
    node.attributes.ref === ref &&
    (node.name === name || node.name.endsWith(`:${name}`)) &&
    node.attributes.version === (version ?? node.attributes.version) &&
    Math.min(node.line, LAST_EXACT_LINE) === line;
  const index = references.findIndex(isIt);
  return index < 0 ? undefined : references.splice(index, 1)[0];
}

/** A piece's elements, and where each is in the file. */
class Layout {
  readonly indexes: Map<XmlNode, number>;
  private readonly unclosed = new Set<XmlNode>();

  constructor(
    private readonly piece: PiecePlace,
    root: XmlNode,
  ) {
    this.indexes = new Map(root.descendants().map((node, index) => [node, index]));
    for (let node = root; this.unclosed.size < piece.unclosed; node = node.children.at(-1) ?? root)
      this.unclosed.add(node);
  }

  inFile({ line, column }: Position): Position {
    const { ancestors, start } = this.piece;
    const lines = Math.max(0, line - 1 - 2 * ancestors.length);
    return { line: start.line + lines, column: lines > 0 ? column : start.column + column - 1 };
  }

  /** Undefined for an element that was made up to lead into the piece. */
  private placeOf(node: XmlNode): (Position & { ordinal: number }) | undefined {
    const { lead, first, ancestors } = this.piece;
    const index = this.indexes.get(node) ?? 0;
    return index < lead
      ? ancestors.find((ancestor) => ancestor.index === index)
      : { ...this.inFile(node), ordinal: first + index - lead };
  }

  private skipped(first: number, container: XmlNode): Skipped {
    const lastIn = (node: XmlNode): XmlNode =>
      node.children.length > 0 ? lastIn(node.children.at(-1) as XmlNode) : node;
    const last = this.unclosed.has(container) ? undefined : this.placeOf(lastIn(container))?.ordinal;
    return { first, last, container: this.placeOf(container)?.ordinal ?? 0 };
  }

  /** Nothing for an error that comes of the cutting. */
  locate({ message, isWarning }: SchemaError, node: XmlNode): PieceError | undefined {
    const { lead, first, start } = this.piece;
    const isMadeUp = (this.indexes.get(node) ?? 0) < lead;
    // The piece before has reported this error. libxml2 would then skip on from that piece's last element.
    if (isMadeUp && UNEXPECTED.test(message)) return { message, isWarning, ...start, ordinal: first - 1 };
    const place = this.placeOf(node);
    if (!place || (AT_END.test(message) && this.unclosed.has(node))) return undefined;
    const { line, column, ordinal } = place;
    const objectId = node.closest(({ attributes }) => attributes.id !== undefined)?.attributes.id;
    const error = { message, isWarning, line, column, ordinal, objectId, isAtEnd: AT_END.test(message) };
    if (UNEXPECTED.test(message)) return { ...error, skipped: this.skipped(ordinal, node.parent ?? node) };
    if (NO_CONTENT.test(message)) return { ...error, skipped: this.skipped(ordinal + 1, node) };
    return NO_TYPE.test(message) ? { ...error, skipped: this.skipped(ordinal, node) } : error;
  }
}

/**
 * Whether an error is in the made-up lines that lead into a piece. Its line number tells, so the piece is not parsed.
 */
function isOfLead({ line, message, isMalformed }: SchemaError, { ancestors }: PiecePlace): boolean {
  if (isMalformed || line < 1 || line > 2 * ancestors.length || UNEXPECTED.test(message)) return false;
  return line % 2 === 0 || !(AT_END.test(message) || IN_TEXT.test(message));
}

/** Leaves out the errors that only repeat another of the same element. */
function withoutNoise(errors: SchemaError[]): SchemaError[] {
  const explained = new Set(errors.filter(({ message }) => !NOISE.test(message)).map(({ xpath }) => xpath));
  return errors.filter(({ message, xpath }) => !NOISE.test(message) || !explained.has(xpath));
}

/** The errors that a piece adds to those of its file. */
export async function errorsIn(
  validator: XsdValidator,
  piece: PiecePlace,
  bytes: Buffer,
  isLibxml2Alone?: boolean,
): Promise<PieceError[]> {
  const found = withoutNoise(schemaErrors(validator, bytes, isLibxml2Alone));
  const errors = found.filter((error) => !isOfLead(error, piece));
  if (errors.length === 0) return [];
  const root = await treeOf(bytes.toString());
  const layout = new Layout(piece, root);
  const references = [...layout.indexes.keys()].filter(({ attributes }) => attributes.ref !== undefined);
  return errors.flatMap((error) => {
    const { message, isWarning, isMalformed, line, xpath } = error;
    const byLine = { message, isWarning, isMalformed, ...layout.inFile({ line, column: 1 }) };
    if (isMalformed) return byLine;
    const node = xpath ? atPath(root, xpath) : byReference(references, error);
    return node ? (layout.locate(error, node) ?? []) : byLine;
  });
}
