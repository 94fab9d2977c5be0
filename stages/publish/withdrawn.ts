// The check that a timetable which a rollback took back does not go out again. It is known by its coming legs, and
// withdrawn_legs.sql has the rule.
import type { Database } from '../../base/database.js';
import { wallClock } from '../../base/dates.js';
import { messageOf } from '../../base/failure.js';
import { counted, figure, listed } from '../../base/wording.js';
import { osloMinute } from '../../formats/avinor/flights.js';
import type { Ledger } from '../../pipeline/ledger.js';
import { FILES, type Workspace } from '../../pipeline/workspace.js';
import { Kept, secondOf } from './kept.js';
import { type Publication, standingPublications, withdrawalsIn } from './publications.js';
import type { Refusal } from './refusals.js';

/** A timetable that repeats this share of what was taken back is the withdrawn one. */
const REPEATED = 0.9;

/** Says whether all could be read. A copy that is lost or damaged tells nothing. */
async function fillSides(database: Database, sides: Record<string, string | undefined>): Promise<boolean> {
  await database.runFile('stages/publish/withdrawn_sides.sql');
  for (const [side, legs] of Object.entries(sides)) {
    if (!legs) return false;
    try {
      await database.run(`insert into withdrawn_sides by name select '${side}' as side, * from (${legs})`);
    } catch (error) {
      if (/parquet/i.test(messageOf(error))) return false;
      throw error;
    }
  }
  return true;
}

/** Refuses the legs in the query `offered`, if they are those of a delivery that was taken back. */
export async function withdrawnAgain(
  database: Database,
  { workspace, ledger, now }: { workspace: Workspace; ledger?: Ledger; now: number },
  offered: string,
  timeZone: string,
): Promise<Refusal[]> {
  const [last] = standingPublications(ledger);
  const digest = ledger?.contents.files[FILES.delivery];
  if (!last || last.digest === digest) return [];
  const kept = new Kept(workspace);
  const legsOf = (publication: Publication): string | undefined => kept.legsOf(secondOf(publication));

  for (const { withdrawn, rollback } of withdrawalsIn(ledger)) {
    const name = `the delivery of ${osloMinute(withdrawn.uploadedAt)} Oslo time, which a rollback took back`;
    if (withdrawn.digest === digest) return [{ kind: 'withdrawn', message: `It is ${name}.` }];
    const sides = { withdrawn: legsOf(withdrawn), restored: legsOf(rollback), last: legsOf(last), offered };
    if (!(await fillSides(database, sides))) continue;
    const legs = await database.rowsOf('stages/publish/withdrawn_legs.sql', {
      now: wallClock(now, timeZone),
      sent: wallClock(Date.parse(withdrawn.uploadedAt), timeZone),
    });
    const repeated = legs.filter(({ is_repeated }) => is_repeated);
    const needed = legs.some(({ is_whole }) => is_whole) ? legs.length : REPEATED * legs.length;
    if (repeated.length === 0 || repeated.length < needed) continue;
    const flights = listed([...new Set(repeated.map(({ flight }) => flight))], 5);
    const share = `${figure(repeated.length)} of the ${counted(legs.length, 'coming leg')}`;
    return [
      {
        kind: 'withdrawn',
        message: `It repeats the timetable of ${name}. It would undo the rollback for ${share} that the rollback changed (${flights}).`,
      },
    ];
  }
  return [];
}
