// Guards the history against a faulty dump, whose missing flights would otherwise all be recorded as withdrawn.
// It uses the checks that `publish` makes. A loss is a subject (an airline, an airport or the whole network) that has
// too few flights. A dump with a loss is refused, and withdraws nothing, until the loss has lasted for a week.
import type { Database } from '../../../base/database.js';
import { DAY, foldDates } from '../../../base/dates.js';
import type { TableRow } from '../../../base/sql-files.js';
import { figure, listed } from '../../../base/wording.js';
import type { Settings } from '../../../settings/definitions.js';
import { type Count, causesIn, sumOf } from '../../../stages/publish/checks/findings.js';
import { defineCheckTables } from '../../../stages/publish/checks/tables.js';
import { NETWORK } from '../../../stages/publish/refusals.js';
import type { DumpRecord } from '../folder.js';

/** Nobody is there to allow a loss, so one that lasts this long is taken as real. Small losses add up over as long. */
const STANDS_FOR = 7 * DAY;

/** The settings that a verdict depends on. A loss of no more than `handful` flights is always accepted. */
export const LIMITS = ['publish.handful', 'publish.maxLoss', 'publish.maxNetworkLoss'] as const;

/** What is stored of a dump that has lost too much. */
export type Verdict = Omit<TableRow<'history_files.verdicts'>, 'listing'>;

/** For each subject with a loss in a refused dump, the position (from 1) of the dump in which the loss began. */
export const standingIn = (verdict?: Verdict): Record<string, number> =>
  verdict?.is_refused ? JSON.parse(verdict.standing) : {};

const instantOf = (time: string): number => Date.parse(time.replace(' ', 'T').replace(/\+00$/, 'Z'));

/** The scheduled legs that the dump would withdraw: it should list them if they still flew, and it does not. */
const WITHDRAWALS =
  "old_legs anti join pairs using (old_id) where is_vouched_for and turn > 0 and status = 'scheduled'";

/** Tells whether `publish` would refuse the dump in the fold's tables for the flights that it has lost. */
export class Judge {
  private constructor(
    private readonly database: Database,
    private readonly dumps: readonly DumpRecord[],
    private readonly handful: number,
  ) {}

  static async open(database: Database, dumps: readonly DumpRecord[], settings: Settings): Promise<Judge> {
    await defineCheckTables(database);
    await database.insert('memory.terms', [
      {
        handful: settings['publish.handful'],
        max_loss: settings['publish.maxLoss'] / 100,
        max_network_loss: settings['publish.maxNetworkLoss'] / 100,
      },
    ]);
    return new Judge(database, dumps, settings['publish.handful']);
  }

  private timeAt = (index: number): number => instantOf(this.dumps[index]?.dump_time ?? '');

  /** Judges the next dump, given the verdicts on all before it. Gives nothing if it has not lost too much. */
  async verdictOn(verdicts: readonly (Verdict | undefined)[]): Promise<Verdict | undefined> {
    const { database, timeAt } = this;
    if ((await database.count(WITHDRAWALS)) <= this.handful) return undefined;
    const index = verdicts.length;
    const isOld = (other: number): boolean => timeAt(index) - timeAt(other) >= STANDS_FOR;
    // Losses count from the latest dump that is at least a week older, or whose own loss was taken as real.
    const earlier = verdicts.findLastIndex((verdict, other) => verdict?.is_refused === false || isOld(other));
    const since = { earlier: Math.max(0, earlier) + 1 };
    if ((await database.rowsOf('archive/history/fold/suspects.sql', since)).length === 0) return undefined;
    // The checks read legs from these two tables, and count only those that leave after `now`.
    await database.run(`
      delete from kept; delete from offered;
      update terms set now = (select first_date - 1 from dump)`);
    await database.runFile('archive/history/fold/compared.sql', since);
    const counts = (): Promise<Count[]> => database.rowsOf('stages/publish/checks/held_counts.sql');
    const { causes } = await causesIn(database, counts, () => false);
    if (causes.length === 0) return undefined;
    const losses = causes.map(({ subject, low }) => {
      const dates = listed(foldDates([...new Set(low.map(({ date }) => date))]), 3);
      const name = subject === NETWORK ? 'The network' : subject;
      return `${name} has ${figure(sumOf(low, 'flights'))} of ${figure(sumOf(low, 'expected'))} flights on ${dates}.`;
    });
    const before = standingIn(verdicts.at(-1));
    const standing = causes.map(({ subject }) => [subject, before[subject] ?? index + 1] as const);
    return {
      loss: losses.slice(0, 3).join(' '),
      is_refused: standing.some(([, position]) => !isOld(position - 1)),
      standing: JSON.stringify(Object.fromEntries(standing)),
    };
  }
}
