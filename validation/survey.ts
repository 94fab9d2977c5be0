import { flagOf } from '../formats/netex/values.js';
import type { ProfileName } from '../settings/definitions.js';
import type { Element } from './reading/element.js';
import type { Watch } from './reading/steps.js';

/** A profile that suits the delivery better than the one that was used. */
export interface OtherKind {
  profile: ProfileName | null;
  message: string;
}

const later = (a: string, b = ''): string =>
  /^\d{4}-/.test(b.trim()) && b.trim() > a ? structuredClone(b.trim().slice(0, 10)) : a;
const ENDLESS = '9999-12-31';

/** What kind of delivery it is, and how long it lasts. None of this bears on the verdict. */
export class Survey {
  /** The element names that occur. */
  readonly names = new Set<string>();
  private ids = 0;
  private readonly signs = new Set<'nordic' | 'epip' | 'swedish' | 'flexible' | 'own quays'>();
  private calendarEnd = '';
  private validityEnd = '';

  private readonly takes: Record<string, (node: Element) => unknown> = {
    '@id': () => this.ids++,
    '/PublicationDelivery': ({ attributes }) => /NO-NeTEx/i.test(attributes.version ?? '') && this.signs.add('nordic'),
    '*/TypeOfFrameRef': ({ attributes }) => attributes.ref?.includes('EU_PI_') && this.signs.add('epip'),
    '//DefaultLocale/TimeZone': ({ text }) => text === 'Europe/Stockholm' && this.signs.add('swedish'),
    '//FlexibleLine/FlexibleLineType': ({ text }) => text !== 'fixed' && this.signs.add('flexible'),
    '//PassengerStopAssignment/QuayRef': ({ attributes }) =>
      attributes.ref?.startsWith('NSR:') || this.signs.add('own quays'),
    '//DayTypeAssignment': (node) => flagOf(node, 'isAvailable') === false || this.runsUntil(node.value('Date')),
    '//OperatingDay': (node) => this.runsUntil(node.value('CalendarDate')),
    '//OperatingPeriod|UicOperatingPeriod': (node) =>
      node.child('ToOperatingDayRef') || this.runsUntil(node.value('ToDate') ?? ENDLESS),
    '//AvailabilityCondition|ValidBetween': (node) => {
      this.validityEnd = later(this.validityEnd, node.value('ToDate') ?? ENDLESS);
    },
  };

  readonly watches: Watch[] = Object.entries(this.takes).map(([at, take]) => ({ at, take }));

  private runsUntil(date?: string): void {
    this.calendarEnd = later(this.calendarEnd, date);
  }

  /** No journey runs after this date, by the calendars or else by the validity. Null if nothing says so. */
  get lastDate(): string | null {
    const date = this.calendarEnd || this.validityEnd;
    return date && date !== ENDLESS && this.hasJourneys ? date : null;
  }

  private get hasJourneys(): boolean {
    return this.names.has('ServiceJourney') || this.names.has('TemplateServiceJourney');
  }

  private kindUnder(profile: ProfileName, malformedIds: number): [ProfileName, string] | undefined {
    const { names, signs, hasJourneys } = this;
    if (signs.has('epip')) return ['epip', 'Its frames are those of the European profile'];
    if (profile === 'epip') return signs.has('nordic') ? ['entur', 'It declares the Nordic profile'] : undefined;
    if (malformedIds > this.ids / 2 && this.ids > 0)
      return ['schema', 'Most of its ids are not of the Nordic form, ABC:Type:value'];
    if (names.has('StopPlace') && !hasJourneys && !names.has('ScheduledStopPoint'))
      return ['entur-stops', 'It has stop places and no timetable'];
    if (profile === 'entur-stops' && hasJourneys) return ['entur', 'It is a timetable'];
    if (profile === 'entur' && signs.has('flexible')) return ['entur-flexible', 'It has flexible lines'];
    if (!profile.startsWith('entur') || !signs.has('own quays') || !names.has('Quay')) return undefined;
    return signs.has('swedish')
      ? ['sweden', 'It is Swedish, and has its own stops']
      : ['nordic', "It has its own stops, not those of Norway's register"];
  }

  otherKind(used: ProfileName, malformedIds: number): OtherKind | null {
    const [profile = used, why] = (used !== 'schema' && this.kindUnder(used, malformedIds)) || [];
    return profile === used
      ? null
      : {
          profile,
          message: `This delivery is of another kind than the profile ${used} is for. ${why}. Try --profile ${profile}.`,
        };
  }
}
