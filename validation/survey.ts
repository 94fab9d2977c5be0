// Takes note of what kind of delivery is being validated, and of its last date. The report uses these to suggest a
// better profile, and to say when the timetable ends. Neither bears on the verdict.
import { flagOf } from '../formats/netex/values.js';
import type { ProfileName } from '../settings/definitions.js';
import type { DeliveryFile, Id } from './reading/delivery.js';
import type { Element } from './reading/element.js';
import { type RowReader, rowsOfKind } from './reading/handover.js';
import { perFile } from './reading/memory.js';
import type { Watch } from './reading/steps.js';

/** A profile that suits the delivery better than the one that was used. */
export interface OtherKind {
  profile: ProfileName | null;
  message: string;
}

/** The later of a date, and the date that a text starts with. The result is a copy, which may be kept. */
function later(date: string, text = ''): string {
  const other = text.trim();
  return /^\d{4}-/.test(other) && other > date ? structuredClone(other.slice(0, 10)) : date;
}

/** Elements that are common in other countries' timetables, and that the Nordic profile does not use. */
const NOT_NORDIC = ['GeneralFrame', 'Call', 'TimeDemandType', 'UicOperatingPeriod', 'ServicePattern'];

/** What the user may want in place of the suggested profile, which checks less. */
const OTHER_WAYS = {
  epip: ", or --profile epip if you have EPIP's schema (the setting epipXsd)",
  quays: '. To deliver it to Entur, put the stops at national quays instead (in a run, the setting quays)',
};

const ENDLESS = '9999-12-31';

/** For each kind of delivery, the elements that suggest it less those that suggest otherwise. */
const noSigns = (): Record<'nordic' | 'epip' | 'swedish' | 'finnish' | 'flexible' | 'ownQuays', number> => ({
  nordic: 0,
  epip: 0,
  swedish: 0,
  finnish: 0,
  flexible: 0,
  ownQuays: 0,
});

type Sign = keyof ReturnType<typeof noSigns>;

/** What is noted of one file, or of all. */
class Notes {
  ids = 0;
  readonly signs = noSigns();
  /** The last date of each period and operating day. A period that ends on an operating day has its id. */
  readonly ends = new Map<Id, string | Id>();
  /** The periods and operating days that some journey or day type runs in. */
  readonly used = new Set<Id>();
  calendarEnd = '';
  validityEnd = '';

  /** Counts one element for a kind of delivery if it shows that kind's sign, and against it if not. */
  vote(sign: Sign, isShown?: boolean): void {
    this.signs[sign] += isShown ? 1 : -1;
  }
}

const notesOn = perFile(() => new Notes());

/** What to note of the elements at each path. */
const TAKES: Record<string, (notes: Notes, node: Element) => unknown> = {
  '@id': (notes) => notes.ids++,
  '/PublicationDelivery': (notes, { attributes }) => notes.vote('nordic', /NO-NeTEx/i.test(attributes.version ?? '')),
  '//CompositeFrame': (notes, node) => notes.vote('epip', node.ref('TypeOfFrameRef')?.includes('EU_PI_')),
  '//DefaultLocale/TimeZone': (notes, { text }) => {
    notes.vote('swedish', text === 'Europe/Stockholm');
    notes.vote('finnish', text === 'Europe/Helsinki');
  },
  '//lines/Line': (notes) => notes.vote('flexible', false),
  '//FlexibleLine/FlexibleLineType': (notes, { text }) => notes.vote('flexible', text !== 'fixed'),
  '//PassengerStopAssignment/QuayRef': (notes, { attributes }) =>
    notes.vote('ownQuays', !attributes.ref?.startsWith('NSR:')),
  '//DayTypeAssignment': (notes, node) => {
    if (flagOf(node, 'isAvailable') === false) return;
    notes.calendarEnd = later(notes.calendarEnd, node.value('Date'));
    for (const { target } of node.children) notes.used.add(target);
  },
  '//DatedServiceJourney/OperatingDayRef': ({ used }, { target }) => used.add(target),
  '//OperatingDay': ({ ends }, node) => ends.set(node.id, later('', node.value('CalendarDate'))),
  '//OperatingPeriod|UicOperatingPeriod': ({ ends }, node) =>
    ends.set(node.id, node.targetOf('ToOperatingDayRef') || later('', node.value('ToDate') ?? ENDLESS)),
  '//AvailabilityCondition|ValidBetween': (notes, node) => {
    notes.validityEnd = later(notes.validityEnd, node.value('ToDate') ?? ENDLESS);
  },
};

/** These are not among the memories' watches, since a profile without rules needs them too. */
export const SURVEY_WATCHES: Watch[] = Object.entries(TAKES).map(([at, take]) => ({
  at,
  take: (node) => void take(notesOn(node.file), node),
}));

/** The kind of row that has the notes on a file. */
export const SURVEYED = 'surveyed';

type Totals = Pick<Notes, 'ids' | 'signs' | 'calendarEnd' | 'validityEnd'> & { names: string[] };

/** `names` are element names that occur, in this file or another. */
export function handOverSurvey(file: DeliveryFile, names: string[]): void {
  const { ids, signs, ends, used, calendarEnd, validityEnd } = notesOn(file);
  const totals: Totals = { ids, signs, calendarEnd, validityEnd, names };
  const row = rowsOfKind(SURVEYED)(file).value(totals).number(used.size);
  for (const id of used) row.id(id);
  row.number(ends.size);
  for (const [id, end] of ends) {
    if (typeof end === 'number') row.id(id).id(end);
    else row.id(id).id(0).value(end);
  }
}

/** Adds up the notes on all the files. */
export class Survey extends Notes {
  /** The element names that occur. */
  private readonly names = new Set<string>();

  readonly takeRow = (row: RowReader): void => {
    const { ids, signs, calendarEnd, validityEnd, names } = row.value<Totals>();
    this.ids += ids;
    for (const sign of Object.keys(signs) as Sign[]) this.signs[sign] += signs[sign];
    this.calendarEnd = later(this.calendarEnd, calendarEnd);
    this.validityEnd = later(this.validityEnd, validityEnd);
    for (const name of names) this.names.add(name);
    for (let count = row.number(); count > 0; count--) this.used.add(row.id());
    for (let count = row.number(); count > 0; count--) this.ends.set(row.id(), row.id() || row.value<string>());
  };

  /** No journey runs after this date, by the calendars or else by the validity. Null if nothing says so. */
  get lastDate(): string | null {
    const ends = [...this.used].map((id) => this.ends.get(id));
    const dates = ends.map((end) => String((typeof end === 'number' ? this.ends.get(end) : end) ?? ''));
    const date = dates.reduce((last, each) => later(last, each), this.calendarEnd) || this.validityEnd;
    return date && date !== ENDLESS && this.hasJourneys ? date : null;
  }

  private get hasJourneys(): boolean {
    return this.names.has('ServiceJourney') || this.names.has('TemplateServiceJourney');
  }

  /** The profile that suits the delivery, and why, if anything suggests one. Further advice may follow. */
  private kindUnder(profile: ProfileName, malformedIds: number): [ProfileName, string, string?] | undefined {
    const { names, signs, hasJourneys } = this;
    if (names.has('Siri') && !names.has('PublicationDelivery')) return ['siri', 'It is SIRI'];
    if (signs.epip > 0)
      return profile === 'epip'
        ? undefined
        : ['general', 'Its frames are those of the European profile, EPIP', OTHER_WAYS.epip];
    if (profile === 'epip') return signs.nordic > 0 ? ['entur', 'It declares the Nordic profile'] : undefined;
    if (malformedIds > this.ids / 2 && this.ids > 0)
      return ['general', 'Most of its ids are not of the Nordic form, ABC:Type:value'];
    const foreign = signs.nordic > 0 ? undefined : NOT_NORDIC.find((name) => names.has(name));
    if (foreign) return ['general', `It does not declare the Nordic profile, which has no ${foreign}`];
    if (names.has('StopPlace') && !hasJourneys && !names.has('ScheduledStopPoint'))
      return ['entur-stops', 'It has stop places and no timetable'];
    if (profile === 'entur-stops' && hasJourneys) return ['entur', 'It is a timetable'];
    if (profile === 'entur' && signs.flexible > 0) return ['entur-flexible', 'It has flexible lines'];
    if (!profile.startsWith('entur') || signs.ownQuays <= 0 || !names.has('Quay')) return undefined;
    if (signs.finnish > 0) return ['finland', 'It is Finnish, and has its own stops'];
    return signs.swedish > 0
      ? ['sweden', 'It is Swedish, and has its own stops']
      : ['nordic', "It has its own stops, not those of Norway's register", OTHER_WAYS.quays];
  }

  otherKind(used: ProfileName, malformedIds: number): OtherKind | null {
    if (used === 'schema' || used === 'general' || used === 'siri') return null;
    const [profile = used, why, otherWay = ''] = this.kindUnder(used, malformedIds) ?? [];
    if (profile === used) return null;
    const problem = `The profile ${used} does not seem to suit this delivery.`;
    return { profile, message: `${problem} ${why}. Try --profile ${profile}${otherWay}.` };
  }
}
