// Guards the history against a faulty dump, whose missing flights would otherwise all be recorded as withdrawn.
// It uses the rule of `publish`. A loss is a subject, such as an airline or a route, whose legs differ too much from
// those that were known. A dump with a loss is refused until the loss has lasted for a week. The legs that a refused dump
// lacks are in doubt.
import type { Database } from '../../../base/database.js';
import { DAY } from '../../../base/dates.js';
import type { TableRow } from '../../../base/sql-files.js';
import { FLIGHT_TIME_ZONE } from '../../../formats/avinor/flights.js';
import type { Settings } from '../../../settings/definitions.js';
import { causesIn, sentenceOn } from '../../../stages/publish/checks/causes.js';
import { compareLegs, defineChecks } from '../../../stages/publish/checks/tables.js';
import type { DumpRecord } from '../records.js';

/** Nobody is there to allow a loss, so one that lasts this long is taken as real. Small losses add up over as long. */
const STANDS_FOR = 7 * DAY;

/** What is stored of a dump that has lost too much. */
export type Verdict = Omit<TableRow<'history_files.verdicts'>, 'listing'>;

/** For each subject with a loss in a refused dump, the position (from 1) of the dump in which the loss began. */
export const standingIn = (verdict?: Verdict): Record<string, number> =>
  verdict?.is_refused ? JSON.parse(verdict.standing) : {};

const instantOf = (time: string): number => Date.parse(time.replace(' ', 'T').replace(/\+00$/, 'Z'));

/** Tells whether `publish` would refuse the dump in the fold's tables for how it differs from the earlier ones. */
export class Judge {
  private constructor(
    private readonly database: Database,
    private readonly dumps: readonly DumpRecord[],
    private readonly handful: number,
  ) {}

  static async open(database: Database, dumps: readonly DumpRecord[], settings: Settings): Promise<Judge> {
    await defineChecks(database, settings);
    // Every leg that a dump vouches for counts, also one that had left when the dump was made.
    await database.insert('memory.checks.terms', [{ now: '-infinity', handful: settings['publish.handful'] }]);
    return new Judge(database, dumps, settings['publish.handful']);
  }

  private timeAt = (index: number): number => instantOf(this.dumps[index]?.dump_time ?? '');

  /** Judges the next dump, given the verdicts on all before it. Gives nothing if it has not lost too much. */
  async verdictOn(verdicts: readonly (Verdict | undefined)[]): Promise<Verdict | undefined> {
    const { database, timeAt } = this;
    await database.fillTemporary('archive/history/fold/first_listed.sql');
    await database.fillTemporary('archive/history/fold/changed_legs.sql');
    if ((await database.count('changed_legs')) <= this.handful) return undefined;
    const index = verdicts.length;
    const isOld = (other: number): boolean => timeAt(index) - timeAt(other) >= STANDS_FOR;
    // Losses count from the latest dump that is at least a week older, or whose own loss was taken as real.
    const earlier = verdicts.findLastIndex((verdict, other) => verdict?.is_refused === false || isOld(other));
    const since = { earlier: Math.max(0, earlier) + 1 };
    if ((await database.rowsOf('archive/history/fold/suspects.sql', since)).length === 0) return undefined;
    await database.runFile('archive/history/fold/compared.sql', { ...since, time_zone: FLIGHT_TIME_ZONE });
    await compareLegs(database);
    const causes = await causesIn(database);
    if (causes.length === 0) return undefined;
    const losses = causes.map((cause) => sentenceOn(cause, { mostDates: 3, published: 'were known' }));
    const before = standingIn(verdicts.at(-1));
    const standing = causes.map(({ subject }) => [subject, before[subject] ?? index + 1] as const);
    return {
      loss: losses.slice(0, 3).join(' '),
      is_refused: standing.some(([, position]) => !isOld(position - 1)),
      standing: JSON.stringify(Object.fromEntries(standing)),
    };
  }
}
