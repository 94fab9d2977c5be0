// The reader must account for every element of its input. So reading a value marks its element as taken, and what is
// still untaken when an object ends is counted as not carried.

import { XmlNode } from '../../../base/xml/tree.js';
import type { NotCarried } from '../../not-carried.js';
import { flagOf, isWithdrawn } from '../values.js';

/**
 * The elements that are no loss when they are untaken, as `Element` or `Owner/Element`.
 * Our writers make them anew, or they say nothing about the timetable.
 */
const IMPLIED = new RegExp(
  `(^|/)(${[
    'PublicationRequest|PublicationRefreshInterval|Codespace|DataSource',
    'TypeOfFrameRef|\\w*FrameRef|Default\\w+Ref|DefaultLocationSystem',
    'BrandingRef|OrganisationType|RoutePoint|PointOnRoute|ChangeOfDestinationDisplay|ServiceCalendarRef',
    '(ServiceLink|LinkSequenceProjection)/Distance|StopPlace/(TransportMode|OtherTransportModes|StopPlaceType)',
    '\\w*Frame/(ValidBetween|AvailabilityCondition)|ServiceCalendar/(From|To)Date',
  ].join('|')})$`,
);

const LOWER_A = 0x61;

/** An element that knows whether a reader has taken it, so that all the others can be counted. */
export class ReadNode extends XmlNode {
  /** `entered` means that something inside the element was taken, but not the element as a whole. */
  private state?: 'taken' | 'entered';

  /** A subclass gives each version of an object its own id, in a delivery that has several versions. */
  protected resolved(id: string): string {
    return id;
  }

  /** The id that the element refers to, if it is a reference. */
  get target(): string | undefined {
    const { ref } = this.attributes;
    return ref === undefined ? undefined : this.resolved(ref);
  }

  /** Marks the element as read, with all that is in it. */
  take(): this {
    this.state = 'taken';
    for (let outer = this.parent; outer && !outer.state; outer = outer.parent) outer.state = 'entered';
    return this;
  }

  /** Marks the children with these names as read, where they say nothing new. */
  pass(...names: string[]): void {
    for (const child of this.children) if (names.includes(child.name)) child.take();
  }

  /** Marks the children with these names as not read after all, since their values cannot be understood. */
  leave(...names: string[]): void {
    for (const child of this.children) if (names.includes(child.name)) child.state = undefined;
  }

  /** Takes a child that is true or false. One that is neither stays untaken. */
  flag(name: string): boolean | undefined {
    const flag = flagOf(this, name);
    if (flag === undefined) this.leave(name);
    return flag;
  }

  /** Takes the text at a path. NeTEx 2.0 may wrap it in `Text`, once for each language, and then the first counts. */
  override value(...path: string[]): string | undefined {
    const node = path.length === 1 ? this.child(path[0] as string) : this.all(...path)[0];
    return (node?.child('Text') ?? node)?.take().text || undefined;
  }

  /** Takes the first of these children that the element has, and gives its `ref`. */
  override ref(...names: string[]): string | undefined {
    for (const name of names) {
      const child = this.child(name);
      // Some publishers write the id as the element's text.
      if (child) return child.take().target ?? (child.text || undefined);
    }
    return undefined;
  }

  /** Takes the elements at a path, and gives their ids. Each may be a reference, or the object itself. */
  refs(...path: string[]): string[] {
    const ids: string[] = [];
    for (const node of this.all(...path))
      ids.push(node.take().target ?? ((node.name.endsWith('Ref') && node.text) || node.key));
    return ids;
  }

  /** The element's id. An element without one goes by its line and column, such as `#12:40`. */
  get key(): string {
    const { id } = this.attributes;
    return id === undefined ? `#${this.line}:${this.column}` : this.resolved(id);
  }

  /** Whether the file has a higher version of it too. Its `key` is then its id with a suffix. */
  get isLowerVersion(): boolean {
    return this.attributes.id !== undefined && this.key !== this.attributes.id;
  }

  /** Whether the publisher has taken it out of use, or a frame around it. */
  get isWithdrawn(): boolean {
    return this.closest(isWithdrawn) !== undefined;
  }

  /** A ServiceCalendar counts as a frame, since it too holds lists of objects and gives them a validity. */
  get isFrame(): boolean {
    return this.name.endsWith('Frame') || this.name === 'ServiceCalendar';
  }

  /** Whether the element is an item in one of a frame's lists, as a Line in `lines` is. */
  get isFrameItem(): boolean {
    return this.parent?.hasListName === true && this.parent.parent?.isFrame === true;
  }

  /** NeTEx names its lists in lower case. So are a few values, such as `isAvailable`, which have no children. */
  private get hasListName(): boolean {
    return this.name.charCodeAt(0) >= LOWER_A;
  }

  private get isEmpty(): boolean {
    const { text, attributes, children } = this;
    return text === '' && attributes.ref === undefined && children.every((child) => child.isEmpty);
  }

  /** Visits the outermost untaken elements inside this one, each with its object's name, as in `Line/Monitored`. */
  visitUntaken(visit: (element: ReadNode, what: string) => void, owner = this.name): void {
    for (const child of this.children) {
      if (child.state === 'taken') continue;
      if (child.hasListName && child.children.length > 0) child.visitUntaken(visit, owner);
      else if (child.state || child.name === 'FrameDefaults') child.visitUntaken(visit);
      else if (!child.isEmpty) visit(child, `${owner}/${child.name}`);
    }
  }

  countUntaken(counts: NotCarried): void {
    this.visitUntaken((element, what) => element.countAs(what, counts));
  }

  countAs(what: string, counts: NotCarried): void {
    if (!IMPLIED.test(what)) counts.set(what, (counts.get(what) ?? 0) + 1);
  }
}
