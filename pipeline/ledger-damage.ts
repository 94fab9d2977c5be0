// The error for a ledger that cannot be read. The ledger is the folder in which a workspace records its runs and
// publications, apart from its data (the stores) and its NeTEx zip (the delivery).
import { badInput, type Failure } from '../base/failure.js';

export const damagedLedger = (folder: string, cause: string): Failure =>
  badInput(
    `The ledger in ${folder} is damaged (${cause}).\nDelete that folder and run again: the stores and the delivery are not affected.`,
  );
