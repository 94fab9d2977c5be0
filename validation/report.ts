// The report of a validation: its types, which are those of report.json, and how it is made from the findings.
import type { TestResult } from '../pipeline/data-tests.js';
import type { ProfileName } from '../settings/definitions.js';
import type { Finding } from './findings/finding.js';
import type { Findings, Tally } from './findings/findings.js';
import type { RuleText } from './rules/rule.js';
import { isError, SEVERITIES } from './severity.js';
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
  /** Why these findings are to be expected of this delivery, if they are. They then do not count as warnings. */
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
  /** The warnings that are not expected. */
  warnings: number;
  /** How many of the errors and the warnings the table of accepted findings lets pass. */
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
  /** What was checked then and not now. */
  unchecked: string[];
  /** By rule, how many of the `fixed` findings may be gone only because less was checked, and what that is. */
  doubted: Record<string, { count: number; unchecked: string[] }>;
}

/** The result of a validation, and the content of report.json. */
export interface Report extends Verdict {
  delivery: string;
  codespace: string | null;
  files: number;
  otherKind: OtherKind | null;
  /** No journey runs after this date. */
  lastDate: string | null;
  /** Remarks that have no part in the verdict. */
  notes: string[];
  /** The number of findings, by the code of their rule. */
  counts: Record<string, number>;
  /** The rules that have findings, with the gravest first. */
  rules: RuleDetails[];
  notChecked: NotChecked[];
  findings: Finding[];
  baseline?: Comparison;
  /** In a run's report, the names of any SQL files of the user's that made the delivery. */
  ownSql?: string[];
  /** In a run's report, the results of the user's tests, and of those of rutefly's own that returned rows. */
  tests?: TestResult[];
}

export const FAIL_ON = ['error', 'warning'] as const;
export type FailOn = (typeof FAIL_ON)[number];

/** The parts of a report that do not come from the findings. */
type About = Omit<Report, Exclude<keyof Verdict, 'profile' | 'schema' | 'schemas'> | 'counts' | 'rules' | 'findings'>;

const detailsOf = ({ code, severity, fault, fix }: RuleText, tally: Tally): RuleDetails => ({
  code,
  severity,
  count: tally.count,
  fault,
  fix,
  expected: tally.expected,
  accepted: tally.accepted || undefined,
  new: tally.new || undefined,
  messages: [...tally.messages.values()].sort((a, b) => b.count - a.count),
  byFile: Object.fromEntries(tally.files),
});

/** Adds up the errors and the warnings, or those of them that are accepted. Expected findings do not count. */
function totalsOf(rules: RaisedRule[], field: 'count' | 'accepted'): Verdict['accepted'] {
  const totals = { errors: 0, warnings: 0 };
  for (const rule of rules) {
    if (rule.expected) continue;
    if (isError(rule.severity)) totals.errors += rule[field] ?? 0;
    if (rule.severity === 'warning') totals.warnings += rule[field] ?? 0;
  }
  return totals;
}

export function reportOf(findings: Findings, about: About, failOn: FailOn = 'error'): Report {
  // Rules are in order of severity and then of code, and those that are expected come last.
  const rank = ({ severity, code, expected }: RaisedRule): string =>
    `${expected ? 9 : SEVERITIES.indexOf(severity)} ${code}`;
  const raised = [...findings.tallies]
    .map(([rule, tally]) => ({ rule: detailsOf(rule, tally), kept: tally.kept }))
    .sort((a, b) => (rank(a.rule) < rank(b.rule) ? -1 : 1));
  const rules = raised.map(({ rule }) => rule);
  const { errors, warnings } = totalsOf(rules, 'count');
  const accepted = totalsOf(rules, 'accepted');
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
