-- One row per dump that a backfill has tried.
create table backfill.dumps (
  dump varchar not null, -- Its name
  date date, -- The date of its feed in Oslo, or else that in its path
  verdict varchar not null, -- valid, invalid, unreadable, or broken if rutefly or the machine failed
  error varchar, -- Why it has no new delivery
  rows integer, -- How many it has
  legs integer, -- How many are published
  dated_journeys integer, -- How many its delivery has
  lines integer, -- The same
  errors integer, -- The findings of its validation
  warnings integer, -- The same
  schema varchar, -- official or contract
  refused_for varchar, -- The difference for which publish would refuse it, so that it is doubted
  missing_airports varchar[], -- Those whose data it lacks
  is_in_history boolean, -- Whether its last run gave the history its legs, as it does if only your tests fail
  is_synthetic boolean, -- Whether it is made up
  report varchar -- Its report's path in the workspace
);

-- One row per note of a dump.
create table backfill.notes (
  dump varchar, -- The dump
  kind varchar, -- Such as missing_airport
  subject varchar, -- What it is about
  message varchar -- What it says
);

-- One row per dump and reason to drop a row.
create table backfill.dropped (
  dump varchar, -- The dump
  reason varchar, -- As in target.dropped_rows
  rows integer -- How many were dropped
);

-- One row per dump and rule that its delivery raises.
create table backfill.rules (
  dump varchar, -- The dump
  code varchar, -- The rule
  severity varchar, -- Its severity
  count integer, -- Its findings
  is_expected boolean, -- Whether any delivery of flights has them
  fault varchar -- What is wrong
);

-- One row per dump and test of yours, and per dump and test of rutefly's that returned rows.
create table backfill.tests (
  dump varchar not null, -- The dump
  test varchar not null, -- Its name. The view backfill.test_NAME has all its rows.
  is_own boolean not null, -- Whether it is yours
  about varchar not null, -- Its first comment
  severity varchar not null, -- error or warning
  outcome varchar not null, -- passed, warned or failed
  rows integer not null, -- How many it returned
  first_rows json not null -- The first of them, with each value as text
);

-- One row per airport and site, from the airports tables that the dumps were made with.
create table backfill.airports (
  iata varchar not null, -- The three-letter code
  name varchar not null, -- The place
  latitude double not null, -- Degrees north
  longitude double not null, -- Degrees east
  valid_from date, -- The site's first date, if the airport has moved
  valid_to date -- Its last
);

-- One row per airline, from the airlines tables that the dumps were made with.
create table backfill.airlines (
  code varchar not null, -- The designator in the feeds
  name varchar not null -- The name that travellers know
);

create view backfill.days as
select
    date,
    coalesce(
        arg_min(verdict, list_position(['broken', 'unreadable', 'invalid', 'valid'], verdict)),
        'absent'
    ) as verdict,
    count(dump) as dumps
from (
    select unnest(generate_series(min(date), max(date), interval 1 day))::date as date
    from backfill.dumps
)
left join backfill.dumps using (date)
group by date;
comment on view backfill.days is
    'One row per date from the first dump to the last, with the worst verdict of its dumps, or absent.';
