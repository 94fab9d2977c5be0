// Up to format 2, a stage's record had `builtOn`: the id of the run whose result of the stage before was its input.
import type { StageRecord, StageRecords } from './stage.js';

/** Gives such records digests. The id of a run stands for all that the stage made in it. */
export function withDigests(records: StageRecords): StageRecords {
  const names = Object.keys(records);
  return Object.fromEntries(
    names.map((name, index) => {
      const { builtOn, ...record } = records[name] as StageRecord & { builtOn?: string | null };
      if (builtOn === undefined) return [name, record];
      const read = builtOn === null ? {} : { [names[index - 1] ?? 'the stage before']: builtOn };
      return [name, { ...record, read, made: { [name]: record.runId } }];
    }),
  );
}
