import { join } from 'node:path';
import { ParquetFolder } from '../../base/parquet-folder.js';

const HISTORY_FORMAT = 1;
export const TABLES = ['legs', 'dumps'];

export const historyIn = (work: string): ParquetFolder => new ParquetFolder(join(work, 'history'), HISTORY_FORMAT);
