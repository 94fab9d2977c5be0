// Works out from a query's parse tree which empty tables leave it without rows. Whatever it does not understand is
// taken to give rows, so a mistake of omission costs only time.
import type { Database } from '../../base/database.js';
import { allDefinitions, withoutStore } from '../../base/table-definitions.js';
import type { EmptyIf } from '../../pipeline/analysed-sql.js';
import { folded } from '../../pipeline/lineage.js';

/** A query, a table in its `from` or an expression, with the fields that matter here. */
interface Node {
  type: string;
  alias?: string;
  catalog_name?: string;
  schema_name?: string;
  table_name?: string;
  function_name?: string;
  column_names?: string[];
  having?: Node | null;
  cte_map?: { map?: { key: string; value: { query: { node: Node } } }[] };
  left?: Node;
  right?: Node;
  setop_type?: string;
  join_type?: string;
  ref_type?: string;
  subquery?: { node: Node };
  from_table?: Node;
  where_clause?: Node;
  select_list?: Node[];
  group_sets?: number[][];
  aggregate_handling?: string;
}

/** The names that `with` has defined. */
type Scope = ReadonlyMap<string, EmptyIf>;

const NEVER: EmptyIf = { any: [] };

const BARE_FUNCTION = /^(current_|localtime|user$|session_user$)/;

function anyOf(...conditions: EmptyIf[]): EmptyIf {
  const parts = new Set(conditions.flatMap((each) => (typeof each !== 'string' && 'any' in each ? each.any : [each])));
  return parts.size === 0 ? NEVER : { any: [...parts] };
}

const allOf = (...conditions: EmptyIf[]): EmptyIf => (conditions.includes(NEVER) ? NEVER : { all: conditions });

/** The aggregate functions, and the macros whose text names one, such as `geomean`. */
async function aggregatesIn(database: Database): Promise<Set<string>> {
  const functions = (await database.rows(
    'select function_name as name, function_type as kind, macro_definition as query from duckdb_functions()',
  )) as { name: string; kind: string; query: string }[];
  const aggregates = new Set(functions.filter(({ kind }) => kind === 'aggregate').map(({ name }) => name));
  const macros = [...functions, ...allDefinitions()].filter(({ kind }) => kind === 'macro');
  for (const aggregate of aggregates) {
    const call = new RegExp(`\\b${aggregate}"?\\s*\\(`, 'i');
    for (const { name, query } of macros) if (call.test(query)) aggregates.add(folded(withoutStore(name)));
  }
  return aggregates;
}

export class Emptiness {
  private constructor(
    private readonly database: Database,
    private readonly aggregates: ReadonlySet<string>,
  ) {}

  static async open(database: Database): Promise<Emptiness> {
    return new Emptiness(database, await aggregatesIn(database));
  }

  async of(query: string): Promise<EmptyIf> {
    const [tree = ''] = await this.database.texts('select json_serialize_sql($query::varchar)::varchar', { query });
    const { statements = [] }: { statements?: { node: Node }[] } = JSON.parse(tree);
    return statements.length === 1 ? this.ofQuery(statements[0]?.node, new Map()) : NEVER;
  }

  private mayAggregate(part: unknown): boolean {
    if (typeof part !== 'object' || part === null) return false;
    const { type, function_name = '' } = part as Node;
    if (type === 'FUNCTION' && this.aggregates.has(folded(function_name))) return true;
    return Object.values(part).some((child) => this.mayAggregate(child));
  }

  /** An aggregate without groups, such as `select count(*)`, gives one row from none. */
  private mayMakeRow({ from_table: _, where_clause: __, cte_map: ___, ...node }: Node): boolean {
    const { group_sets = [], select_list = [], aggregate_handling } = node;
    if (group_sets.length > 0) return group_sets.some((set) => set.length === 0);
    if (aggregate_handling !== 'FORCE_AGGREGATES') return Boolean(node.having) || this.mayAggregate(node);
    // `group by all` makes groups only if some item is not an aggregate or a constant. A bare column is such an item,
    // unless it is another item's alias or a function without brackets, such as current_date.
    const aliases = select_list.map(({ alias = '' }) => folded(alias));
    const isColumn = (name: string): boolean => !aliases.includes(name) && !BARE_FUNCTION.test(name);
    return !select_list.some(({ column_names: [name] = [] }) => name !== undefined && isColumn(folded(name)));
  }

  private ofQuery(node: Node | undefined, outer: Scope): EmptyIf {
    if (!node) return NEVER;
    const scope = new Map(outer);
    for (const { key, value } of node.cte_map?.map ?? []) scope.set(folded(key), this.ofQuery(value.query.node, scope));
    if (node.type === 'SELECT_NODE') return this.mayMakeRow(node) ? NEVER : this.ofTable(node.from_table, scope);
    if (node.type !== 'SET_OPERATION_NODE') return NEVER;
    const left = this.ofQuery(node.left, scope);
    return node.setop_type?.startsWith('UNION') ? allOf(left, this.ofQuery(node.right, scope)) : left;
  }

  private ofTable(node: Node | undefined, scope: Scope): EmptyIf {
    if (node?.type === 'SUBQUERY') return this.ofQuery(node.subquery?.node, scope);
    if (node?.type === 'JOIN') return this.ofJoin(node, scope);
    if (node?.type !== 'BASE_TABLE' || node.catalog_name) return NEVER;
    const name = folded(node.table_name ?? '');
    return node.schema_name ? `${folded(node.schema_name)}.${name}` : (scope.get(name) ?? NEVER);
  }

  private ofJoin({ left, right, join_type = '', ref_type }: Node, scope: Scope): EmptyIf {
    const ofLeft = this.ofTable(left, scope);
    // A subquery on the right may name the left's columns, and `group by all` takes those for constants.
    const ofRight = right?.type === 'BASE_TABLE' ? this.ofTable(right, scope) : NEVER;
    if (ref_type === 'POSITIONAL' || join_type === 'FULL') return allOf(ofLeft, ofRight);
    if (['INNER', 'SEMI'].includes(join_type)) return anyOf(ofLeft, ofRight);
    return ['LEFT', 'ANTI'].includes(join_type) ? ofLeft : NEVER;
  }
}
