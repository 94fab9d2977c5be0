// Small things that are read from the text of a query: its comments, and the semicolon that may close it.

const COMMENT = /--.*|\/\*[\s\S]*?\*\//;
/** A string, a quoted name, or a string between dollar signs. None of them can have a comment inside. */
const QUOTED = /\b[eE]'(?:[^'\\]|\\.|'')*'|'[^']*'|"[^"]*"|(?<tag>\$\w*\$)[\s\S]*?\k<tag>/;
const COMMENT_OR_QUOTED = new RegExp(`(?<comment>${COMMENT.source})|${QUOTED.source}`, 'g');

const isComment = (token: string): boolean => token.startsWith('--') || token.startsWith('/*');

/** The text with spaces in place of its comments, so that all else keeps its line and position. */
export const withoutComments = (sql: string): string =>
  sql.replace(COMMENT_OR_QUOTED, (token) => (isComment(token) ? token.replace(/./g, ' ') : token));

/** The matches of a pattern, in any letter case, that start outside the strings, quoted names and comments. */
export const matchesInCode = (sql: string, pattern: RegExp): RegExpExecArray[] =>
  [...withoutComments(sql).matchAll(new RegExp(`(?<match>${pattern.source})|${QUOTED.source}`, 'gi'))].filter(
    ({ groups }) => groups?.match,
  );

/** A query that can stand between brackets, if a line break follows it. It keeps any comment after its end. */
export function withoutClosingSemicolon(sql: string): string {
  const code = withoutComments(sql);
  let end = code.length;
  while (/[\s;]/.test(code[end - 1] ?? '')) end--;
  return sql.replace(/;/g, (semicolon, index: number) => (index >= end && code[index] === ';' ? '' : semicolon));
}

/** The text of each comment, as its lines. Lines that start with `--` and follow each other are one comment. */
export function commentsIn(sql: string): string[][] {
  const comments: string[][] = [];
  let endOfLast = 0;
  for (const { 0: token, index } of sql.matchAll(COMMENT_OR_QUOTED)) {
    if (!isComment(token)) continue;
    const lines = token.replace(/^--+|^\/\*+|\*+\/$/g, '').split('\n');
    const texts = lines.map((line) => line.replace(/^\s*\* /, '').trim()).filter(Boolean);
    const goesOn = comments.length > 0 && /^\r?\n[ \t]*$/.test(sql.slice(endOfLast, index));
    if (goesOn) comments.at(-1)?.push(...texts);
    else comments.push(texts);
    endOfLast = index + token.length;
  }
  return comments;
}

/** A line of a comment that is meant for the program, and not for the reader. */
const DIRECTIVE = /^(severity|nullable|runs after)\s*[:=]/i;

/** What a query says of itself: its first comment, as one line. */
export function descriptionOf(sql: string): string {
  const texts = commentsIn(sql).map((lines) => lines.filter((line) => !DIRECTIVE.test(line)).join(' '));
  return texts.find(Boolean) ?? '';
}

export const quotedName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** A name as a person would type it after a dot. */
export const quotedIfNeeded = (name: string): string => (/^[\p{L}_][\p{L}\d_]*$/u.test(name) ? name : quotedName(name));

/** A table such as `own.my-table` as SQL must have it: `own."my-table"`. */
export function quotedTable(table: string): string {
  const dot = table.indexOf('.');
  return `${table.slice(0, dot)}.${quotedName(table.slice(dot + 1))}`;
}
