// Takes note of what kind of delivery is being validated, and of its last date. The report uses these to suggest a
// better profile, and to say when the timetable ends. Neither bears on the verdict.
import { flagOf } from '../formats/netex/values.js';
import type { ProfileName } from '../settings/definitions.js';
import type { Id } from './reading/delivery.js';
import type { Element } from './reading/element.js';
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

export class Survey {
  /** The element names that occur. */
  readonly names = new Set<string>();
  private ids = 0;
  /** For each kind of delivery, the elements that suggest it less those that suggest otherwise. */
  private readonly signs = { nordic: 0, epip: 0, swedish: 0, finnish: 0, flexible: 0, ownQuays: 0 };
  /** The last date of each period and operating day. A period that ends on an operating day has its id. */
  private readonly ends = new Map<Id, string | Id>();
  /** The periods and operating days that some journey or day type runs in. */
  private readonly used = new Set<Id>();
  private calendarEnd = '';
  private validityEnd = '';

  /** What to note of the elements at each path. */
  private readonly takes: Record<string, (node: Element) => unknown> = {
    '@id': () => this.ids++,
    '/PublicationDelivery': ({ attributes }) => this.vote('nordic', /NO-NeTEx/i.test(attributes.version ?? '')),
    '//CompositeFrame': (node) => this.vote('epip', node.ref('TypeOfFrameRef')?.includes('EU_PI_')),
    '//DefaultLocale/TimeZone': ({ text }) => {
      this.vote('swedish', text === 'Europe/Stockholm');
      this.vote('finnish', text === 'Europe/Helsinki');
    },
    '//lines/Line': () => this.vote('flexible', false),
    '//FlexibleLine/FlexibleLineType': ({ text }) => this.vote('flexible', text !== 'fixed'),
    '//PassengerStopAssignment/QuayRef': ({ attributes }) => this.vote('ownQuays', !attributes.ref?.startsWith('NSR:')),
    '//DayTypeAssignment': (node) => {
      if (flagOf(node, 'isAvailable') === false) return;
      this.calendarEnd = later(this.calendarEnd, node.value('Date'));
      for (const { target } of node.children) this.used.add(target);
    },
    '//DatedServiceJourney/OperatingDayRef': ({ target }) => this.used.add(target),
    '//OperatingDay': (node) => this.ends.set(node.id, later('', node.value('CalendarDate'))),
    '//OperatingPeriod|UicOperatingPeriod': (node) =>
      this.ends.set(node.id, node.targetOf('ToOperatingDayRef') || later('', node.value('ToDate') ?? ENDLESS)),
    '//AvailabilityCondition|ValidBetween': (node) => {
      this.validityEnd = later(this.validityEnd, node.value('ToDate') ?? ENDLESS);
    },
  };

  readonly watches: Watch[] = Object.entries(this.takes).map(([at, take]) => ({ at, take }));

  /** Counts one element for a kind of delivery if it shows that kind's sign, and against it if not. */
  private vote(sign: keyof Survey['signs'], isShown?: boolean): void {
    this.signs[sign] += isShown ? 1 : -1;
  }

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
