// Cuts a large file into small documents, so that libxml2 can check them on several threads and in little memory.
// An element's ordinal is its number among all the elements of the delivery, in the order in which they start. A `Step`
// stands for an element's path from the root, and `Declarations` say what the schema needs of a cut.
import { startTag } from '../../base/xml/builder.js';
import type { Position } from '../../base/xml/faults.js';
import type { Cursor } from '../../base/xml/parse.js';
import type { Element } from '../reading/element.js';
import type { Step } from '../reading/steps.js';
import type { Declarations } from './declarations.js';

/** An element that was open where a piece starts. */
export interface Ancestor extends Position {
  ordinal: number;
  /** Its place among the piece's elements. */
  index: number;
}

/**
 * Part of a file, as a document of its own. After the first piece, made-up lines lead the way to where it starts:
 * one for each start tag that is open there, and after it one with empty stand-ins for its earlier children.
 */
export interface Piece {
  text: string;
  /** How many elements are made up. */
  lead: number;
  ancestors: Ancestor[];
  /** The ordinal of the first element that is not made up, and where the file's own text starts. */
  first: number;
  start: Position;
  /** How many end tags are made up. */
  unclosed: number;
}

/** Where a piece is in its file. */
export type PiecePlace = Omit<Piece, 'text'>;

/** A file that is not cut. `first` is the ordinal of its root. */
export const wholeFile = (text: string, first: number): Piece => ({
  text,
  lead: 0,
  ancestors: [],
  first,
  start: { line: 1, column: 1 },
  unclosed: 0,
});

/**
 * A shorter list of children, after which the schema allows the same elements as after the whole list. So a thousand
 * ServiceJourneys need only a few stand-ins. The first `counts` of each name are kept, since the schema may count them.
 * After that, a name that comes again ends a round of a repetition, and the round is left out. That is only so for a
 * name that has one place in the content model: in `(a, b, a, c)*`, the second `a` ends no round.
 */
function shortened(children: readonly Step[], declarations: Declarations): Step[] {
  const counts = declarations.outline.highestCount + 1;
  const kept: Step[] = [];
  const seen = new Map<string, number>();
  let fixed = 0;
  for (const step of children) {
    const times = (seen.get(step.fullName) ?? 0) + 1;
    seen.set(step.fullName, times);
    let earlier = times > counts && declarations.hasOnePlace(step) ? fixed : kept.length;
    while (earlier < kept.length && kept[earlier]?.fullName !== step.fullName) earlier += 1;
    kept.length = earlier;
    kept.push(step);
    if (times <= counts) fixed = kept.length;
  }
  return kept;
}

/** Stand-ins that cannot be left out may be many. After this many characters of them, the pieces grow as they do. */
const LONG_LEAD = 2 ** 16;

/** Cuts a file after end tags, as it is read. */
export class Cutter {
  /** For each element that was cut through and has ended, the ordinal of the last one in it. */
  readonly lastInside = new Map<number, number>();
  private readonly levels: { node: Element; step: Step; children: Step[] }[] = [];
  private text = '';
  private position = 0;
  private next?: Omit<Piece, 'unclosed'>;
  /** How many of the open elements were open at the last cut. */
  private cutThrough = 0;

  constructor(
    /** Without them, the file is one piece. */
    private readonly declarations: Declarations | undefined,
    private readonly size: number,
    private readonly emit: (piece: Piece) => void,
  ) {}

  /** The characters that are in no piece yet. */
  get held(): number {
    return this.text.length;
  }

  read(text: string): void {
    this.text += text;
  }

  open(node: Element, step: Step, depth: number): void {
    this.next ??= wholeFile('', node.ordinal);
    this.levels[depth] = { node, step, children: [] };
  }

  close({ ordinal, file }: Element, step: Step, depth: number, cursor: Cursor): void {
    if (depth < this.cutThrough) {
      this.lastInside.set(ordinal, file.delivery.elements - 1);
      this.cutThrough = depth;
    }
    const { declarations, levels } = this;
    if (depth === 0) this.cut(cursor.position, []);
    if (depth === 0 || !declarations) return;
    levels[depth - 1]?.children.push(step);
    // Between the items of a list is best: a cut inside one often gives an error that has to be looked into.
    if (cursor.position - this.position < (step.parent?.keeps === 'sample' ? 1 : 2) * this.size) return;
    if (cursor.position - this.position < (this.next?.text.length ?? 0) - LONG_LEAD) return;
    const open = levels.slice(0, depth);
    if (!open.every((level) => declarations.mayBeCut(level.step))) return;
    this.cut(cursor.position, open);
    this.cutThrough = depth;
    const start = { line: cursor.line, column: cursor.column + 1 };
    const next = { text: '', lead: 0, ancestors: [] as Ancestor[], first: file.delivery.elements, start };
    for (const level of open) {
      const { node } = level;
      level.children = shortened(level.children, declarations);
      next.ancestors.push({ ordinal: node.ordinal, line: node.line, column: node.column, index: next.lead });
      next.lead += 1 + level.children.length;
      next.text += `${startTag({ name: level.step.tag, attributes: node.attributes })}>\n`;
      for (const child of level.children)
        next.text += `${startTag({ name: child.tag, attributes: child.declarations })}/>`;
      next.text += '\n';
    }
    this.next = next;
  }

  private cut(position: number, open: { step: Step }[]): void {
    const next = this.next as Omit<Piece, 'unclosed'>;
    const own = this.text.slice(0, position - this.position);
    const ends = open.map(({ step }) => `</${step.tag}>`).reverse();
    this.emit({ ...next, text: next.text + own + ends.join(''), unclosed: open.length });
    this.text = this.text.slice(position - this.position);
    this.position = position;
  }
}
