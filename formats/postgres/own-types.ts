// A table of the user's may have any of DuckDB's types. This picks the type of PostgreSQL that holds the same values.

export interface Conversion {
  /** PostgreSQL's type, as one word. */
  type: string;
  /** DuckDB's SQL that writes a value as PostgreSQL reads that type. */
  asText(value: string): string;
}

const PLAIN_TYPES: [RegExp, string][] = [
  [/^BOOLEAN$/, 'boolean'],
  [/^(U?TINYINT|SMALLINT)$/, 'smallint'],
  [/^(USMALLINT|INTEGER)$/, 'integer'],
  [/^(UINTEGER|BIGINT)$/, 'bigint'],
  [/^(UBIGINT|U?HUGEINT|BIGNUM)$/, 'numeric'],
  [/^FLOAT$/, 'real'],
  [/^DOUBLE$/, 'float8'],
  [/^DATE$/, 'date'],
  [/^TIME(_NS)?$/, 'time'],
  [/^TIME WITH TIME ZONE$/, 'timetz'],
  [/^TIMESTAMP(_S|_MS|_NS)?$/, 'timestamp'],
  [/^TIMESTAMP WITH TIME ZONE$/, 'timestamptz'],
  [/^INTERVAL$/, 'interval'],
  [/^UUID$/, 'uuid'],
  [/^BIT$/, 'varbit'],
];

/** The end of the type of a list, or of an array of a fixed length. */
const LIST = /\[\d*\]$/;

const isNested = (type: string): boolean => LIST.test(type) || /^(STRUCT|MAP|UNION|JSON|VARIANT)\b/.test(type);

/** PostgreSQL's text cannot hold a zero byte. */
const asPlainText = (value: string): string => `replace(${value}::varchar, chr(0), '')`;

/** DuckDB's JSON may have a zero byte, or NaN and Infinity as bare words. PostgreSQL takes those words as strings. */
function asJson(value: string): string {
  const withoutZeros = String.raw`regexp_replace(${value}::json::varchar, '(\\[^u])|\\u0000', '\1', 'g')`;
  return String.raw`regexp_replace(${withoutZeros}, '"((?:[^"\\]|\\.)*)"|(?i)(-?inf(?:inity)?|-?nan)', '"\1\2"', 'g')`;
}

function ofSingleValue(type: string): Conversion {
  if (type === 'BLOB') return { type: 'bytea', asText: (value) => String.raw`'\x' || hex(${value})` };
  if (type.startsWith('DECIMAL')) return { type: type.replace('DECIMAL', 'numeric'), asText: asPlainText };
  return { type: PLAIN_TYPES.find(([pattern]) => pattern.test(type))?.[1] ?? 'text', asText: asPlainText };
}

function ofList(item: Conversion): Conversion {
  const element = String.raw`coalesce('"' || regexp_replace(${item.asText('item')}, '["\\]', '\\\0', 'g') || '"', 'NULL')`;
  return {
    type: `${item.type}[]`,
    asText: (value) => `'{' || array_to_string(list_transform(${value}, lambda item: ${element}), ',') || '}'`,
  };
}

/** A list of single values becomes an array. Anything deeper becomes JSON, since PostgreSQL's arrays are rectangular. */
export function conversionOf(type: string): Conversion {
  if (!isNested(type)) return ofSingleValue(type);
  const itemType = type.replace(LIST, '');
  return isNested(itemType) ? { type: 'jsonb', asText: asJson } : ofList(ofSingleValue(itemType));
}
