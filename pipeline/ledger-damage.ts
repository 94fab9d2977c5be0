import { badInput, type Failure } from '../base/failure.js';

export const damagedLedger = (folder: string, cause: string): Failure =>
  badInput(
    `The ledger in ${folder} is damaged (${cause}).\nDelete that folder and run again: the stores and the delivery are not affected.`,
  );
