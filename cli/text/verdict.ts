// The result of a validation as lines for the terminal: whether the delivery is valid, and which rules have findings.
// A rule is `expected` if its findings are normal for such a delivery. That field then says why.
import { counted, figure } from '../../base/wording.js';
import { checksMade, headline, tally, toneOf } from '../../validation/report/verdict.js';
import type { RaisedRule, Report, Verdict } from '../../validation/report.js';
import { HOW_TO_GET_XSD } from '../../validation/schemas.js';
import { columns, noteLine, paint, warn } from './terminal.js';

export const MOST_RULES = 15;
export const COLOURS = { good: 'green', warning: 'yellow', error: 'red' } as const;

export const verdictOf = (verdict: Verdict): string =>
  `${paint(COLOURS[toneOf(verdict)], headline(verdict))}: ${tally(verdict)}. ${checksMade(verdict)}`;

export const warnOfNoSchema = (): void =>
  warn(`The XSD was not checked: the official NeTEx schema is not installed.\n${HOW_TO_GET_XSD}`);

function colourOf({ expected, severity }: RaisedRule): 'dim' | 'yellow' | 'red' {
  if (expected || severity === 'info') return 'dim';
  return severity === 'warning' ? 'yellow' : 'red';
}

/** The line that ends a list of rules, if it was cut short. */
export const moreRules = (total: number): string[] =>
  total > MOST_RULES ? [`  and ${counted(total - MOST_RULES, 'more rule')}`] : [];

/** A line for each rule that was raised, gravest first. */
function raisedRules(rules: readonly RaisedRule[]): string[] {
  const rows = rules.slice(0, MOST_RULES).map((rule) => {
    const { code, severity, count, fault, expected } = rule;
    const marks = (['new', 'accepted'] as const).flatMap((kind) => (rule[kind] ? `${figure(rule[kind])} ${kind}` : []));
    return [
      `  ${paint(colourOf(rule), expected ? 'expected (harmless)' : severity)}`,
      figure(count),
      `${code}${marks.length > 0 ? ` (${marks.join(', ')})` : ''}: ${paint('dim', expected ?? fault)}`,
    ];
  });
  return [...columns(rows, 'lr'), ...moreRules(rules.length)];
}

/** The verdict and the rules that were raised. If the profile seems to be the wrong one, that is said first. */
export const verdictLines = (
  verdict: Verdict & Pick<Report, 'otherKind' | 'notes'> & { rules: RaisedRule[] },
): string[] => [
  ...(verdict.otherKind ? [paint('yellow', verdict.otherKind.message)] : []),
  verdictOf(verdict),
  ...raisedRules(verdict.rules),
  ...verdict.notes.map(noteLine),
];
