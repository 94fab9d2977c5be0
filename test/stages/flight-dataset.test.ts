import { expect, test } from 'vitest';
import { scheduled } from '../support/feeds.js';
import { folderOf } from '../support/files.js';
import { runOn } from '../support/pipeline.js';

const DUMP = scheduled('WF1 2026-01-12 BOO 07:00 LKN 07:25');

test("a copy of an earlier release's dataset.sql still gives a timetable of flights", async () => {
  const sqlFolder = folderOf({
    'journeys/dataset.sql': `
      select
          'AVI' as codespace,
          (select code from source.authority) as participant,
          'Europe/Oslo' as time_zone,
          'nn' as language,
          coalesce(max(target.feed_instant(feed_time)), (select min(departs_at) from target.chains)) as published_at,
          bool_or(is_synthetic) as is_synthetic
      from source.dump_files`,
  });
  const run = await runOn(DUMP, { to: 'journeys', set: { sqlFolder } });
  expect(await run.query('select language, is_flights from target.dataset')).toEqual(['nn true']);
});
