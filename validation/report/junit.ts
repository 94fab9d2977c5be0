// The report as JUnit XML, which CI servers show as test results.
import { counted } from '../../base/wording.js';
import { element, field, type XmlElement, xmlDocument } from '../../base/xml/builder.js';
import { isFailure, outcomeOf, type TestResult } from '../../pipeline/data-tests.js';
import { type Finding, placeOfFinding } from '../findings/finding.js';
import { PROFILES } from '../profiles.js';
import type { Report } from '../report.js';
import type { RuleText } from '../rules/rule.js';
import { SCHEMA_ERROR } from '../rules/schema.js';
import { isError } from '../severity.js';
import { checksMade } from './verdict.js';

/** File names and messages can hold characters that XML cannot. */
const carriable = (text: string): string => text.replace(/[^\n -\ufffd]/g, '\ufffd');

function lineOf(finding: Finding): string {
  const place = finding.file ? `${placeOfFinding(finding)}: ` : '';
  const accepted = finding.accepted ? ` Accepted: ${finding.accepted}` : '';
  return `${place}${finding.message}${accepted}`;
}

/** What goes inside a rule's test case. It is empty for a rule that passes without findings. */
function outcome({ code, severity, fault }: RuleText, report: Report): XmlElement | undefined {
  const rule = report.rules.find((raised) => raised.code === code);
  if (!rule) {
    const lacksSchema = code === SCHEMA_ERROR.code && report.schema === 'none';
    return lacksSchema ? field('failure', checksMade(report), { message: 'The XSD was not checked' }) : undefined;
  }
  const findings = report.findings.filter((finding) => finding.code === code);
  const details = carriable(findings.map(lineOf).join('\n'));
  const message = `${fault} (${counted(rule.count, 'finding')})`;
  const fails = isError(severity) || (severity === 'warning' && report.failOn === 'warning');
  return fails && !rule.expected && rule.accepted !== rule.count
    ? field('failure', details, { type: severity, message })
    : field('system-out', `${severity}: ${message}\n${details}`);
}

/** What goes inside the case of a test of the data: its count and first rows. */
function testOutcome(test: TestResult): XmlElement | undefined {
  if (test.rows === 0) return undefined;
  const message = carriable(`${outcomeOf(test)}. ${test.about}`.trim());
  const details = carriable(test.firstRows.map((row) => JSON.stringify(row)).join('\n'));
  return isFailure(test)
    ? field('failure', details, { type: test.severity, message })
    : field('system-out', `${test.severity}: ${message}\n${details}`);
}

/**
 * Each rule is a test case. It fails if its findings keep the delivery from passing, and other findings go to its
 * output. So it is with a run's tests of the data. Each thing that was not checked is a skipped case.
 */
export function reportJunit(report: Report, tests: readonly TestResult[] = []): string {
  const suite = (name: string, cases: [string, XmlElement | undefined][]): XmlElement => {
    const having = (kind: string): number => cases.filter(([, result]) => result?.name === kind).length;
    const totals = { name, tests: cases.length, failures: having('failure'), errors: 0, skipped: having('skipped') };
    return element(
      'testsuite',
      totals,
      cases.map(([title, result]) => element('testcase', { classname: name, name: title }, result)),
    );
  };
  return xmlDocument(
    element(
      'testsuites',
      { name: carriable(`${report.delivery} under the profile ${report.profile}`) },
      Object.entries(PROFILES[report.profile].subjects).map(([subject, rules]) =>
        suite(
          subject,
          rules.map((rule) => [rule.code, outcome(rule, report)]),
        ),
      ),
      tests.length > 0
        ? suite(
            'Tests',
            tests.map((test) => [carriable(test.name), testOutcome(test)]),
          )
        : undefined,
      suite(
        'Not checked',
        report.notChecked.map(({ what, why }) => [what, element('skipped', { message: carriable(why) })]),
      ),
    ),
  );
}
