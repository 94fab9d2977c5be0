import type { Finding, Findings } from './findings.js';
import type { RuleText } from './rules/rule.js';
import { isError, SEVERITIES, type Severity } from './severity.js';

export type SchemaKind = 'official' | 'contract' | 'epip' | 'none';

export interface NotChecked {
  what: string;
  why: string;
  /** False if the delivery has nothing of the kind. */
  applies: boolean;
}

export interface RaisedRule extends RuleText {
  count: number;
  /** Why this is right for the delivery at hand. */
  expected?: string;
}

export interface Verdict {
  /** No error was found, and a schema was among the checks. */
  valid: boolean;
  schema: SchemaKind;
  errors: number;
  /** Those that are not expected. */
  warnings: number;
}

/** The result of a validation, and the content of report.json. */
export interface Report extends Verdict {
  delivery: string;
  codespace: string | null;
  files: number;
  counts: Record<string, number>;
  /** The gravest first. */
  rules: RaisedRule[];
  notChecked: NotChecked[];
  findings: Finding[];
  /** In a run's report, the names of any SQL files of the user's that made the delivery. */
  ownSql?: string[];
}

type About = Pick<Report, 'delivery' | 'schema' | 'codespace' | 'files' | 'notChecked'>;

export function reportOf(findings: Findings, about: About, expected: Record<string, string> = {}): Report {
  const rank = ({ severity, code }: RuleText): string =>
    `${code in expected ? 9 : SEVERITIES.indexOf(severity)} ${code}`;
  const raised = [...findings.counts].sort(([a], [b]) => (rank(a) < rank(b) ? -1 : 1));
  const rules = raised.map(
    ([{ code, severity, fault, fix }, count]): RaisedRule => ({
      code,
      severity,
      count,
      fault,
      fix,
      expected: expected[code],
    }),
  );
  const total = (counts: (severity: Severity) => boolean): number =>
    rules.reduce((sum, rule) => (counts(rule.severity) && !rule.expected ? sum + rule.count : sum), 0);
  const errors = total(isError);
  return {
    valid: errors === 0 && about.schema !== 'none',
    errors,
    warnings: total((severity) => severity === 'warning'),
    counts: Object.fromEntries(rules.map(({ code, count }) => [code, count])),
    ...about,
    rules,
    findings: raised.flatMap(([rule]) => findings.of(rule)),
  };
}
