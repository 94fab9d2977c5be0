// Each line file is judged by itself, on any thread. What the checks across files need of it is handed over to the main
// thread as rows, and is taken there in the order of the files. So the findings do not depend on the number of threads.
import { SparseColumn } from '../../base/compact/column.js';
import { wordCountAt } from '../../base/compact/numbering.js';
import type { RepeatedTexts } from '../../base/compact/repeated-texts.js';
import type { Delivery, DeliveryFile, Id, Spot } from './delivery.js';
import type { Chunk, RowWriter } from './row-writer.js';

export type TakeRow = (row: RowReader) => unknown;

/** Reads the rows of one writer. Its files and ids are those of the main thread's `delivery`. */
export class RowReader {
  /** The file of the row at hand. */
  file!: DeliveryFile;
  private chunk: Chunk = { numbers: new Int32Array(), values: [] };
  private nextNumber = 0;
  private nextValue = 0;
  private readonly takers: TakeRow[] = [];
  /** By the writer's number for a text, the delivery's. */
  private readonly ids = new SparseColumn();

  constructor(
    readonly delivery: Delivery,
    private readonly takerOf: (kind: string) => TakeRow,
  ) {}

  takeAll(chunk: Chunk): void {
    this.chunk = chunk;
    this.nextNumber = 0;
    this.nextValue = 0;
    while (this.nextNumber < chunk.numbers.length) {
      const kind = this.number();
      this.file = this.delivery.files[this.number() - 1] as DeliveryFile;
      this.takers[kind] ??= this.takerOf(this.value<string>());
      this.takers[kind](this);
    }
  }

  number(): number {
    return this.chunk.numbers[this.nextNumber++] as number;
  }

  id(): Id {
    const written = this.number();
    if (written >= 0) return this.ids.get(written);
    const { numbers } = this.chunk;
    const id = this.delivery.texts.numberOfWords(numbers, this.nextNumber);
    this.nextNumber += wordCountAt(numbers, this.nextNumber);
    this.ids.set(-written, id);
    return id;
  }

  /** Reads an occurrence of a text, which is `texts.width` numbers and then the text, and adds it to `texts`. */
  addTo(texts: RepeatedTexts): void {
    const { numbers } = this.chunk;
    texts.add(numbers, this.nextNumber);
    this.nextNumber += texts.width;
    this.nextNumber += wordCountAt(numbers, this.nextNumber);
  }

  spot(): Spot {
    return { file: this.file, line: this.number(), column: this.number(), objectId: this.id() };
  }

  /** A text in it may be a part of a file's text, so it must be copied if it is to be kept. */
  value<Value>(): Value {
    return this.chunk.values[this.nextValue++] as Value;
  }
}

/** Starts a row about a file. */
export type HandOver = (file: DeliveryFile) => RowWriter;

/** What takes each kind of row that a memory hands over. */
export const ROW_TAKERS = new Map<string, TakeRow>();

export const rowsOfKind =
  (kind: string): HandOver =>
  (file) =>
    file.delivery.rows.start(kind, file);

/** Defines a kind of row, with what the main thread does with it. */
export function handover(kind: string, take: TakeRow): HandOver {
  ROW_TAKERS.set(kind, take);
  return rowsOfKind(kind);
}
