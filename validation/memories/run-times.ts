// Remembers run times, by which a journey that has no passing times says how long it takes from point to point.
// A run time is for a TimingLink. Its owner is a journey, a pattern or a TimeDemandType, which is a set of run times
// for some hours of the day. An `Id` is a number that stands for an id's text, with 0 for none.
import { Column } from '../../base/compact/column.js';
import { PairNumbers } from '../../base/compact/numbering.js';
import { append } from '../../base/grouping.js';
import { secondsIn } from '../../formats/netex/values.js';
import type { Id } from '../reading/delivery.js';
import { perWhole } from '../reading/memory.js';
import type { Journey } from './journeys.js';
import type { Pattern, PatternPoint } from './patterns.js';

/** Stands for any TimeDemandType. */
const ANY_TYPE = -1;
const OWNER = /Journey$|^(Service)?JourneyPattern$|^ServicePattern$|^TimeDemandType$/;

/** Longer than any run time that bears on a speed, and short enough for a `Column`. */
const LONGEST_SECONDS = 2 ** 30;

/** Stands for any run time below zero. */
const NEGATIVE = -1;

/** NaN if the text is no duration. */
function runSecondsIn(duration = ''): number {
  const length = duration.replace(/^-/, '');
  const hasMonths = /^P[^T]*[1-9]\d*[YM]/.test(length);
  const seconds = hasMonths ? LONGEST_SECONDS : Math.min(secondsIn(length), LONGEST_SECONDS);
  return length !== duration && seconds > 0 ? NEGATIVE : seconds;
}

class RunTimes {
  readonly owners = new Set<Id>();
  readonly demandTypes = new Set<Id>();
  readonly linkEnds = new Map<Id, Id>();
  readonly linksFrom = new Map<Id, Id[]>();
  /** The hops that were worked out, by pattern and then by TimeDemandType. */
  readonly known = new WeakMap<Pattern, Map<Id, Run>>();
  /** Set if the delivery gives journeys their TimeDemandType by the time of day. */
  hasAssignments = false;
  private readonly sets = new PairNumbers();
  private readonly keys = new PairNumbers();
  /** The seconds plus 2, so that 0 is none and 1 is NEGATIVE. */
  private readonly seconds = new Column();

  private keyOf(owner: Id, demandType: Id, link: Id): number {
    return this.keys.numberOf(this.sets.numberOf(owner, demandType), link);
  }

  /** Of several run times for one link, such as by the hour, the longest counts. */
  add(owner: Id, demandType: Id, link: Id, seconds: number): void {
    this.owners.add(owner);
    for (const type of [demandType, ANY_TYPE]) {
      const key = this.keyOf(owner, type, link);
      this.seconds.set(key, Math.max(this.seconds.get(key), Math.ceil(seconds) + 2));
    }
  }

  /** The journey's own run time comes first, then its pattern's for its type, the type's, and the pattern's for all. */
  secondsOf(journey: Id, pattern: Id, demandType: Id, link: Id): number | undefined {
    const sets = [
      [journey, ANY_TYPE],
      [pattern, demandType || ANY_TYPE],
      [demandType, ANY_TYPE],
      [pattern, 0],
    ] as const;
    for (const [owner, type] of sets) {
      const stored = this.owners.has(owner) ? this.seconds.get(this.keyOf(owner, type, link)) : 0;
      if (stored > 0) return stored - 2;
    }
    return undefined;
  }
}

const runTimesOf = perWhole(() => new RunTimes(), {
  '//TimeDemandType': ({ demandTypes }, { id }) => demandTypes.add(id),
  '//TimeDemandTypeAssignment'(runTimes): void {
    runTimes.hasAssignments = true;
  },
  '//TimingLink|ServiceLink'({ linkEnds, linksFrom }, node): void {
    if (linkEnds.has(node.id)) return;
    linkEnds.set(node.id, node.targetOf('ToPointRef'));
    append(linksFrom, node.targetOf('FromPointRef'), node.id);
  },
  '//runTimes/*'(runTimes, node): void {
    const owner = node.parent?.closest(({ name }) => OWNER.test(name))?.id;
    // A run time inside a link of a pattern need not name the link again.
    const link = node.targetOf('TimingLinkRef') || node.parent?.parent?.targetOf('TimingLinkRef');
    const seconds = runSecondsIn(node.value('RunTime'));
    if (owner && link && !Number.isNaN(seconds)) runTimes.add(owner, node.targetOf('TimeDemandTypeRef'), link, seconds);
  },
});

/** The hops of a journey as far as they have run times. `stuckAt` is the point from which none leads on. */
export interface Run {
  hops: { from: Id; to: Id; seconds: number }[];
  stuckAt?: PatternPoint;
}

/** A link may pass several points, since some publishers give times only between their timing points. */
function runAlong(points: PatternPoint[], runTimes: RunTimes, secondsOf: (link: Id) => number | undefined): Run {
  const hops: Run['hops'] = [];
  let at = 0;
  while (at < points.length - 1) {
    const from = points[at] as PatternPoint;
    let next: { index: number; seconds: number } | undefined;
    for (const link of from.timingLink ? [from.timingLink] : (runTimes.linksFrom.get(from.point) ?? [])) {
      const seconds = secondsOf(link);
      if (seconds === undefined) continue;
      const end = runTimes.linkEnds.get(link);
      let index = at + 1;
      while (index < points.length && points[index]?.point !== end) index++;
      // A link that the pattern names leads to its next point, whatever the link's own ends are called.
      if (index === points.length && from.timingLink) index = at + 1;
      if (index < (next?.index ?? points.length)) next = { index, seconds };
    }
    if (!next) return { hops, stuckAt: from };
    hops.push({ from: from.point, to: points[next.index]?.point ?? 0, seconds: next.seconds });
    at = next.index;
  }
  return { hops };
}

/** A journey's run along its pattern. It is `unknown` if its TimeDemandType is not known. */
export function runOf({ id, spot, details }: Journey, pattern: Pattern): Run | 'unknown' {
  const runTimes = runTimesOf(spot.file.delivery);
  const demandType = details?.demandType ?? 0;
  const workOut = (): Run =>
    runAlong(pattern.details?.points ?? [], runTimes, (link) => runTimes.secondsOf(id, pattern.id, demandType, link));
  const byType = runTimes.known.get(pattern) ?? new Map<Id, Run>();
  const hasOwn = runTimes.owners.has(id);
  const run = (hasOwn ? undefined : byType.get(demandType)) ?? workOut();
  if (!hasOwn) runTimes.known.set(pattern, byType.set(demandType, run));
  const isTypeUnknown = demandType ? !runTimes.demandTypes.has(demandType) : runTimes.hasAssignments;
  return run.stuckAt && isTypeUnknown ? 'unknown' : run;
}
