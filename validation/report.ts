import type { ProfileName } from '../settings/definitions.js';
import type { Finding } from './findings/finding.js';
import type { Findings, Tally } from './findings/findings.js';
import type { Delivery } from './reading/delivery.js';
import type { RuleText } from './rules/rule.js';
import { isError, SEVERITIES, type Severity } from './severity.js';
import type { OtherKind } from './survey.js';

export type SchemaKind = 'official' | 'contract' | 'epip' | 'none';

export interface SchemaUsed {
  name: string;
  version: string | null;
  /** How many files were held to it. */
  files: number;
}

export interface NotChecked {
  what: string;
  why: string;
  /** Always true. */
  applies: boolean;
}

export interface RaisedRule extends Omit<RuleText, 'expected'> {
  count: number;
  /** Why this is right for the delivery at hand. */
  expected?: string;
  /** How many of the findings are accepted, and how many the baseline lacks. Left out where none is. */
  accepted?: number;
  new?: number;
}

export interface RuleDetails extends RaisedRule {
  /** The first messages, commonest first, each with the first finding that had it. */
  messages: { count: number; first: Finding }[];
  /** The number of findings in each file. */
  byFile: Record<string, number>;
}

export interface Verdict {
  profile: ProfileName;
  /** No error was found, and a schema was among the checks. */
  valid: boolean;
  /** The same, but accepted errors are let through, and `failOn` may count warnings too. */
  passed: boolean;
  failOn: FailOn;
  schema: SchemaKind;
  schemas: SchemaUsed[];
  errors: number;
  /** Those that are not expected. */
  warnings: number;
  /** How many of each are accepted. */
  accepted: { errors: number; warnings: number };
}

/** How a report differs from an earlier one. */
export interface Comparison {
  delivery: string;
  new: number;
  /** The earlier findings that were not found again. */
  fixed: number;
  fixedCounts: Record<string, number>;
  fixedFindings: Finding[];
  /** What was checked then and not now. Findings may be gone for that reason alone. */
  unchecked: string[];
}

/** The result of a validation, and the content of report.json. */
export interface Report extends Verdict {
  delivery: string;
  codespace: string | null;
  files: number;
  otherKind: OtherKind | null;
  /** No journey runs after it. */
  lastDate: string | null;
  /** They have no part in the verdict. */
  notes: string[];
  counts: Record<string, number>;
  /** The gravest first. */
  rules: RuleDetails[];
  notChecked: NotChecked[];
  findings: Finding[];
  baseline?: Comparison;
  /** In a run's report, the names of any SQL files of the user's that made the delivery. */
  ownSql?: string[];
}

export const FAIL_ON = ['error', 'warning'] as const;
export type FailOn = (typeof FAIL_ON)[number];

type About = Omit<Report, Exclude<keyof Verdict, 'profile' | 'schema' | 'schemas'> | 'counts' | 'rules' | 'findings'>;

const detailsOf = ({ code, severity, fault, fix }: RuleText, tally: Tally, expected?: string): RuleDetails => ({
  code,
  severity,
  count: tally.count,
  fault,
  fix,
  expected,
  accepted: tally.accepted || undefined,
  new: tally.new || undefined,
  messages: [...tally.messages.values()].sort((a, b) => b.count - a.count),
  byFile: Object.fromEntries(tally.files),
});

export function reportOf(findings: Findings, delivery: Delivery, about: About, failOn: FailOn = 'error'): Report {
  const rank = ({ severity, code, expected }: RaisedRule): string =>
    `${expected ? 9 : SEVERITIES.indexOf(severity)} ${code}`;
  const raised = [...findings.tallies]
    .map(([rule, tally]) => ({ rule: detailsOf(rule, tally, rule.expected?.(delivery)), kept: tally.kept }))
    .sort((a, b) => (rank(a.rule) < rank(b.rule) ? -1 : 1));
  const rules = raised.map(({ rule }) => rule);
  const totals = (field: 'count' | 'accepted'): Verdict['accepted'] => {
    const total = (counts: (severity: Severity) => boolean): number =>
      rules.reduce((sum, rule) => (counts(rule.severity) && !rule.expected ? sum + (rule[field] ?? 0) : sum), 0);
    return { errors: total(isError), warnings: total((severity) => severity === 'warning') };
  };
  const [{ errors, warnings }, accepted] = [totals('count'), totals('accepted')];
  const isChecked = about.schema !== 'none';
  return {
    valid: isChecked && errors === 0,
    passed: isChecked && errors === accepted.errors && (failOn === 'error' || warnings === accepted.warnings),
    failOn,
    errors,
    warnings,
    accepted,
    counts: Object.fromEntries(rules.map(({ code, count }) => [code, count])),
    ...about,
    rules,
    findings: raised.flatMap(({ kept }) => kept),
  };
}
