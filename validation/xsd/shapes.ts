// Tells which elements show libxml2 something that it has not seen earlier in the delivery. Most do not: the thousandth
// journey has the same elements and attributes as the first, with other ids and times. If libxml2 found nothing wrong
// before, it need not see those.
// An element is known if an earlier one at its path had the same shape, and each of its values is known or plainly
// valid. Its shape is the names of its attributes and children, in order. A `Step` stands for one path from the root.
import { type Attributes, NO_ATTRIBUTES } from '../../base/xml/handler.js';
import type { Step } from '../reading/steps.js';
import type { Declarations } from './declarations.js';
import { KeyPatterns } from './key-patterns.js';
import type { ValueType } from './types.js';
import { ANY_TEXT, plainValueTestOf } from './values.js';

// These bound the memory. What is not remembered counts as new each time.
const MOST_REMEMBERED = 200_000;
const LONGEST_VALUE = 200;
const LONGEST_SHAPE = 200;
const MOST_BRANCHES = 40;

/** Deeper than any element. */
const NO_DEPTH = 2 ** 20;

type ValueTest = (value: string) => boolean;

const NEVER_KNOWN: ValueTest = () => false;

/** The start of a shape: the attributes and children that an element has had so far. The shapes of a path form a tree. */
class Shape {
  readonly branches: Shape[] = [];
  /** Set once an element has ended with this shape. */
  hasEnded = false;
  /** For a shape whose last part is an attribute, the test of its value. For an empty shape, that of the text. */
  isKnownValue = NEVER_KNOWN;
  /** Set on the empty shape of an element that has key constraints of its own. */
  hasOwnKeys = false;
  /** For a shape whose last part is a child, the child's own empty shape. */
  ofChild?: Shape;
  /** Set if one more child like the last leaves the content model as it is, and so gives this same shape. */
  isEndless = false;

  /** Its last part: the name of an attribute, or else the step to a child. V8 compares them faster if they are apart. */
  readonly attribute: string;
  readonly child: Step | undefined;

  constructor(
    last?: string | Step,
    readonly length = 0,
    /** How many children at its end are at the same step. */
    readonly repeats = 0,
  ) {
    this.attribute = typeof last === 'string' ? last : '';
    this.child = typeof last === 'string' ? undefined : last;
  }

  branchToAttribute(name: string): Shape | undefined {
    for (const branch of this.branches) if (branch.attribute === name) return branch;
    return undefined;
  }

  branchToChild(step: Step): Shape | undefined {
    if (this.isEndless && this.child === step) return this;
    for (const branch of this.branches) if (branch.child === step) return branch;
    return undefined;
  }
}

/** Stands for every shape that is not remembered. Nothing that comes after it is known. */
const FORGOTTEN = new Shape(undefined, Number.POSITIVE_INFINITY);

/** The shapes and values that a delivery has had so far, under one schema. */
export class Shapes {
  private readonly emptyShapes = new Map<Step, Shape>();
  private readonly attributeTests = new Map<Step, Map<string, ValueTest>>();
  /** For each open element, its empty shape and its shape so far. */
  private readonly starts: Shape[] = [];
  private readonly open: Shape[] = [];
  private remembered = 0;
  private isLeaf = false;
  private readonly keyPatterns: KeyPatterns;
  /** The depth of the outermost open element that has keys of its own. */
  private keysFrom = NO_DEPTH;

  constructor(private readonly declarations: Declarations) {
    this.keyPatterns = new KeyPatterns(declarations);
  }

  private valueTestOf(type?: ValueType): ValueTest {
    // An ID that has been seen before is wrong for that very reason.
    if (type?.builtIn === 'ID') return NEVER_KNOWN;
    const isPlain = type && plainValueTestOf(type);
    if (isPlain === ANY_TEXT) return ANY_TEXT;
    const seen = new Set<string>();
    return (value) => {
      if (isPlain?.(value) || seen.has(value)) return true;
      // A part of a text would keep all of it in memory, and a copy does not.
      if (value.length <= LONGEST_VALUE && this.remembered++ < MOST_REMEMBERED) seen.add(structuredClone(value));
      return false;
    };
  }

  private attributeTestOf(step: Step, name: string): ValueTest {
    const tests = this.attributeTests.get(step) ?? new Map<string, ValueTest>();
    const test = tests.get(name) ?? this.valueTestOf(this.declarations.fieldsOf(step).get(`@${name}`));
    this.attributeTests.set(step, tests.set(name, test));
    return test;
  }

  private emptyShapeOf(step: Step): Shape {
    let shape = this.emptyShapes.get(step);
    if (!shape) {
      const { declarations } = this;
      shape = declarations.isKnown(step) ? new Shape() : FORGOTTEN;
      if (shape !== FORGOTTEN) {
        shape.isKnownValue = this.valueTestOf(declarations.fieldsOf(step).get('.'));
        shape.hasOwnKeys = !declarations.mayBeCut(step);
      }
      this.emptyShapes.set(step, shape);
    }
    return shape;
  }

  private addBranch(shape: Shape, part: string | Step): Shape {
    const isFull = shape.length >= LONGEST_SHAPE || shape.branches.length >= MOST_BRANCHES;
    if (isFull || this.remembered++ >= MOST_REMEMBERED) return FORGOTTEN;
    const branch = new Shape(part, shape.length + 1, shape.child === part ? shape.repeats + 1 : 1);
    shape.branches.push(branch);
    return branch;
  }

  private withAttribute(shape: Shape, step: Step, name: string): Shape {
    // The value of xsi:nil decides which content is allowed.
    const branch = name.endsWith(':nil') ? FORGOTTEN : this.addBranch(shape, name);
    if (branch !== FORGOTTEN) branch.isKnownValue = this.attributeTestOf(step, name);
    return branch;
  }

  private withChild(shape: Shape, step: Step): Shape {
    const { declarations } = this;
    const branch = this.addBranch(shape, step);
    if (branch === FORGOTTEN) return branch;
    branch.ofChild = this.emptyShapeOf(step);
    branch.isEndless = branch.repeats > declarations.outline.highestCount && declarations.hasOnePlace(step);
    return branch;
  }

  /** Takes a start tag, and tells whether it is known. */
  takeStart(step: Step, attributes: Attributes, depth: number): boolean {
    let isKnown = true;
    let start: Shape | undefined;
    if (depth > 0) {
      const before = this.open[depth - 1] as Shape;
      const known = before.branchToChild(step);
      const after = known ?? this.withChild(before, step);
      this.open[depth - 1] = after;
      start = after.ofChild;
      isKnown = known !== undefined;
    }
    start ??= this.emptyShapeOf(step);
    if (start.hasOwnKeys && depth <= this.keysFrom) {
      this.keysFrom = depth;
      this.keyPatterns.begin();
    }
    if (depth >= this.keysFrom) this.keyPatterns.takeStart(step, attributes);

    // If the attributes give a new shape, the next tag finds that out. A piece is never cut between the two.
    let shape = start;
    if (attributes !== NO_ATTRIBUTES)
      for (const name in attributes) {
        shape = shape.branchToAttribute(name) ?? this.withAttribute(shape, step, name);
        if (shape.isKnownValue !== ANY_TEXT && !shape.isKnownValue(attributes[name] as string)) isKnown = false;
      }
    this.starts[depth] = shape === FORGOTTEN ? FORGOTTEN : start;
    this.open[depth] = shape;
    this.isLeaf = true;
    return isKnown;
  }

  /** Takes an end tag with the text before it, and tells whether they are known. */
  takeEnd(text: string, depth: number): boolean {
    const shape = this.open[depth] as Shape;
    const isKnownText = this.isLeaf ? (this.starts[depth] as Shape).isKnownValue(text) : text === '';
    let isKnown = isKnownText && shape.hasEnded;
    shape.hasEnded = shape !== FORGOTTEN;
    if (depth >= this.keysFrom) this.keyPatterns.takeEnd(this.isLeaf ? text : undefined);
    if (depth === this.keysFrom) {
      this.keysFrom = NO_DEPTH;
      isKnown = this.keyPatterns.end() && isKnown;
    }
    this.isLeaf = false;
    return isKnown;
  }
}
