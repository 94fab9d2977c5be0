// The result of validating many deliveries: its types, which are those of index.json, and how it is made.
import type { ExitStatus, Failure } from '../../base/failure.js';
import { groupBy } from '../../base/grouping.js';
import { UNREADABLE } from '../findings/doubts.js';
import { exitStatusOf } from '../report/verdict.js';
import type { Comparison, RaisedRule, Report, Verdict } from '../report.js';
import { SEVERITIES, type Severity } from '../severity.js';
import type { Named } from './names.js';

export const INDEX_FORMAT = 1;

/** How much of a delivery could be read as NeTEx, least first. */
export const READ = ['nothing', 'part', 'all'] as const;

/** `mixed` means that findings have come or gone, and yet the delivery cannot be called better or worse. */
export const CHANGES = ['worse', 'better', 'mixed', 'same', 'new', 'uncompared'] as const;
export type Change = (typeof CHANGES)[number];

/** A report without its findings. */
export interface ReportSummary
  extends Verdict,
    Pick<Report, 'codespace' | 'files' | 'otherKind' | 'lastDate' | 'notes' | 'notChecked'> {
  rules: Pick<RaisedRule, 'code' | 'severity' | 'count' | 'expected' | 'accepted' | 'new'>[];
}

/** How a delivery stands against the baseline. The counts are there if both could be validated. */
export interface Standing extends Partial<Pick<Comparison, 'new' | 'fixed' | 'doubted'>> {
  change: Change;
  /** The name that it had in the baseline. */
  name?: string;
  /** Why it is `uncompared`, or is better or worse for another reason than its findings. */
  why?: string;
}

export interface DeliveryResult extends Named {
  /** The status that a command with only this delivery would have. */
  exitStatus: 0 | ExitStatus;
  read: (typeof READ)[number];
  /** Why it could not be validated. It then has no `validation`. */
  error?: string;
  validation?: ReportSummary;
  /** The folder with its reports, below that of the index. */
  report?: string;
  baseline?: Standing;
}

/** A rule that has findings, with the numbers of deliveries and of findings. Expected findings are left out. */
export interface RuleTotal {
  code: string;
  severity: Severity;
  fault: string;
  fix: string;
  deliveries: number;
  findings: number;
}

export interface ManyReport {
  format: number;
  /** When the command began. */
  checkedAt: string;
  /** Every delivery passed. */
  passed: boolean;
  /** The worst of the deliveries' statuses. */
  exitStatus: 0 | ExitStatus;
  counts: { deliveries: number; passed: number; failed: number; unchecked: number };
  notes: string[];
  /** When the baseline was made, how many deliveries have each change, and which of its own were not given now. */
  baseline?: { checkedAt: string; counts: Record<Change, number>; missing: string[] };
  /** The gravest come first, and then the rules that the most deliveries break. */
  rules: RuleTotal[];
  /** The worst comes first. */
  deliveries: DeliveryResult[];
}

function readOf({ files, notChecked }: Report): DeliveryResult['read'] {
  if (files === 0) return 'nothing';
  return notChecked.some(({ what }) => what === UNREADABLE) ? 'part' : 'all';
}

export function resultOf(delivery: Named, report: Report): DeliveryResult {
  const { delivery: _, counts: __, findings: ___, baseline: ____, rules, ...rest } = report;
  const summary = { ...rest, rules: rules.map(({ fault: _, fix: __, messages: ___, byFile: ____, ...rule }) => rule) };
  // A copy, since a slice of a parsed file keeps much of it in memory.
  return { ...delivery, exitStatus: exitStatusOf(report), read: readOf(report), validation: structuredClone(summary) };
}

export const failedResult = (delivery: Named, { status, message }: Failure): DeliveryResult => ({
  ...delivery,
  exitStatus: status,
  read: 'nothing',
  error: message,
});

/** Compares two items by the first of their keys that differs, with the smaller first. */
function byKeys<Item>(keysOf: (item: Item) => (number | string)[]): (a: Item, b: Item) => number {
  return (a, b) => {
    const others = keysOf(b);
    for (const [index, key] of keysOf(a).entries())
      if (key !== others[index]) return key < (others[index] ?? 0) ? -1 : 1;
    return 0;
  };
}

/** A delivery that was read only in part has few errors for that very reason, so it ranks below one with many. */
const WORST_FIRST = byKeys(({ exitStatus, read, validation, name }: DeliveryResult) => [
  validation ? 1 : 0,
  exitStatus === 0 ? 1 : 0,
  READ.indexOf(read),
  -(validation?.errors ?? 0),
  -(validation?.warnings ?? 0),
  name,
]);

/** Adds up each rule's findings over the deliveries. A rule may be graver under one profile than under another. */
export class RuleTotals {
  private readonly totals = new Map<string, RuleTotal>();

  add({ rules }: Report): void {
    for (const { code, severity, fault, fix, count } of rules.filter(({ expected }) => !expected)) {
      const key = `${severity} ${code}`;
      const { deliveries = 0, findings = 0 } = this.totals.get(key) ?? {};
      this.totals.set(key, { code, severity, fault, fix, deliveries: deliveries + 1, findings: findings + count });
    }
  }

  get ranked(): RuleTotal[] {
    return [...this.totals.values()].sort(
      byKeys(({ severity, deliveries, findings, code }) => [
        SEVERITIES.indexOf(severity),
        -deliveries,
        -findings,
        code,
      ]),
    );
  }
}

export function countsOfChanges(results: DeliveryResult[]): Record<Change, number> {
  const byChange = groupBy(results, ({ baseline }) => baseline?.change);
  const counts = CHANGES.map((change) => [change, byChange.get(change)?.length ?? 0]);
  return Object.fromEntries(counts);
}

export function manyReportOf(
  results: DeliveryResult[],
  { checkedAt, ...about }: Pick<ManyReport, 'checkedAt' | 'notes' | 'baseline' | 'rules'>,
): ManyReport {
  const passed = results.filter(({ exitStatus }) => exitStatus === 0).length;
  const unchecked = results.filter(({ validation }) => !validation).length;
  return {
    format: INDEX_FORMAT,
    checkedAt,
    passed: passed === results.length,
    exitStatus: results.reduce<number>(
      (worst, { exitStatus }) => Math.max(worst, exitStatus),
      0,
    ) as ManyReport['exitStatus'],
    counts: { deliveries: results.length, passed, failed: results.length - passed - unchecked, unchecked },
    ...about,
    deliveries: results.toSorted(WORST_FIRST),
  };
}
