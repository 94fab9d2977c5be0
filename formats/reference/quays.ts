// Reads the table that the setting quays names, which says what quay each stop of GTFS or NeTEx input is.
import { unguarded } from '../../base/csv/write.js';
import { badInput } from '../../base/failure.js';
import type { TableRow } from '../../base/sql-files.js';
import { text } from '../../settings/kinds.js';
import type { Places } from '../netex/stop-register.js';
import { type Column, mostlyMatching } from './column.js';
import { readTypedTable } from './typed-table.js';
import type { OnNote } from './unknown-columns.js';

const QUAY = /^([a-z]{3}):quay:([\w-]+)$/i;

const quayId: Column<string> = {
  parse(cell: string): string | undefined {
    const [, codespace, number] = QUAY.exec(cell) ?? [];
    return codespace && `${codespace.toUpperCase()}:Quay:${number}`;
  },
  expects: 'an id such as NSR:Quay:1188',
  looksLike: mostlyMatching(QUAY),
};

/** In a merge, the input whose stop a row is about. */
const inputName: Column<string> = {
  ...text,
  parse: (cell) => cell.toLowerCase(),
  otherHeadings: /^(inputs?|feeds?|datasets?|datasett|inndata)$/,
};

/** The table may be the rows of target.proposed_quays, as `rutefly sql` saved them. */
const FORM = {
  required: {},
  optional: { stop_id: { ...text, parse: unguarded }, quay_id: quayId, input: inputName },
  requiredHeadings: ['stop_id', 'quay_id'],
  ours: ['stop_name', 'quay_name', 'metres', 'remark'],
};

/** A row without a quay is a gap in the proposal, and is skipped. With a register, each quay must be in it. */
export function readQuays(path: string, register?: Places, onNote?: OnNote): TableRow<'source.given_quays'>[] {
  const quayOfStop = new Map<string, string>();
  return readTypedTable(path, FORM, onNote).flatMap(({ place, row: { stop_id, quay_id, input = null } }) => {
    if (!quay_id) return [];
    if (!stop_id) throw badInput(`${place}: stop_id is empty.`);
    if (register && !register.has(quay_id)) throw badInput(`${place}: the stop register has no ${quay_id}.`);
    const stop = JSON.stringify([input, stop_id]);
    const earlier = quayOfStop.get(stop);
    if (earlier && earlier !== quay_id)
      throw badInput(`${place}: an earlier row puts ${stop_id} at ${earlier}. Keep one.`);
    quayOfStop.set(stop, quay_id);
    return { place, stop_id, quay_id, input };
  });
}
