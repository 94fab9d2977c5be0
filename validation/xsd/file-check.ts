// The XSD check of one file. The file is cut into pieces, each a small document that libxml2 checks on another thread.
// The schema's key, keyref and unique constraints span the pieces, so they are checked on this thread. Where that could
// give another result than libxml2's, the file has a doubt, and libxml2 checks its keys in the whole file instead.
// An element's ordinal is its number among all the elements of the delivery, in the order in which they start.
import { Column } from '../../base/compact/column.js';
import { badInput } from '../../base/failure.js';
import { LIMITS, megabytes } from '../../base/files/limits.js';
import type { Cursor } from '../../base/xml/handler.js';
import { localName } from '../../base/xml/tree.js';
import type { DeliveryFile, Spot } from '../reading/delivery.js';
import { type Element, Spots, spotOf } from '../reading/element.js';
import { declaredText } from '../reading/encoding.js';
import type { Step } from '../reading/steps.js';
import { type ContentErrors, Keys } from './keys.js';
import type { PieceError, Skipped } from './piece-errors.js';
import { Cutter, type Piece, wholeFile } from './pieces.js';
import type { Selections, StrictField } from './selections.js';
import type { Shapes } from './shapes.js';

export type RaiseSchemaError = (spot: Spot, message: string, isWarning?: boolean) => void;

export interface FileCheckOptions {
  /** What is checked apart from libxml2. It is null for a schema that is used as it is. */
  selections: Selections | null;
  /** Without them, no piece is known. */
  shapes?: Shapes;
  pieceSize: number;
  raise: RaiseSchemaError;
  /** `isKnown` is set if the piece has only shapes and values that earlier pieces had. */
  submit(piece: Piece, check: FileCheck, isKnown: boolean): void;
  /** Has libxml2 check a whole file, with its keys. */
  checkWhole(piece: Piece): Promise<PieceError[]>;
}

/** A wrong value that libxml2 may accept. */
interface MissedValue {
  spot: Spot;
  ordinal: number;
  field: string;
  message: string;
}

const FAULTY_VALUE = /^Element '[^']*'(?:, attribute '([^']*)'|(?=: ('|\[facet)))/;
const NOT_AS_FIXED = /' does not match the fixed value constraint '[^']*'\.$/;
const UNKNOWN_ROOT = /: No matching global declaration available for the validation root/;
const CONSTRAINT_NAME = /(?:identity-constraint|of keyref) '([^']*)'[^']*$/;

/**
 * Whether a part of a file may have a processing instruction, other than the XML declaration. No shape shows those, and only
 * libxml2 refuses one such as `<?a?b?>`. The search is for the rarer character.
 */
function hasInstruction(text: string): boolean {
  for (let at = text.indexOf('?'); at >= 0; at = text.indexOf('?', at + 1))
    if ((text[at - 1] ?? '<') === '<' && !text.startsWith('xml ', at + 1)) return true;
  return false;
}

/** Checks one file against one schema. libxml2 checks the content in pieces, and the keys are checked here. */
export class FileCheck implements ContentErrors {
  private readonly cutter: Cutter;
  private readonly keys?: Keys;
  /** The ranges of elements that libxml2 passed over after an error, in document order. */
  private readonly skipped: Skipped[] = [];
  /** The ordinals of the elements that those ranges are the rest of. */
  private readonly abandoned = new Set<number>();
  /** The values that libxml2 rejected, each as its element's ordinal and its attribute's name, if it has one. */
  private readonly faulty = new Set<string>();
  private readonly missed: MissedValue[] = [];
  /** The ordinals of the elements that have their fixed value, in whatever spelling. */
  private readonly asFixed = new Set<number | undefined>();
  /** The elements that raise a doubt. It lapses if libxml2 passes over the element. */
  private readonly doubts: { spots: Spots; ordinals: Column; steps: Step[] };
  private rootOrdinal = 0;
  private hasErrors = false;
  private isPieceKnown = true;
  /** How many characters have been read, and how many had been when the last instruction was seen. */
  private readonly characters = { read: 0, toInstruction: 0 };

  constructor(
    readonly file: DeliveryFile,
    private readonly options: FileCheckOptions,
  ) {
    const { selections, pieceSize, submit } = options;
    this.cutter = new Cutter(selections?.declarations, pieceSize, (piece, position) => {
      submit(piece, this, this.isPieceKnown && position >= this.characters.toInstruction);
      this.isPieceKnown = true;
    });
    this.keys = selections ? new Keys(file, selections) : undefined;
    this.doubts = { spots: new Spots(file), ordinals: new Column(), steps: [] };
  }

  private refuseSize(cause: string): never {
    const limit = megabytes(LIMITS.wholeFileBytes);
    throw badInput(
      `${this.file.member.place} is larger than the limit of ${limit} for a file that cannot be checked in pieces, ${cause}.`,
    );
  }

  read(text: string): void {
    this.characters.read += text.length;
    if (hasInstruction(text)) this.characters.toInstruction = this.characters.read;
    this.cutter.read(text);
    if (this.cutter.held > LIMITS.wholeFileBytes) this.refuseSize('as with --full-schema');
  }

  open(node: Element, step: Step, depth: number, followsText: boolean): void {
    if (depth === 0) this.rootOrdinal = node.ordinal;
    if (!this.options.shapes?.takeStart(step, node.attributes, depth) || followsText) this.isPieceKnown = false;
    this.cutter.open(node, depth);
  }

  /** `text` is the element's text, as it is written. */
  close(node: Element, step: Step, depth: number, cursor: Cursor, text: string): void {
    const checks = this.options.selections?.at(step);
    if (checks?.doubt) {
      this.doubts.spots.push(node);
      this.doubts.ordinals.push(node.ordinal);
      this.doubts.steps.push(step);
    } else if (checks) this.keys?.add(node, text, checks.selections);
    if (checks) for (const field of checks.strictFields) this.checkValue(node, step, field, text);
    if (checks?.isFixedValue?.(text)) this.asFixed.add(node.ordinal);
    if (!this.options.shapes?.takeEnd(text, depth)) this.isPieceKnown = false;
    this.cutter.close(node, step, depth, cursor);
  }

  private checkValue(node: Element, { tag }: Step, { field, builtIn, missed, read }: StrictField, text: string): void {
    const value = read(node, text);
    if (value === undefined || !missed.test(value)) return;
    const subject = `Element '${localName(tag)}'${field === '.' ? '' : `, attribute '${localName(field.slice(1))}'`}`;
    // A part of a text would keep all of it in memory, and a copy does not.
    const message = structuredClone(`${subject}: '${value}' is not a valid value of the type 'xs:${builtIn}'.`);
    this.missed.push({ spot: spotOf(node), ordinal: node.ordinal, field, message });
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

  private raise({ message, isWarning, line, column, ordinal, objectId }: PieceError): void {
    const { file } = this;
    const value = FAULTY_VALUE.exec(message);
    if (!value && this.asFixed.has(ordinal) && NOT_AS_FIXED.test(message)) return;
    if (value) this.faulty.add(`${ordinal} ${value[1] ?? ''}`);
    this.hasErrors ||= !isWarning;
    this.options.raise({ file, line, column, objectId: file.delivery.texts.numberOf(objectId) }, message, isWarning);
  }

  /** Takes the errors of the next piece. Those that libxml2 would not have reached in the whole file are dropped. */
  take(errors: PieceError[]): void {
    if (this.file.isRejected) return;
    this.file.isRejected = errors.some(({ isMalformed, message }) => isMalformed || UNKNOWN_ROOT.test(message));
    const isReached = ({ ordinal, isAtEnd }: PieceError): boolean =>
      ordinal === undefined || !(this.isSkipped(ordinal) || (isAtEnd && this.abandoned.has(ordinal)));
    for (const error of errors.filter(isReached)) {
      if (error.skipped) {
        this.skipped.push(error.skipped);
        this.abandoned.add(error.skipped.container);
      }
      this.raise(error);
    }
  }

  /** Names the first element whose doubt stands, and says why. */
  private get doubt(): string | undefined {
    const { spots, ordinals, steps } = this.doubts;
    const row = steps.findIndex((_, index) => !this.isSkipped(ordinals.get(index)));
    const step = steps[row];
    return step && `<${step.tag}> on line ${spots.at(row).line} ${this.options.selections?.at(step).doubt}`;
  }

  /** The slow way. The pieces have given the errors of the content already, so those are not raised twice. */
  private async checkKeysInWhole(doubt: string): Promise<void> {
    const { member } = this.file;
    let text = '';
    for await (const more of declaredText(member.place, member.bytes())) {
      text += more;
      if (text.length > LIMITS.wholeFileBytes) this.refuseSize(`since ${doubt}`);
    }
    const errors = await this.options.checkWhole(wholeFile(text, this.rootOrdinal));
    const ofRoot = new Set(this.options.selections?.declarations.outline.constraints.map(({ name }) => name));
    const isNew = ({ message, ordinal = -1 }: PieceError): boolean => {
      // An ID that is used twice is reported as a faulty value.
      const value = FAULTY_VALUE.exec(message);
      if (value) return !this.isFaulty(ordinal, `@${value[1] ?? ''}`);
      return ofRoot.has(CONSTRAINT_NAME.exec(message)?.[1] ?? '');
    };
    for (const error of this.hasErrors ? errors.filter(isNew) : errors) this.raise(error);
  }

  /** Call it once all the pieces of a whole file are taken. */
  async finish(): Promise<void> {
    if (this.file.isRejected) return;
    const { doubt } = this;
    if (doubt) await this.checkKeysInWhole(doubt);
    else this.keys?.check(this, this.options.raise);
    for (const { spot, ordinal, field, message } of this.missed)
      if (!this.isSkipped(ordinal) && !this.isFaulty(ordinal, field)) this.options.raise(spot, message);
  }
}
