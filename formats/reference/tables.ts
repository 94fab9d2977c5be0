import { z } from 'zod';
import { badInput } from '../../pipeline/failure.js';
import { readSpreadsheet } from '../csv/spreadsheet.js';

const upper = (pattern: RegExp): z.ZodType<string> => z.string().toUpperCase().regex(pattern);
const decimal = (least: number, most: number): z.ZodType<number> =>
  z
    .string()
    .transform((cell) => cell.replace(',', '.').replace('−', '-'))
    .pipe(z.string().regex(/^[-+]?\d+(\.\d+)?$/))
    .transform(Number)
    .pipe(z.number().min(least).max(most));
const registerId = (type: string): z.ZodType<string> =>
  z
    .string()
    .regex(new RegExp(`^NSR:${type}:\\d+$`, 'i'))
    .transform((id) => `NSR:${type}:${id.split(':')[2]}`)
    .describe(`an id such as NSR:${type}:1173`);
const text = z
  .string()
  .regex(/^[^\p{Cc}\ufffd]+$/u)
  .describe('plain text (if its letters look wrong, save the file as CSV UTF-8)');
const url = z
  .string()
  .regex(/^https?:\/\/\S+$/i)
  .transform((address) => address.replace(/^https?/i, (scheme) => scheme.toLowerCase()))
  .describe('an address that starts with https:// or http://');
const digits = z
  .string()
  .regex(/^(?!.*\dE\+\d)[^\p{Cc}]+$/iu)
  .describe('written in full; format the column as text in the spreadsheet');

const AIRPORT = z.object({
  iata: upper(/^[A-Z]{3}$/).describe('three letters'),
  short_name: text,
  name: text,
  kind: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['airport', 'heliport']))
    .describe('airport or heliport'),
  hub_rank: decimal(0, 1000).refine(Number.isInteger).describe('a whole number'),
  latitude: decimal(-90, 90).describe('degrees from -90 to 90'),
  longitude: decimal(-180, 180).describe('degrees from -180 to 180'),
  quay: registerId('Quay').optional(),
  stop_place: registerId('StopPlace').optional(),
});

const AIRLINE = z.object({
  code: upper(/^[A-Z0-9]{2,3}$/).describe('two or three letters or digits'),
  name: text,
  legal_name: text.optional(),
  company_number: digits.optional(),
  url: url.optional(),
  phone: digits.optional(),
});

const AUTHORITY = AIRLINE.extend({
  code: z
    .string()
    .regex(/^[\w-]+$/)
    .describe('ASCII letters and digits'),
  url,
});

export type Airport = z.infer<typeof AIRPORT>;
export type Organisation = z.infer<typeof AIRLINE>;

/** The first column is the key. */
function readTable<Schema extends z.ZodObject>(path: string, schema: Schema): z.infer<Schema>[] {
  const names = Object.keys(schema.shape);
  const optional = names.filter((name) => schema.shape[name] instanceof z.ZodOptional);
  const rows = readSpreadsheet(path, { required: names.filter((name) => !optional.includes(name)), optional });
  if (rows.length === 0) throw badInput(`${path} has a header and no rows.`);

  const places = new Map<unknown, string>();
  return rows.map(({ place, cells }) => {
    const { data, error } = schema.safeParse(cells);
    if (error) {
      const name = String(error.issues[0]?.path[0]);
      const column = optional.includes(name) ? schema.shape[name].unwrap() : schema.shape[name];
      throw badInput(
        `${place}: ${name} ${name in cells ? `must be ${column.description}, not "${cells[name]}"` : 'is empty'}.`,
      );
    }
    const key = data[names[0] ?? ''];
    if (places.has(key))
      throw badInput(`${place}: ${key} is already listed at ${places.get(key)}. Keep one of the rows.`);
    places.set(key, place);
    return data;
  });
}

export const readAirports = (path: string): Airport[] => readTable(path, AIRPORT);
export const readAirlines = (path: string): Organisation[] => readTable(path, AIRLINE);

export function readAuthority(path: string): Organisation[] {
  const rows = readTable(path, AUTHORITY);
  if (rows.length > 1) throw badInput(`${path} lists ${rows.length} authorities. Keep one.`);
  return rows;
}
