// Finds the ids that several files define, and the files that have the targets of broken references. A delivery has an
// id for each passing time, so the main thread only stores the ids as they are handed over, and compares them at the end.
import { RepeatedTexts } from '../../base/compact/repeated-texts.js';
import type { Delivery, DeliveryFile, Id, Spot } from '../reading/delivery.js';
import { handover } from '../reading/handover.js';
import { perDelivery } from '../reading/memory.js';

/** What an occurrence of an id is. */
export const ROLES = { definition: 0, repeatableDefinition: 1, brokenReference: 2 } as const;
type Role = (typeof ROLES)[keyof typeof ROLES];

/** An occurrence is stored with its role, the number of its file, its line and its column. */
const WIDTH = 4;

const occurrences = perDelivery(({ spillFile }) => new RepeatedTexts(WIDTH, spillFile));

const handOverRow = handover('occurrence', (row) => row.addTo(occurrences(row.delivery)));

export function handOverOccurrence(id: Id, role: Role, { file, line, column }: Spot): void {
  handOverRow(file).number(role).number(file.number).number(line).number(column).text(id);
}

const repeats = perDelivery((delivery) =>
  occurrences(delivery).findRepeats(([role]) => role !== ROLES.brokenReference),
);

/** An occurrence of an id, with the file that had defined that id before. */
export interface LaterOccurrence extends Omit<Spot, 'objectId'> {
  id: string;
  first: DeliveryFile;
}

/** The occurrences in a role that come after a definition of their id, in the order of the files. */
export function* afterDefinition(delivery: Delivery, wanted: Role): Generator<LaterOccurrence, undefined> {
  const fileOf = ([, number = 0]: Int32Array): DeliveryFile => delivery.files[number - 1] as DeliveryFile;
  for (const { text, numbers, first } of repeats(delivery)()) {
    const [role, , line = 0, column = 0] = numbers;
    if (role === wanted) yield { id: text(), file: fileOf(numbers), line, column, first: fileOf(first) };
  }
}
