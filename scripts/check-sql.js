// Checks the layout of SQL: no line is too long, and a `select` or a `set` has one expression to a line.
// Usage: node scripts/check-sql.js [FILE...]. Without files, it checks all those under the current folder.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const LONGEST_LINE = 120;
const SKIPPED_FOLDERS = new Set(['.git', 'dist', 'node_modules', 'schemas/migrations', 'xsd']);

const COMMENT = /--.*|\/\*[\s\S]*?\*\//;
const STRING = /e'(?:[^'\\]|\\[\s\S]|'')*'|'[^']*'|\$(?<tag>\w*)\$[\s\S]*?\$\k<tag>\$/;
const QUOTED_NAME = /"[^"]*"/;
// A word takes its dot along, so that `transfer.from` is no keyword.
const WORD = /[.$]?\w+/;
const TOKEN = new RegExp(
  `(?<comment>${COMMENT.source})|${STRING.source}|${QUOTED_NAME.source}|${WORD.source}|\\S`,
  'gi',
);

const LIST_STARTS = new Set(['select', 'set']);
const LIST_ENDS = new Set(
  '; from where group having window qualify order limit union except intersect on returning'.split(' '),
);

function sqlFilesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (entry.isDirectory()) return SKIPPED_FOLDERS.has(path) ? [] : sqlFilesIn(path);
    return path.endsWith('.sql') ? [path] : [];
  });
}

/** The tokens other than comments, in lower case, each with the lines that it starts and ends on. */
function tokensOf(sql) {
  const tokens = [];
  let line = 1;
  let position = 0;
  const lineAt = (index) => {
    line += sql.slice(position, index).split('\n').length - 1;
    position = index;
    return line;
  };
  for (const { 0: text, index, groups } of sql.matchAll(TOKEN)) {
    if (groups.comment) continue;
    tokens.push({ text: text.toLowerCase(), firstLine: lineAt(index), lastLine: lineAt(index + text.length) });
  }
  return tokens;
}

function endsList(tokens, index) {
  const [twoBefore, before] = [tokens[index - 2]?.text, tokens[index - 1]?.text];
  const isAlias = before === 'as';
  const isDistinctOn = twoBefore === 'select' && before === 'distinct' && tokens[index].text === 'on';
  const isDistinctFrom = ['is', 'not'].includes(twoBefore) && before === 'distinct';
  const isWithinGroup = before === 'within';
  return LIST_ENDS.has(tokens[index].text) && !(isAlias || isDistinctOn || isDistinctFrom || isWithinGroup);
}

function crowdedLines(sql) {
  const tokens = tokensOf(sql);
  const faults = new Map();
  // For each depth of brackets, the keyword whose list is being read there, if any.
  const lists = [undefined];
  for (const [index, { text }] of tokens.entries()) {
    const depth = lists.length - 1;
    if ('([{'.includes(text)) {
      lists.push(undefined);
    } else if (')]}'.includes(text) && depth > 0) {
      lists.pop();
    } else if (LIST_STARTS.has(text)) {
      lists[depth] = text;
    } else if (endsList(tokens, index)) {
      lists[depth] = undefined;
    } else if (text === ',' && lists[depth]) {
      const next = tokens[index + 1];
      const isLastComma = !next || next.text === ')' || endsList(tokens, index + 1);
      if (!isLastComma && next.firstLine === tokens[index - 1].lastLine) faults.set(next.firstLine, lists[depth]);
    }
  }
  return [...faults].map(([line, keyword]) => ({
    line,
    message: `Put each expression of this ${keyword} on a line of its own.`,
  }));
}

function longLines(sql) {
  return sql.split(/\r?\n/).flatMap((text, index) => {
    const { length } = [...text];
    if (length <= LONGEST_LINE) return [];
    return { line: index + 1, message: `The line has ${length} characters, and the limit is ${LONGEST_LINE}.` };
  });
}

const named = process.argv.slice(2);
for (const file of named.length > 0 ? named : sqlFilesIn('.')) {
  const sql = readFileSync(file, 'utf8');
  const faults = [...longLines(sql), ...crowdedLines(sql)].sort((one, other) => one.line - other.line);
  for (const { line, message } of faults) console.error(`${file}:${line}: ${message}`);
  if (faults.length > 0) process.exitCode = 1;
}
