import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { defineSchema } from '../../base/create-tables.js';
import { withDatabase } from '../../base/database.js';
import { parseSchema } from '../../base/table-definitions.js';
import { keyTestsOf } from '../../pipeline/key-tests.js';
import { takeExcerpt } from '../../timetable/excerpt.js';
import { inTimetable } from '../../timetable/timetable.js';

const NEW_TABLES = `
-- One row per notice.
create table target.notices (
  primary key (id),
  id varchar -- Its id
);

-- One row per change from a journey to another, perhaps of another line.
create table target.interchanges (
  primary key (from_id, to_id),
  from_id varchar references target.journeys (id) on delete cascade, -- From
  to_id varchar references target.journeys (id) on delete cascade, -- To
  stop_id varchar references target.stops (id), -- Where
  notice_id varchar references target.notices (id) -- What to tell
);
`;
const schema = parseSchema(readFileSync('schemas/timetable.sql', 'utf8').replaceAll(' not null', '') + NEW_TABLES);

const ROWS = `
  use target;
  insert into lines (id) values ('a'), ('b'), ('c');
  insert into patterns (id, line_id) select id, id from lines;
  insert into journeys (id, pattern_id) select id, id from lines;
  insert into journey_day_types select id, 'day' from lines;
  insert into day_type_dates values ('day', '2026-01-01'), ('day', '2026-01-02');
  insert into stops (id) values ('hub'), ('far');
  insert into destinations (id, via_ids) values ('sign', ['via']), ('via', ['further']), ('further', []), ('other', []);
  insert into pattern_stops (pattern_id, position, destination_id) values ('a', 1, 'sign'), ('c', 1, 'other');
  insert into notices values ('wait'), ('run');
  insert into interchanges values ('a', 'b', 'hub', 'wait'), ('a', 'c', 'far', 'run');`;

const withTimetable = (work) =>
  withDatabase({}, async (database) => {
    await database.run("attach ':memory:' as target");
    await defineSchema(database, schema);
    await database.run(ROWS);
    await work(database);
  });

test('a table that is only declared is filtered with the rest, also across lines', () =>
  withTimetable((database) =>
    inTimetable(database, 'target', async (own) => {
      await takeExcerpt(own, 'target', "line_id in ('a', 'b')", { from: '2026-01-02' }, schema);
      expect(await own.texts('select from_id || to_id from interchanges')).toEqual(['ab']);
      expect(await own.texts('select id from notices union all select id from stops')).toEqual(['wait', 'hub']);
      expect(await own.texts('select id from destinations order by id')).toEqual(['further', 'sign', 'via']);
      expect(await own.texts("select journey_id || ' ' || date from dated_journeys order by all")).toEqual([
        'a 2026-01-02',
        'b 2026-01-02',
      ]);
    }),
  ));

test('and is held to its key and references, in lists too', () =>
  withTimetable(async (database) => {
    async function fault(name) {
      for (const { query } of keyTestsOf(schema.tables.find((table) => table.name === `target.${name}`))) {
        const [row] = await database.rows(query);
        if (row) return row.message;
      }
    }
    expect([await fault('interchanges'), await fault('destinations')]).toEqual([undefined, undefined]);
    await database.run(
      "insert into interchanges values ('b', 'z', null, null); delete from destinations where id = 'via'",
    );
    expect(await fault('interchanges')).toBe('target.interchanges has to_id = z, which is not in target.journeys.');
    expect(await fault('destinations')).toBe(
      'target.destinations has via_ids = via, which is not in target.destinations.',
    );
    await database.run("insert into interchanges values ('a', 'b', null, null)");
    expect(await fault('interchanges')).toContain('has from_id, to_id = a, b in 2 rows');
  }));
