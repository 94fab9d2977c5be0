import { TextNumbers } from '../../base/compact/numbering.js';
import type { Member } from '../../base/files/member.js';
import type { Places } from '../../formats/netex/stop-register.js';

/** An id, or another short text, as its number in the delivery's `texts`. 0 is none. */
export type Id = number;

/** How a profile reads a delivery. */
export interface Reading {
  /** Entur compares values as they are written, and has its own way with some times, dates and versions. */
  isEntur: boolean;
  /** The elements that the rules do not see, with all that is in them. */
  disregards: string[];
  /** Set if the delivery's own quays give coordinates and modes. */
  hasOwnStops?: boolean;
  /** Set if a shared file sees only the shared files before it. */
  takesSharedFilesInTurn?: boolean;
  /** References that need no target, each with the element that it must be in for that. */
  mayDangle?: Record<string, string>;
}

export interface Registers {
  /** A stop register. Only with one can a quay be said not to exist. */
  stops?: Places;
  /** Coordinates from elsewhere, such as the airports table. */
  fallback?: Places;
  /** The ids of the authorities that Entur has an agreement with. */
  organisations?: ReadonlySet<string>;
}

/** What the rules know of a delivery, beyond the element at hand. */
export class Delivery {
  readonly texts = new TextNumbers();
  readonly files: DeliveryFile[] = [];
  readonly memories = new Map<object, unknown>();
  /** How many elements have been read, in all files. */
  elements = 0;
  private lastVersion: { text?: string; id: Id } = { id: 0 };

  constructor(
    readonly reading: Reading,
    readonly registers: Registers,
    public codespace?: string,
  ) {}

  /** As `texts` numbers it. Most are the same as the one before. */
  versionOf(text?: string): Id {
    if (text === undefined) return 0;
    if (text !== this.lastVersion.text) this.lastVersion = { text, id: this.texts.numberOf(text) };
    return this.lastVersion.id;
  }

  add(member: Member): DeliveryFile {
    const file = new DeliveryFile(this, member, this.files.length + 1);
    this.files.push(file);
    return file;
  }

  /** If a shared file cannot be read, any reference might have pointed into it. */
  get hasAllSharedFiles(): boolean {
    return !this.files.some(({ isShared, isUnreadable }) => isShared && isUnreadable);
  }
}

export const isSharedName = (name: string): boolean => /(^|\/)_[^/]*$/.test(name);

export class DeliveryFile {
  readonly name: string;
  readonly isShared: boolean;
  readonly memories = new Map<object, unknown>();
  /** It is not well-formed, or not NeTEx. */
  isUnreadable = false;
  /** Where its root element is. */
  root: Spot = { file: this, line: 1, column: 1, objectId: 0 };

  constructor(
    readonly delivery: Delivery,
    readonly member: Member,
    /** From 1, in the order of reading. */
    readonly number: number,
  ) {
    this.name = member.name;
    this.isShared = isSharedName(member.name);
  }

  textOf(id: Id): string {
    return this.delivery.texts.textOf(id);
  }
}

/** A place that a finding can point at, which is all that is kept of an element. */
export interface Spot {
  readonly file: DeliveryFile;
  readonly line: number;
  readonly column: number;
  /** The id of the element, or of the nearest one around it. */
  readonly objectId: Id;
}
