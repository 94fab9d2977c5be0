// Runs one stage, and notes which tables and files it reads and makes.
import type { Database } from '../base/database.js';
import { digestFile, digestText } from '../base/digest.js';
import { allDefinitions } from '../base/table-definitions.js';
import { forgetTest, type TestResult } from './data-tests.js';
import type { RunDigests } from './digests.js';
import { type OwnSql, ownSqlFor } from './own-sql.js';
import { SqlSteps } from './sql-steps.js';
import { type Digests, makesTimetable, type StageContext, type StageResult } from './stage.js';
import type { StageState } from './stage-states.js';
import { FILES, isReport, isStore } from './workspace.js';

/** The part of a stage's context that comes from the run as a whole. */
export type RunContext = Omit<StageContext, 'last' | 'sqlSteps' | 'tables' | 'reading'>;

const isTable = (name: string): boolean => /^(source|target)\./.test(name);

/** A stage's own name stands for its views and macros, which any later stage may use. */
const isStageName = (name: string): boolean => !name.includes('.');

export class StageRun {
  /** What the earlier stages have made. */
  private readonly available: string[];
  private readonly read: Set<string>;
  private readonly ownSql: OwnSql;
  /** The tables of the target store that it has created. */
  readonly tables: string[] = [];
  /** The SQL files that it has run. */
  readonly sqlRun: string[] = [];
  /** The results of those of rutefly's tests that returned rows. */
  readonly tests: TestResult[] = [];

  constructor(
    readonly state: StageState,
    private readonly shared: RunContext,
    private readonly digests: RunDigests,
  ) {
    const { stage } = state;
    this.available = digests.names;
    this.read = new Set(this.available.filter((name) => isStageName(name) || stage.reads?.(name)));
    this.ownSql = ownSqlFor(stage.sql ?? [], shared.settings.sqlFolder);
  }

  /** What it has read of the earlier stages' results. */
  get reads(): string[] {
    return this.available.filter((name) => this.read.has(name));
  }

  /** The user's files that it has run in place of rutefly's. */
  get ownSqlRun(): string[] {
    return this.sqlRun.flatMap((file) => this.ownSql.get(file) ?? []);
  }

  private running(file: string, reads: string[]): void {
    this.sqlRun.push(file);
    for (const table of reads) this.read.add(table);
  }

  get context(): StageContext {
    const { shared, state, digests, available } = this;
    // The records of an earlier release do not list their stages' tables.
    const hasAllDigests = Object.values(shared.records).every((record) =>
      Object.keys(record?.made ?? {}).some(isTable),
    );
    return {
      ...shared,
      last: state.record,
      tables: available.filter(isTable),
      reading: async (tables) => {
        for (const table of tables) this.read.add(table);
        return digests.of(await shared.stores('own'), [...available.filter(isStageName), ...tables]);
      },
      sqlSteps: async (...schemas) => {
        const database = await shared.stores('target');
        for (const { name } of state.record?.tests ?? []) await forgetTest(database, 'target', name);
        this.tables.push(...schemas.flatMap(({ tables }) => tables.map(({ name }) => name)));
        return SqlSteps.begin(database, schemas, {
          ownSql: this.ownSql,
          available: hasAllDigests ? available : undefined,
          progress: shared.progress,
          running: (file, reads) => this.running(file, reads),
          tested: (result) => void (result.rows > 0 && this.tests.push(result)),
        });
      },
    };
  }

  async run(): Promise<StageResult> {
    const result = await this.state.stage.run(this.context);
    // The tests of a stage run side by side, and end in any order.
    this.tests.sort((a, b) => a.name.localeCompare(b.name, 'en'));
    const tests = [...this.tests, ...(result.tests ?? [])];
    return { ...result, ...(tests.length > 0 && { tests }) };
  }

  /** What it has made that later stages can read. A table's digest is left empty, to be worked out when it is needed. */
  async made(database: Database): Promise<Digests> {
    const { stage } = this.state;
    const made: Digests = {};
    if (makesTimetable(stage))
      made[stage.name] = digestText(
        allDefinitions()
          .map(({ statement }) => statement)
          .join(),
      );
    const loaded = stage.outputs.includes(FILES.source)
      ? await database.texts(
          "select 'source.' || table_name from duckdb_tables where database_name = 'source' and table_name != 'store_format' order by all",
        )
      : [];
    for (const table of [...loaded, ...this.tables]) made[table] = '';
    for (const file of stage.outputs.filter((each) => !isStore(each) && !isReport(each)))
      made[file] = digestFile(this.shared.draft.read(file));
    return made;
  }
}
