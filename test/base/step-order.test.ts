import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { runSteps } from '../../base/step-order.js';

/** Gives the steps' starts and ends in the order that they came, as in "+a +b -a -b", and any failure. */
async function course(limit, ...steps) {
  const events = [];
  const made = steps.map(({ name, reads = [], isLarge = false, isBarrier, turns = 1, fails }) => ({
    name,
    reads,
    isBarrier,
    isLarge: () => isLarge,
    async run() {
      events.push(`+${name}`);
      for (let turn = 0; turn < turns; turn++) await nextTurn();
      events.push(`-${name}`);
      if (fails) throw new Error(`${name} failed`);
    },
  }));
  await runSteps(made, limit).catch(({ message }) => events.push(message));
  return events.join(' ');
}

const [a, b, c] = ['a', 'b', 'c'].map((name) => ({ name }));

test('small steps run side by side, up to the limit', async () => {
  expect(await course(2, a, { ...b, turns: 5 }, c)).toBe('+a +b -a +c -c -b');
  expect(await course(1, a, b)).toBe('+a -a +b -b');
});

test.each([
  ['reads the table of the first', a, { ...b, reads: ['a'] }],
  ['fills a table that the first reads', { ...a, reads: ['b'] }, b],
  ['is large', a, { ...b, isLarge: true }],
  ['follows a large one', { ...a, isLarge: true }, b],
  ['is a barrier', a, { ...b, isBarrier: true }],
  ['follows a barrier', { ...a, isBarrier: true }, b],
])('a second step waits if it %s', async (_, first, second) => {
  expect(await course(2, first, second)).toBe('+a -a +b -b');
});

test('the failure of the first step in order is thrown, and no later step is started', async () => {
  expect(await course(2, { ...a, turns: 5, fails: true }, { ...b, fails: true }, c)).toBe('+a +b -b -a a failed');
});
