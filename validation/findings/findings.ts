// Collects the findings of a validation. There may be millions, so all are counted and only the first are kept.
import type { Spot } from '../reading/delivery.js';
import type { RowReader } from '../reading/handover.js';
import type { RowWriter } from '../reading/row-writer.js';
import type { RuleText } from '../rules/rule.js';
import { isError } from '../severity.js';
import type { AcceptedFindings } from './accepted.js';
import type { Finding } from './finding.js';

export const KEPT_PER_RULE = 100;
const QUOTED_PER_WARNING = 10;
const LONGEST_TEXT = 1000;

function kindOf({ accepted, isNew }: Finding): 'accepted' | 'new' | 'other' {
  if (accepted !== undefined) return 'accepted';
  return isNew ? 'new' : 'other';
}

/** What is kept of one rule's findings. */
export class Tally {
  count = 0;
  accepted = 0;
  new = 0;
  /** Why the findings are to be expected, if all of them are. */
  expected?: string;
  /** The first findings of each kind: those that are accepted, those that are new, and the rest. */
  readonly kept: Finding[] = [];
  /** The first messages, each with its first finding. */
  readonly messages = new Map<string, { count: number; first: Finding }>();
  readonly files = new Map<string, number>();
  private readonly countOfKind = { accepted: 0, new: 0, other: 0 };

  add(finding: Finding): void {
    const { message, file, accepted, isNew } = finding;
    if (this.count === 0 || !finding.expected) this.expected = finding.expected;
    this.count += 1;
    if (accepted !== undefined) this.accepted += 1;
    if (isNew) this.new += 1;
    if (file !== null) this.files.set(file, (this.files.get(file) ?? 0) + 1);
    const isKept = this.countOfKind[kindOf(finding)]++ < KEPT_PER_RULE;
    const group = this.messages.get(message);
    const startsGroup = !group && this.messages.size < KEPT_PER_RULE;
    if (group) group.count += 1;
    if (!isKept && !startsGroup) return;
    // A copy, since a slice of a parsed file keeps much of it in memory.
    const copy = structuredClone(finding);
    if (isKept) this.kept.push(copy);
    if (startsGroup) this.messages.set(copy.message, { count: 1, first: copy });
  }
}

export interface FindingOptions {
  accepted?: AcceptedFindings;
  /** Tells whether an earlier report had a finding. */
  baseline?: { take(finding: Finding, fault: string): boolean };
  /** Is given every finding. */
  onFinding?(finding: Finding): void;
}

function findingOf(rule: RuleText, spot?: Spot, message = rule.fault): Finding {
  const finding: Finding = {
    code: rule.code,
    severity: rule.severity,
    file: spot?.file.name ?? null,
    line: spot?.line ?? null,
    column: spot?.column ?? null,
    objectId: spot?.objectId ? spot.file.textOf(spot.objectId).slice(0, LONGEST_TEXT) : null,
    message: message.slice(0, LONGEST_TEXT),
  };
  const expected = spot && rule.expected?.(spot);
  if (expected) finding.expected = expected;
  return finding;
}

/** The kind of row that has a finding. */
export const FINDING = 'finding';

/** `isUnread` says that the finding kept a file from being read. Such a finding cannot be accepted. */
export function handOverFinding(
  rows: RowWriter,
  rule: RuleText,
  spot: Spot,
  message?: string,
  isUnread = spot.file.isUnreadable,
): void {
  rows
    .start(FINDING, spot.file)
    .value(findingOf(rule, spot, message))
    .number(Number(isUnread));
}

/** Counts every finding, and keeps the first of each rule. */
export class Findings {
  readonly tallies = new Map<RuleText, Tally>();
  private readonly rules: Map<string, RuleText>;

  constructor(
    rules: RuleText[],
    private readonly options: FindingOptions,
  ) {
    this.rules = new Map(rules.map((rule) => [rule.code, rule]));
  }

  /** Adds a finding that the main thread has made. */
  add(rule: RuleText, spot?: Spot, message?: string, isUnread = spot?.file.isUnreadable): void {
    this.count(rule, findingOf(rule, spot, message), isUnread);
  }

  readonly takeRow = (row: RowReader): void => {
    const finding = row.value<Finding>();
    this.count(this.rules.get(finding.code) as RuleText, finding, row.number() === 1);
  };

  private count(rule: RuleText, finding: Finding, isUnread?: boolean): void {
    const { accepted, baseline, onFinding } = this.options;
    const reason = accepted?.reasonFor(finding, isUnread);
    if (reason !== undefined) finding.accepted = reason;
    if (baseline) finding.isNew = !baseline.take(finding, rule.fault);
    onFinding?.(finding);
    if (!this.tallies.has(rule)) this.tallies.set(rule, new Tally());
    this.tallies.get(rule)?.add(finding);
  }

  countOf(wanted: string): number {
    return [...this.tallies].find(([{ code }]) => code === wanted)?.[1].count ?? 0;
  }

  /**
   * The findings that the HTML report shows with their XML: the kept errors, the new findings, and the first others.
   */
  get quoted(): Finding[] {
    return [...this.tallies].flatMap(([{ severity }, { kept, messages }]) => {
      const all = [...new Set([...kept, ...[...messages.values()].map(({ first }) => first)])];
      return all.filter((finding, index) => isError(severity) || finding.isNew || index < QUOTED_PER_WARNING);
    });
  }
}
