// Parses one XML response of either of Avinor's feeds into rows of text.
import { badInput } from '../../base/failure.js';
import {
  type Attributes,
  type Cursor,
  type KnownForm,
  NO_ATTRIBUTES,
  type XmlHandler,
} from '../../base/xml/handler.js';
import { parseXml } from '../../base/xml/parse.js';
import { type Feed, FIELDS, type FlightRow } from './fields.js';

/** What a response says of itself. */
export interface ResponseHead {
  feed: Feed;
  airport: string | null;
  timestamp: string | null;
  isSynthetic: boolean;
  rows: number;
}

export interface RowSink {
  /** Called at the root element, before any row. */
  begin?(feed: Feed): void;
  row(row: FlightRow, line: number): void;
}

const LONGEST_FIELD = 1000;

function attribute(attributes: Attributes, name: string): string | null {
  const value = attributes[name] ?? Object.entries(attributes).find(([key]) => key.toLowerCase() === name)?.[1];
  return value?.trim() || null;
}

/** Collects the rows of one response. Unknown elements are passed over, since both feeds gain some over the years. */
class ResponseReader implements XmlHandler {
  readonly head: ResponseHead = { feed: 'scheduled', airport: null, timestamp: null, isSynthetic: false, rows: 0 };
  hasFlightList = false;
  private fields: string[] = [];
  /** Where the next field is looked for first, since they mostly come in order and hashing each name is slow. */
  private nextColumn = 0;
  /** The row that is being read, between <flight> and </flight>. */
  private row: FlightRow | undefined;
  rowDepth = 0;
  private rowLine = 0;

  constructor(
    private readonly place: string,
    private readonly sink: RowSink,
  ) {}

  open(name: string, attributes: Attributes, depth: number, { line }: Cursor): void {
    if (this.row && this.head.feed === 'scheduled') return;
    const tag = name.toLowerCase();
    if (depth === 0) this.openRoot(name, attributes, line);
    if (this.row) {
      if (tag !== 'status') return;
      this.set('status@code', attribute(attributes, 'code'));
      this.set('status@time', attribute(attributes, 'time'));
    } else if (tag === 'flights') {
      this.hasFlightList = true;
      this.head.timestamp = attribute(attributes, this.head.feed === 'status' ? 'lastupdate' : 'time');
    } else if (tag === 'flight') {
      this.row = this.fields.map(() => null);
      this.rowDepth = depth;
      this.rowLine = line;
      if (this.head.feed === 'scheduled') this.set('flight@id', attribute(attributes, 'id'));
      else {
        this.set('airport@name', this.head.airport);
        this.set('flight@uniqueid', attribute(attributes, 'uniqueid'));
      }
    }
  }

  close(name: string, text: string, depth: number): void {
    if (!this.row) return;
    if (depth === this.rowDepth + 1) this.set(name, text.trim() || null);
    if (depth > this.rowDepth) return;
    this.add(this.row, this.rowLine);
    this.row = undefined;
  }

  takeWhole(form: KnownForm, values: readonly string[], depth: number, line: number): boolean {
    if (this.row || this.head.feed !== 'scheduled' || (values[0] as string).length > LONGEST_FIELD) return false;
    const gaps = gapsOf(form, values.length, depth);
    if (gaps)
      this.add(
        gaps.map((gap) => (gap === 0 ? null : values[gap]?.trim() || null)),
        line,
      );
    return gaps !== null;
  }

  private add(row: FlightRow, line: number): void {
    this.sink.row(row, line);
    this.head.rows += 1;
  }

  private openRoot(name: string, attributes: Attributes, line: number): void {
    const tag = name.toLowerCase();
    if (tag !== 'flights' && tag !== 'airport') {
      throw badInput(
        `${this.place}:${line}: this is not one of Avinor's feeds: its root is <${name}>, not <flights> or <airport>.`,
      );
    }
    const feed = tag === 'flights' ? 'scheduled' : 'status';
    const airport = attribute(attributes, feed === 'status' ? 'name' : 'airport');
    if (feed === 'status' && !airport)
      throw badInput(
        `${this.place}:${line}: <airport> has no name, so it is not known which airport its flights belong to. Fetch the file again.`,
      );
    Object.assign(this.head, { feed, airport, isSynthetic: attribute(attributes, 'synthetic') === 'true' });
    this.fields = FIELDS[feed];
    this.sink.begin?.(feed);
  }

  private set(field: string, value: string | null): void {
    let column = this.fields.indexOf(field, this.nextColumn);
    if (column < 0) column = this.fields.indexOf(field.toLowerCase());
    if (column < 0 || !this.row) return;
    this.nextColumn = (column + 1) % this.fields.length;
    if (value && value.length > LONGEST_FIELD) {
      throw badInput(
        `${this.place}:${this.rowLine}: ${field} is longer than the limit of ${LONGEST_FIELD} characters.`,
      );
    }
    this.row[column] = value;
  }
}

const GAPS = new WeakMap<KnownForm, number[] | null>();

/**
 * For each column of the scheduled feed, the gap of a form that has its text, or 0. It is null unless the form is that of
 * a row. A reader finds that out, from an element that has the number of each gap in that gap.
 */
function gapsOf(form: KnownForm, count: number, depth: number): number[] | null {
  let gaps = GAPS.get(form);
  if (gaps === undefined) {
    const rows: FlightRow[] = [];
    const reader: ResponseReader = new ResponseReader('', {
      row: (row) => reader.rowDepth === depth && rows.push(row),
    });
    const cursor = { line: 1, column: 0, position: 0 };
    reader.open('flights', NO_ATTRIBUTES, 0, cursor);
    form.play(
      Array.from({ length: count }, (_, gap) => String(gap)),
      reader,
      depth,
      cursor,
    );
    gaps = rows[0]?.map(Number) ?? null;
    GAPS.set(form, gaps);
  }
  return gaps;
}

/** Streams one response of either feed into `sink`. */
export async function readResponse(
  place: string,
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  sink: RowSink,
): Promise<ResponseHead> {
  const reader = new ResponseReader(place, sink);
  await parseXml(place, bytes, reader);
  if (!reader.hasFlightList) throw badInput(`${place}: this is not one of Avinor's feeds: it has no <flights>.`);
  return reader.head;
}
