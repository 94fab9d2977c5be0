// Runs the XSD check while a delivery is read. Files are cut into pieces, which libxml2 checks on other threads.
// The whole NeTEx schema is slow to compile, so it is specialised: cut down to the vocabulary, which is the element
// names seen so far. A piece with a new name needs a new specialisation. A schema's `selections` say what is checked
// apart from libxml2, and are null if the schema must be used as it is.
// A known piece has nothing that earlier pieces did not have (shapes.ts). It is held back until those have passed, and
// is then dropped. If any of them fails, libxml2 gets every piece from there on.
import type { DeliveryFile } from '../reading/delivery.js';
import { Declarations } from './declarations.js';
import { FileCheck, type RaiseSchemaError } from './file-check.js';
import type { PieceError } from './piece-errors.js';
import type { Piece } from './pieces.js';
import type { Schema } from './schema.js';
import { Selections } from './selections.js';
import { Shapes } from './shapes.js';
import type { SchemaFiles } from './specialise.js';
import type { Threads } from './threads.js';
import type { Vocabulary } from './vocabulary.js';

export const PIECE_SIZE = 2 ** 18;
/** How far reading may run ahead of libxml2, in characters. */
const IN_FLIGHT = 24 * 2 ** 20;
/** Each piece counts as this many more characters, since it keeps its file's keys in memory. */
const PER_PIECE = 2 ** 16;
/** Pieces with new names wait until there are this many characters of them, so that one compile serves many. */
const WAITING = 4 * 2 ** 20;

interface Prepared {
  selections: Selections | null;
  shapes?: Shapes;
  /** The last specialisation, and the size of the vocabulary that it was made for. */
  files: SchemaFiles | null;
  words: number;
}

/** A piece to check, with its schema and later its errors. A task without those marks the end of a file. */
interface Task {
  check: FileCheck;
  size: number;
  schema?: Schema;
  piece?: Piece;
  isHeldBack?: boolean;
  errors?: Promise<PieceError[]>;
}

/**
 * The schema check of a delivery. Its steps follow from sizes and never from timing,
 * so the findings and their order are the same on any machine.
 */
export class SchemaCheck {
  private readonly prepared = new Map<Schema, Prepared>();
  private readonly tasks: Task[] = [];
  private readonly waiting: Task[] = [];
  private inFlight = 0;
  private hasAllPassed = true;
  private readonly usualWords: number;

  constructor(
    private readonly threads: Threads,
    /** It starts with the usual names, and grows as the delivery is read. */
    private readonly vocabulary: Vocabulary,
    private readonly raise: RaiseSchemaError,
    private readonly pieceSize = PIECE_SIZE,
  ) {
    this.usualWords = vocabulary.size;
  }

  async prepare(schema: Schema): Promise<void> {
    const outline = await schema.outline();
    const declarations = outline && new Declarations(outline);
    this.prepared.set(schema, {
      selections: declarations && new Selections(declarations),
      shapes: declarations ? new Shapes(declarations) : undefined,
      files: null,
      words: 0,
    });
  }

  knows(name: string): boolean {
    return [...this.prepared.values()].some(({ selections }) => selections?.declarations.outline.names.includes(name));
  }

  /** The schema must be prepared. */
  start(file: DeliveryFile, schema: Schema): FileCheck {
    const { raise, pieceSize } = this;
    const submit = (piece: Piece, check: FileCheck, isKnown: boolean): void => {
      const task = { check, size: piece.text.length, schema, piece, isHeldBack: isKnown && this.hasAllPassed };
      this.inFlight += task.size + PER_PIECE;
      this.tasks.push(task);
      if (!task.isHeldBack) this.waiting.push(task);
    };
    const checkWhole = async (piece: Piece): Promise<PieceError[]> => {
      const files = await schema.specialised(this.vocabulary, true);
      return this.threads.check({ entry: schema.entry, files, withKeys: true, piece });
    };
    const { selections, shapes } = this.prepared.get(schema) as Prepared;
    return new FileCheck(file, { selections, shapes, raise, pieceSize, submit, checkWhole });
  }

  end(check: FileCheck): void {
    this.tasks.push({ check, size: 0 });
  }

  private async sendWaiting(): Promise<void> {
    for (const task of this.waiting.splice(0)) {
      const schema = task.schema as Schema;
      const piece = task.piece as Piece;
      const prepared = this.prepared.get(schema) as Prepared;
      if (prepared.selections && prepared.words < this.vocabulary.size) {
        prepared.words = this.vocabulary.size;
        prepared.files = await schema.specialised(this.vocabulary);
      }
      task.piece = undefined;
      const { entry, isLibxml2Alone } = schema;
      task.errors = this.threads.check({ entry, files: prepared.files, isLibxml2Alone, piece });
      // `keepUp` awaits it much later. Until then, a failure must not count as an unhandled rejection.
      task.errors.catch(() => {});
    }
  }

  /** After an error, a piece that looks like an earlier one may have the same error, so libxml2 must check them all. */
  private async sendHeldBack(): Promise<void> {
    if (!this.hasAllPassed) return;
    this.hasAllPassed = false;
    for (const task of this.tasks.filter(({ isHeldBack }) => isHeldBack)) {
      task.isHeldBack = false;
      this.waiting.push(task);
    }
    await this.sendWaiting();
  }

  private async takeResult(task: Task): Promise<void> {
    const { check, size } = task;
    if (size === 0) await check.finish();
    else this.inFlight -= size + PER_PIECE;
    if (task === this.waiting[0]) await this.sendWaiting();
    const found = (await task.errors) ?? [];
    if (found.length > 0) check.take(found);
    if (found.length > 0 || check.file.isUnreadable) await this.sendHeldBack();
  }

  /** Sends off what is ready, and takes in the oldest results until no more than `inFlight` characters are out. */
  async keepUp(inFlight = IN_FLIGHT): Promise<void> {
    const isCovered = ({ schema }: Task): boolean => {
      const { selections, words } = this.prepared.get(schema as Schema) as Prepared;
      return !selections || this.vocabulary.size === Math.max(words, this.usualWords);
    };
    const waiting = this.waiting.reduce((total, { size }) => total + size, 0);
    if (waiting > WAITING || this.waiting.every(isCovered)) await this.sendWaiting();
    const needsNoWait = ({ size, isHeldBack }: Task): boolean => size === 0 || isHeldBack === true;
    while (this.tasks[0] && (this.inFlight > inFlight || needsNoWait(this.tasks[0])))
      await this.takeResult(this.tasks.shift() as Task);
  }
}
