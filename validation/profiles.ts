// The profiles that a delivery can be validated under. Each is a set of rules, and a way to read the delivery.
// Most are Entur's rules for a timetable, with some changes.
// Entur runs Norway's national journey planner, and validates each delivery that it takes in. A semantic check is one
// that Entur runs after those on structure and ids, such as on speeds. `disregards` names elements that no rule sees.
import type { ProfileName } from '../settings/definitions.js';
import type { Reading } from './reading/delivery.js';
import { ARCHIVE, type ArchiveRule, NOT_A_DELIVERY } from './rules/archive.js';
import { BOOKING } from './rules/booking.js';
import { CALENDARS } from './rules/calendars.js';
import { DATED_JOURNEYS } from './rules/dated-journeys.js';
import { EPIP } from './rules/epip.js';
import { FLEXIBLE, LINE_10 } from './rules/flexible.js';
import { FRAMES, SWEDISH_FRAMES } from './rules/frames.js';
import { GENERAL } from './rules/general/general.js';
import { GEOGRAPHY } from './rules/geography.js';
import { LINK_GEOMETRY } from './rules/geometry.js';
import { IDS, ofOtherCodespaces } from './rules/ids.js';
import { INTERCHANGES } from './rules/interchanges.js';
import { BLOCKS, DEAD_RUNS, JOURNEYS } from './rules/journeys.js';
import { LINES, ROUTES } from './rules/lines.js';
import { NETWORK } from './rules/network.js';
import { NOTICES } from './rules/notices.js';
import { ORGANISATIONS } from './rules/organisations.js';
import { PASSING_TIMES, TIME_ORDER } from './rules/passing-times.js';
import { PATTERN_STOPS, PATTERNS } from './rules/patterns.js';
import { REFERENCES } from './rules/references.js';
import type { Rule, RuleText } from './rules/rule.js';
import { SCHEMA_ERROR, SCHEMA_WARNING } from './rules/schema.js';
import {
  missingLine,
  STOP_OUTSIDE_PATTERN,
  SYSTEM_ERROR,
  strayStops,
  systemError,
  waitsInMonths,
} from './rules/system-error.js';

/** Rules by the heading that they have in the docs and in JUnit reports. Archive and schema rules have no `find`. */
type Subjects = Record<string, (RuleText & Partial<Rule>)[]>;

export interface Profile extends Reading {
  subjects: Subjects;
}

const SCHEMA = [SCHEMA_ERROR, SCHEMA_WARNING];

const TIMETABLE: Subjects = {
  Archive: ARCHIVE,
  Schema: SCHEMA,
  Ids: IDS,
  References: REFERENCES,
  Frames: FRAMES,
  Organisations: ORGANISATIONS,
  'Network and stops': NETWORK,
  Lines: LINES,
  Routes: ROUTES,
  Patterns: [...PATTERNS, ...PATTERN_STOPS],
  Calendars: CALENDARS,
  Journeys: JOURNEYS,
  'Dated journeys': DATED_JOURNEYS,
  'Dead runs and blocks': [...DEAD_RUNS, ...BLOCKS],
  'Passing times': [...PASSING_TIMES, ...TIME_ORDER],
  Interchanges: INTERCHANGES,
  Notices: NOTICES,
  'Flexible transport': BOOKING,
  'Distance, speed and mode': [...GEOGRAPHY, ...LINK_GEOMETRY],
};

/** How a profile differs from TIMETABLE. */
interface Changes {
  keeps?(rule: Subjects[string][number]): boolean;
  /** The codes of the rules that it does not have. */
  drops?: RegExp;
  /** The codes that are only warnings. */
  warns?: RegExp;
  /** More rules. One that has the code of a usual rule takes its place. */
  adds?: Subjects;
}

function timetableWith({ keeps = () => true, drops, warns, adds = {} }: Changes): Subjects {
  const added = new Set(Object.values(adds).flatMap((rules) => rules.map(({ code }) => code)));
  const subjects = Object.keys({ ...TIMETABLE, ...adds }).map((subject): [string, Subjects[string]] => {
    const kept = (TIMETABLE[subject] ?? []).filter(
      (rule) => keeps(rule) && !drops?.test(rule.code) && !added.has(rule.code),
    );
    const rules = kept.map((rule) => (warns?.test(rule.code) ? { ...rule, severity: 'warning' as const } : rule));
    return [subject, [...rules, ...(adds[subject] ?? [])]];
  });
  return Object.fromEntries(subjects.filter(([, rules]) => rules.length > 0));
}

const FAILURES = "Input that Entur's validator fails on";
const AS_ENTUR = { isEntur: true, disregards: [], takesSharedFilesInTurn: true };

/** Entur's profiles for flexible transport, which skip most semantic checks. */
const flexible = (...more: Rule[]): Profile => ({
  ...AS_ENTUR,
  subjects: timetableWith({
    keeps: ({ code, isSemanticCheck }) => !isSemanticCheck || /^(INVALID_TRANSPORT|TIMETABLED)_/.test(code),
    warns: /^TIMETABLED_/,
    adds: {
      // Here NETEX_ID_4 skips operators, since NETEX_ID_4W only warns of those.
      Ids: IDS.filter(({ code }) => code === 'NETEX_ID_4').map((rule) => ({
        ...rule,
        find: ofOtherCodespaces('others'),
      })),
      'Flexible transport': [...FLEXIBLE, ...more],
      [FAILURES]: [systemError(strayStops, waitsInMonths)],
    },
  }),
});

export const PROFILES: Record<ProfileName, Profile> = {
  entur: { ...AS_ENTUR, disregards: ['SiteFrame'], subjects: timetableWith({ adds: { [FAILURES]: [SYSTEM_ERROR] } }) },
  'entur-flexible': flexible(),
  'entur-flexible-import': flexible(LINE_10),
  'entur-stops': {
    ...AS_ENTUR,
    subjects: {
      Archive: ARCHIVE,
      Schema: SCHEMA,
      Ids: IDS.filter(({ code }) => code.startsWith('NETEX_ID')),
      References: REFERENCES,
    },
  },
  sweden: {
    isEntur: true,
    disregards: ['navigationPaths', 'equipments'],
    mayDangle: { LineRef: 'GroupOfLines', OrganisationRef: 'StopPlace' },
    subjects: timetableWith({
      keeps: ({ isSemanticCheck }) => !isSemanticCheck,
      drops:
        /^(NSR_CODESPACE|AUTHORITY_REF.*|PASSENGER_STOP_ASSIGNMENT_3|COMPOSITE_FRAME_1|VALIDITY_CONDITIONS_IN_COMMON_FILE_1)$/,
      warns: /^AUTHORITY_[45]$/,
      adds: { Frames: SWEDISH_FRAMES, [FAILURES]: [systemError(waitsInMonths)] },
    }),
  },
  finland: {
    ...AS_ENTUR,
    ownStops: 'file',
    subjects: timetableWith({
      // Entur leaves out the names of lines, and most checks that compare an interchange with its two journeys.
      keeps: ({ code }) => !/^(DUPLICATE_LINE_NAME|RULE_\w+|INTERCHANGE_(ALIGHTING|BOARDING)_\w+)$/.test(code),
      drops: /^(NSR_CODESPACE|AUTHORITY_REF.*|PASSENGER_STOP_ASSIGNMENT_3)$/,
      adds: { [FAILURES]: [systemError(missingLine, strayStops, waitsInMonths)] },
    }),
  },
  nordic: {
    isEntur: false,
    disregards: [],
    ownStops: 'delivery',
    subjects: timetableWith({
      drops: /^(NETEX_ID_4|(NSR_)?CODESPACE|AUTHORITY_REF.*|\w+_SPEED)$/,
      // A source need not give an authority's web address, and no traveller is misled without it.
      warns: /^AUTHORITY_[45]$/,
      adds: { 'Passing times': [STOP_OUTSIDE_PATTERN] },
    }),
  },
  epip: {
    isEntur: false,
    disregards: [],
    subjects: {
      Archive: [NOT_A_DELIVERY],
      Schema: SCHEMA,
      EPIP,
      'Passing times': TIME_ORDER,
    },
  },
  general: {
    isEntur: false,
    isWhole: true,
    // A request names what was asked for, which need not be there. Extensions may hold anything.
    disregards: ['PublicationRequest', 'Extensions'],
    subjects: { Archive: [NOT_A_DELIVERY], Schema: SCHEMA, ...GENERAL },
  },
  schema: { isEntur: false, disregards: [], subjects: { Schema: SCHEMA } },
  siri: { isEntur: false, disregards: [], subjects: { Schema: SCHEMA } },
};

export const rulesOf = (name: ProfileName): Subjects[string] => Object.values(PROFILES[name].subjects).flat();

export const archiveRulesOf = (name: ProfileName): ArchiveRule[] => PROFILES[name].subjects.Archive ?? [];

export const hasRule = (name: ProfileName, wanted: string): boolean =>
  rulesOf(name).some(({ code }) => code === wanted);
