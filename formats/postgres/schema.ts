// The schema that an export loads, and the transactions in which it does so.
// A pooler such as pgbouncer may run each transaction on another connection, which other clients use in between. So
// each transaction sets its own search path and takes its own lock, and both end with it.
import { randomUUID } from 'node:crypto';
import { badInput } from '../../base/failure.js';
import type { Relations, Table } from './relations.js';
import { literal, quoted, type Server } from './server.js';

export const LAST_EXPORT: Table = {
  name: 'rutefly_last_export',
  about: 'The export that last began to fill the waiting tables.',
  columns: [{ name: 'id', type: 'varchar', about: 'A random id, by which that export knows itself' }],
};

const POSTGIS_SCHEMA = "select extnamespace::regnamespace::text as schema from pg_extension where extname = 'postgis'";

/** Adds PostGIS if it is missing, and gives the quoted name of its schema. */
async function requirePostgis(server: Server): Promise<string> {
  if (!(await server.hasRow(POSTGIS_SCHEMA))) {
    // An export to another schema may be adding it too.
    await server.run("select pg_advisory_xact_lock(hashtext('rutefly postgis'))");
    // The extension goes to the first schema of the path, which another client of a pooler may have changed.
    await server.run('set local search_path to default');
    await server.run('create extension if not exists postgis').catch((error: Error) => {
      throw badInput(
        `The database has no PostGIS, and it cannot be added (${server.quote(error.message)}).\n` +
          'Have its administrator run: create extension postgis',
      );
    });
  }
  const [postgis] = await server.rows<{ schema: string }>(POSTGIS_SCHEMA);
  return String(postgis?.schema);
}

export class Schema {
  /** This export's id in `LAST_EXPORT`, once it has claimed the waiting tables. */
  private claimId?: string;

  private constructor(
    private readonly server: Server,
    private readonly name: string,
    private readonly postgisSchema: string,
  ) {}

  static async open(server: Server, name: string): Promise<Schema> {
    return new Schema(server, name, await server.transaction(() => requirePostgis(server)));
  }

  /** Runs `work` in a transaction that shuts other exports out, and in which a bare name means one in this schema. */
  transaction<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.server.transaction(async () => {
      await (this.claimId ? this.resume(this.claimId) : this.start());
      return work();
    });
  }

  /**
   * The lock is free between two transactions, so another export can start there. An export that needs several
   * calls this in its first, and each later one then checks that no other export has claimed the waiting tables since.
   */
  async claim(relations: Relations): Promise<void> {
    this.claimId = randomUUID();
    await relations.define(LAST_EXPORT);
    await this.server.run(`
      delete from ${LAST_EXPORT.name};
      insert into ${LAST_EXPORT.name} values (${literal(this.claimId)})`);
  }

  private async start(): Promise<void> {
    const { server, name } = this;
    if (!(await server.hasRow(`select where pg_try_advisory_xact_lock(${this.lockKey})`)))
      throw badInput(`Another export is loading the schema ${name}.\nWait for it to end.`);
    if (!(await server.hasRow('select from pg_namespace where nspname = $1', name)))
      await server.run(`create schema ${quoted(name)}`);
    await this.enter();
  }

  private async resume(claimId: string): Promise<void> {
    // This waits. Otherwise two exports could each find the lock taken by the other, and both stop.
    await this.server.run(`select pg_advisory_xact_lock(${this.lockKey})`);
    await this.enter();
    if (!(await this.server.hasRow(`select from ${LAST_EXPORT.name} where id = $1`, claimId)))
      throw badInput(`Another export is loading the schema ${this.name}, and has taken over.\nWait for it to end.`);
  }

  private async enter(): Promise<void> {
    const { server, name } = this;
    // Without this right, PostgreSQL would pass over the schema and make the tables in the next.
    if (!(await server.hasRow("select where has_schema_privilege($1, 'usage')", name)))
      throw badInput(
        `This user may not use the schema ${name}. Grant it access, or name another schema with --schema.`,
      );
    // Unless pg_temp is named, it comes first, with any temporary table that another client of a pooler has left.
    await server.run(`set local search_path = ${quoted(name)}, ${this.postgisSchema}, pg_temp`);
  }

  private get lockKey(): string {
    return `hashtext('rutefly'), hashtext(${literal(this.name)})`;
  }
}
