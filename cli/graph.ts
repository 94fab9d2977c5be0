// The command `rutefly graph`: writes the page of all tables, or prints what one is made from and what is made from it.
import { join } from 'node:path';
import { counted } from '../base/wording.js';
import { type Graph, graph as graphOf } from '../index.js';
import type { Relative } from '../inspect/graph/model.js';
import { countsNotes, edgeNotes, resultOf, rowsOf } from '../inspect/graph/wording.js';
import { invoke } from './invoke.js';
import type { WorkspaceArguments } from './options.js';
import { columns, inParagraphs, print, printJson } from './text/terminal.js';

interface GraphArguments extends WorkspaceArguments {
  table?: string;
  out?: string;
}

const section = (title: string, rows: string[][], alignment?: string): string[] =>
  rows.length > 0 ? [`${title}:`, ...columns(rows, alignment).map((line) => `  ${line}`)] : [`${title}: nothing`];

function relativeRows({ tables }: Graph, relatives: Relative[]): string[][] {
  return relatives.map(({ name, steps }) => {
    const table = tables.find((each) => each.name === name);
    return [name, steps === 1 ? 'directly' : `in ${steps} steps`, table?.stage ?? '', table ? rowsOf(table) : ''];
  });
}

function traceParagraphs(found: Graph): string[][] {
  const { trace, tables } = found;
  const table = tables.find(({ name }) => name === trace?.table);
  if (!trace || !table) return [];
  const facts = [`a ${table.kind} of the stage ${table.stage}`, rowsOf(table), table.state === 'stale' && 'stale']
    .filter(Boolean)
    .join(', ');
  const tests = found.tests.filter((test) => test.tables.includes(table.name));
  const testRows = tests.map((test) => [test.name, test.severity, resultOf(test)]);
  return [
    [`${table.name}: ${facts}`, table.about, table.problem ?? '', ...edgeNotes(found, table)].filter(Boolean),
    section('Made from', relativeRows(found, trace.upstream), 'lllr'),
    section('Used to make', relativeRows(found, trace.downstream), 'lllr'),
    section('Tested by', testRows),
  ];
}

function pageLines({ page, tables, tests }: Graph): string[] {
  const relations = tables.filter(({ kind }) => kind !== 'file');
  return page ? [`Wrote ${page}, with ${relations.length} tables and views and ${counted(tests.length, 'test')}.`] : [];
}

export async function graph(args: GraphArguments): Promise<void> {
  const { table, json } = args;
  const out = args.out ?? (table === undefined && !json ? join(args.work, 'graph.html') : undefined);
  const found = await invoke(args, (options) => graphOf({ ...options, table, out }));
  if (json) return printJson(found);
  print(...inParagraphs([...traceParagraphs(found), [...pageLines(found), ...countsNotes(found)]]));
}
