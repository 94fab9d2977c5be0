import { expect, onTestFinished, test, vi } from 'vitest';
import { SpillFile } from '../../../base/files/spill-file.js';
import { Delivery } from '../../../validation/reading/delivery.js';
import { RowReader } from '../../../validation/reading/handover.js';
import { RowWriter } from '../../../validation/reading/row-writer.js';
import { RowsInOrder } from '../../../validation/reading/rows-in-order.js';

const newDelivery = () => new Delivery({}, {});

test('rows are taken in the order of their writers, also when they have had to wait in the file', () => {
  const file = new SpillFile();
  onTestFinished(() => file.close());
  const append = vi.spyOn(file, 'append');
  const all = newDelivery();
  const taken = [];
  const take = (row) => taken.push([row.file.name, all.texts.textOf(row.id()), row.number(), row.value().length]);
  const rows = new RowsInOrder(() => new RowReader(all, () => take), file);

  const shared = newDelivery();
  shared.texts.numberOf('stop');
  const names = ['a', 'b', 'c'];
  for (const [index, name] of names.entries()) all.add({ name }, index + 1);
  const rowsOf = (name) =>
    Array.from({ length: 700 }, (_, at) => [name, at % 2 ? 'stop' : `${name}ø${at % 100}`, 7 - at, 30_000]);
  for (const [index, name] of [...names.entries()].reverse()) {
    const writer = new RowWriter((chunk) => rows.add(index, chunk));
    const own = shared.forLineFile(writer).add({ name }, index + 1);
    for (const [, text, number, length] of rowsOf(name))
      writer.start('kind', own).id(own.delivery.texts.numberOf(text)).number(number).value('x'.repeat(length));
    writer.flush();
    rows.end(index);
  }
  expect(taken).toEqual(names.flatMap(rowsOf));
  expect(append).toHaveBeenCalled();
});
