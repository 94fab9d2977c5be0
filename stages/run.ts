// The `run` command: builds a delivery, and publishes it if that is asked for.
import { existsSync } from 'node:fs';
import { badInput } from '../base/failure.js';
import { refuseConflicts } from '../base/options.js';
import { packagePath } from '../base/package.js';
import type { Invocation } from '../pipeline/invocation.js';
import { Ledger } from '../pipeline/ledger.js';
import { type BuildRequest, build } from './build.js';
import { nightsIn } from './publish/night/record.js';
import { destinationOf } from './publish/publications.js';
import { parseAllowed } from './publish/refusals.js';
import { RunFailed, type RunResult } from './run-result.js';
import { summarise } from './summary.js';

export interface RunChoices {
  /**
   * Avinor's flights, GTFS or NeTEx, or several to merge. Without it, `sample` or `fetch`, the run goes on with the
   * workspace's own data.
   */
  input?: string | string[];
  sample?: boolean;
  fetch?: boolean;
  /** Publish the delivery afterwards. */
  publish?: boolean;
  /** With `publish`, the refusals to overrule, such as `shrunk:DY`. */
  allow?: string[];
  /** With `publish`, who is doing this, for the record of the night. */
  by?: string;
  from?: string;
  to?: string;
  only?: string;
  /** Rerun the stages that are current too. It overrules none of the checks before publishing. */
  force?: boolean;
}

/** In each list, the first choice cannot be given together with any of the others. */
const CONFLICTS: [keyof RunChoices, ...(keyof RunChoices)[]][] = [
  ['sample', 'input'],
  ['fetch', 'input', 'sample', 'from', 'only'],
  ['publish', 'to', 'only'],
  ['only', 'from', 'to'],
];

export async function run(invocation: Invocation, choices: RunChoices): Promise<RunResult> {
  refuseConflicts(choices, CONFLICTS);
  const inputs = [choices.input ?? []].flat();
  const { sample, fetch, only, from = only, to = only, force, allow, by } = choices;
  const publisher = choices.publish ? await import('./publish/publish.js') : undefined;
  publisher?.refuseWithoutDestination(invocation.given.settings);
  if (parseAllowed(allow).length > 0 && !publisher)
    throw badInput('--allow overrules a refusal to publish, so it needs --publish.');

  const onlyInput = inputs.length === 1 ? inputs[0] : undefined;
  const request: BuildRequest = {
    ...invocation,
    dump: sample ? packagePath('data/sample.xml') : onlyInput,
    inputs: inputs.length > 1 ? inputs : undefined,
    fetch,
    from,
    to,
    force,
  };
  if (publisher) return (await import('./nightly.js')).nightly(request, { kind: 'run', allow, by });

  const outcome = await build(request);
  const summary = summarise(invocation.workspace, outcome);
  if (outcome.failure) throw new RunFailed(outcome.failure, summary);
  // A workspace that publishes is told whether this delivery would pass the checks.
  const { workspace, given } = invocation;
  const hasNights = nightsIn(Ledger.read(workspace.ledger)).some((night) => night.outcome !== 'built');
  const publishes = destinationOf(given.settings) || hasNights || existsSync(workspace.published);
  const fetchedDump = fetch && !given.settings['fetch.replay'] ? summary.dump : undefined;
  if (publishes && summary.legs && summary.validation && summary.ran.length > 0)
    await (await import('./publish/publish.js')).reportOutlook(invocation, fetchedDump ?? undefined);
  return summary;
}
