import { settleHistory } from '../../archive/backfill/gather.js';
import { historyIn } from '../../archive/history/folder.js';
import { attachHistory } from '../../archive/history/views.js';
import { addDump } from '../../archive/history/write.js';
import { withDatabase } from '../../base/database.js';
import { folderOf } from './files.js';
import { callOn } from './pipeline.js';

// Histories that are made from legs, without the pipeline. A leg is written "WF1 2026-02-05 BOO 07:00 LKN 07:25", with " C" if it is cancelled,
// or with its aircraft and seats, as " DH1:39".

const LISTING = `
  create or replace temp table listing as
  select part[1] as flight, part[2]::date as date, part[3] as origin, part[5] as destination, date + part[4]::time as departs_at, date + part[6]::time as arrives_at,
    part[7] is not distinct from 'C' as is_cancelled, nullif(regexp_extract(part[7], '(.*):', 1), '') as aircraft_type, try_cast(split_part(part[7], ':', 2) as integer) as seats, flight[1:2] as airline, '' as suffix, if(is_cancelled, null, flight || part[4]) as journey_id
  from (select string_split(unnest($legs::json::varchar[]), ' ') as part)`;

const inDatabase = (work) => withDatabase({ cores: 1 }, work);

/** Adds dumps, each named by its date, and folds them. */
export const addNights = (work, nights, set) =>
  inDatabase(async (database) => {
    const history = historyIn(work);
    for (const { date, legs, name = date, missing = [], unseen = [], feed = 'scheduled' } of nights) {
      await database.run(LISTING, { legs: JSON.stringify(legs) });
      await database.runFile('archive/history/record/facts_table.sql');
      await database.run('create or replace temp view departures as from listing');
      await database.insert('temp.facts', [
        { dump: name, dump_time: `${date} 03:00`, missing_airports: missing, uncovered_airports: [], unseen, feed },
      ]);
      await addDump(database, history);
    }
    await settleHistory(database, await callOn(work, set), []);
  });

/** The rows of some queries of a workspace's history, each as its values with spaces between. */
export const askHistory = (work, ...queries) =>
  inDatabase(async (database) => {
    await attachHistory(database, await callOn(work));
    await database.run("create macro clock(instant) as strftime(instant, '%H:%M')");
    const answers = [];
    for (const query of queries)
      answers.push(
        (await database.rows(query)).map((row) =>
          Object.values(row)
            .filter((value) => value !== null)
            .join(' '),
        ),
      );
    return answers;
  });

/** The same, of a new history of these nights. Each is a list of legs, or an object with them, from 1 February 2026 on. */
export async function askNights(nights, query, set) {
  const work = folderOf();
  const dated = nights.map((night, at) => ({
    date: `2026-02-${String(at + 1).padStart(2, '0')}`,
    ...(Array.isArray(night) ? { legs: night } : night),
  }));
  await addNights(work, dated, set);
  return (await askHistory(work, query))[0];
}
