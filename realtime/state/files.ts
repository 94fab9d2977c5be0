import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from '../../base/database.js';
import { MINUTE } from '../../base/dates.js';
import { writeWhole } from '../../base/files/whole-file.js';
import { groupBy } from '../../base/grouping.js';
import { noRows, tableOfObjects } from '../../base/json-rows.js';
import { type DayFile, fileFor, type LogFiles } from '../log-files.js';
import type { Span } from '../plan/keep.js';
import { MATCH_COLUMNS, type Match } from './matches.js';

const EVENT = `struct(
  aimed bigint, scheduled bigint, predicted bigint, actual bigint, isSkipped boolean, hasNoData boolean, isPassed boolean, platform varchar,
  observedAt bigint, expected bigint, isCancelled boolean, isContradictory boolean)`;

/** Each table has a file for each date, of `LiveJourney` or of `TrackedFlight`. */
const TABLES = {
  state: `
    id varchar, date date, code varchar, timeZone varchar, lineId varchar, lineName varchar, lineCode varchar, operatorId varchar, operator varchar,
    mode varchar, gtfsRoute varchar, gtfsTrip varchar, gtfsStart varchar, isHeadway boolean, isExtra boolean, isAbroad boolean, hasSchedule boolean,
    beyond varchar[], source varchar, isListed boolean, recordedAt bigint,
    calls struct(
      position integer, stopId varchar, quayId varchar, code varchar, name varchar, platformCode varchar, sourceStop varchar, gtfsStop varchar,
      sourceSequence bigint, gtfsSequence bigint, sign varchar, canBoard boolean, arrival ${EVENT}, departure ${EVENT}
    )[]`,
  flights: `
    id varchar, date date, callsign varchar, route varchar[], flightPlan varchar, connectedAt bigint, firstAt bigint, lastAt bigint,
    firstNumber bigint, lastNumber bigint, firstPoint double[], lastPoint double[], hasFlown boolean, isFlying boolean`,
};

export type StateTable = keyof typeof TABLES;

/** What has changed since the last save: for each id and date, its row, or nothing if it is gone. */
export type Changed = { id: string; date: string; row?: object }[];

const MARK = '_state.json';

/** A query that is reading a file has this long to end. */
const KEPT_FOR_READERS = 10 * MINUTE;

/**
 * The state on disk, which can always be made anew from the log and the plans. A save writes a new version of each date that has changed,
 * and then `_state.json`, which says which versions count and how far into the log they go.
 */
export class StateFiles {
  private readonly markFile: string;
  private mark = { version: 0, through: 0 };

  constructor(readonly files: LogFiles) {
    this.markFile = join(files.folder, MARK);
    if (existsSync(this.markFile)) this.mark = JSON.parse(readFileSync(this.markFile, 'utf8'));
  }

  /** The number of the last row of the log that is in it. */
  get through(): number {
    return this.mark.through;
  }

  private versions(table: StateTable): DayFile[][] {
    return [
      ...groupBy(
        this.files.dayFiles(table).filter(({ first }) => first <= this.mark.version),
        ({ day }) => day,
      ).values(),
    ];
  }

  /** SQL for a table's rows on some dates. */
  rows(table: StateTable, { first, last }: Span = { first: '', last: '9' }): string {
    const current = this.versions(table).flatMap((files) =>
      files.slice(-1).filter(({ day }) => day >= first && day <= last),
    );
    return `(select columns(name -> name != 'day') from ${this.files.rowsOf(current, noRows(TABLES[table]))})`;
  }

  matches(isWanted: (day: string) => boolean = () => true): string {
    const saved = this.files.current('matches').filter(({ day, last }) => last <= this.through && isWanted(day));
    return this.files.rowsOf(saved, noRows(`${MATCH_COLUMNS}, day date`));
  }

  /** Removes what a killed save left, which a later one would otherwise make count. */
  removeUnsaved(): void {
    for (const table of ['state', 'flights', 'matches'])
      for (const { path, last } of this.files.dayFiles(table))
        if (last > (table === 'matches' ? this.mark.through : this.mark.version)) this.files.remove(path);
  }

  /** Makes the same versions count in another folder. */
  markIn({ folder }: LogFiles, mark = this.mark): Promise<void> {
    return writeWhole(join(folder, MARK), `${JSON.stringify(mark)}\n`);
  }

  clear(): void {
    rmSync(this.markFile, { force: true });
    this.mark = { version: 0, through: 0 };
    this.removeUnsaved();
  }

  async save(
    database: Database,
    through: number,
    day: string,
    matches: Match[],
    changes: Record<StateTable, Changed>,
  ): Promise<void> {
    const { files } = this;
    const version = this.mark.version + 1;
    if (matches.length > 0) {
      await tableOfObjects(database, 'batch', MATCH_COLUMNS, matches);
      await files.write(database, fileFor('matches', day, this.through + 1, through), 'from batch order by number');
    }
    for (const table of Object.keys(TABLES) as StateTable[])
      for (const [date, changed] of groupBy(changes[table], (change) => change.date)) {
        await tableOfObjects(
          database,
          'batch',
          TABLES[table],
          changed.flatMap(({ row }) => row ?? []),
          500,
        );
        const rows = `from ${this.rows(table, { first: date, last: date })} where id not in (select unnest($ids::json::varchar[])) union all from batch`;
        await files.write(database, fileFor(table, date, version), rows, {
          ids: JSON.stringify(changed.map(({ id }) => id)),
        });
      }
    await this.markIn(files, { version, through });
    this.mark = { version, through };
    for (const versions of [...this.versions('state'), ...this.versions('flights')])
      for (const [index, next] of versions.slice(1).entries())
        if (files.isOlderThan(next, KEPT_FOR_READERS)) files.remove((versions[index] as DayFile).path);
  }
}
