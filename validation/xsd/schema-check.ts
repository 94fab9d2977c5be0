// Runs the XSD check while a thread reads files. They are cut into pieces, which libxml2 checks on other threads.
// A schema's `selections` say what is checked apart from libxml2, and are null if the schema must be used as it is.
// A known piece has nothing that earlier pieces did not have (shapes.ts). It is held back until those have passed, and
// is then dropped. If any of them fails, libxml2 gets every piece from there on.
import type { DeliveryFile } from '../reading/delivery.js';
import { Declarations } from './declarations.js';
import { FileCheck, type RaiseSchemaError } from './file-check.js';
import type { CheckPiece } from './piece-checker.js';
import type { PieceError } from './piece-errors.js';
import type { Piece } from './pieces.js';
import type { Schema } from './schema.js';
import { Selections } from './selections.js';
import { Shapes } from './shapes.js';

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
}

/** A piece to check, and later its errors. */
interface PieceTask {
  check: FileCheck;
  size: number;
  schema: Schema;
  piece?: Piece;
  isHeldBack: boolean;
  errors?: Promise<PieceError[]>;
}

/** A function is work that must wait for the errors of all the pieces before it. */
type Task = PieceTask | (() => unknown);

/** One thread's part in the schema check of a delivery. Its errors come in the order of its files and their pieces. */
export class SchemaCheck {
  private readonly prepared = new Map<Schema, Prepared>();
  private readonly tasks: Task[] = [];
  private readonly waiting: PieceTask[] = [];
  private readonly newNames: string[] = [];
  private inFlight = 0;
  private hasAllPassed = true;

  constructor(
    private readonly checkPiece: CheckPiece,
    /** The names that the schemas are already cut down to. It grows as files are read. */
    private readonly vocabulary: Set<string>,
    private readonly pieceSize = PIECE_SIZE,
  ) {}

  async prepare(schema: Schema): Promise<void> {
    const outline = await schema.outline();
    const declarations = outline && new Declarations(outline);
    this.prepared.set(schema, {
      selections: declarations && new Selections(declarations),
      shapes: declarations ? new Shapes(declarations) : undefined,
    });
  }

  /** Call it for each element name and xsi:type, before the piece that has it is cut. */
  meet(name: string): void {
    if (!this.vocabulary.has(name)) this.newNames.push(name);
    this.vocabulary.add(name);
  }

  knows(name: string): boolean {
    return [...this.prepared.values()].some(({ selections }) => selections?.declarations.outline.names.includes(name));
  }

  private ask({ entry }: Schema, piece: Piece, withKeys = false): Promise<PieceError[]> {
    return this.checkPiece({ entry, piece, newNames: this.newNames.splice(0), withKeys });
  }

  /** The schema must be prepared. */
  start(file: DeliveryFile, schema: Schema, raise: RaiseSchemaError): FileCheck {
    const submit = (piece: Piece, check: FileCheck, isKnown: boolean): void => {
      const task = { check, size: piece.text.length, schema, piece, isHeldBack: isKnown && this.hasAllPassed };
      this.inFlight += task.size + PER_PIECE;
      this.tasks.push(task);
      if (!task.isHeldBack) this.waiting.push(task);
    };
    const checkWhole = (piece: Piece): Promise<PieceError[]> => this.ask(schema, piece, true);
    const { selections, shapes } = this.prepared.get(schema) as Prepared;
    return new FileCheck(file, { selections, shapes, raise, pieceSize: this.pieceSize, submit, checkWhole });
  }

  /** Call it when the file has been read. If that broke off, libxml2 never sees the last shapes that it brought. */
  end(check: FileCheck): void {
    this.afterwards(() => (check.file.isUnreadable ? this.sendHeldBack() : check.finish()));
  }

  /** Does `work` once the errors of all the pieces so far have been raised. */
  afterwards(work: () => unknown): void {
    this.tasks.push(work);
  }

  private sendWaiting(): void {
    for (const task of this.waiting.splice(0)) {
      task.errors = this.ask(task.schema, task.piece as Piece);
      task.piece = undefined;
      // `keepUp` awaits it much later. Until then, a failure must not count as an unhandled rejection.
      task.errors.catch(() => {});
    }
  }

  /** After an error, a piece that looks like an earlier one may have the same error, so libxml2 must check them all. */
  private sendHeldBack(): void {
    if (!this.hasAllPassed) return;
    this.hasAllPassed = false;
    for (const task of this.tasks) {
      if (typeof task === 'function' || !task.isHeldBack) continue;
      task.isHeldBack = false;
      this.waiting.push(task);
    }
    this.sendWaiting();
  }

  private async takeResult(task: PieceTask): Promise<void> {
    this.inFlight -= task.size + PER_PIECE;
    if (task === this.waiting[0]) this.sendWaiting();
    const found = (await task.errors) ?? [];
    if (found.length === 0) return;
    task.check.take(found);
    this.sendHeldBack();
  }

  /** Sends off what is ready, and takes in the oldest results until no more than `inFlight` characters are out. */
  async keepUp(inFlight = IN_FLIGHT): Promise<void> {
    const waiting = this.waiting.reduce((total, { size }) => total + size, 0);
    if (waiting > WAITING || this.newNames.length === 0) this.sendWaiting();
    for (let task = this.tasks[0]; task; task = this.tasks[0]) {
      const needsWait = typeof task !== 'function' && !task.isHeldBack;
      if (needsWait && this.inFlight <= inFlight) return;
      this.tasks.shift();
      await (typeof task === 'function' ? task() : this.takeResult(task));
    }
  }
}
