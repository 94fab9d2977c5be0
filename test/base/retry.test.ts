import { expect, test, vi } from 'vitest';
import { Hopeless, withRetries } from '../../base/retry.js';

const QUICK = { times: 2, delay: 1, factor: 3 };

test('each retry is announced with its wait, and the last error is thrown', async () => {
  const [work, warn] = [vi.fn().mockRejectedValue(new Error('down')), vi.fn()];
  await expect(withRetries('OSL', work, QUICK, { warn })).rejects.toThrow('down');
  expect(work).toHaveBeenCalledTimes(3);
  expect(warn.mock.calls.flat()).toEqual(['OSL: down; trying again in 1 ms', 'OSL: down; trying again in 3 ms']);
});

test('what is hopeless is not tried again', async () => {
  const work = vi.fn().mockRejectedValue(new Hopeless('refused'));
  await expect(withRetries('OSL', work, QUICK)).rejects.toThrow('refused');
  expect(work).toHaveBeenCalledOnce();
});

test('an abort ends the wait, with its reason', async () => {
  const stopping = new AbortController();
  const controls = { signal: stopping.signal, warn: () => setImmediate(() => stopping.abort('enough')) };
  const work = vi.fn().mockRejectedValue(new Error('down'));
  await expect(withRetries('OSL', work, { ...QUICK, delay: 3_600_000 }, controls)).rejects.toBe('enough');
});
