// Writes and reads the rows of the real-time log, which has a numbered row for each new thing that a source has said.
// An instant is a timestamp in the Parquet files, and milliseconds in TypeScript.
import type { Database, Parameters } from '../base/database.js';
import { tableOfObjects } from '../base/json-rows.js';
import type { LogFields, Observation, RealTimeResponse, TimedResponse } from '../formats/live/observation.js';
import type { LogFiles } from './log-files.js';
import { storedColumnsOf, storedTypesOf } from './tables.js';

/** An observation as it was recorded. A column that is null is absent. */
export interface LogRow extends Observation, Pick<LogFields, 'received_at' | 'feed' | 'replaces'> {
  number: number;
  observed_at: number;
  source: RealTimeResponse['source'];
  digest: string;
}

/** When a row was recorded: by our own clock or, in a replay, by its response's timestamp. */
export const recordingTime = ({ received_at, observed_at }: LogRow): number => received_at ?? observed_at;

const INSTANTS = storedColumnsOf('log').filter(({ type }) => type === 'timestamptz');
const AS_TIMESTAMPS = INSTANTS.map(({ name }) => `make_timestamptz(1000 * ${name}) as ${name}`).join();
const AS_MILLISECONDS = INSTANTS.map(({ name }) => `epoch_ms(${name}) as ${name}`).join();

export async function writeLogRows(
  database: Database,
  files: LogFiles,
  file: string,
  rows: readonly LogRow[],
): Promise<void> {
  await tableOfObjects(database, 'batch', storedTypesOf('log').replaceAll('timestamptz', 'bigint'), rows);
  await files.write(database, file, `select * replace (${AS_TIMESTAMPS}) from batch`);
}

/** Reads whole rows of the log, in the order of their numbers. `from` is SQL for them, which may end in a `where`. */
export async function readLogRows(database: Database, from: string, parameters?: Parameters): Promise<LogRow[]> {
  const rows = `select * exclude (day) replace (${AS_MILLISECONDS}) from ${from}`;
  // To patch an empty object with a row leaves out the row's nulls.
  const asJson = `select json_merge_patch('{}', to_json(each))::varchar from (${rows}) as each order by number`;
  const texts = await database.texts(asJson, parameters);
  return texts.map((text) => JSON.parse(text));
}

/** The `observed_at` of a response's rows. It is the response's timestamp, unless that lies in the future. */
export const observedAt = ({ at, receivedAt = Infinity }: TimedResponse): number => Math.min(at, receivedAt);

/** An observation in the form in which its journey is looked up. It is not in the log, so it has no number. */
export const asRow = (observation: Observation, source: LogRow['source'], observed_at: number): LogRow =>
  Object.assign({}, observation, { source, observed_at, number: 0, digest: '' });
