// The XSD check of one file. The file is cut into pieces, each a small document that libxml2 checks on another thread.
// The schema's key, keyref and unique constraints span the pieces, so they are checked on this thread.
// An element's ordinal is its number among all the elements of the delivery, in the order in which they start.
import { badInput } from '../../base/failure.js';
import { LIMITS, megabytes } from '../../base/files/limits.js';
import type { Cursor } from '../../base/xml/parse.js';
import { localName } from '../../base/xml/tree.js';
import type { DeliveryFile, Spot } from '../reading/delivery.js';
import type { Element } from '../reading/element.js';
import type { Step } from '../reading/steps.js';
import { type ContentErrors, Keys } from './keys.js';
import type { Outline } from './outline.js';
import type { PieceError, Skipped } from './piece-errors.js';
import { Cutter, type Piece } from './pieces.js';
import type { Selections } from './selections.js';

export type RaiseSchemaError = (spot: Spot, message: string, isWarning?: boolean) => void;

export interface FileCheckOptions {
  /** Where a file may be cut, and what the keys select. Both are null for a schema that is used as it is. */
  outline: Outline | null;
  selections: Selections | null;
  pieceSize: number;
  raise: RaiseSchemaError;
  submit(piece: Piece, check: FileCheck): void;
}

const FAULTY_VALUE = /^Element '[^']*'(?:, attribute '([^']*)'|(?=: ('|\[facet)))/;

/** Checks one file against one schema. libxml2 checks the content in pieces, and the keys are checked here. */
export class FileCheck implements ContentErrors {
  private readonly cutter: Cutter;
  private readonly keys?: Keys;
  /** The ranges of elements that libxml2 passed over after an error, in document order. */
  private readonly skipped: Skipped[] = [];
  /** The values that libxml2 rejected, each as its element's ordinal and its attribute's name, if it has one. */
  private readonly faulty = new Set<string>();

  constructor(
    private readonly file: DeliveryFile,
    private readonly options: FileCheckOptions,
  ) {
    const { outline, selections, pieceSize, submit } = options;
    this.cutter = new Cutter(outline, pieceSize, (piece) => submit(piece, this));
    this.keys = selections ? new Keys(file, selections) : undefined;
  }

  read(text: string): void {
    this.cutter.read(text);
    if (this.cutter.held > LIMITS.wholeFileBytes)
      throw badInput(
        `${this.file.member.place} is larger than the limit of ${megabytes(LIMITS.wholeFileBytes)} for a file that cannot be checked in pieces, as with --full-schema.`,
      );
  }

  open(node: Element, step: Step, depth: number): void {
    this.cutter.open(node, step, depth);
  }

  close(node: Element, step: Step, depth: number, cursor: Cursor): void {
    this.keys?.add(node, step);
    this.cutter.close(node, step, depth, cursor);
  }

  /** Whether libxml2 passed over an element. A binary search finds the last range that starts at or before it. */
  isSkipped(ordinal: number): boolean {
    const { skipped } = this;
    let after = 0;
    for (let end = skipped.length; after < end; ) {
      const middle = (after + end) >> 1;
      if ((skipped[middle] as Skipped).first <= ordinal) after = middle + 1;
      else end = middle;
    }
    const range = after > 0 ? skipped[after - 1] : undefined;
    return range !== undefined && ordinal <= (range.last ?? this.cutter.lastInside.get(range.container) ?? ordinal);
  }

  isFaulty(ordinal: number, field: string): boolean {
    return this.faulty.size > 0 && this.faulty.has(`${ordinal} ${localName(field.slice(1))}`);
  }

  /** Takes the errors of the next piece. Those that libxml2 would not have reached in the whole file are dropped. */
  take(errors: PieceError[]): void {
    const { file } = this;
    if (file.isUnreadable) return;
    file.isUnreadable = errors.some(({ isMalformed }) => isMalformed);
    const reached = errors.filter(({ ordinal }) => ordinal === undefined || !this.isSkipped(ordinal));
    for (const { message, isWarning, line, column, ordinal, objectId, skipped } of reached) {
      const value = FAULTY_VALUE.exec(message);
      if (value) this.faulty.add(`${ordinal} ${value[1] ?? ''}`);
      if (skipped) this.skipped.push(skipped);
      this.options.raise({ file, line, column, objectId: file.delivery.texts.numberOf(objectId) }, message, isWarning);
    }
  }

  /** Once all the pieces are taken. */
  finish(): void {
    if (!this.file.isUnreadable) this.keys?.check(this, this.options.raise);
  }
}
