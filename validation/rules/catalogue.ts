import type { SchemaKind } from '../report.js';
import { ARCHIVE } from './archive.js';
import { CALENDARS } from './calendars.js';
import { DATED_JOURNEYS } from './dated-journeys.js';
import { EPIP } from './epip.js';
import { FRAMES } from './frames.js';
import { GEOGRAPHY } from './geography.js';
import { IDS } from './ids.js';
import { JOURNEYS } from './journeys.js';
import { LINES, ROUTES } from './lines.js';
import { NETWORK } from './network.js';
import { NOTICES } from './notices.js';
import { ORGANISATIONS } from './organisations.js';
import { PASSING_TIMES } from './passing-times.js';
import { PATTERNS } from './patterns.js';
import { REFERENCES } from './references.js';
import type { Rule, RuleText } from './rule.js';

export const SCHEMA_ERROR: RuleText = {
  code: 'XML_SCHEMA_ERROR',
  severity: 'critical',
  fault: 'A file is not well-formed XML, or breaks the NeTEx schema.',
  fix: 'Correct the first error in each file first, since later ones may follow from it. The order of elements matters.',
};
export const SCHEMA_WARNING: RuleText = {
  code: 'XML_SCHEMA_WARNING',
  severity: 'warning',
  fault: 'The schema validator gives a warning.',
  fix: 'See its message.',
};

const BY_SUBJECT: Record<string, Rule[]> = {
  Ids: IDS,
  References: REFERENCES,
  Frames: FRAMES,
  Organisations: ORGANISATIONS,
  'Network and stops': NETWORK,
  Lines: LINES,
  Routes: ROUTES,
  Patterns: PATTERNS,
  Calendars: CALENDARS,
  Journeys: JOURNEYS,
  'Dated journeys': DATED_JOURNEYS,
  'Passing times': PASSING_TIMES,
  Notices: NOTICES,
  'Distance, speed and mode': GEOGRAPHY,
};

const EPIP_SUBJECTS: Record<string, Rule[]> = {
  EPIP,
  'Passing times': PASSING_TIMES.filter(({ code }) => code.startsWith('TIMETABLED')),
};
const SCHEMA = [SCHEMA_ERROR, SCHEMA_WARNING];

/** The rules that go with a schema: a few for EPIP, and otherwise the Nordic ones. */
export const fileRulesOf = (schema: SchemaKind): Rule[] =>
  Object.values(schema === 'epip' ? EPIP_SUBJECTS : BY_SUBJECT).flat();

export const catalogueOf = (schema: SchemaKind): Record<string, RuleText[]> =>
  schema === 'epip'
    ? { Archive: ARCHIVE.filter(({ code }) => code === 'UNKNOWN_FILE_TYPE'), Schema: SCHEMA, ...EPIP_SUBJECTS }
    : { Archive: ARCHIVE, Schema: SCHEMA, ...BY_SUBJECT };

/** Every rule, by subject. docs/rules.md is generated from this. */
export const CATALOGUE: Record<string, RuleText[]> = { ...catalogueOf('official'), EPIP };

/** Entur's rules that are left out, with the elements that they concern. */
export const LEFT_OUT = [
  { subject: 'Flexible transport', elements: ['FlexibleLine', 'FlexibleServiceProperties', 'BookingArrangements'] },
  { subject: 'Interchanges', elements: ['ServiceJourneyInterchange'] },
  { subject: 'Blocks', elements: ['VehicleScheduleFrame'] },
  { subject: 'Dead runs', elements: ['DeadRun'] },
  { subject: 'Link geometry', elements: ['LinkSequenceProjection'] },
];
