// Runs the checks of a profile's rules. A check looks at an element as it ends, at a file once it is read, at a row that
// a file has handed over, or at the whole delivery at last.
// A profile is a named set of rules, such as `entur`. A shared file has a name that starts with an underscore, and any
// other is a line file. A memory collects what the checks need to know of elements that have already gone by.
import { settleTimes } from './memories/day-offsets.js';
import { handOverWithCalls } from './memories/interchanges.js';
import { callsOf, inOrderOfStops, timedJourneys } from './memories/journeys.js';
import type { Delivery, DeliveryFile, Reading, Spot } from './reading/delivery.js';
import { type HandOver, rowsOfKind, type TakeRow } from './reading/handover.js';
import { REMEMBERING } from './reading/memory.js';
import type { Watch } from './reading/steps.js';
import type { Check, Raise, Rule, RuleText } from './rules/rule.js';

/** A check, with the function that makes a finding of its rule, and the kind of the rows that it hands over. */
interface BoundCheck {
  check: Check;
  only?: Rule['only'];
  raise: Raise;
  kind: string;
  handOver: HandOver;
}

export class Judge {
  private readonly checks: BoundCheck[];

  constructor(rules: (RuleText & Partial<Rule>)[], add: (rule: RuleText, spot?: Spot, message?: string) => void) {
    this.checks = rules.flatMap((rule) =>
      [rule.find ?? []].flat().map((check, index): BoundCheck => {
        const kind = `${rule.code} ${index}`;
        const raise: Raise = (spot, message) => add(rule, spot, message);
        return { check, only: rule.only, raise, kind, handOver: rowsOfKind(kind) };
      }),
    );
  }

  /** By kind, what takes the rows that the checks hand over. */
  get rowTakers(): [string, TakeRow][] {
    return this.checks.map(({ check, raise, kind }) => [kind, (row) => check.inTurn?.(row, raise)]);
  }

  private checksOf(isShared: boolean): BoundCheck[] {
    return this.checks.filter(({ only }) => only !== (isShared ? 'line' : 'shared'));
  }

  /** The callbacks for the elements of a shared file or a line file: first the memories', and then the checks'. */
  watchesOf(isShared: boolean, { isWhole }: Reading): Watch[] {
    const ofChecks = this.checksOf(isShared).flatMap(
      ({ check: { at: paths = [], inElement, isFaulty }, raise, handOver }) =>
        paths.map(
          (at): Watch => ({
            at,
            take: isFaulty ? (node) => isFaulty(node) && raise(node) : (node) => inElement?.(node, raise, handOver),
          }),
        ),
    );
    return this.checks.length > 0 ? [...REMEMBERING[isWhole ? 'whole' : 'byFile'], ...ofChecks] : [];
  }

  finishFile(file: DeliveryFile): void {
    const checks = file.isUnreadable ? [] : this.checksOf(file.isShared);
    for (const { check, raise, handOver } of checks) check.inFile?.(file, raise, handOver);
    if (!file.isShared) this.checkJourneys(file, checks);
    // In a whole, a later file's journeys may be on this one's patterns.
    if (!file.delivery.reading.isWhole) file.memories = [];
  }

  private checkJourneys(file: DeliveryFile, checks: BoundCheck[]): void {
    if (checks.length === 0) return;
    const ofJourneys = checks.filter(({ check }) => check.inJourney);
    const { isWhole } = file.delivery.reading;
    for (const journey of timedJourneys(file)) {
      const written = callsOf(journey);
      if (!isWhole) handOverWithCalls(journey, written);
      const calls = inOrderOfStops(written);
      if (isWhole) settleTimes(calls);
      for (const { check, raise } of ofJourneys) check.inJourney?.(journey, calls, raise);
    }
  }

  finishDelivery(delivery: Delivery): void {
    for (const { check, raise } of this.checks) check.inDelivery?.(delivery, raise);
  }
}
