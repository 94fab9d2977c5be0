// Parses one file of a delivery, and shows each element to the rules that watch its path.
// A `Watch` is a path with a callback. A `Step` stands for one path from the root. It has the watches on that path, and
// says which children an element there `keeps`: all, a sample or none.
import { badInput } from '../../base/failure.js';
import { LIMITS } from '../../base/files/limits.js';
import { figure } from '../../base/wording.js';
import { type Attributes, type Cursor, NO_ATTRIBUTES, type XmlHandler } from '../../base/xml/handler.js';
import { MalformedXml, parseXmlText } from '../../base/xml/parse.js';
import { localName } from '../../base/xml/tree.js';
import { isDeleted } from '../../formats/netex/values.js';
import type { DeliveryFile } from './delivery.js';
import { Element, spotOf } from './element.js';
import { declaredText } from './encoding.js';
import { ROOT, Step, type StepCounter, type Watch } from './steps.js';

/** Is given all the text and every element of a file. The XSD check is one. */
export interface Follower {
  read(text: string): Promise<void>;
  open(node: Element, step: Step, depth: number, followsText: boolean): void;
  /** `text` is what stands before the end tag, with all its white space. */
  close(node: Element, step: Step, depth: number, cursor: Cursor, text: string): void;
  /** Whether an element name is in the schema. That helps to tell which of two mismatched tags is misspelt. */
  knows(name: string): boolean;
}

/** The watches for one kind of file, shared or line, arranged so that an element finds its own quickly. */
export class View {
  /** The step above the root element. */
  readonly top: Step;
  readonly byAttribute: Record<'id' | 'ref' | 'version', Watch[]>;
  readonly atEveryEnd: Watch[];
  readonly atDeleted: Watch[];

  constructor(
    watches: Watch[],
    disregards: string[],
    counter: StepCounter,
    /** Is told the element names and xsi:type values that occur, without prefixes. */
    readonly onName: (name: string) => void,
  ) {
    const of = (attribute: string): Watch[] => watches.filter(({ at }) => at === attribute);
    this.top = new Step({ watches: watches.filter(({ at }) => !at.startsWith('@')), disregards, counter });
    this.byAttribute = { id: of('@id'), ref: of('@ref'), version: of('@version') };
    this.atEveryEnd = of('@end');
    this.atDeleted = of('@deleted');
  }
}

const START_BYTES = 8192;
const MOST_IN_SAMPLE = 200;
const SPACE = 32;
const OUTER_SPACE = /^[ \t\r\n]+|(?<![ \t\r\n])[ \t\r\n]+$/g;

/** A long list keeps only a sample of its items: the first two of each name. */
function suitsSample({ children }: Element, { name }: Element): boolean {
  let alike = 0;
  for (const child of children) if (child.name === name) alike += 1;
  return alike < 2 && children.length < MOST_IN_SAMPLE;
}

/** Only the object that is being read is in memory. */
export class FileReader implements XmlHandler {
  /** The file's first bytes. */
  start: Buffer = Buffer.alloc(0);
  /** Unset until the root element is read. */
  isNetex?: boolean;
  root?: Pick<Step, 'tag' | 'fullName'>;
  private readonly nodes: Element[] = [];
  private readonly steps: Step[] = [];
  /** The ordinal of the outermost element that is being kept whole. */
  private keptFrom = 0;
  /** The outermost deleted element that is open. It is hidden from the rules, with all that is in it. */
  private deleted?: Element;

  constructor(
    private readonly file: DeliveryFile,
    private readonly view: View,
    private readonly follower: Follower,
  ) {}

  private async *bytes(): AsyncGenerator<Buffer> {
    for await (const chunk of this.file.member.bytes()) {
      if (this.start.length < START_BYTES) this.start = Buffer.concat([this.start, chunk.subarray(0, START_BYTES)]);
      yield chunk;
    }
  }

  readAll(): Promise<void> {
    const { place } = this.file.member;
    return parseXmlText(place, declaredText(place, this.bytes()), this);
  }

  read(text: string): Promise<void> {
    this.file.hasCharacterReferences ||= text.includes('&#') || text.endsWith('&');
    return this.follower.read(text);
  }

  readonly knows = (name: string): boolean => this.follower.knows(localName(name));

  /** Is called for each path the first time that it occurs. */
  private readonly learn = ({ tag }: Step): void => this.view.onName(localName(tag));

  private requirePrefix(name: string, step: Step, cursor: Cursor): void {
    const prefix = name.slice(0, name.indexOf(':'));
    if (prefix === 'xmlns' || step.namespaceOf(prefix) !== undefined) return;
    const problem = `the prefix of ${name} is not declared. Add xmlns:${prefix}="…" to the root element.`;
    throw new MalformedXml(this.file.member.place, cursor, problem);
  }

  /** Finds the step for an element that opens, and checks that the prefixes in its tag are declared. */
  private stepTo(tag: string, attributes: Attributes, depth: number, cursor: Cursor): Step {
    let declarations: Attributes | undefined;
    let prefixed: string[] | undefined;
    if (attributes !== NO_ATTRIBUTES)
      for (const key in attributes) {
        if (key === 'id' || key === 'ref' || key === 'version') continue;
        if (key === 'xmlns' || key.startsWith('xmlns:') || key.endsWith(':type'))
          declarations = { ...declarations, [key]: attributes[key] ?? '' };
        if (key.includes(':')) prefixed = [...(prefixed ?? []), key];
      }
    const step = (this.steps[depth - 1] ?? this.view.top).to(tag, declarations, this.learn);
    if (step.tag !== step.name && tag.includes(':')) this.requirePrefix(tag, step, cursor);
    if (!prefixed) return step;
    for (const key of prefixed) {
      this.requirePrefix(key, step, cursor);
      if (key.endsWith(':type')) this.view.onName(localName(attributes[key]?.trim() ?? ''));
    }
    return step;
  }

  open(tag: string, attributes: Attributes, depth: number, cursor: Cursor, followsText = false): void {
    const step = this.stepTo(tag, attributes, depth, cursor);
    const parent = depth > 0 ? this.nodes[depth - 1] : undefined;
    const node = new Element(step, attributes, cursor, this.file, parent);
    this.nodes[depth] = node;
    this.steps[depth] = step;
    if (!parent) {
      this.file.root = spotOf(node);
      this.isNetex = step.path === ROOT;
      this.root = step;
    }
    if (step.parent?.keeps !== 'all') this.keptFrom = node.ordinal;
    else if (node.ordinal - this.keptFrom > LIMITS.elements)
      throw badInput(
        `${this.file.member.place}:${node.line}: ` +
          `one object has more than the limit of ${figure(LIMITS.elements)} elements.`,
      );
    this.follower.open(node, step, depth, followsText);
    if (!step.isCounted || !parent || !this.isNetex) return;
    const { byAttribute, atDeleted } = this.view;
    if (atDeleted.length > 0 && isDeleted(node)) this.deleted ??= node;
    if (this.deleted) {
      for (const watch of atDeleted) watch.take(node);
      return;
    }
    if (node.id && step.name !== 'Codespace') for (const watch of byAttribute.id) watch.take(node);
    if (node.target) for (const watch of byAttribute.ref) watch.take(node);
    if (node.version) for (const watch of byAttribute.version) watch.take(node);
  }

  /** Trims an element's text. Entur does not trim, so under its profiles only a blank text is changed. */
  private textOf(text: string): string {
    if (text.charCodeAt(0) > SPACE && text.charCodeAt(text.length - 1) > SPACE) return text;
    const trimmed = text.replace(OUTER_SPACE, '');
    return trimmed && this.file.delivery.reading.isEntur ? text : trimmed;
  }

  close(_: string, text: string, depth: number, cursor: Cursor): void {
    const node = this.nodes[depth] as Element;
    const step = this.steps[depth] as Step;
    const isLeaf = node.ordinal === this.file.delivery.elements - 1;
    if (isLeaf && text !== '') node.text = this.textOf(text);
    const isHidden = step.isDisregarded || this.deleted !== undefined;
    if (node === this.deleted) this.deleted = undefined;
    const isWatched = this.isNetex && !isHidden;
    if (isWatched) for (const watch of step.watches) watch.take(node);
    const { atEveryEnd } = this.view;
    if (atEveryEnd.length > 0 && isWatched) for (const watch of atEveryEnd) watch.take(node);
    this.follower.close(node, step, depth, cursor, text);
    const keeps = isHidden ? 'none' : step.parent?.keeps;
    if (node.parent && (keeps === 'all' || (keeps === 'sample' && suitsSample(node.parent, node))))
      node.parent.add(node);
  }
}
