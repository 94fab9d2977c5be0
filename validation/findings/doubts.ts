// Tells which findings of a baseline may be gone only because less was checked now. A gap is an entry of a report's
// "Not checked" section, and most gaps have a bearing on a few rules only.
import { isSharedName } from '../../formats/netex/write/file-names.js';
import type { ProfileName } from '../../settings/definitions.js';
import { PROFILES, rulesOf } from '../profiles.js';
import type { Comparison, NotChecked } from '../report.js';
import type { ArchiveRule } from '../rules/archive.js';
import type { Check, Rule } from '../rules/rule.js';
import type { Finding } from './finding.js';

/** How far a validation reached. */
export interface Reach {
  profile: ProfileName;
  /** The names of the files that could not be read to their end, and of those that were not read at all. */
  unreadable: string[];
  passedOver: string[];
  /** The ids that were taken to be in a register outside the delivery. */
  outside: ReadonlySet<string>;
}

/** Whether a gap may be the reason that a finding of this rule is gone. */
type Bearing = (finding: Finding, rule: Partial<Rule & ArchiveRule>, reach: Reach) => boolean;

const codes =
  (pattern: RegExp): Bearing =>
  ({ code }) =>
    pattern.test(code);

const hasCheck = (rule: Partial<Rule>, kind: keyof Check): boolean =>
  [rule.find ?? []].flat().some((check) => check[kind]);

/** These rules compare an element, as soon as it is read, with those of earlier files. */
const REPEATS = /^DUPLICATE_\w+$/;

/** Whether a rule looks beyond the file of its finding, into any of these. */
function needsFiles(names: string[], { code }: Finding, rule: Partial<Rule>, profile: ProfileName): boolean {
  if (names.length === 0) return false;
  const isReferredInto = PROFILES[profile].isWhole || names.some(isSharedName);
  // This rule reports after the last file, but a reference into another line file is broken whatever that file has.
  if (code === 'NETEX_ID_5') return isReferredInto;
  if (REPEATS.test(code) || hasCheck(rule, 'inDelivery')) return true;
  return (hasCheck(rule, 'inFile') || hasCheck(rule, 'inJourney')) && isReferredInto;
}

/** The id in a message of the rules on references of the profile general. */
const TARGET = /^\w+ to (.*) (?:matches nothing|finds )/s;

const OF_SCHEMA = codes(/^XML_SCHEMA_/);
export const UNREADABLE = 'The rest of unreadable files';

/** A gap that is not listed here is taken to bear on every rule. */
const BEARINGS: Record<string, Bearing> = {
  'The official XSD': OF_SCHEMA,
  'The schema version asked for': OF_SCHEMA,
  'Archive layout': (_, rule) => rule.inArchive !== undefined,
  // A file such as line.XML or line.xml.bak may be one that was read for the baseline. A README is not.
  'Other files': (_, __, { passedOver }) => passedOver.some((name) => /\.xml\b/i.test(name)),
  [UNREADABLE]: (finding, rule, { unreadable, profile }) => needsFiles(unreadable, finding, rule, profile),
  'References between files': (finding, rule, { unreadable, profile }) =>
    needsFiles(unreadable, finding, rule, profile),
  'The order of shared files': ({ code, file }) => code === 'NETEX_ID_5' && isSharedName(file ?? ''),
  'Whether quays exist': ({ code, message }) => code === 'NETEX_ID_5' && /NSR:(Quay|StopPlace):/.test(message),
  'Distances, speeds and modes at some stops': codes(/DISTANCE|SPEED|^INVALID_TRANSPORT_/),
  'References to outside registers': ({ code, message }, _, { outside }) =>
    code.startsWith('REFERENCE_') && outside.has(TARGET.exec(message)?.[1] ?? ''),
  'The dates of some journeys': codes(/^JOURNEY_(WITHOUT_DATE|DATES_IN_DOUBT)$/),
  'The stops of some journeys': codes(/^(JOURNEY_WITHOUT_TIMES|SERVICE_JOURNEY_15|STOP_OUTSIDE_PATTERN|\w+_SPEED)$/),
  'Times across time zones': codes(/^TIMETABLED_|^TIME_ORDER_|SPEED/),
  'Positions in unknown systems': codes(/POSITION|SPEED|_FAR_/),
  'Speeds at some stops': codes(/SPEED|_FAR_/),
  'The organisation register': codes(/^AUTHORITY_REF$/),
};

/** A gap is the same as before if only the number of files in it differs. */
const keyOf = ({ what, why }: NotChecked): string => what + why.replace(/\d[\d,]* files? declares?/g, '');

/** Collects the doubts about the findings that were not found again. */
export class Doubts {
  /** The gaps that the baseline did not have. */
  readonly unchecked: string[];
  readonly doubted: Comparison['doubted'] = {};
  private readonly rules: Map<string, Partial<Rule & ArchiveRule>>;

  constructor(
    before: NotChecked[],
    now: NotChecked[],
    private readonly reach: Reach,
  ) {
    // An unreadable file counts as less checked even if it was unreadable before, since reading may now stop earlier.
    const known = before.filter(({ what }) => what !== UNREADABLE).map(keyOf);
    this.unchecked = now.filter((gap) => !known.includes(keyOf(gap))).map(({ what }) => what);
    this.rules = new Map(rulesOf(reach.profile).map((rule) => [rule.code, rule]));
  }

  consider(finding: Finding): void {
    const rule = this.rules.get(finding.code) ?? {};
    const gaps = this.unchecked.filter((what) => BEARINGS[what]?.(finding, rule, this.reach) ?? true);
    if (gaps.length === 0) return;
    const { count = 0, unchecked = [] } = this.doubted[finding.code] ?? {};
    this.doubted[finding.code] = { count: count + 1, unchecked: [...new Set([...unchecked, ...gaps])] };
  }
}
