// After a partial run (one with --from, --to or --only), the summary says what each stage made.
// `before` compares a table with the one that it replaced, as the numbers of rows that are new and gone.
import { counted, figure } from '../../base/wording.js';
import type { Made, MadeTable } from '../../pipeline/made.js';
import { columns, paint } from './terminal.js';

const isChanged = ({ before }: MadeTable): boolean => before !== undefined && before.gone + before.new > 0;

function stageRows({ stage, unit, count, countBefore, tables, files }: Made): string[][] {
  const changed = [
    ...tables
      .filter(isChanged)
      .map(({ table, rows, before }) => [
        `  ${table}`,
        counted(rows, 'row'),
        `${figure(before?.new ?? 0)} new, ${figure(before?.gone ?? 0)} gone`,
      ]),
    ...files.filter(({ isSame }) => isSame === false).map(({ file }) => [`  ${file}`, '', 'changed']),
  ];
  const wasCompared =
    tables.length + files.length > 0 &&
    tables.every(({ before }) => before) &&
    files.every(({ isSame }) => isSame !== undefined);
  let remark = '';
  if (countBefore !== undefined && countBefore !== count) remark = paint('yellow', `was ${figure(countBefore)}`);
  else if (wasCompared && changed.length === 0) remark = paint('dim', 'all as before');
  return [[stage, counted(count, unit), remark], ...changed];
}

/** What each stage of a partial run made, with the tables and files that are not as before. */
export const madeLines = (made: readonly Made[]): string[] => columns(made.flatMap(stageRows), 'lr');
