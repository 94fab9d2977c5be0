// Decides when each step in a list of SQL runs. A query on small tables keeps only one core busy, so those run side by
// side. A query on large tables uses all the cores and much of the memory, so it runs alone.

export interface Step {
  /** For a step that fills a table, this is the table's name. */
  name: string;
  /** The tables that must be filled before it can run. */
  reads: string[];
  /** Set if it may also read and fill other tables, so that it must keep its place among all the steps. */
  isBarrier?: boolean;
  /** Is asked once the tables that it reads are filled. */
  isLarge(): boolean;
  run(): Promise<void>;
}

const mustKeepOrder = (earlier: Step, later: Step): boolean =>
  Boolean(earlier.isBarrier || later.isBarrier) ||
  earlier.name === later.name ||
  later.reads.includes(earlier.name) ||
  earlier.reads.includes(later.name);

/**
 * Runs at most `limit` steps at a time, with the same result as if they ran in order. If some fail, it throws the
 * failure of the first in order, once no step is running.
 */
export async function runSteps(steps: readonly Step[], limit: number): Promise<void> {
  const awaited = new Map(
    steps.map((step, index) => [step, steps.slice(0, index).filter((earlier) => mustKeepOrder(earlier, step))]),
  );
  const waiting = new Set(steps);
  const running = new Map<Step, Promise<void>>();
  const failures = new Map<Step, unknown>();
  let isLargeRunning = false;

  const canStart = (step: Step): boolean =>
    !awaited.get(step)?.some((earlier) => waiting.has(earlier) || running.has(earlier)) &&
    (running.size === 0 || !step.isLarge());

  async function run(step: Step): Promise<void> {
    isLargeRunning = step.isLarge();
    await step.run().catch((error: unknown) => {
      failures.set(step, error);
      for (const later of steps.slice(steps.indexOf(step))) waiting.delete(later);
    });
    running.delete(step);
    isLargeRunning = false;
  }

  while (waiting.size + running.size > 0) {
    const next = running.size < limit && !isLargeRunning ? [...waiting].find(canStart) : undefined;
    if (next) {
      waiting.delete(next);
      running.set(next, run(next));
    } else await Promise.race(running.values());
  }
  const failed = steps.find((step) => failures.has(step));
  if (failed) throw failures.get(failed);
}
