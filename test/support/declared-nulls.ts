// DuckDB cannot tell which columns of a query can be null, so a file's header says it, and the row type follows that.
// Here every row that a test reads from such a file is held to the header.
import { Listed } from '../../base/batches.js';
import { Database } from '../../base/database.js';
import { nullableFieldsOf } from '../../scripts/types/nullable.js';
import { JSON_SHAPES } from '../../scripts/types/type-text.js';

/** Throws if a value, or anything in it, is null where the file's header does not allow that. */
export function checkNulls(path, value, name = 'row', nullable = nullableFieldsOf(path)) {
  if (value === null) {
    if (!nullable.has(name))
      throw new Error(`${path} gave a null ${name}, which its header does not list as nullable.`);
  } else if (JSON_SHAPES[name]?.includes('unknown')) {
    // The type of this JSON column promises nothing about what is in it.
  } else if (Array.isArray(value)) {
    for (const item of value) checkNulls(path, item, `${name}[]`, nullable);
  } else if (typeof value === 'object') {
    for (const [field, inner] of Object.entries(value)) checkNulls(path, inner, field, nullable);
  }
}

/** A listing's row is held to the header of its own file, and each list's items to that of the list's file. */
function checkerOf({ rows, lists = {} }) {
  const nullable = new Map([rows, ...Object.values(lists)].map((path) => [path, nullableFieldsOf(path)]));
  return (row) => {
    for (const [name, value] of Object.entries(row)) {
      const list = lists[name];
      if (list) for (const item of value) checkNulls(list, item, 'item', nullable.get(list));
      else checkNulls(rows, value, name, nullable.get(rows));
    }
  };
}

if (!Database.prototype.rowsOf.checksNulls) {
  for (const method of ['rowsOf', 'rowsOver']) {
    const read = Database.prototype[method];
    Database.prototype[method] = async function (path, ...rest) {
      const rows = await read.call(this, path, ...rest);
      checkNulls(path, rows);
      return rows;
    };
  }
  Database.prototype.rowsOf.checksNulls = true;

  const listedRows = Listed.prototype[Symbol.asyncIterator];
  Listed.prototype[Symbol.asyncIterator] = async function* () {
    const check = checkerOf(this.listing);
    for await (const row of listedRows.call(this)) {
      check(row);
      yield row;
    }
  };
}
