// Cuts a large file into small documents, so that libxml2 can check them on several threads and in little memory.
// An element's ordinal is its number among all the elements of the delivery, in the order in which they start. A `Step`
// stands for an element's path from the root, and `Declarations` say what the schema needs of a cut.

import type { Position } from '../../base/xml/faults.js';
import type { Cursor } from '../../base/xml/handler.js';
import { startTag } from '../../base/xml/writer.js';
import type { Element } from '../reading/element.js';
import { type Step, wayTo } from '../reading/steps.js';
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

const standIns = new WeakMap<Step, string>();

/** An empty element with the tag of a step. The same ones start piece after piece. */
function standInFor(step: Step): string {
  const standIn = standIns.get(step) ?? `${startTag({ name: step.tag, attributes: step.declarations })}/>`;
  standIns.set(step, standIn);
  return standIn;
}

/** Stand-ins that cannot be left out may be many. After this many characters of them, the pieces grow as they do. */
const LONG_LEAD = 2 ** 16;

/** Cuts a file after end tags, as it is read. */
export class Cutter {
  /** For each element that was cut through and has ended, the ordinal of the last one in it. */
  readonly lastInside = new Map<number, number>();
  /** For each open element, the index in `children` of its first child. */
  private readonly firstChildren: number[] = [];
  /** The children that the open elements have had so far, outermost first. Entries past `childCount` are stale. */
  private children: Step[] = [];
  private childCount = 0;
  /** The text that is in no piece yet. The last part is kept apart, since to cut a joined text would copy it all. */
  private earlierText = '';
  private lastText = '';
  private position = 0;
  private next?: Omit<Piece, 'unclosed'>;
  /** How many of the open elements were open at the last cut. */
  private cutThrough = 0;

  constructor(
    /** Without them, the file is one piece. */
    private readonly declarations: Declarations | undefined,
    private readonly size: number,
    /** `position` is how many of the file's characters come before the piece. */
    private readonly emit: (piece: Piece, position: number) => void,
  ) {}

  /** The characters that are in no piece yet. */
  get held(): number {
    return this.earlierText.length + this.lastText.length;
  }

  read(text: string): void {
    this.earlierText += this.lastText;
    this.lastText = text;
  }

  open(node: Element, depth: number): void {
    this.next ??= wholeFile('', node.ordinal);
    this.firstChildren[depth] = this.childCount;
  }

  close(node: Element, step: Step, depth: number, cursor: Cursor): void {
    if (depth < this.cutThrough) {
      this.lastInside.set(node.ordinal, node.file.delivery.elements - 1);
      this.cutThrough = depth;
    }
    const { declarations } = this;
    if (depth === 0) this.cut(cursor.position, []);
    if (depth === 0 || !declarations) return;
    this.childCount = this.firstChildren[depth] as number;
    this.children[this.childCount++] = step;
    // Between the items of a list is best: a cut inside one often gives an error that has to be looked into.
    const length = cursor.position - this.position;
    if (length < this.size || (length < 2 * this.size && step.parent?.keeps !== 'sample')) return;
    if (length < (this.next?.text.length ?? 0) - LONG_LEAD) return;
    const open = wayTo(step).slice(1, -1);
    if (!open.every((each) => declarations.mayBeCut(each))) return;
    this.cut(cursor.position, open);
    this.cutThrough = depth;
    const start = { line: cursor.line, column: cursor.column + 1 };
    this.next = {
      ...this.leadInto(open, wayTo(node), declarations),
      first: node.file.delivery.elements,
      start,
    };
  }

  /** The made-up lines that start the next piece. From here on, only the stand-ins count as earlier children. */
  private leadInto(
    open: Step[],
    nodes: Element[],
    declarations: Declarations,
  ): Pick<Piece, 'text' | 'lead' | 'ancestors'> {
    const ends = [...this.firstChildren.slice(1, open.length), this.childCount];
    const kept: Step[] = [];
    const ancestors: Ancestor[] = [];
    let text = '';
    for (const [depth, { tag }] of open.entries()) {
      const { ordinal, line, column, attributes } = nodes[depth] as Element;
      const earlier = shortened(this.children.slice(this.firstChildren[depth], ends[depth]), declarations);
      ancestors.push({ ordinal, line, column, index: depth + kept.length });
      this.firstChildren[depth] = kept.length;
      text += `${startTag({ name: tag, attributes })}>\n`;
      for (const child of earlier) {
        kept.push(child);
        text += standInFor(child);
      }
      text += '\n';
    }
    this.children = kept;
    this.childCount = kept.length;
    return { text, lead: open.length + kept.length, ancestors };
  }

  private cut(position: number, open: Step[]): void {
    const next = this.next as Omit<Piece, 'unclosed'>;
    const at = position - this.position - this.earlierText.length;
    const own = this.earlierText + this.lastText.slice(0, at);
    const ends = open.map(({ tag }) => `</${tag}>`).reverse();
    this.emit({ ...next, text: next.text + own + ends.join(''), unclosed: open.length }, this.position);
    this.earlierText = '';
    this.lastText = this.lastText.slice(at);
    this.position = position;
  }
}
