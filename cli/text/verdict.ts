import { figure } from '../../base/wording.js';
import { checksMade, headline, tally } from '../../validation/report/verdict.js';
import type { RaisedRule, Verdict } from '../../validation/report.js';
import { columns, paint } from './terminal.js';

const MOST_RULES = 15;

export function verdictOf(verdict: Verdict): string {
  const colour = verdict.valid ? 'green' : verdict.errors > 0 ? 'red' : 'yellow';
  return `${paint(colour, headline(verdict))}: ${tally(verdict)}. ${checksMade(verdict)}`;
}

/** A line for each rule that was raised, gravest first. */
export function raisedRules(rules: readonly RaisedRule[]): string[] {
  const rows = rules.slice(0, MOST_RULES).map(({ code, severity, count, fault, expected }) => {
    const colour = expected || severity === 'info' ? 'dim' : severity === 'warning' ? 'yellow' : 'red';
    return [
      `  ${paint(colour, expected ? 'expected' : severity)}`,
      figure(count),
      `${code}: ${paint('dim', expected ?? fault)}`,
    ];
  });
  return [
    ...columns(rows, 'lr'),
    ...(rules.length > MOST_RULES ? [`  and ${rules.length - MOST_RULES} more rules`] : []),
  ];
}
