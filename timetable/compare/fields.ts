/** What is compared of stops, lines, organisations and the whole timetable, besides their journeys. */
export type ObjectField =
  | 'name'
  | 'code'
  | 'quay'
  | 'position'
  | 'station'
  | 'station name'
  | 'mode'
  | 'submode'
  | 'colour'
  | 'text colour'
  | 'operator'
  | 'network'
  | 'authority'
  | 'legal name'
  | 'company number'
  | 'web address'
  | 'phone'
  | 'time zone'
  | 'language';

/** What is compared of a journey and of each of its calls, besides public code, stops and times. */
export type JourneyField =
  | 'line'
  | 'journey name'
  | 'route name'
  | 'direction'
  | 'mode'
  | 'submode'
  | 'operator'
  | 'first wait'
  | 'last wait'
  | 'boarding'
  | 'alighting'
  | 'request'
  | 'sign'
  | 'vias';

export type Field = ObjectField | JourneyField;
