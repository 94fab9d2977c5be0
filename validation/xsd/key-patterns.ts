// A few small elements have key constraints of their own, which libxml2 checks. For example, no two KeyValues in a
// keyList may have the same Key and Value. Whether such an element passes depends only on its pattern: the names of all
// that is in it, and which of its values are equal. So one with the pattern of an earlier one has the same result.
import type { Attributes } from '../../base/xml/handler.js';
import type { Step } from '../reading/steps.js';
import type { Declarations } from './declarations.js';
import { comparableFormOf } from './values.js';

// These bound the time and the memory. What is not remembered counts as new each time.
const LONGEST_PATTERN = 2000;
const MOST_PATTERNS = 5000;

interface Described {
  /** Stands for the step in a pattern. */
  mark: string;
  /** By field, the function that gives a value as a key compares it. A field that cannot be compared here has none. */
  comparables: Map<string, ((value: string) => string) | undefined>;
}

/** Is given each tag inside an element that has keys of its own, from that element's start tag on. */
export class KeyPatterns {
  private readonly steps = new Map<Step, Described>();
  private readonly seen = new Set<string>();
  /** Undefined if the element at hand has no pattern that could be known. */
  private pattern?: string;
  private values: string[] = [];
  private last?: Described;

  constructor(private readonly declarations: Declarations) {}

  private describe(step: Step): Described {
    let described = this.steps.get(step);
    if (!described) {
      const fields = [...this.declarations.fieldsOf(step)];
      // A default is a value that the document does not show.
      const hasDefault = fields.some(([, { usual }]) => usual !== undefined);
      const comparables = new Map(fields.map(([field, type]) => [field, comparableFormOf(type)]));
      described = { mark: hasDefault ? '' : `<${this.steps.size}`, comparables };
      this.steps.set(step, described);
    }
    return described;
  }

  private add(part: string | undefined): void {
    const { pattern } = this;
    this.pattern = part && pattern !== undefined && pattern.length < LONGEST_PATTERN ? pattern + part : undefined;
  }

  /** A value goes into the pattern as the place of the first one that is equal to it. */
  private addValue(field: string, value: string): void {
    if (this.pattern === undefined) return;
    const form = this.last?.comparables.get(field)?.(value);
    this.add(form === undefined ? undefined : `${field}=${this.values.indexOf(form)}`);
    this.values.push(form ?? '');
  }

  begin(): void {
    this.pattern = '';
    this.values = [];
  }

  takeStart(step: Step, attributes: Attributes): void {
    this.last = this.describe(step);
    this.add(this.last.mark);
    for (const name in attributes) this.addValue(`@${name}`, attributes[name] as string);
  }

  /** `text` is undefined for an element that has children. */
  takeEnd(text?: string): void {
    if (text !== undefined) this.addValue('.', text);
    this.add('>');
  }

  /** Tells whether an earlier element had the pattern of the one that has just ended. */
  end(): boolean {
    const { pattern, seen } = this;
    if (pattern === undefined) return false;
    if (seen.has(pattern)) return true;
    if (seen.size < MOST_PATTERNS) seen.add(pattern);
    return false;
  }
}
