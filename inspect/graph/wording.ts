// What the page and the terminal both say about a graph.
import { counted } from '../../base/wording.js';
import { osloMinute } from '../../formats/avinor/flights.js';
import type { Graph, GraphTable, GraphTest } from './model.js';

/** Says where the row counts and the tests' results come from, and whether they are stale. */
export function countsNotes({ counts, stages }: Graph): string[] {
  const { from, folder, finishedAt, listTables, error } = counts;
  const failure = error ? [`The last run failed: ${error.split('\n')[0]}`] : [];
  if (listTables) return [`This is a backfill's workspace, which has other tables. To list them: ${listTables}`];
  if (from === 'nowhere') return ['No run has filled the tables yet, so there are no row counts.', ...failure];
  if (!finishedAt) return [`Row counts are from ${folder}. No record says whether they are current.`, ...failure];
  const run = from === 'failed run' ? 'the failed run' : 'the run';
  const time = `${osloMinute(finishedAt)} Oslo time`;
  const stale = stages.filter(({ state }) => state === 'stale');
  const [first, ...others] = stale;
  const also = others.length > 0 ? ` Also stale: ${others.map(({ name }) => name).join(', ')}.` : '';
  const staleness = `The stage ${first?.name} is stale: ${first?.reason}.${also} A stale table's count may be out of date, and a stale test has no result.`;
  const current = from === 'workspace' && stale.length === 0 ? ' They are current.' : '';
  return [
    `Row counts and test results are from ${run} of ${time}, in ${folder}.${current}`,
    ...(stale.length > 0 ? [staleness] : []),
    ...failure,
  ];
}

export const rowsOf = ({ rows }: GraphTable): string => (rows === undefined ? '' : counted(rows, 'row'));

export function resultOf({ result, severity, isBeforePublishing }: GraphTest): string {
  if (isBeforePublishing) return 'run by publish';
  if (!result) return 'no current result';
  if (result.rows === 0) return 'passed';
  return `${severity === 'error' ? 'failed with' : 'warns of'} ${counted(result.rows, 'row')}`;
}

/** Says where a table's edges are not the whole story. */
export function edgeNotes({ stages }: Graph, table: GraphTable): string[] {
  const notes: string[] = [];
  if (table.name.startsWith('source.') && table.kind === 'table')
    notes.push('It is read from the input, or from a table that the settings name.');
  else if (table.kind === 'table' && table.sql.length === 0)
    notes.push(`No SQL file fills it: it is filled by the code of the stage ${table.stage}, or stays empty.`);
  if (!table.isExact)
    notes.push("DuckDB's parser cannot tell what its query reads, so all that it might read is shown.");
  const readers = stages.filter(({ codeReads }) => codeReads.includes(table.name)).map(({ name }) => name);
  if (readers.length > 0) notes.push(`Stages whose code may read it too: ${readers.join(', ')}.`);
  return notes;
}
