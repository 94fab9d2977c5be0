import { test } from 'vitest';
import { groupBy } from '../../base/grouping.js';
import { BOOKKEEPING, COLUMNS } from '../../formats/carried/columns.js';
import { COLUMN_ENTRIES } from '../../formats/carried/entries.js';
import { OUTPUT_FORMATS } from '../../formats/formats.js';
import { expectGenerated } from '../support/docs.js';

const TITLES = { netex: 'Nordic NeTEx', epip: 'EPIP', gtfs: 'GTFS' };
const FORMATS = Object.keys(OUTPUT_FORMATS);

function cellOf({ kind, how, loss }) {
  if (kind === 'lost' || kind === 'madeUp') return `**No:** *${loss.what}*`;
  const held = kind === 'ownWay' ? `${how} †` : (how ?? 'Yes');
  return loss ? `${held}, except *${loss.what}*` : held;
}

const cellsOf = ({ entry }) => FORMATS.map((format) => cellOf(entry[format]));
const listOf = (columns) => columns.map((column) => `\`${column}\``).join(', ');

/** The columns of one table with the same verdicts share a row. */
function rowOf([first, ...others]) {
  const columns = [first, ...others].map(({ column }) => column);
  const isWholeTable = columns.length === Object.keys(COLUMNS[first.table]).length;
  return `| ${[first.table, isWholeTable ? 'All' : listOf(columns), ...cellsOf(first)].join(' | ')} |`;
}

function bookkeepingOf([table, entries]) {
  const columns = Object.keys(entries).filter((column) => entries[column] === BOOKKEEPING);
  return columns.map((column) => `${table}.${column}`);
}

test('docs/reference/formats.md lists each column that some format does not carry as it is', async () => {
  const notPlain = COLUMN_ENTRIES.filter((each) => cellsOf(each).some((cell) => cell !== 'Yes'));
  const alike = groupBy(notPlain, (each) => JSON.stringify([each.table, cellsOf(each)]));
  const lines = [
    `| Table | Columns | ${FORMATS.map((format) => TITLES[format]).join(' | ')} |`,
    `|---|---|${'---|'.repeat(FORMATS.length)}`,
    ...[...alike.values()].map(rowOf),
    '',
    'These columns say how the timetable was made or delivered, and are neither counted nor compared: ' +
      `${listOf(Object.entries(COLUMNS).flatMap(bookkeepingOf))}.`,
  ];
  await expectGenerated('docs/reference/formats.md', lines.join('\n'));
});
