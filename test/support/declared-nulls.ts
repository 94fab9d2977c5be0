// DuckDB cannot tell which columns of a query can be null, so a file's header says it, and the row type follows that.
// Here every row that a test reads from such a file is held to the header.
import { Database } from '../../base/database.js';
import { nullableFieldsOf } from '../../scripts/types/nullable.js';

/** Throws if a value, or anything in it, is null where the file's header does not allow that. */
export function checkNulls(path, value, name = 'row', nullable = nullableFieldsOf(path)) {
  if (value === null) {
    if (!nullable.has(name))
      throw new Error(`${path} gave a null ${name}, which its header does not list as nullable.`);
  } else if (Array.isArray(value)) {
    for (const item of value) checkNulls(path, item, `${name}[]`, nullable);
  } else if (typeof value === 'object') {
    for (const [field, inner] of Object.entries(value)) checkNulls(path, inner, field, nullable);
  }
}

if (!Database.prototype.rowsOf.checksNulls) {
  const { rowsOf } = Database.prototype;
  Database.prototype.rowsOf = async function (path, parameters) {
    const rows = await rowsOf.call(this, path, parameters);
    checkNulls(path, rows);
    return rows;
  };
  Database.prototype.rowsOf.checksNulls = true;
}
