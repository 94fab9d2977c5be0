// The report as JUnit XML, which CI servers show as test results.
import { counted } from '../../base/wording.js';
import { element, field, type XmlElement } from '../../base/xml/builder.js';
import { xmlDocument } from '../../base/xml/writer.js';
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
function outcome({ code, severity, fault }: RuleText, report: Report, mostFindings?: number): XmlElement | undefined {
  const rule = report.rules.find((raised) => raised.code === code);
  if (!rule) {
    const lacksSchema = code === SCHEMA_ERROR.code && report.schema === 'none';
    return lacksSchema ? field('failure', checksMade(report), { message: 'The XSD was not checked' }) : undefined;
  }
  const findings = report.findings.filter((finding) => finding.code === code).slice(0, mostFindings);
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

type Case = [title: string, result: XmlElement | undefined];

function suite(name: string, cases: Case[]): XmlElement {
  const having = (kind: string): number => cases.filter(([, result]) => result?.name === kind).length;
  return element(
    'testsuite',
    { name, tests: cases.length, failures: having('failure'), errors: having('error'), skipped: having('skipped') },
    cases.map(([title, result]) => element('testcase', { classname: name, name: title }, result)),
  );
}

const skippedCases = ({ notChecked }: Report): Case[] =>
  notChecked.map(({ what, why }) => [what, element('skipped', { message: carriable(why) })]);

/**
 * Each rule is a test case. It fails if its findings keep the delivery from passing, and other findings go to its
 * output. So it is with a run's tests of the data. Each thing that was not checked is a skipped case.
 */
export function reportJunit(report: Report, tests: readonly TestResult[] = []): string {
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
      suite('Not checked', skippedCases(report)),
    ),
  );
}

const CAN_BE_CHECKED = 'Can be checked';
const FINDINGS_AMONG_MANY = 10;

/**
 * The suite of one delivery among many. Only the XSD and the rules with findings get a case, since all the rules of
 * hundreds of deliveries are more than a CI server cares to read.
 */
export function deliverySuite(report: Report): XmlElement {
  const hasSchemaErrors = SCHEMA_ERROR.code in report.counts;
  const rules = [...(hasSchemaErrors ? [] : [SCHEMA_ERROR]), ...report.rules.map(({ expected: _, ...rule }) => rule)];
  const cases = rules.map((rule): Case => [rule.code, outcome(rule, report, FINDINGS_AMONG_MANY)]);
  // A copy, since a slice of a parsed file keeps much of it in memory.
  return structuredClone(
    suite(carriable(report.delivery), [[CAN_BE_CHECKED, undefined], ...cases, ...skippedCases(report)]),
  );
}

export const uncheckedSuite = (name: string, why: string): XmlElement =>
  suite(carriable(name), [[CAN_BE_CHECKED, element('error', { message: carriable(why) })]]);

export const manyJunit = (suites: XmlElement[]): string =>
  xmlDocument(element('testsuites', { name: 'Deliveries' }, suites));
