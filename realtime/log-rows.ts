import type { Database, Parameters } from '../base/database.js';
import { noRows, tableOfObjects } from '../base/json-rows.js';
import { readSchema, type TableDefinition } from '../base/table-definitions.js';
import type { Observation, RealTimeResponse } from '../formats/live/observation.js';
import type { DayFile, LogFiles } from './log-files.js';

/** A row of the log. Instants are milliseconds, and what is null is absent. */
export interface LogRow extends Observation {
  number: number;
  observed_at: number;
  received_at?: number;
  source: RealTimeResponse['source'];
  digest: string;
  feed?: string;
  replaces?: number;
}

/** By our own clock, if it has that. */
export const recordingTime = ({ received_at, observed_at }: LogRow): number => received_at ?? observed_at;

export const LOG_TABLE = readSchema('schemas/observations.sql').tables[0] as TableDefinition;

const { columns } = LOG_TABLE;
const TYPES = columns.map(({ name, type }) => `${name} ${type}`).join(', ');
const eachInstant = (convert: (name: string) => string): string =>
  columns.flatMap(({ name, type }) => (type === 'timestamptz' ? `${convert(name)} as ${name}` : [])).join();

/** SQL for the rows of some of the log's files. */
export const logIn = (files: LogFiles, some: readonly DayFile[]): string =>
  files.rowsOf(some, noRows(`${TYPES}, day date`));

export async function writeLogRows(
  database: Database,
  files: LogFiles,
  file: string,
  rows: readonly LogRow[],
): Promise<void> {
  await tableOfObjects(database, 'batch', TYPES.replaceAll('timestamptz', 'bigint'), rows);
  await files.write(
    database,
    file,
    `select * replace (${eachInstant((name) => `make_timestamptz(1000 * ${name})`)}) from batch`,
  );
}

/** The rows of a query of the log, in their order. */
export async function readLogRows(database: Database, query: string, parameters?: Parameters): Promise<LogRow[]> {
  const rows = `select * exclude (day) replace (${eachInstant((name) => `epoch_ms(${name})`)}) from (${query})`;
  const texts = await database.texts(
    `select json_merge_patch('{}', to_json(each))::varchar from (${rows}) as each order by number`,
    parameters,
  );
  return texts.map((text) => JSON.parse(text));
}
