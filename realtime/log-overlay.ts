import type { Database, Parameters } from '../base/database.js';
import { LogFiles } from './log-files.js';
import { FILED_TABLES } from './tables.js';

/**
 * A workspace's log as a command that only reads may change it. The workspace's files are read where they lie. What is
 * written goes to a temporary folder, and a file that is removed is only hidden. So nothing is copied or linked.
 */
export class LogOverlay extends LogFiles {
  /** The files that the workspace had at the start, less those that have since been replaced or removed here. */
  private readonly inherited: Set<string>;

  constructor(
    temporaryFolder: string,
    private readonly original: LogFiles,
  ) {
    super(temporaryFolder);
    this.inherited = new Set(Object.keys(FILED_TABLES).flatMap((table) => original.files(table)));
  }

  override files(table: string): string[] {
    const inherited = [...this.inherited].filter((file) => file.startsWith(`${table}/`));
    return [...inherited, ...super.files(table)].sort();
  }

  /** Each folder has its own scan, since DuckDB takes any `name=value` in a path for a column that all must have. */
  override scan(files: string[], ...options: string[]): string {
    const inherited = files.filter((file) => this.inherited.has(file));
    const own = files.filter((file) => !this.inherited.has(file));
    if (own.length === 0) return this.original.scan(inherited, ...options);
    if (inherited.length === 0) return super.scan(own, ...options);
    return `(from ${this.original.scan(inherited, ...options)} union all by name from ${super.scan(own, ...options)})`;
  }

  override async write(database: Database, file: string, query: string, parameters?: Parameters): Promise<void> {
    await super.write(database, file, query, parameters);
    this.inherited.delete(file);
  }

  override remove(file: string): void {
    this.inherited.delete(file);
    super.remove(file);
  }

  /** The temporary folder is soon removed whole, so it is not tidied. */
  override removeReplaced(): void {}

  /** To merge files here would be to copy them. */
  override async compact(): Promise<void> {}
}
