// Has libxml2 check the pieces that any of a validation's threads has cut. It runs on the main thread.
// The whole NeTEx schema is slow to compile, so it is specialised: cut down to the vocabulary, which is the element
// names that all threads have seen so far. A piece with a new name needs a new specialisation.
import type { PieceError } from './piece-errors.js';
import type { Piece } from './pieces.js';
import type { Schema } from './schema.js';
import type { Threads } from './threads.js';

export interface PieceQuestion {
  /** The path of the schema's main file. */
  entry: string;
  piece: Piece;
  /** The names that the asking thread has seen since its last question. */
  newNames: string[];
  /** Set for a whole file whose keys libxml2 must check too. */
  withKeys: boolean;
}

export type CheckPiece = (question: PieceQuestion) => Promise<PieceError[]>;

/** The new names are added to `vocabulary`. */
export const pieceChecker =
  (threads: Threads, schemas: Schema[], vocabulary: Set<string>): CheckPiece =>
  async ({ entry, piece, newNames, withKeys }) => {
    for (const name of newNames) vocabulary.add(name);
    const schema = schemas.find((each) => each.entry === entry) as Schema;
    const files = (await schema.outline()) && (await schema.specialised(vocabulary, withKeys));
    return threads.check({ entry, files, withKeys, isLibxml2Alone: schema.isLibxml2Alone, piece });
  };
