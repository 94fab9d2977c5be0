import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Column } from '../../base/compact/column.js';
import { PairNumbers, TextNumbers } from '../../base/compact/numbering.js';
import { badInput, unreadable } from '../../base/failure.js';
import { figure } from '../../base/wording.js';
import { FILES } from '../../pipeline/workspace.js';
import type { Comparison, NotChecked, Report } from '../report.js';
import { FINDINGS_CSV, readFindings } from './csv.js';
import type { Finding } from './finding.js';

const FIXED_PER_RULE = 100;
/** A line, a count or a distance, but no part of an id. */
const INCIDENTAL = /(?<![\w:.-])\d[\d.,]*(?![\w:-])|(?<=\.xml)(:\d+)+| Expected is .*/g;

/** The report.json that goes with a report's folder, any of its files, or a workspace. */
function jsonOf(path: string): string {
  if (!statSync(path).isDirectory()) return /\.(html|csv|xml)$/i.test(path) ? join(dirname(path), 'report.json') : path;
  return [join(path, FILES.reportJson)].find(existsSync) ?? join(path, 'report.json');
}

function readReport(path: string): [string, Report] {
  try {
    const json = jsonOf(path);
    const report = JSON.parse(readFileSync(json, 'utf8'));
    if (!Array.isArray(report?.findings) || !report.counts || !Array.isArray(report.notChecked))
      throw new SyntaxError();
    return [json, report];
  } catch (error) {
    throw error instanceof SyntaxError
      ? badInput(`${path} is no report of rutefly's.`)
      : unreadable((error as NodeJS.ErrnoException).path ?? path, error);
  }
}

/**
 * An earlier report's findings. Two are the same if they have the same rule and object, or else file,
 * and messages that differ at most in numbers that are no ids. Lines do not count, since an edit moves them.
 */
export class Baseline {
  private readonly texts = new TextNumbers();
  private readonly keys = new PairNumbers();
  /** By key, how many have not been found again. */
  private readonly left = new Column();

  private constructor(
    private readonly report: Report,
    private readonly findings: () => AsyncIterable<Finding> | Iterable<Finding>,
  ) {}

  static async read(path: string, profile: string): Promise<Baseline> {
    const [json, report] = readReport(path);
    const used = report.profile ?? (report.schema === 'epip' ? 'epip' : 'entur');
    if (used !== profile)
      throw badInput(`${json} was made under the profile ${used}, not ${profile}, so it cannot be compared.`);
    const total = Object.values(report.counts).reduce((sum, count) => sum + count, 0);
    const csv = join(dirname(json), FINDINGS_CSV);
    const isWhole = report.findings.length === total;
    const baseline = new Baseline(report, () => (isWhole ? report.findings : existsSync(csv) ? readFindings(csv) : []));
    let read = 0;
    for await (const finding of baseline.findings()) {
      const key = baseline.keyOf(finding);
      baseline.left.set(key, baseline.left.get(key) + 1);
      read += 1;
    }
    if (read !== total)
      throw badInput(
        `${json} lists only some of its ${figure(total)} findings, and its own ${FINDINGS_CSV} is not beside it. Make it with --report.`,
      );
    return baseline;
  }

  private keyOf({ code, file, objectId, message }: Finding): number {
    const { texts, keys } = this;
    return keys.numberOf(
      texts.numberOf(`${code} ${message.replace(INCIDENTAL, '')}`),
      texts.numberOf(objectId ?? file ?? ''),
    );
  }

  /** Whether it had this finding. Each of its own is taken once. */
  take(finding: Finding): boolean {
    const key = this.keyOf(finding);
    const isLeft = this.left.get(key) > 0;
    if (isLeft) this.left.set(key, this.left.get(key) - 1);
    return isLeft;
  }

  /** Once all that was found again has been taken. Nothing is known to be fixed in a file that cannot be read. */
  async rest(notChecked: NotChecked[], unreadFiles: string[]): Promise<Omit<Comparison, 'new'>> {
    const [fixedCounts, fixedFindings]: [Record<string, number>, Finding[]] = [{}, []];
    const unread = new Set<string | null>(unreadFiles);
    let fixed = 0;
    for await (const finding of this.findings()) {
      if (!this.take(finding) || unread.has(finding.file)) continue;
      const { accepted: _, isNew: __, ...plain } = finding;
      fixed += 1;
      fixedCounts[finding.code] = (fixedCounts[finding.code] ?? 0) + 1;
      if ((fixedCounts[finding.code] ?? 0) <= FIXED_PER_RULE)
        fixedFindings.push({ ...plain, column: plain.column ?? null });
    }
    // What such a file keeps from being checked in the others depends on how far it was read.
    const before = this.report.notChecked.flatMap(({ what, why }) => (/unreadable/.test(what) ? [] : what + why));
    const unchecked = notChecked.filter(({ what, why }) => !before.includes(what + why)).map(({ what }) => what);
    return { delivery: this.report.delivery, fixed, fixedCounts, fixedFindings, unchecked };
  }
}
