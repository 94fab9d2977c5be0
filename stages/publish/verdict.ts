import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import type { Invocation } from '../../pipeline/invocation.js';
import type { Ledger } from '../../pipeline/ledger.js';
import { statusIn } from '../../pipeline/status.js';
import { FILES } from '../../pipeline/workspace.js';
import { STAGES } from '../stages.js';
import { standingPublications } from './publications.js';
import { hardRefusals, isAsAllowed, parseAllowed, type Refusal, withOption } from './refusals.js';
import { type Review, review } from './review.js';
import { progressOf } from './send.js';

export interface PublishChoices {
  /** The refusals to overrule, each as it names itself: `shrunk:DY`. */
  allow?: string[];
  /** Overrules all that can be, and sends again a delivery that has gone out. */
  force?: boolean;
}

export interface PublishRequest extends Invocation, PublishChoices {
  correlationId?: string;
}

export interface Verdict {
  /** The reasons that stand against the delivery. */
  refusals: Refusal[];
  overruled: Refusal[];
  /** Whether these very bytes are what last went out. */
  isOut: boolean;
}

/** Parts refusals into those that stand and those that are overruled. `standIn` gives what an earlier allowance makes of one. */
export function overrule(
  found: Refusal[],
  { allow, force, observer }: PublishRequest,
  standIn: (refusal: Refusal) => Refusal | undefined = () => undefined,
): Omit<Verdict, 'isOut'> {
  const [all, allowed] = [found.map(withOption), parseAllowed(allow)];
  for (const idle of allowed.filter((option) => !all.some((each) => each.allow?.toLowerCase() === option)))
    observer?.warn?.(`There is no refusal ${idle} to allow.`);
  const passed = all.map(
    (each) => each.allow && (force || allowed.includes(each.allow.toLowerCase()) ? each : standIn(each)),
  );
  return { refusals: all.filter((_, index) => !passed[index]), overruled: passed.flatMap((each) => each || []) };
}

/** Judges the workspace's delivery. */
export async function verdictOn(
  database: Database,
  request: PublishRequest,
  ledger?: Ledger,
): Promise<Verdict & { review?: Review }> {
  const { workspace, given } = request;
  if (!ledger?.contents.stages.write)
    throw badInput(`${workspace.folder} has no delivery to publish.\nMake one with: rutefly run DUMP`);
  const status = statusIn(ledger, STAGES, workspace, given);
  const { records } = status;
  const allowed = parseAllowed(request.allow);
  const reviewed = records.write && (await review(database, { ...request, ledger, records, allowed, now: Date.now() }));
  const { last, isOut } = progressOf(ledger, ledger.contents.files[FILES.delivery] ?? '', given.settings);
  const [lastOut] = standingPublications(ledger);
  const standIn = (refusal: Refusal): Refusal | undefined => {
    // What was overruled for an upload stays overruled for its notification.
    const isOwn =
      !isOut && last?.overruled.some(({ kind, subject }) => kind === refusal.kind && subject === refusal.subject);
    const usual = lastOut?.overruled.find((earlier) => isAsAllowed(refusal, earlier));
    return isOwn ? refusal : usual && { ...refusal, level: usual.level };
  };
  return {
    ...overrule([...hardRefusals(status), ...(reviewed?.refusals ?? [])], request, standIn),
    isOut,
    review: reviewed,
  };
}
