import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packagePath } from '../package.js';
import { figure } from '../wording.js';
import { type Content, html, Markup } from './markup.js';

/** A script or style sheet of the package. A browser reads line ends as LF before it checks a script's digest. */
export const asset = (path: string): string => readFileSync(packagePath(path), 'utf8').replaceAll('\r', '');

/** An HTML document with our style sheet. `policy` is its content security policy, and `head` is more for its head. */
export function htmlDocument(parts: { title: string; policy: Content; head?: Content; body: Content }): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${parts.policy}">
<title>${parts.title}</title>
<style>${new Markup(asset('base/html/style.css'))}</style>
${parts.head}</head>
<body>${parts.body}</body>
</html>
`.text;
}

/**
 * A whole HTML page. Its policy lets it load nothing, and run only `script`, which may fetch from the page's own
 * server.
 */
export function page(title: string, body: Content, script?: string): string {
  const allowed =
    script && `; connect-src 'self'; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`;
  return htmlDocument({
    title,
    policy: html`default-src 'none'; style-src 'unsafe-inline'${allowed}`,
    body: html`<main>${body}</main>${script && html`<script>${new Markup(script)}</script>`}`,
  });
}

/** A page that `page` made, with a notice at its top unless it has one. */
export const markedStale = (text: string, notice: string): string =>
  text.replace(/<body><main>(?!<p class="stale">)/, (start) => start + html`<p class="stale">${notice}</p>`.text);

export interface Column<Row> {
  title: string;
  cell(row: Row): Content;
  /** `number` is set to the right, and `wide` is left out on a phone. */
  classes?: string;
}

export function table<Row>(rows: readonly Row[], columns: Column<Row>[]): Markup {
  const shown = (value: Content): Content => (typeof value === 'number' ? figure(value) : value);
  const cellsOf = (row: Row): Markup[] =>
    columns.map(({ cell, classes }) => html`<td class="${classes}">${shown(cell(row))}</td>`);
  return html`<div class="scroll"><table>
<thead><tr>${columns.map(({ title, classes }) => html`<th class="${classes}">${title}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${cellsOf(row)}</tr>\n`)}</tbody>
</table></div>`;
}

/** A bar that fills this share of its cell. */
export const meter = (share: number): Markup =>
  html`<span class="meter"><span style="width:${(100 * share).toFixed(1)}%"></span></span>`;
