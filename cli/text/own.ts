// The user's own tables and tests, as lines for the terminal.

import { quotedIfNeeded } from '../../base/sql-text.js';
import { counted } from '../../base/wording.js';
import { isFailure, outcomeOf, type TestResult } from '../../pipeline/data-tests.js';
import { commandOn } from '../../settings/command.js';
import type { OwnTable } from '../../stages/own/stage.js';
import { columns, paint } from './terminal.js';

const WIDEST_CELL = 60;

export const ownTableLines = (tables: readonly (OwnTable & { built?: boolean })[] = []): string[] =>
  columns(
    tables.map(({ name, rows, built, about }) => [
      name,
      counted(rows, 'row'),
      `${built ? 'built  ' : ''}${paint('dim', about)}`,
    ]),
    'lr',
  );

function cell(value: string | null): string {
  const text = value?.replace(/\s+/g, ' ') ?? '';
  return text.length > WIDEST_CELL ? `${text.slice(0, WIDEST_CELL - 1)}…` : text;
}

/** The command that shows all the rows of a test. `work` is the folder that has them. */
const allRowsCommand = ({ name }: TestResult, work: string): string =>
  commandOn(work, 'sql', `from tests.${quotedIfNeeded(name)}`);

function testLines(test: TestResult, work: string): string[] {
  const rows = [Object.keys(test.firstRows[0] ?? {}), ...test.firstRows.map((row) => Object.values(row).map(cell))];
  return [
    `${paint(isFailure(test) ? 'red' : 'yellow', `${outcomeOf(test)}.`)} ${test.about}`.trimEnd(),
    ...columns(rows).map((line) => `  ${line}`),
    paint('dim', `  All its rows: ${allRowsCommand(test, work)}`),
  ];
}

/** Each test of the user's that returned rows, and how many passed. What rutefly's own find is told in notes. */
export function ownTestLines(tests: readonly TestResult[], work: string): string[] {
  const users = tests.filter(({ file }) => file);
  const passed = users.filter(({ rows }) => rows === 0).length;
  return [
    ...users.filter(({ rows }) => rows > 0).flatMap((test) => testLines(test, work)),
    ...(passed > 0 ? [`${counted(passed, 'test')} of yours passed.`] : []),
  ];
}
