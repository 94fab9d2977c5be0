import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from '../../../base/database.js';
import { addDays, DAY } from '../../../base/dates.js';
import { digestText } from '../../../base/digest.js';
import { readSql } from '../../../base/package.js';
import { digestCode } from '../../../pipeline/code.js';
import type { Settings } from '../../../settings/definitions.js';
import { type DumpRecord, type HistoryFolder, NOTHING, type Step } from '../folder.js';
import { Judge, LIMITS, standingIn, type Verdict } from './judge.js';
import { eventsOf, Listings } from './listings.js';

/** A step's id stands for all that it was made from, so one that is there is up to date. */
function plannedSteps(history: HistoryFolder, dumps: readonly DumpRecord[], settings: Settings): Step[] {
  const rules = [digestCode([new URL(import.meta.url)]), ...LIMITS.map((key) => settings[key])];
  let base = NOTHING;
  return dumps.map((dump) => {
    const step = history.stepOf(dump, digestText([base, dump.listing, ...rules].join()).slice(0, 16), base);
    base = step.id;
    return step;
  });
}

const KEY = 'flight, date, origin, turn';
const earliest = (dumps: readonly DumpRecord[]): string =>
  addDays(dumps.map(({ first_date }) => first_date ?? '9999-12-31').sort()[0] ?? '9999-12-31', -1);

/** The first date that can still change after the dumps that have these verdicts. A loss that is believed goes back to its start. */
const openSince = (dumps: readonly DumpRecord[], verdicts: readonly (Verdict | undefined)[]): string =>
  earliest(dumps.slice(Math.max(0, Math.min(verdicts.length, ...Object.values(standingIn(verdicts.at(-1)))) - 1)));

/** Takes up what is known after some steps, of the dates that are still to change. */
async function resume(
  database: Database,
  history: HistoryFolder,
  done: Step[],
  dumps: readonly DumpRecord[],
): Promise<(Verdict | undefined)[]> {
  await database.run(readSql('archive/history/fold/tables.sql'));
  const files = new Set(history.files('verdicts'));
  const judged = done.map(history.verdictFile).filter((file) => files.has(file));
  const verdicts =
    judged.length > 0 ? await database.rows<Verdict & { listing: string }>(`from ${history.scan(judged)}`) : [];
  const inOrder = done.map((step) => verdicts.find(({ listing }) => listing === step.listing));
  const since = openSince(dumps, inOrder);
  // A step is about the dates of its own dump, and of the one before.
  const needed = done.filter((_, at) => [dumps[at], dumps[at - 1]].some((dump) => (dump?.last_date ?? '') >= since));
  if (needed.length > 0)
    await database.run(`
      insert into events by name from (${eventsOf(history, done, needed)}) where date >= '${since}';
      insert into known select distinct on (${KEY}) *, content_of(events, turn < 0) from events order by ${KEY}, position desc`);
  return inOrder;
}

const offering = (legs: string, position: number): string => `
  create or replace temp table dump as
  select * exclude (dump) replace (dump_time::timestamp as dump_time, first_departure::timestamp as first_departure, last_departure::timestamp as last_departure)
  from folded_dumps where position = ${position};
  create or replace temp table offer as
  select *, content_of(leg, is_stray) as content
  from (
    select legs.* exclude (is_cancelled), if(is_cancelled, 'cancelled', 'scheduled') as status, coalesce(departs_at < first_departure, false) as is_stray
    from ${legs} as legs, dump
  ) as leg;
  ${readSql('archive/history/fold/unsettled.sql')}`;

const stepRows = ({ listing }: Step, position: number): string => `
  select '${listing}' as listing, * exclude (position) replace (
    dump_time::timestamptz as dump_time, departs_at::timestamptz as departs_at, arrives_at::timestamptz as arrives_at,
    old_departs_at::timestamptz as old_departs_at, old_arrives_at::timestamptz as old_arrives_at
  )
  from events where position = ${position} order by ${KEY}`;

const remembering = (position: number, since: string): string => `
  delete from known where (${KEY}) in (select (${KEY}) from events where position = ${position}) or date < '${since}';
  insert into known select *, content_of(events, turn < 0) from events where position = ${position};
  delete from events where date < '${since}'`;

/** The files that the last fold needed and this one does not. A whole listing may be a worker's, whose record is on its way. */
function tidy(history: HistoryFolder, steps: readonly Step[]): void {
  const kept = new Set(steps.flatMap((step) => [step.file, history.verdictFile(step)]));
  const folded = new Set(steps.map(({ listing }) => history.wholeFile(listing)));
  const isAbandoned = (file: string): boolean =>
    (statSync(join(history.folder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0) < Date.now() - DAY;
  for (const file of [...history.files('changes'), ...history.files('verdicts')])
    if (!kept.has(file)) history.remove(file);
  for (const file of history.files('_new')) if (folded.has(file) || isAbandoned(file)) history.remove(file);
}

/** Removes the records of the dumps whose legs are lost, so that they are done again, and gives their names. */
export async function dropLostDumps(database: Database, history: HistoryFolder): Promise<string[]> {
  if (history.files('dumps').length === 0) return [];
  const dumps = await database.rows<DumpRecord>(
    `select dump, dump_date, listing, legs_digest, dump_time from ${history.scan(history.files('dumps'))}`,
  );
  const listings = new Listings(database, history, history.steps);
  const present = new Set(dumps.filter(listings.has).map(({ dump_time, legs_digest }) => dump_time + legs_digest));
  const lost = dumps.filter(({ dump_time, legs_digest }) => !present.has(dump_time + legs_digest));
  for (const { dump, dump_date } of lost) history.remove(history.recordFile(dump, dump_date));
  return lost.map(({ dump }) => dump);
}

/** Works out what each dump changes, from the first that is new or has a new one before it. One process at a time may. */
export async function fold(
  database: Database,
  history: HistoryFolder,
  settings: Settings,
  progress?: (done: number, total: number) => void,
): Promise<void> {
  if (history.files('dumps').length === 0) return;
  const dumps = await history.loadDumps(database, 'folded_dumps');
  const steps = plannedSteps(history, dumps, settings);
  const first = steps.findIndex(({ file }) => !history.has(file));
  if (first >= 0) {
    const listings = new Listings(database, history, history.steps);
    await listings.prepare(dumps.slice(first));
    const verdicts = await resume(database, history, steps.slice(0, first), dumps);
    const judge = await Judge.open(database, dumps, settings);
    for (let index = first; index < steps.length; index++) {
      progress?.(index - first, steps.length - first);
      const [step, position] = [steps[index] as Step, index + 1];
      await database.run(offering(listings.legsOf(dumps[index] as DumpRecord), position));
      while (Number((await database.texts(`insert into pairs ${readSql('archive/history/fold/pairs.sql')}`))[0]) > 0);
      const verdict = await judge.verdictOn(verdicts);
      verdicts.push(verdict);
      await database.run(`insert into events by name ${readSql('archive/history/fold/events.sql')}`, {
        withdraws: !verdict?.is_refused,
      });
      if (verdict?.is_refused === false)
        await database.run(`insert into events by name ${readSql('archive/history/fold/believed.sql')}`, {
          standing: verdict.standing,
        });
      if (verdict)
        await history.write(
          database,
          history.verdictFile(step),
          'select $listing as listing, $loss as loss, $is_refused as is_refused, $standing as standing',
          { listing: step.listing, ...verdict },
        );
      await history.write(database, step.file, stepRows(step, position));
      await database.run(remembering(position, openSince(dumps, verdicts)));
    }
  }
  tidy(history, steps);
}
