import { badInput } from '../../pipeline/failure.js';
import { type Attributes, parseXml, type XmlHandler } from '../xml/parse.js';

export type Feed = 'scheduled' | 'status';

/** A flight's fields as text, in the order of its feed's `FIELDS`. */
export type FlightRow = (string | null)[];

/** The order is that of the source store's columns. An `@` marks an attribute. */
export const FIELDS: Record<Feed, string[]> = {
  scheduled: [
    'flight@id',
    'airline.designator',
    'flight.number',
    'operational.suffix',
    'date.of.operation',
    'departure.station',
    'std',
    'variation.std',
    'arrival.station',
    'sta',
    'variation.sta',
    'service.type',
    'cancelled',
    'aircraft.type',
    'aircraft.owner',
    'aircraft.configuration',
    'route',
    'creation',
  ],
  status: [
    'airport@name',
    'flight@uniqueid',
    'airline',
    'flight_id',
    'dom_int',
    'schedule_time',
    'arr_dep',
    'airport',
    'via_airport',
    'check_in',
    'gate',
    'belt',
    'delayed',
    'status@code',
    'status@time',
  ],
};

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
  for (const key in attributes) if (key.toLowerCase() === name) return attributes[key]?.trim() || null;
  return null;
}

/** Collects the rows of one response. Unknown elements are passed over, since both feeds gain some over the years. */
class ResponseReader implements XmlHandler {
  readonly head: ResponseHead = { feed: 'scheduled', airport: null, timestamp: null, isSynthetic: false, rows: 0 };
  hasFlightList = false;
  private columns = new Map<string, number>();
  private row: FlightRow | undefined;
  private rowDepth = 0;
  private rowLine = 0;

  constructor(
    private readonly place: string,
    private readonly sink: RowSink,
  ) {}

  open(name: string, attributes: Attributes, depth: number, line: number): void {
    if (this.row && this.head.feed === 'scheduled') return;
    const tag = name.toLowerCase();
    if (depth === 0) this.openRoot(tag, attributes, line);
    if (this.row) {
      if (tag !== 'status') return;
      this.set('status@code', attribute(attributes, 'code'));
      this.set('status@time', attribute(attributes, 'time'));
    } else if (tag === 'flights') {
      this.hasFlightList = true;
      this.head.timestamp = attribute(attributes, this.head.feed === 'status' ? 'lastupdate' : 'time');
    } else if (tag === 'flight') {
      this.row = new Array(this.columns.size).fill(null);
      this.rowDepth = depth;
      this.rowLine = line;
      this.set('airport@name', this.head.airport);
      this.set('flight@id', attribute(attributes, 'id'));
      this.set('flight@uniqueid', attribute(attributes, 'uniqueid'));
    }
  }

  close(name: string, text: string, depth: number): void {
    if (!this.row) return;
    if (depth === this.rowDepth + 1) this.set(name, text.trim() || null);
    if (depth > this.rowDepth) return;
    this.sink.row(this.row, this.rowLine);
    this.row = undefined;
    this.head.rows += 1;
  }

  private openRoot(tag: string, attributes: Attributes, line: number): void {
    if (tag !== 'flights' && tag !== 'airport') {
      throw badInput(
        `${this.place}:${line}: this is not one of Avinor's feeds: its root is <${tag}>, not <flights> or <airport>.`,
      );
    }
    const feed = tag === 'flights' ? 'scheduled' : 'status';
    const airport = attribute(attributes, feed === 'status' ? 'name' : 'airport');
    if (feed === 'status' && !airport)
      throw badInput(`${this.place}:${line}: <airport> has no name, so its flights have no place.`);
    Object.assign(this.head, { feed, airport, isSynthetic: attribute(attributes, 'synthetic') === 'true' });
    this.columns = new Map(FIELDS[feed].map((field, index) => [field, index]));
    this.sink.begin?.(feed);
  }

  private set(field: string, value: string | null): void {
    const column = this.columns.get(field) ?? this.columns.get(field.toLowerCase());
    if (column === undefined || !this.row) return;
    if (value && value.length > LONGEST_FIELD) {
      throw badInput(
        `${this.place}:${this.rowLine}: ${field} is longer than the limit of ${LONGEST_FIELD} characters.`,
      );
    }
    this.row[column] = value;
  }
}

/** Streams one response of either feed into `sink`. */
export async function readResponse(
  place: string,
  bytes: AsyncIterable<Uint8Array>,
  sink: RowSink,
): Promise<ResponseHead> {
  const reader = new ResponseReader(place, sink);
  await parseXml(place, bytes, reader);
  if (!reader.hasFlightList) throw badInput(`${place}: this is not one of Avinor's feeds: it has no <flights>.`);
  return reader.head;
}
