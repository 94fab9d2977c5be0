// The command `graph`: gathers the graph of a workspace's tables, and can trace one table or write the page.
import type { Database } from '../../base/database.js';
import { writeWhole } from '../../base/files/whole-file.js';
import type { Feed } from '../../formats/avinor/fields.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { refuseWrongPlaces } from '../../pipeline/places.js';
import { factsOf } from '../../pipeline/stage.js';
import { withWorkDatabase } from '../../pipeline/stores.js';
import { load } from '../../stages/load/stage.js';
import { checkSqlFolder } from '../../stages/stages.js';
import { attachSearchedStores } from '../searched-stores.js';
import { describeAll } from './columns.js';
import { connect } from './edges.js';
import type { Graph, GraphStage, GraphTable } from './model.js';
import { outlineOf } from './outline.js';
import { addResults } from './results.js';
import { type Standing, standingOf } from './standing.js';
import { traceOf } from './trace.js';

export interface GraphChoices {
  /** A table to trace, such as `legs` or `own.departures`. */
  table?: string;
  /** Where to write the page. Without it, none is written. */
  out?: string;
}

/** Before any run it is the scheduled feed. Stores without a record of their loading tell by their rows. */
async function feedOf(database: Database, { format, records }: Standing): Promise<Feed | undefined> {
  if (format.holds !== 'flights') return undefined;
  const loaded = factsOf(load, records);
  if (loaded) return loaded.feed === 'status' ? 'status' : 'scheduled';
  const hasRows =
    (await database.hasTable('source', 'status_rows')) && (await database.count('source.status_rows')) > 0;
  return hasRows ? 'status' : 'scheduled';
}

function stagesIn({ stages, states }: Standing, tables: GraphTable[]): GraphStage[] {
  return states.map((state) => {
    const stage = stages.find(({ name }) => name === state.name);
    const read = tables.filter((table) => table.stage !== state.name && stage?.reads?.(table.name));
    return { ...state, codeReads: read.map(({ name }) => name) };
  });
}

const gather = (invocation: Invocation): Promise<Graph> =>
  withWorkDatabase(invocation, async (database) => {
    const standing = await standingOf(database, invocation);
    const { ownDamage } = await attachSearchedStores(database, invocation, standing.place);
    if (ownDamage) invocation.observer?.warn?.(ownDamage);
    const feed = await feedOf(database, standing);
    const outline = await outlineOf(database, standing, feed);
    await connect(database, outline);
    await withWorkDatabase(invocation, (empty) => describeAll(empty, outline));
    await addResults(database, standing, outline);
    const { tables, tests } = outline;
    const { format, counts } = standing;
    return { format: format.name, feed, counts, stages: stagesIn(standing, tables), tables, tests };
  });

export async function graph(invocation: Invocation, { table, out }: GraphChoices): Promise<Graph> {
  refuseWrongPlaces({ work: invocation.workspace.folder, out });
  checkSqlFolder(invocation.given.settings);
  const found = await gather(invocation);
  if (table !== undefined) found.trace = traceOf(found.tables, table);
  if (out === undefined) return found;
  const { graphPage } = await import('./page.js');
  await writeWhole(out, graphPage(found));
  return { ...found, page: out };
}
