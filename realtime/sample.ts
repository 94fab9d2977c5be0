// The synthetic day that `--sample` replays, and the timetable that it belongs to.
import { addDays } from '../base/dates.js';
import { badInput } from '../base/failure.js';
import { packagePath } from '../base/package.js';
import { type SyntheticDay, syntheticDay } from '../formats/avinor/synthetic-day.js';
import { SAMPLE } from '../formats/avinor/synthetic-dump.js';
import { syntheticLegs } from '../formats/avinor/synthetic-flights.js';
import { readLedger } from '../pipeline/ledger.js';
import { factsOf } from '../pipeline/stage.js';
import type { Workspace } from '../pipeline/workspace.js';
import type { GivenSettings } from '../settings/load.js';
import { build } from '../stages/build.js';
import { load } from '../stages/load/stage.js';
import type { SavedResponse } from './replay.js';

export const sampleDay = (): SyntheticDay =>
  syntheticDay(syntheticLegs(SAMPLE), addDays(SAMPLE.from, 1), SAMPLE.seed + 1);

export const responsesOf = (polls: SyntheticDay['polls']): SavedResponse[] =>
  polls.flatMap(({ responses }) =>
    responses.map(({ airport, xml }) => ({ name: airport, read: async () => Buffer.from(xml) })),
  );

/** Builds the timetable that the synthetic day belongs to, unless that would replace a real one. */
export async function buildSample(workspace: Workspace, given: GivenSettings): Promise<void> {
  const loaded = await readLedger(workspace.ledger, (ledger) => factsOf(load, ledger?.contents.stages ?? {}));
  if (loaded && !loaded.isSynthetic)
    throw badInput(
      `${workspace.folder} holds a real timetable, which the sample would replace.\n` +
        'Name another workspace with --work.',
    );
  const { failure } = await build({ workspace, given, dump: packagePath('data', 'sample.xml') });
  if (failure) throw failure;
}
