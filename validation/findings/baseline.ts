// Compares a validation with an earlier report, which --baseline names, to tell which findings are new and which are
// fixed.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Column } from '../../base/compact/column.js';
import { PairNumbers, TextNumbers } from '../../base/compact/numbering.js';
import { badInput, unreadable } from '../../base/failure.js';
import { figure } from '../../base/wording.js';
import { FILES } from '../../pipeline/workspace.js';
import { withoutDates } from '../many/names.js';
import type { Comparison, NotChecked, Report } from '../report.js';
import { FINDINGS_CSV, readFindings } from './csv.js';
import { Doubts, type Reach } from './doubts.js';
import type { Finding } from './finding.js';

/** The report lists at most this many fixed findings of each rule. The rest are only counted. */
const FIXED_PER_RULE = 100;
/** The parts of a message that do not count when findings are compared: a line, a count or a distance, but no id. */
const INCIDENTAL = /(?<![\w:.-])\d[\d.,]*(?![\w:-])|(?<=\.xml)(:\d+)+| Expected is .*/g;

/** The report.json that goes with a report's folder, any of its files, or a workspace. */
function jsonOf(path: string): string {
  if (!statSync(path).isDirectory()) return /\.(html|csv|xml)$/i.test(path) ? join(dirname(path), 'report.json') : path;
  const ofWorkspace = join(path, FILES.reportJson);
  return existsSync(ofWorkspace) ? ofWorkspace : join(path, 'report.json');
}

function readReport(path: string): [string, Report] {
  try {
    const json = jsonOf(path);
    const report = JSON.parse(readFileSync(json, 'utf8'));
    if (!report?.counts || ![report.findings, report.rules, report.notChecked].every(Array.isArray))
      throw new SyntaxError();
    return [json, report];
  } catch (error) {
    throw error instanceof SyntaxError
      ? badInput(
          `${path} is not a rutefly report. Give --baseline a folder that --report has written, or its report.json.`,
        )
      : unreadable((error as NodeJS.ErrnoException).path ?? path, error);
  }
}

/**
 * An earlier report's findings. Two findings are the same if they have the same rule, the same object (or file, if they
 * have no object), and the same message but for its numbers. Lines do not count, since an edit moves them.
 * Nor does a date in a file's name, which may be that of the export.
 */
export class Baseline {
  private readonly texts = new TextNumbers();
  private readonly keys = new PairNumbers();
  /** For each key that `keyOf` gives, how many earlier findings have not been found again. */
  private readonly unmatched = new Column();

  private constructor(
    private readonly report: Report,
    private readonly findings: () => AsyncIterable<Finding> | Iterable<Finding>,
  ) {}

  static async read(path: string, profile: string): Promise<Baseline> {
    const [json, report] = readReport(path);
    const used = report.profile ?? (report.schema === 'epip' ? 'epip' : 'entur');
    if (used !== profile)
      throw badInput(
        `${json} was made under the profile ${used}, not ${profile}, so it cannot be compared. Use the same profile for both.`,
      );
    const total = Object.values(report.counts).reduce((sum, count) => sum + count, 0);
    const csv = join(dirname(json), FINDINGS_CSV);
    // report.json has only the first findings of each rule. findings.csv has them all.
    const baseline = new Baseline(report, () => {
      if (report.findings.length === total) return report.findings;
      return existsSync(csv) ? readFindings(csv) : [];
    });
    let read = 0;
    for await (const finding of baseline.findings()) {
      const key = baseline.keyOf(finding);
      baseline.unmatched.set(key, baseline.unmatched.get(key) + 1);
      read += 1;
    }
    if (read !== total)
      throw badInput(
        `${json} lists only some of its ${figure(total)} findings, ` +
          `and its own ${FINDINGS_CSV} is not beside it. Make it with --report.`,
      );
    return baseline;
  }

  private keyOf({ code, file, objectId, message }: Finding): number {
    const { texts, keys } = this;
    const undated = message.includes('.xml') ? withoutDates(message) : message;
    return keys.numberOf(
      texts.numberOf(`${code} ${undated.replace(INCIDENTAL, '')}`),
      texts.numberOf(objectId ?? withoutDates(file ?? '')),
    );
  }

  /**
   * Whether the earlier report had this finding. Each earlier finding is matched only once.
   * A finding with no message of its own has its rule's sentence, `fault`, which may have been reworded since then.
   */
  take(finding: Finding, fault: string): boolean {
    if (this.takeExactly(finding)) return true;
    if (finding.message !== fault) return false;
    return this.report.rules.some(
      (earlier) => earlier.code === finding.code && this.takeExactly({ ...finding, message: earlier.fault }),
    );
  }

  private takeExactly(finding: Finding): boolean {
    const key = this.keyOf(finding);
    const isMatch = this.unmatched.get(key) > 0;
    if (isMatch) this.unmatched.set(key, this.unmatched.get(key) - 1);
    return isMatch;
  }

  /**
   * Gives the fixed findings, which are the earlier ones that `take` has not matched. Call it once, after validation.
   * A finding in a file that cannot be read now is left out, since nobody knows whether it is fixed.
   */
  async rest(notChecked: NotChecked[], reach: Reach): Promise<Omit<Comparison, 'new'>> {
    const fixedCounts: Record<string, number> = {};
    const fixedFindings: Finding[] = [];
    const unread = new Set(reach.unreadable.map(withoutDates));
    const doubts = new Doubts(this.report.notChecked, notChecked, reach);
    let fixed = 0;
    for await (const finding of this.findings()) {
      // The validation has taken all that it found again, so a finding that can still be taken was not found again.
      if (!this.takeExactly(finding) || unread.has(withoutDates(finding.file ?? ''))) continue;
      const { accepted: _, isNew: __, ...plain } = finding;
      fixed += 1;
      fixedCounts[finding.code] = (fixedCounts[finding.code] ?? 0) + 1;
      doubts.consider(finding);
      if ((fixedCounts[finding.code] ?? 0) <= FIXED_PER_RULE)
        fixedFindings.push({ ...plain, column: plain.column ?? null });
    }
    const { unchecked, doubted } = doubts;
    return { delivery: this.report.delivery, fixed, fixedCounts, fixedFindings, unchecked, doubted };
  }
}
