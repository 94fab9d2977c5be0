// `explain` in a workspace that has stores. Its timetable is made either from flights or from another timetable.
// The stores are its two DuckDB files. `gapNotes` are the last run's warnings about airports whose data is missing or
// old.
import { badInput } from '../../base/failure.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { withStores } from '../../pipeline/stores.js';
import { attachedDataset } from '../../realtime/plan/stores.js';
import { formatIn } from '../../stages/stages.js';
import { staleness } from '../freshness.js';
import { type Flight, findFlight, gapNotesIn } from './flight.js';
import { importedStory } from './imported.js';
import type { ImportedStory } from './imported-types.js';

export type Explained = ({ flight: Flight; gapNotes: string[] } | { imported: ImportedStory }) & {
  /** How the stores are out of date, if they are. */
  stale?: string;
};

/** Without a timetable, only the input's format can tell which stages are missing. */
async function refuseUnfinished({ workspace }: Invocation, command?: string): Promise<never> {
  const { holds } = await formatIn(workspace);
  if (holds === 'timetable')
    throw badInput(`${workspace.folder} has no timetable yet.\nMake it with: ${command ?? 'rutefly run'}`);
  throw badInput(
    `${workspace.folder} has no journeys made from Avinor's flights.\nMake them with: ${command ?? 'rutefly run DUMP'}`,
  );
}

/** What became of the flight, trip, journey or line whose name was typed as `words`. */
export async function explainIn(invocation: Invocation, words: string[], date?: string): Promise<Explained> {
  const stale = await staleness(invocation);
  return withStores(invocation, async (database) => {
    const dataset = await attachedDataset(database);
    if (!dataset) return refuseUnfinished(invocation, stale?.command);
    if (!dataset.is_flights) {
      const format = await formatIn(invocation.workspace);
      const imported = await importedStory({ database, invocation, format }, words.join(' '), date);
      return { imported, stale: stale?.message };
    }
    const gapNotes = await gapNotesIn(invocation.workspace);
    const flight = await findFlight({ database, dataset, gapNotes, rerun: stale?.command }, words.join(''));
    return { flight, gapNotes, stale: stale?.message };
  });
}
