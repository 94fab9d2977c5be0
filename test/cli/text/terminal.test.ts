import { expect, test } from 'vitest';
import { columns, paint, printable } from '../../../cli/text/terminal.js';

test('colours are shown or left out, and take no room in a column', () => {
  const text = `${paint('red', 'a\nb')}c: ${paint('green', paint('dim', 'd'))}`;
  expect([printable(text, true), printable(text)]).toEqual(['\x1b[31ma\nb\x1b[39mc: \x1b[32md\x1b[39m', 'a\nbc: d']);
  const rows = [paint('red', 'a'), 'bb'].map((cell) => [cell, 'x']);
  expect(printable(columns(rows).join('\n'))).toBe('a   x\nbb  x');
});

test('data cannot carry an escape code, or pass for a colour', () => {
  const data = '\x1b[2J \x9b2J \ue0008\ue001red:x\ue0008\ue001';
  expect(printable(paint('red', data), true)).toBe(`\x1b[31m\ufffd[2J \ufffd${data.slice(6)}\x1b[39m`);
});
