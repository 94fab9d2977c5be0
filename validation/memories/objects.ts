// Remembers every object of a delivery that is read as a whole: its kind, its versions, and a digest of its content.
// An object's kind is the name of its element. NeTEx lets objects of different kinds have the same id, and the parts
// of a sequence too if their `order` differs. An `Id` is a number that stands for a text, with 0 for none.
import { Column } from '../../base/compact/column.js';
import { PairNumbers } from '../../base/compact/numbering.js';
import { orderOf } from '../../formats/netex/values.js';
import type { Id, Spot } from '../reading/delivery.js';
import { type Element, spotOf } from '../reading/element.js';
import { perWhole } from '../reading/memory.js';
import { Contents } from './contents.js';

/** A definition that contradicts an earlier one with the same kind, id and version. */
export interface Conflict {
  spot: Spot;
  kind: string;
  /** The child element in which they differ. */
  field: string;
  earlier: { file: number; line: number };
}

/** Elements whose ids publishers use again in each file, for whatever that file holds, or in each language. */
const mayDiffer = ({ name, parent }: Element): boolean =>
  name.endsWith('Frame') ||
  name === 'Codespace' ||
  name === 'AlternativeText' ||
  name === 'ServiceCalendar' ||
  (name === 'ValidBetween' && parent?.name.endsWith('Frame') === true) ||
  (parent?.name === 'validityConditions' && parent.parent?.name === 'CompositeFrame');

export class Objects {
  readonly conflicts: Conflict[] = [];
  private readonly contents = new Contents();
  /** A row for each kind, id, version and order. Its fields are those of `fields` from its start to the next row's. */
  private readonly rows = {
    kinds: new Column(),
    versions: new Column(),
    orders: new Column(),
    files: new Column(),
    lines: new Column(),
    starts: new Column(),
  };
  private readonly fields = new Column();
  /** By id, its first row plus 1. Most ids have no other. */
  private readonly firstRows = new Column();
  private readonly pairs = new PairNumbers();
  /** The other rows plus 1, by a number that `pairs` gives their kind, id, version and order. */
  private readonly otherRows = new Column();
  /** The kinds and versions of an id, beyond those of its first row. */
  private readonly others = new Map<Id, { kinds: Set<number>; versions: Set<Id> }>();
  private readonly conflicted = new Set<number>();

  /** Takes each element as it ends. */
  take(node: Element): void {
    const fields = this.contents.end(node);
    if (!node.id || node.name.includes(':')) return;
    const { rows } = this;
    const kind = this.contents.numberOf(node.name);
    const order = orderOf(node) | 0;
    const earlier = this.rowFor(node, kind, order);
    if (earlier === undefined) {
      rows.kinds.push(kind);
      rows.versions.push(node.version);
      rows.orders.push(order);
      rows.files.push(node.file.number);
      rows.lines.push(node.line);
      rows.starts.push(this.fields.length);
      for (const field of fields) this.fields.push(field);
    } else if (!mayDiffer(node) && !this.conflicted.has(earlier)) this.compare(node, fields, earlier);
  }

  /** The row that an object has already. If there is none, the next row is noted as its own. */
  private rowFor({ id, version }: Element, kind: number, order: number): number | undefined {
    const { rows, pairs } = this;
    const next = rows.kinds.length + 1;
    const first = this.firstRows.get(id) - 1;
    if (first < 0) return void this.firstRows.set(id, next);
    const isAlike = rows.kinds.get(first) === kind && rows.versions.get(first) === version;
    if (isAlike && rows.orders.get(first) === order) return first;
    const key = pairs.numberOf(pairs.numberOf(id, kind), pairs.numberOf(version, order));
    if (this.otherRows.get(key) > 0) return this.otherRows.get(key) - 1;
    this.otherRows.set(key, next);
    if (isAlike) return undefined;
    const others = this.others.get(id) ?? { kinds: new Set(), versions: new Set() };
    this.others.set(id, others);
    others.kinds.add(kind);
    others.versions.add(version);
    return undefined;
  }

  private compare(node: Element, fields: readonly number[], row: number): void {
    const { starts, files, lines } = this.rows;
    const end = row + 1 < starts.length ? starts.get(row + 1) : this.fields.length;
    const earlier: number[] = [];
    for (let index = starts.get(row); index < end; index++) earlier.push(this.fields.get(index));
    const differing = this.contents.differences(earlier, fields);
    // Without a version, only their validity can tell two states of one object apart.
    const isUnversioned = (node.attributes.version ?? 'any') === 'any';
    const [field] = differing;
    if (!field || (isUnversioned && differing.some((name) => /^(ValidBetween|validityConditions)$/.test(name)))) return;
    this.conflicted.add(row);
    const before = { file: files.get(row), line: lines.get(row) };
    this.conflicts.push({ spot: spotOf(node), kind: node.name, field, earlier: before });
  }

  /** The kind of the first object with an id. */
  firstKindOf(id: Id): string | undefined {
    const first = this.firstRows.get(id) - 1;
    return first < 0 ? undefined : this.contents.nameOf(this.rows.kinds.get(first));
  }

  kindsOf(id: Id): string[] {
    const first = this.firstKindOf(id);
    const others = [...(this.others.get(id)?.kinds ?? [])].map((kind) => this.contents.nameOf(kind));
    return first ? [...new Set([first, ...others])] : [];
  }

  /** Whether an object with this id has this version. One that has no version has the version 0. */
  hasVersion(id: Id, version: Id): boolean {
    const first = this.firstRows.get(id) - 1;
    return (
      (first >= 0 && this.rows.versions.get(first) === version) || this.others.get(id)?.versions.has(version) === true
    );
  }

  versionsOf(id: Id): Id[] {
    const first = this.firstRows.get(id) - 1;
    return first < 0 ? [] : [...new Set([this.rows.versions.get(first), ...(this.others.get(id)?.versions ?? [])])];
  }

  hasSeveralVersions(id: Id): boolean {
    return this.others.has(id) && this.versionsOf(id).length > 1;
  }

  /** Every id that some object has. */
  *ids(): Generator<Id> {
    for (let id = 1; id < this.firstRows.length; id++) if (this.firstRows.get(id) > 0) yield id;
  }
}

export const objectsOf = perWhole(() => new Objects(), { '@end': (objects, node) => objects.take(node) });
