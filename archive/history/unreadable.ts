// Finds the files of a history that are damaged, by reading them. That is for files whose digest is not known.
import type { Database } from '../../base/database.js';
import type { HistoryFolder } from './folder.js';

/** To select this reads every value of a file. */
export const ALL_VALUES = 'max(hash(columns(*)))';

/** Those of the files from which `what` cannot be selected. They are halved until each such file stands alone. */
export async function unreadable(
  database: Database,
  history: HistoryFolder,
  files: string[],
  what: string,
): Promise<string[]> {
  if (files.length === 0) return [];
  try {
    await database.run(`select ${what} from ${history.scan(files, 'union_by_name = true')}`);
    return [];
  } catch (error) {
    if (!/parquet|thrift|TProtocol|zstd|invalid input|io error|internal error/i.test(String(error))) throw error;
    if (files.length === 1) return files;
    const half = files.length >> 1;
    return [
      ...(await unreadable(database, history, files.slice(0, half), what)),
      ...(await unreadable(database, history, files.slice(half), what)),
    ];
  }
}
