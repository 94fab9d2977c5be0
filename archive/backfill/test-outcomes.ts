// Gathers, for each test, the dumps of a backfill on which it returned rows.
import { groupBy } from '../../base/grouping.js';
import type { DumpTest } from './results.js';

export interface BackfilledTest extends Pick<DumpTest, 'name' | 'isOwn'> {
  /** The names of the dumps on which it failed, in their order. */
  failedOn: string[];
  warnedOn: string[];
}

export function testsAcross(dumps: readonly { name: string; tests?: DumpTest[] }[]): BackfilledTest[] {
  const results = dumps.flatMap(({ name, tests = [] }) => tests.map((test) => ({ ...test, dump: name })));
  const tests = [...groupBy(results, ({ name }) => name)].map(([name, ofTest]) => {
    const dumpsWith = (severity: DumpTest['severity']): string[] =>
      ofTest.filter((test) => test.rows > 0 && test.severity === severity).map(({ dump }) => dump);
    const isOwn = ofTest.some((test) => test.isOwn);
    return { name, isOwn, failedOn: dumpsWith('error'), warnedOn: dumpsWith('warning') };
  });
  return tests.sort((a, b) => a.name.localeCompare(b.name, 'en'));
}
