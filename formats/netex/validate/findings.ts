export const SEVERITIES = ['critical', 'error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const isError = (severity: Severity): boolean => severity === 'critical' || severity === 'error';

export interface Finding {
  code: string;
  severity: Severity;
  file: string | null;
  line: number | null;
  objectId: string | null;
  message: string;
}

export const KEPT_PER_RULE = 100;
const LONGEST_MESSAGE = 1000;

/** Counts every finding, and keeps the first of each rule. */
export class Findings {
  readonly counts: Record<string, number> = {};
  readonly totals: Record<Severity, number> = { critical: 0, error: 0, warning: 0, info: 0 };
  private readonly kept: Finding[] = [];

  add(finding: Finding): void {
    const count = (this.counts[finding.code] ?? 0) + 1;
    this.counts[finding.code] = count;
    this.totals[finding.severity] += 1;
    // A copy, since a slice of a parsed file keeps the whole of it in memory.
    if (count <= KEPT_PER_RULE)
      this.kept.push(structuredClone({ ...finding, message: finding.message.slice(0, LONGEST_MESSAGE) }));
  }

  /** The gravest first, then by rule. */
  list(): Finding[] {
    const rank = ({ severity }: Finding): number => SEVERITIES.indexOf(severity);
    return this.kept.toSorted((a, b) => rank(a) - rank(b) || Number(a.code > b.code) - Number(a.code < b.code));
  }
}
