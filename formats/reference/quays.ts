import { readSpreadsheet } from '../../base/csv/spreadsheet.js';
import { badInput } from '../../base/failure.js';
import type { Places } from '../netex/stop-register.js';

const QUAY = /^([a-z]{3}):quay:([\w-]+)$/i;

/** The rows of a table that puts stops at quays. One without a quay says nothing. With a register, each quay must be in it. */
export function readQuays(path: string, register?: Places): object[] {
  const quays = new Map<string, string>();
  return readSpreadsheet(path, { required: ['stop_id', 'quay_id'], optional: ['input'] }).flatMap(
    ({ place, cells: { stop_id, quay_id: typed, input } }) => {
      if (!typed) return [];
      const [, codespace, number] = QUAY.exec(typed) ?? [];
      const quay_id = `${codespace?.toUpperCase()}:Quay:${number}`;
      if (!stop_id) throw badInput(`${place}: stop_id is empty.`);
      if (!codespace) throw badInput(`${place}: quay_id must be an id such as NSR:Quay:1188, not "${typed}".`);
      if (register && !register.has(quay_id)) throw badInput(`${place}: the stop register has no ${quay_id}.`);
      const stop = JSON.stringify([input?.toLowerCase(), stop_id]);
      if ((quays.get(stop) ?? quay_id) !== quay_id)
        throw badInput(`${place}: an earlier row puts ${stop_id} at ${quays.get(stop)}. Keep one.`);
      quays.set(stop, quay_id);
      return { place, stop_id, quay_id, input: input?.toLowerCase() || null };
    },
  );
}
