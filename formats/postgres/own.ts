// What an export to PostgreSQL loads of the user's own tables. There `own.NAME` is called `own_NAME`, which is the start
// of no name of ours.
import type { Database } from '../../base/database.js';
import { digestText } from '../../base/digest.js';
import { quotedName } from '../../base/sql-text.js';
import type { Replaced } from './load.js';
import { conversionOf } from './own-types.js';

export const OWN_PREFIX = 'own_';

/** PostgreSQL cuts off a longer name. */
const LONGEST_NAME_BYTES = 63;

/** Every table in PostgreSQL has these already. */
const SYSTEM_COLUMNS = ['tableoid', 'xmin', 'xmax', 'cmin', 'cmax', 'ctid'];

/** Ends a name in its own digest, so that it stays apart from others when it is cut to fit. */
function withDigest(name: string): string {
  const ending = `_${digestText(name).slice(0, 8)}`;
  const letters = [...name];
  while (Buffer.byteLength(letters.join('') + ending) > LONGEST_NAME_BYTES) letters.pop();
  return letters.join('') + ending;
}

const allowedName = (name: string): string =>
  Buffer.byteLength(name) > LONGEST_NAME_BYTES || SYSTEM_COLUMNS.includes(name) ? withDigest(name) : name;

/** PostgreSQL reads A to Z in lower case when a name is typed without quotes. */
const asTyped = (name: string): string => name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** The tables of the store `own`, which must be attached. */
export async function ownTables(database: Database): Promise<Replaced[]> {
  const tables = await database.rowsOf('formats/postgres/own_tables.sql');
  return tables.map((table) => {
    const columns = table.column_names.map((original, index) => ({
      original,
      name: allowedName(original),
      ...conversionOf(table.column_types[index] ?? ''),
    }));
    const values = columns.map(
      ({ original, name, asText }) => `${asText(`own_row.${quotedName(original)}`)} as ${quotedName(name)}`,
    );
    return {
      table: {
        name: allowedName(OWN_PREFIX + asTyped(table.name)),
        about: table.about,
        columns: columns.map(({ original, name, type }) => ({ name, type, about: name === original ? '' : original })),
        isOwn: true,
      },
      rows: `select ${values} from own.main.${quotedName(table.name)} as own_row`,
    };
  });
}
