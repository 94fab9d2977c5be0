// What the validator knows of a delivery and its files while it reads them.
// Entur knows two kinds of file: a shared file, whose name starts with an underscore, and a line file.
import { TextNumbers } from '../../base/compact/numbering.js';
import type { Member } from '../../base/files/member.js';
import type { SpillFile } from '../../base/files/spill-file.js';
import type { Places } from '../../formats/netex/stop-register.js';
import { isSharedName } from '../../formats/netex/write/file-names.js';
import { RowWriter } from './row-writer.js';

/** To save memory, an id or another short text is kept as its number in the delivery's `texts`. 0 means no text. */
export type Id = number;

/** How a profile reads a delivery. */
export interface Reading {
  /** Set to read as Entur's validator does: values are not trimmed, and some times, dates and versions are misread. */
  isEntur: boolean;
  /**
   * Set to read the delivery as one whole: an object counts in any frame of any file, in any form that NeTEx has for
   * it, and no file is judged until all are read. Without this, it is read by file, as the Nordic profile lays it out.
   */
  isWhole?: boolean;
  /** The elements that the rules do not see, with all that is in them. */
  disregards: string[];
  /** Which of the delivery's own quays give coordinates and modes: all, or those of the file at hand and no others. */
  ownStops?: 'delivery' | 'file';
  /** Set if a shared file may only refer into the shared files that are read before it. */
  takesSharedFilesInTurn?: boolean;
  /**
   * References that may match nothing, each with the element that it must be inside, as in `LineRef: 'GroupOfLines'`.
   */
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

/**
 * What the rules know of a delivery, beyond the element at hand. Each thread has one for the opening files, and one for
 * each line file, which builds on that. The main thread has one more, with what all the files have handed over.
 */
export class Delivery {
  readonly texts: TextNumbers;
  readonly files: DeliveryFile[] = [];
  /** What the rules remember across files, such as the ids seen so far. memory.ts defines the items. */
  memories: unknown[] = [];
  /** How many elements have been read, in all files. */
  elements = 0;
  /** Where its files hand their rows over. By default, nobody takes them. */
  rows = new RowWriter(() => {});
  /** For a line file, what is known of the shared files. Otherwise this one itself. */
  readonly shared: Delivery;
  private lastVersion: { text?: string; id: Id } = { id: 0 };

  constructor(
    readonly reading: Reading,
    readonly registers: Registers,
    public codespace?: string,
    /** Takes what is seldom needed again, once there is much of it. */
    readonly spillFile?: SpillFile,
    shared?: Delivery,
  ) {
    this.texts = new TextNumbers(spillFile, shared?.texts);
    this.shared = shared ?? this;
  }

  /** A delivery for judging one line file. Its memories start empty, and ids keep the numbers that they have here. */
  forLineFile(rows: RowWriter): Delivery {
    const delivery = new Delivery(this.reading, this.registers, this.codespace, this.spillFile, this);
    delivery.rows = rows;
    return delivery;
  }

  /** The number of a version's text. Most versions are the same as the one before, so the last is remembered. */
  versionOf(text?: string): Id {
    if (text === undefined) return 0;
    if (text !== this.lastVersion.text) this.lastVersion = { text, id: this.texts.numberOf(text) };
    return this.lastVersion.id;
  }

  add(member: Member, number: number): DeliveryFile {
    const file = new DeliveryFile(this, member, number);
    this.files.push(file);
    return file;
  }

  /** If a shared file cannot be read, any reference might have pointed into it. */
  get hasAllSharedFiles(): boolean {
    return !this.shared.files.some(({ isShared, isUnreadable }) => isShared && isUnreadable);
  }
}

export class DeliveryFile {
  readonly name: string;
  readonly isShared: boolean;
  /** What the rules remember within this file. */
  memories: unknown[] = [];
  /** Set if the file is not well-formed, or not NeTEx. */
  isUnreadable = false;
  /** Set if libxml2 could not read the file, or does not know its root. Its answer comes late, so no rule may ask. */
  isRejected = false;
  /** Until this is set, no attribute has a tab or a line break, since the parser makes spaces of those that are written. */
  hasCharacterReferences = false;
  /** Where its root element is. */
  root: Spot = { file: this, line: 1, column: 1, objectId: 0 };

  constructor(
    readonly delivery: Delivery,
    readonly member: Member,
    /** The files are numbered from 1, in the order in which they are read. */
    readonly number: number,
  ) {
    this.name = member.name;
    this.isShared = !delivery.reading.isWhole && isSharedName(member.name);
  }

  textOf(id: Id): string {
    return this.delivery.texts.textOf(id);
  }
}

/** The position of an element, which a finding can point at. It is kept after the element itself is dropped. */
export interface Spot {
  readonly file: DeliveryFile;
  readonly line: number;
  readonly column: number;
  /** The id of the element, or of the nearest one around it. */
  readonly objectId: Id;
}
