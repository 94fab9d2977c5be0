// The ledger is a workspace's record of its runs and publications, in JSON files. This makes tables of it for `rutefly
// sql`. A run's `finished` has the result of each stage that it completed.
import { defineWithRows } from '../base/create-tables.js';
import type { Database } from '../base/database.js';
import { readSchema } from '../base/table-definitions.js';
import { osloDate } from '../formats/avinor/flights.js';
import { Ledger, type RunRecord } from '../pipeline/ledger.js';
import { factsOf, type StageReports } from '../pipeline/stage.js';
import type { Workspace } from '../pipeline/workspace.js';
import { importFacts } from '../stages/import/stage.js';
import { journeys } from '../stages/journeys/stage.js';
import { endedNights, type NightRecord } from '../stages/publish/night/record.js';
import { described } from '../stages/publish/night/wording.js';
import { lastPublications, type Publication } from '../stages/publish/publications.js';
import { validate } from '../stages/validate/stage.js';

/** A stage that was skipped, since nothing that it reads had changed, counts with the result that it kept. */
const resultsOf = ({ finished, skipped }: RunRecord): StageReports => ({ ...skipped, ...finished });

function runRow(run: RunRecord): object {
  const { id, startedAt, finishedAt, outcome, error, finished } = run;
  const results = resultsOf(run);
  const { valid, errors, warnings } = factsOf(validate, results) ?? {};
  return {
    id,
    outcome,
    error,
    errors,
    warnings,
    started_at: startedAt,
    finished_at: finishedAt,
    stages: Object.keys(finished),
    rows: results.load?.rowsOut,
    legs: results.legs?.rowsOut,
    dated_journeys: (factsOf(journeys, results) ?? importFacts(results))?.datedJourneys,
    is_valid: valid,
  };
}

/** After an upload comes a notification. It is `owed` until it is sent, and `unconfirmed` if it may have arrived. */
function stateOf({ isComplete, isUnconfirmed }: Publication): string {
  if (isComplete) return 'complete';
  return isUnconfirmed ? 'unconfirmed' : 'owed';
}

const publicationRow = (publication: Publication): object => ({
  ...publication,
  uploaded_at: publication.uploadedAt,
  correlation_id: publication.correlationId,
  feed_time: publication.feedTime,
  notified_at: publication.notifiedAt,
  state: stateOf(publication),
  overruled: publication.overruled.map(({ kind, allow }) => allow ?? kind),
});

function nightRow(record: NightRecord): object {
  const { startedAt, finishedAt, by, reachedTravellers, timetableUntil, refusals, overruled, ...night } =
    described(record);
  return {
    ...night,
    date: osloDate(Date.parse(startedAt)),
    started_at: startedAt,
    finished_at: finishedAt,
    started_by: by,
    reached_travellers: reachedTravellers,
    timetable_until: timetableUntil,
    refusals: refusals.map(({ kind, allow }) => allow ?? kind),
    overruled: overruled.map(({ allow }) => allow),
    overruled_by: overruled.map((overruling) => overruling.by),
    location: night.lastOut?.location,
  };
}

/** Shows a workspace's runs, nights and publications as `ledger.*`. */
export async function attachLedger(database: Database, workspace: Workspace): Promise<void> {
  const ledger = Ledger.read(workspace.ledger);
  const runs = [...(ledger?.list<RunRecord>('runs').values() ?? [])];
  await defineWithRows(database, 'ledger', readSchema('schemas/ledger.sql'), {
    runs: runs.map(runRow),
    notes: runs.flatMap((run) =>
      Object.entries(resultsOf(run)).flatMap(
        ([stage, record]) => record?.warnings?.map((note) => ({ run_id: run.id, stage, ...note })) ?? [],
      ),
    ),
    rules: runs.flatMap(
      (run) =>
        factsOf(validate, resultsOf(run))?.rules.map((rule) => ({
          ...rule,
          run_id: run.id,
          is_expected: Boolean(rule.expected),
        })) ?? [],
    ),
    nights: endedNights(ledger).map(nightRow),
    publications: lastPublications(ledger).reverse().map(publicationRow),
  });
}
