import { XmlNode } from '../../../base/xml/tree.js';
import type { NotCarried } from '../../not-carried.js';

/** What the writers make anew, or what says nothing of the timetable: as `Element`, or `Owner/Element`. */
const IMPLIED = new RegExp(
  `(^|/)(${[
    'PublicationRequest|PublicationRefreshInterval|Codespace|DataSource|TypeOfFrameRef|\\w*FrameRef|Default\\w+Ref|DefaultLocationSystem',
    'BrandingRef|OrganisationType|RoutePoint|PointOnRoute|ChangeOfDestinationDisplay|ServiceCalendarRef',
    '(ServiceLink|LinkSequenceProjection)/Distance|StopPlace/(TransportMode|OtherTransportModes|StopPlaceType)',
    '\\w*Frame/(ValidBetween|AvailabilityCondition)|ServiceCalendar/(From|To)Date',
  ].join('|')})$`,
);

/** An element that knows whether a reader has taken it, so that all the others can be counted. */
export class ReadNode extends XmlNode {
  private state?: 'taken' | 'entered';

  /** The id that a reference or an object has, once versions are told apart. */
  protected resolved(id: string): string {
    return id;
  }

  /** What it refers to, if it is a reference. */
  get target(): string | undefined {
    const { ref } = this.attributes;
    return ref === undefined ? undefined : this.resolved(ref);
  }

  /** Marks it as read, with all that is in it. */
  take(): this {
    this.state = 'taken';
    for (let outer = this.parent; outer && !outer.state; outer = outer.parent) outer.state = 'entered';
    return this;
  }

  /** Marks children that say nothing new. */
  pass(...names: string[]): void {
    for (const child of this.children) if (names.includes(child.name)) child.take();
  }

  /** NeTEx 2.0 may have a text inside `Text`, once for each language. */
  override value(...path: string[]): string | undefined {
    const node = path.length === 1 ? this.child(path[0] as string) : this.all(...path)[0];
    return (node?.child('Text') ?? node)?.take().text || undefined;
  }

  /** The `ref` of the first of these children that it has. */
  override ref(...names: string[]): string | undefined {
    for (const name of names) {
      const child = this.child(name);
      if (child) return child.take().target;
    }
    return undefined;
  }

  /** The objects at a path, whether they are referred to or stand there. */
  refs(...path: string[]): string[] {
    return this.all(...path).flatMap((node) => node.take().target ?? node.key);
  }

  /** Its id; one that has none goes by its place. */
  get key(): string {
    const { id } = this.attributes;
    return id === undefined ? `#${this.line}:${this.column}` : this.resolved(id);
  }

  /** Whether the publisher has taken it out of use. */
  get isWithdrawn(): boolean {
    return this.attributes.status === 'inactive' || this.attributes.modification === 'delete';
  }

  /** Whether it is an item in one of a frame's lists. */
  get isFrameItem(): boolean {
    return /Frame$|^ServiceCalendar$/.test(this.parent?.parent?.name ?? '') && this.parent?.isList === true;
  }

  private get isList(): boolean {
    return this.name >= 'a' && this.name !== 'pos' && this.name !== 'posList' && this.name !== 'isAvailable';
  }

  private get isEmpty(): boolean {
    const { text, attributes, children } = this;
    return text === '' && attributes.ref === undefined && children.every((child) => child.isEmpty);
  }

  /** Counts the outermost elements in it that nobody took, each under the name of the object that it is in. */
  countUntaken(counts: NotCarried, owner = this.name): void {
    for (const child of this.children) {
      if (child.state === 'taken') continue;
      if (child.isList) child.countUntaken(counts, owner);
      else if (child.state || child.name === 'FrameDefaults') child.countUntaken(counts);
      else if (!child.isEmpty) child.countAs(`${owner}/${child.name}`, counts);
    }
  }

  countAs(what: string, counts: NotCarried): void {
    if (!IMPLIED.test(what)) counts.set(what, (counts.get(what) ?? 0) + 1);
  }
}
