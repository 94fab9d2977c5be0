// Writes DuckDB's types as TypeScript. Rows reach TypeScript as JSON, so a date, a time or an interval is text.
import { type DuckDBType, DuckDBTypeId } from '@duckdb/node-api';
import type { Column } from './describe.js';

/** DuckDB does not know what a JSON column holds. Those that TypeScript looks into are listed here, by name. */
export const JSON_SHAPES: Record<string, string> = {
  gtfs: 'Record<string, string>',
  old_fields: 'Record<string, unknown>',
  new_fields: 'Record<string, unknown>',
  call_fields: 'Record<string, unknown>',
  key_values: '{ key: string; value: string }[]',
};

const NUMBER = /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL)$/;

const quoted = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;

export const unionOf = (texts: readonly string[]): string => texts.map(quoted).join(' | ') || 'never';

/** Writes the type of one row, and notes the name of each field that it meets. */
export class RowTypeWriter {
  readonly fieldNames = new Set<string>();

  constructor(private readonly nullable: ReadonlySet<string>) {}

  object(columns: readonly Column[], indent: string): string {
    const inner = `${indent}  `;
    const fields = columns.map(({ name, type }) => {
      const key = /^[a-z_]\w*$/i.test(name) ? name : quoted(name);
      return `${inner}${key}: ${this.field(name, type, inner)};\n`;
    });
    return `{\n${fields.join('')}${indent}}`;
  }

  private field(name: string, type: DuckDBType, indent: string): string {
    this.fieldNames.add(name);
    const text = this.value(name, type, indent);
    return this.nullable.has(name) ? `${text} | null` : text;
  }

  private value(name: string, type: DuckDBType, indent: string): string {
    if (type.alias === 'JSON') return JSON_SHAPES[name] ?? 'unknown';
    switch (type.typeId) {
      case DuckDBTypeId.BOOLEAN:
        return 'boolean';
      case DuckDBTypeId.ENUM:
        return unionOf(type.values);
      case DuckDBTypeId.LIST: {
        const item = this.field(`${name}[]`, type.valueType, indent);
        return /^\w+(\[\])*$/.test(item) ? `${item}[]` : `Array<${item}>`;
      }
      case DuckDBTypeId.ARRAY: {
        const item = this.field(`${name}[]`, type.valueType, indent);
        return `[${Array.from({ length: type.length }, () => item).join(', ')}]`;
      }
      case DuckDBTypeId.MAP:
        return `Record<string, ${this.field(`${name}[]`, type.valueType, indent)}>`;
      case DuckDBTypeId.STRUCT:
        return this.object(
          type.entryNames.map((entry) => ({ name: entry, type: type.typeForEntry(entry) })),
          indent,
        );
      default:
        return NUMBER.test(DuckDBTypeId[type.typeId]) ? 'number' : 'string';
    }
  }
}
