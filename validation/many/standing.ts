// Judges whether a delivery has become better or worse since the baseline.
import { EXIT } from '../../base/failure.js';
import type { Comparison, Report } from '../report.js';
import { isError, type Severity } from '../severity.js';
import { type Change, type DeliveryResult, READ, type Standing } from './result.js';

/** How many findings of some severities are gone, and how many of those are in doubt. */
function goneOf({ fixedCounts, fixedFindings, doubted }: Comparison, isOfKind: (severity: Severity) => boolean) {
  const codes = [...new Set(fixedFindings.filter(({ severity }) => isOfKind(severity)).map(({ code }) => code))];
  return {
    gone: codes.reduce((total, code) => total + (fixedCounts[code] ?? 0), 0),
    doubtful: codes.reduce((total, code) => total + (doubted[code]?.count ?? 0), 0),
  };
}

/** The errors decide, and the warnings if as many errors have come as have gone. */
function changeOf(report: Report, comparison: Comparison): Change {
  for (const isOfKind of [isError, (severity: Severity): boolean => severity === 'warning']) {
    const rules = report.rules.filter(({ severity, expected }) => isOfKind(severity) && !expected);
    const added = rules.reduce((total, rule) => total + (rule.new ?? 0), 0);
    const { gone, doubtful } = goneOf(comparison, isOfKind);
    if (added > gone) return 'worse';
    if (added < gone - doubtful) return 'better';
    // The answer hangs on findings that may be gone only because less was checked.
    if (doubtful > 0) return 'mixed';
  }
  return comparison.new + comparison.fixed > 0 ? 'mixed' : 'same';
}

/**
 * How a delivery stands against the one that it follows. `trouble` says why their findings could not be compared.
 * How much could be read counts before the findings do, since a file that breaks off hides its errors.
 */
export function standingOf(now: DeliveryResult, before?: DeliveryResult, report?: Report, trouble?: string): Standing {
  if (!before) return { change: 'new' };
  const { name } = before;
  const comparison = report?.baseline;
  const counts = comparison && { new: comparison.new, fixed: comparison.fixed, doubted: comparison.doubted };
  if (now.exitStatus === EXIT.broken || before.exitStatus === EXIT.broken)
    return { change: 'uncompared', name, why: 'a check failed for a reason outside the delivery' };
  const gain = READ.indexOf(now.read) - READ.indexOf(before.read);
  if (gain > 0) return { change: 'better', name, why: 'more of it can be read', ...counts };
  if (gain < 0) return { change: 'worse', name, why: 'less of it can be read', ...counts };
  if (trouble) return { change: 'uncompared', name, why: trouble };
  return { change: report && comparison ? changeOf(report, comparison) : 'same', name, ...counts };
}
