import { figure } from '../../base/wording.js';
import { checksMade, headline, tally, toneOf } from '../../validation/report/verdict.js';
import type { RaisedRule, Report, Verdict } from '../../validation/report.js';
import { columns, paint } from './terminal.js';

const MOST_RULES = 15;
const COLOURS = { good: 'green', warning: 'yellow', error: 'red' } as const;

export const verdictOf = (verdict: Verdict): string =>
  `${paint(COLOURS[toneOf(verdict)], headline(verdict))}: ${tally(verdict)}. ${checksMade(verdict)}`;

/** A line for each rule that was raised, gravest first. */
function raisedRules(rules: readonly RaisedRule[]): string[] {
  const rows = rules.slice(0, MOST_RULES).map((rule) => {
    const { code, severity, count, fault, expected } = rule;
    const colour = expected || severity === 'info' ? 'dim' : severity === 'warning' ? 'yellow' : 'red';
    const marks = (['new', 'accepted'] as const).flatMap((kind) => (rule[kind] ? `${figure(rule[kind])} ${kind}` : []));
    return [
      `  ${paint(colour, expected ? 'expected' : severity)}`,
      figure(count),
      `${code}${marks.length > 0 ? ` (${marks.join(', ')})` : ''}: ${paint('dim', expected ?? fault)}`,
    ];
  });
  return [
    ...columns(rows, 'lr'),
    ...(rules.length > MOST_RULES ? [`  and ${rules.length - MOST_RULES} more rules`] : []),
  ];
}

/** The verdict and its rules. That the profile is the wrong one comes before all. */
export const verdictLines = (
  verdict: Verdict & Pick<Report, 'otherKind' | 'notes'> & { rules: RaisedRule[] },
): string[] => [
  ...(verdict.otherKind ? [paint('yellow', verdict.otherKind.message)] : []),
  verdictOf(verdict),
  ...raisedRules(verdict.rules),
  ...verdict.notes.map((note) => `${paint('yellow', 'Note:')} ${note}`),
];
