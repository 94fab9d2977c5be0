// The XML elements that the validator reads, and their places. An `Id` is a number that stands for a text, such as an
// id, with 0 for none. A `Spot` is an element's file, line and column, with the nearest id on or around it.
import { Column } from '../../base/compact/column.js';
import { type Attributes, type Cursor, NO_ATTRIBUTES } from '../../base/xml/handler.js';
import { XmlNode } from '../../base/xml/tree.js';
import type { DeliveryFile, Id, Spot } from './delivery.js';

/**
 * An element as the rules see it. An element that is not NeTEx's has a prefix in its name, as in `gml:pos`. A rule must
 * not keep an element or its text, since that would keep much of the file in memory. It keeps a `Spot` or an `Id`
 * instead.
 */
export class Element extends XmlNode implements Spot {
  /** Counts the elements of the whole delivery from 0, in the order in which they start. */
  readonly ordinal: number;
  readonly id: Id;
  /** The id that its `ref` attribute names. */
  readonly target: Id;
  readonly version: Id;
  /** Whether it has any attribute beside `id`, `ref` and `version`. */
  readonly hasOtherAttributes: boolean;
  readonly objectId: Id;

  constructor(
    /** Stands for its path (steps.ts). */
    readonly step: { name: string; number: number },
    attributes: Attributes,
    { line, column }: Cursor,
    readonly file: DeliveryFile,
    parent?: Element,
  ) {
    super(step.name, attributes, line, column, parent);
    const { delivery } = file;
    this.ordinal = delivery.elements++;
    // V8 is slow to find that an attribute is absent, and quick to go through those that are there.
    let id: string | undefined;
    let ref: string | undefined;
    let version: string | undefined;
    let hasOthers = false;
    if (attributes !== NO_ATTRIBUTES)
      for (const name in attributes) {
        if (name === 'version') version = attributes[name];
        else if (name === 'id') id = attributes[name];
        else if (name === 'ref') ref = attributes[name];
        else hasOthers = true;
      }
    this.id = delivery.texts.numberOf(id);
    this.target = delivery.texts.numberOf(ref);
    this.version = delivery.versionOf(version);
    this.hasOtherAttributes = hasOthers;
    this.objectId = this.id || (parent?.objectId ?? 0);
  }

  /** The id that a child's `ref` attribute names, or 0. */
  targetOf(name: string): Id {
    return this.child(name)?.target ?? 0;
  }

  /** The trimmed text at a path, as a number that a rule may keep. */
  keptValue(...path: string[]): Id {
    return this.file.delivery.texts.numberOf(this.value(...path)?.trim());
  }

  isInside(name: string): boolean {
    return this.parent?.closest((other) => other.name === name) !== undefined;
  }
}

export const spotOf = ({ file, line, column, objectId }: Spot): Spot => ({ file, line, column, objectId });

/** A list of spots in one file. They are stored as columns of numbers, since there may be millions. */
export class Spots {
  private readonly lines = new Column();
  private readonly columns = new Column();
  private readonly objectIds = new Column();

  constructor(private readonly file: DeliveryFile) {}

  get length(): number {
    return this.lines.length;
  }

  /** Gives the spot's index. */
  push({ line, column, objectId }: Spot): number {
    this.columns.push(column);
    this.objectIds.push(objectId);
    return this.lines.push(line);
  }

  filter(test: (spot: Spot) => boolean): Spot[] {
    const found: Spot[] = [];
    for (let index = 0; index < this.length; index++) if (test(this.at(index))) found.push(this.at(index));
    return found;
  }

  at(index: number): Spot {
    const { file, lines, columns, objectIds } = this;
    return { file, line: lines.get(index), column: columns.get(index), objectId: objectIds.get(index) };
  }
}
