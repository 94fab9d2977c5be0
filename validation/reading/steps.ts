// Matches elements with the rules that watch their paths. A file has millions of elements but few different paths, so
// the matching is done once for each path and kept in a `Step`.
import { type Attributes, interned } from '../../base/xml/handler.js';
import { localName } from '../../base/xml/tree.js';
import { GML_NAMESPACE, NETEX_NAMESPACE } from '../../formats/netex/write/objects.js';
import type { Element } from './element.js';

/** Is shown each element at a path, once the element has ended. */
export interface Watch {
  /**
   * A path that starts at a frame, as in `ServiceFrame/lines/Line|FlexibleLine`, or with `//` for any depth. `*` is any
   * name. `@id`, `@ref` and `@version` stand for each element with that attribute, as it starts. `@end`
   * stands for every element as it ends, and does not make the reader keep its children. In a delivery that is
   * read as a whole, only `@deleted` sees an element that is deleted or lies in one, as it starts.
   */
  at: string;
  take(node: Element): void;
}

export const ROOT = '/PublicationDelivery';

/** The paths of the root, the frames and their lists. These can be of any size, so they are never kept whole. */
const CONTAINER =
  /^(\/PublicationDelivery(\/dataObjects)?|(CompositeFrame\/frames\/)*\w+(\/ServiceCalendar)?(\/[a-z]\w*)?)$/;

const patterns = new Map<string, RegExp>();

/** The regular expression for a watch's `at`. */
function patternOf(at: string): RegExp {
  let pattern = patterns.get(at);
  if (!pattern) {
    const steps = at.replace(/[^/]+/g, (step) => (step === '*' ? '[^/]+' : `(?:${step})`));
    pattern = new RegExp(`^${steps.replace('//', '(?:.*/)?')}$`);
    patterns.set(at, pattern);
  }
  return pattern;
}

/** A path starts afresh at each frame, so a Line has the same path inside a CompositeFrame and outside one. */
function pathOf(parent: string, name: string): string {
  const isFrame = parent === `${ROOT}/dataObjects` || (parent === 'CompositeFrame/frames' && name !== 'CompositeFrame');
  return isFrame ? name : `${parent}/${name}`;
}

/** The way from the top down to an element or a step, with that at its end. A step's way starts above the root. */
export function wayTo<Item extends { parent?: Item }>(item: Item): Item[] {
  const way = [item];
  for (let outer = item.parent; outer; outer = outer.parent) way.push(outer);
  return way.reverse();
}

/** How many steps have been made. */
export interface StepCounter {
  steps: number;
}

/** One path from the root, with all that follows from it. The steps form a tree, which grows as new paths occur. */
export class Step {
  /** The steps of one validation on one thread are numbered from 1, so that an array can hold something for each. */
  readonly number: number;
  /** Without a prefix if it is NeTEx's, and with `gml:` if it is GML's. */
  readonly name: string;
  /** `{namespace}name`. */
  readonly fullName: string;
  readonly path: string;
  /** Set if the profile hides the element, or one around it, from the rules. */
  readonly isDisregarded: boolean;
  /** Set if the element is NeTEx's and is not hidden, so that its id, ref and version are checked. */
  readonly isCounted: boolean;
  readonly watches: Watch[];
  /** Which of its children the rules can see. A sample has the first two of each name. */
  readonly keeps: 'all' | 'sample' | 'none';
  private readonly children = new Map<string, Step>();
  private readonly firstChildren: Step[] = [];

  constructor(
    private readonly view: { watches: Watch[]; disregards: string[]; counter: StepCounter },
    /** The name as it is written. */
    readonly tag = '',
    /** The namespaces that its own tag declares, and its xsi:type. */
    readonly declarations: Attributes = {},
    readonly parent?: Step,
  ) {
    this.number = ++view.counter.steps;
    const namespace = this.namespaceOf(tag.includes(':') ? tag.slice(0, tag.indexOf(':')) : '') ?? '';
    const local = localName(tag);
    this.fullName = `{${namespace}}${local}`;
    const prefix = namespace === GML_NAMESPACE ? 'gml:' : 'other:';
    this.name = interned(namespace === NETEX_NAMESPACE ? local : prefix + local);
    this.path = parent ? pathOf(parent.path, this.name) : '';
    this.isDisregarded = parent?.isDisregarded || view.disregards.includes(this.name);
    this.isCounted = namespace === NETEX_NAMESPACE && !this.isDisregarded;
    this.watches = this.isDisregarded ? [] : view.watches.filter(({ at }) => patternOf(at).test(this.path));
    if (parent?.keeps === 'all' || this.name === 'codespaces') this.keeps = 'all';
    else if (CONTAINER.test(this.path)) this.keeps = 'sample';
    else this.keeps = this.watches.length > 0 ? 'all' : 'none';
  }

  namespaceOf(prefix: string): string | undefined {
    if (prefix === 'xml') return 'http://www.w3.org/XML/1998/namespace';
    return this.declarations[prefix ? `xmlns:${prefix}` : 'xmlns'] ?? this.parent?.namespaceOf(prefix);
  }

  /** The step to a child with this tag. `onNew` is told if it is the first of its kind. */
  to(tag: string, declarations: Attributes | undefined, onNew: (step: Step) => void): Step {
    // Comparing with a few names is quicker than hashing one.
    if (!declarations) for (const step of this.firstChildren) if (step.tag === tag) return step;
    const key = declarations ? tag + JSON.stringify(declarations) : tag;
    let step = this.children.get(key);
    if (!step) {
      step = new Step(this.view, interned(tag), structuredClone(declarations), this);
      onNew(step);
      if (!declarations && this.firstChildren.length < 12) this.firstChildren.push(step);
      this.children.set(structuredClone(key), step);
    }
    return step;
  }
}
