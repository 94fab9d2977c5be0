-- The views `history.*`, which users query to see how flights changed from one dump to the next.
-- history_dumps has one row per dump. Its `position` is its place in time, from 1, and its `listing` is the digest by
-- which the stored events in history_files.changes refer to it.
-- A leg is known by its flight, date, origin and turn. The turn tells apart legs that share the other three. A turn
-- below zero marks a stray row: one from before the time that its dump covers, which says nothing new of any leg.
-- Runs after: archive/history/history_dumps.sql

create schema if not exists history;

create or replace macro history_length() as (select max(position) from history_dumps);

-- One row each time that a leg changes, or a dump starts or stops listing it.
create or replace view history_events as
select
    changes.* exclude (listing),
    position
from history_files.changes
join history_dumps using (listing);

create or replace view history.dumps as
select
    dump,
    dump_time,
    first_departure,
    last_departure,
    missing_airports,
    dump_date,
    feed,
    refused_for
from history_dumps;

create or replace view history.changes as
select
    flight,
    date,
    origin,
    turn,
    dump,
    events.dump_time,
    change,
    destination,
    departs_at,
    arrives_at,
    old_departs_at,
    old_arrives_at,
    aircraft_type,
    seats,
    old_aircraft_type,
    old_seats
from history_events as events
join history_dumps using (position)
where change is not null;

-- One row per leg and dump that lists it, whose position is `seen_at`. An event holds until the leg's next one.
create or replace view history_sightings as
with periods as (
    select
        *,
        lead(position) over (partition by flight, date, origin, turn order by position) as until
    from history_events
)

select
    *,
    unnest(range(position, coalesce(until, history_length() + 1))) as seen_at
from periods
where is_listed;

create or replace view history.legs as
select
    dump,
    dumps.dump_time,
    flight,
    date,
    origin,
    if(turn > 0, turn, null) as turn,
    destination,
    departs_at,
    arrives_at,
    status = 'cancelled' as is_cancelled,
    airline,
    suffix,
    journey_id,
    dump_date,
    aircraft_type,
    seats
from history_sightings
join history_dumps as dumps on dumps.position = seen_at;

create or replace view history.versions as
select
    flight,
    date,
    origin,
    turn,
    dump,
    dumps.dump_time,
    status,
    destination,
    departs_at,
    arrives_at,
    journey_id,
    aircraft_type,
    seats
from (
    select * exclude (until)
    from history_sightings
    where turn > 0

    union all by name

    select
        *,
        position as seen_at
    from history_events
    where change in ('withdrawn', 'doubted')
)
join history_dumps as dumps on dumps.position = seen_at;

-- Each leg as it was known after the dump at a position. `seen_at` is the last dump that listed it, or else the one
-- that withdrew it or put it in doubt.
create or replace macro history_at(last_position) as table
select
    *,
    case
        when change in ('withdrawn', 'doubted') then position
        when is_listed then last_position
        else position - 1
    end as seen_at
from history_events
where turn > 0
    and position <= last_position
qualify position = max(position) over (partition by flight, date, origin, turn);

create or replace view history.latest as
select
    flight,
    date,
    origin,
    turn,
    dump,
    dumps.dump_time,
    status,
    destination,
    departs_at,
    arrives_at,
    journey_id,
    aircraft_type,
    seats
from history_at(history_length())
join history_dumps as dumps on dumps.position = seen_at;

comment on view history.legs is
    'One row per leg and dump that lists it, published or cancelled. A stray row has no turn.';
comment on view history.dumps is
    'One row per dump, with the times that it covers, the airports that it lacks, and why it is doubted, if it is.';
comment on view history.versions is 'One row per leg and dump that lists it or first fails to, with its status there.';
comment on view history.latest is
    'One row per leg: its latest known version, which is scheduled, cancelled, withdrawn or in_doubt.';
comment on view history.changes is
    'One row each time that a dump changes a leg: its status, times, destination or aircraft.';
