import type { Findings } from './findings/findings.js';
import { orderedCallsOf, timedJourneys } from './memories/journeys.js';
import type { Delivery, DeliveryFile } from './reading/delivery.js';
import { REMEMBERING } from './reading/memory.js';
import type { Watch } from './reading/steps.js';
import type { Check, Raise, Rule, RuleText } from './rules/rule.js';

interface Bound {
  check: Check;
  only?: Rule['only'];
  raise: Raise;
}

/** Puts a profile's rules to work, each at its time. */
export class Judge {
  private readonly checks: Bound[];

  constructor(rules: (RuleText & Partial<Rule>)[], findings: Findings) {
    this.checks = rules.flatMap((rule) => {
      const raise: Raise = (spot, message) => findings.add(rule, spot, message);
      return [rule.find ?? []].flat().map((check) => ({ check, only: rule.only, raise }));
    });
  }

  private checksOf(isShared: boolean): Bound[] {
    return this.checks.filter(({ only }) => only !== (isShared ? 'line' : 'shared'));
  }

  watchesOf(isShared: boolean): Watch[] {
    const looks = this.checksOf(isShared).flatMap(({ check: { at: paths = [], inElement }, raise }) =>
      paths.map((at): Watch => ({ at, take: (node) => inElement?.(node, raise) })),
    );
    return this.checks.length > 0 ? [...REMEMBERING, ...looks] : [];
  }

  finishFile(file: DeliveryFile): void {
    const checks = file.isUnreadable ? [] : this.checksOf(file.isShared);
    for (const { check, raise } of checks) check.inFile?.(file, raise);
    const ofJourneys = file.isShared ? [] : checks.filter(({ check }) => check.inJourney);
    for (const journey of ofJourneys.length > 0 ? timedJourneys(file) : []) {
      const calls = orderedCallsOf(journey);
      for (const { check, raise } of ofJourneys) check.inJourney?.(journey, calls, raise);
    }
    file.memories.clear();
  }

  finishDelivery(delivery: Delivery): void {
    for (const { check, raise } of this.checks) check.inDelivery?.(delivery, raise);
  }
}
